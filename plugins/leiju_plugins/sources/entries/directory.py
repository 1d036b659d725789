"""Entries from a directory: a text file or a saved Baike page for each term."""

from pathlib import Path
from urllib.parse import unquote

from leiju import InputError, Message
from leiju.corpus import decode
from leiju.toolkit.files import DEFAULT_LIMITS, load_source, prefix_errors, replace_surrogates
from leiju_plugins.sources.entries.record import Record

PAGE_SUFFIXES = (".html", ".htm")
_SUFFIXES = (".txt", ".text", ".md", *PAGE_SUFFIXES)


def read_directory(directory: Path) -> list[Record]:
    """Read the files at any depth, in order of their paths."""
    with prefix_errors(directory):
        paths = [path for path in sorted(directory.rglob("*")) if _is_entry(path, directory)]
        if not paths:
            raise InputError(Message("entries-empty-directory"))
        DEFAULT_LIMITS.check_limit("file_bytes", sum(path.stat().st_size for path in paths))
    return list(map(read_file, paths))


def read_file(path: Path) -> Record:
    """Read one entry. The file's name is the term."""
    with prefix_errors(path):
        text = decode(load_source(path, DEFAULT_LIMITS).data).strip()
    title = unquote(replace_surrogates(path.stem)).strip()
    if path.suffix.lower() not in PAGE_SUFFIXES:
        return Record(title, text)
    from leiju_plugins.sources.entries.baike_page import read_page

    return read_page(text, title)


def _is_entry(path: Path, directory: Path) -> bool:
    parts = path.relative_to(directory).parts
    # A browser keeps a page's frames and scripts in NAME_files.
    is_hidden = any(part.startswith(".") or part.endswith(("_files", "__MACOSX")) for part in parts)
    return path.suffix.lower() in _SUFFIXES and not is_hidden and path.is_file()
