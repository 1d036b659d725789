"""The stored pack format: a directory of memory-mapped NumPy arrays and a JSON manifest."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from leiju import InputError, Message
from leiju.knowledge.wiki import NameIndex, Wiki
from leiju.toolkit.algorithms import Ragged
from leiju.toolkit.files import CORRUPT_DATA_ERRORS, get_cache_directory, write_cache_file

FORMAT = 1
MANIFEST = "wiki.json"
# A smaller pack is validated every time it is opened.
_MIN_CACHED_VALIDATION_BYTES = 8 * 2**20
# An array's file stem is "<part>.<array>". Stems enter the fingerprint that runs record, so the
# keys below are fixed by FORMAT. When an attribute is renamed, change only its value.
_PART_TO_ATTRIBUTE = {
    "titles": ("titles", Ragged),
    "leads": ("leads", Ragged),
    "in_links": ("in_links", Ragged),
    "mutual_links": ("mutual_links", Ragged),
    "redirects": ("redirects", Ragged),
    "categories": ("categories", Ragged),
    "category_titles": ("category_titles", Ragged),
    "names": ("names", NameIndex),
}
_ARRAY_TO_ATTRIBUTE: dict[type, dict[str, str]] = {
    Ragged: {"offsets": "offsets", "values": "values"},
    NameIndex: {"keys": "keys", "pages": "pages", "namings": "namings", "counts": "counts"},
}


def open_pack(location: str | Path) -> Wiki:
    """Open the pack at `location`. Processes that open the same pack share its memory."""
    directory = Path(location)
    if not (directory / MANIFEST).is_file():
        raise InputError(Message("wiki-not-a-pack", path=directory, name=MANIFEST))
    try:
        manifest = json.loads((directory / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise InputError(Message("wiki-newer-format", path=directory))
        arrays: dict[str, Any] = {}
        parts: dict[str, Any] = {}
        for part_name, (wiki_attribute, part_type) in _PART_TO_ATTRIBUTE.items():
            fields = {}
            for stem, attribute in _get_stem_attributes(part_name).items():
                arrays[stem] = _map_array(directory, stem, manifest["lengths"][stem])
                fields[attribute] = arrays[stem]
            parts[wiki_attribute] = part_type(**fields)
        wiki = Wiki(
            fingerprint=str(manifest["fingerprint"]),
            articles=int(manifest["counts"]["articles"]),
            **parts,
        )
        _check_content(directory, manifest, arrays)
    except InputError:
        raise
    except CORRUPT_DATA_ERRORS as error:
        raise InputError(Message("wiki-damaged-pack", path=directory, detail=str(error))) from None
    return wiki


class PackWriter:
    """Writes a pack one part at a time, so that written parts need not stay in memory."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._lengths: dict[str, int] = {}
        self._digests: dict[str, str] = {}

    def write_part(self, part_name: str, part: Ragged | NameIndex) -> None:
        for stem, attribute in _get_stem_attributes(part_name).items():
            array = getattr(part, attribute)
            np.save(self._directory / f"{stem}.npy", array, allow_pickle=False)
            self._lengths[stem] = len(array)
            self._digests[stem] = _compute_digest(array)

    def write_manifest(self, counts: Mapping[str, int]) -> None:
        manifest = {
            "format": FORMAT,
            "fingerprint": _compute_fingerprint(counts, self._digests),
            "counts": counts,
            "lengths": self._lengths,
        }
        (self._directory / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
        if marker_path := _get_validation_marker_path(self._directory, self._lengths):
            write_cache_file(marker_path, b"")


def _get_stem_attributes(part_name: str) -> dict[str, str]:
    """Return {file stem: attribute name} for the arrays of the part `part_name`."""
    _, part_type = _PART_TO_ATTRIBUTE[part_name]
    attributes = _ARRAY_TO_ATTRIBUTE[part_type]
    return {f"{part_name}.{array_name}": attribute for array_name, attribute in attributes.items()}


def _compute_digest(array: Any) -> str:
    return hashlib.sha256(np.ascontiguousarray(array).data).hexdigest()


def _compute_fingerprint(counts: Mapping[str, int], digests: Mapping[str, str]) -> str:
    return hashlib.sha256(json.dumps([counts, digests], sort_keys=True).encode()).hexdigest()


def _check_content(directory: Path, manifest: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    """Verify `arrays` against the fingerprint: a corrupt offset could later allocate terabytes."""
    marker_path = _get_validation_marker_path(directory, arrays)
    if marker_path and os.path.exists(marker_path):  # noqa: PTH110 - never raises
        return
    digests = {stem: _compute_digest(array) for stem, array in arrays.items()}
    if _compute_fingerprint(manifest["counts"], digests) != manifest["fingerprint"]:
        raise ValueError("its content does not match its fingerprint")
    if marker_path:
        write_cache_file(marker_path, b"")


def _get_validation_marker_path(directory: Path, stems: Iterable[str]) -> Path | None:
    """Return the path of the cache file that marks a pack as validated, or None for a small pack.

    The path depends on the inode, size and modification time of every file in the pack.
    """
    file_stats = [
        (directory / name).stat() for name in (MANIFEST, *sorted(f"{stem}.npy" for stem in stems))
    ]
    if sum(stat.st_size for stat in file_stats) < _MIN_CACHED_VALIDATION_BYTES:
        return None
    signature = [(stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in file_stats]
    return get_cache_directory("sound-packs") / hashlib.sha256(repr(signature).encode()).hexdigest()


def _map_array(directory: Path, stem: str, length: int) -> Any:
    array = np.lib.format.open_memmap(directory / f"{stem}.npy", mode="r")
    dtype_kind = "u" if array.itemsize == 1 or stem == "names.keys" else "i"
    if array.shape != (length,) or array.dtype != f"<{dtype_kind}{array.itemsize}":
        raise ValueError(
            f"{stem}.npy has shape={array.shape}, dtype={array.dtype}; expected {length} integers"
        )
    # Slicing a plain array is ten times faster than slicing a memmap.
    return np.asarray(array)
