"""Validate and write a single output file, such as an export."""

import json
import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from leiju.archive import CORRUPT_DATA_ERRORS
from leiju.corpus import Corpus, read_table
from leiju.errors import InputError
from leiju.filesystem.atomic import write_atomically
from leiju.filesystem.inputs import Fingerprints, check_not_input
from leiju.filesystem.manifest import read_manifest
from leiju.filesystem.permissions import intersect_permissions, read_permissions
from leiju.messages import Message

_SUMMARY_SHEET_NAME = "摘要 Summary"
_ASSIGNMENTS_HEADER = "row,cluster,cluster_name,".encode("utf-8-sig")


def check_output_path(
    path: Path, suffix: str, *, force: bool, inputs: Fingerprints = frozenset()
) -> None:
    """Raise InputError if `path` lacks `suffix`, or if it exists and must not be replaced."""
    if path.suffix.lower() != suffix:
        raise InputError(Message("storage-wrong-suffix", path=path, suffix=suffix))
    resolved_path = path.resolve()
    check_not_input(resolved_path, inputs)
    if resolved_path in _list_run_files(resolved_path.parent):
        raise InputError(Message("storage-output-is-run-file", path=path))
    if resolved_path.is_dir() or (not force and (resolved_path.exists() or os.path.lexists(path))):
        raise InputError(Message("storage-output-exists", path=path))


def check_not_corpus(path: Path, get_corpus: Callable[[], Corpus]) -> None:
    """Raise InputError if `path` is a user's table that holds most of the corpus's texts.

    This recognizes an input that has no fingerprint, such as a file that pandas read.
    """
    resolved_path = path.resolve()
    if (
        path.suffix.lower() == ".html"
        or not resolved_path.is_file()
        or _is_exported_table(resolved_path)
    ):
        return
    try:
        columns = read_table(resolved_path).columns
    except InputError:
        return
    corpus = get_corpus()
    texts = set(map(str.strip, corpus.table.columns[corpus.text_columns[0]])) - {""}
    for cells in columns.values():
        if 2 * len(texts.intersection(map(str.strip, cells))) > len(texts):
            raise InputError(Message("storage-output-is-corpus", path=path))


def write_file(content: bytes, path: Path) -> None:
    """Write `path` atomically, with the permissions of the replaced file or the enclosing run."""
    path = path.parent.resolve() / path.name
    path.parent.mkdir(parents=True, exist_ok=True)
    permissions = read_permissions(path) or intersect_permissions(_list_run_files(path.parent))
    write_atomically(path, content, permissions)


def _list_run_files(directory: Path) -> list[Path]:
    """Return the generated files of the run in `directory`, or none if there is no run."""
    names = list(read_manifest(directory).checksums)
    with suppress(*CORRUPT_DATA_ERRORS):
        if not names and (directory / "state.npz").is_file():
            names = list(map(str, json.loads((directory / "clusters.json").read_bytes())["files"]))
    return [directory / name for name in names]


def _is_exported_table(path: Path) -> bool:
    """Return whether `path` starts as the output of `leiju assign` or `leiju export` does."""
    with suppress(*CORRUPT_DATA_ERRORS), path.open("rb") as file:
        if file.read(len(_ASSIGNMENTS_HEADER)) == _ASSIGNMENTS_HEADER:
            return True
        with zipfile.ZipFile(file) as archive, archive.open("xl/workbook.xml") as workbook_xml:
            return _SUMMARY_SHEET_NAME.encode() in workbook_xml.read(2**16)
    return False
