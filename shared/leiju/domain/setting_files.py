"""Read the settings that were given as file paths."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from leiju.corpus import read_named_lists, read_words
from leiju.domain.settings import SettingKind, list_setting_names

_READERS: dict[SettingKind, Callable[[Path], object]] = {
    SettingKind.WORD_LIST: read_words,
    SettingKind.NAMED_LISTS: read_named_lists,
}


def find_setting_files(values: Mapping[str, Any]) -> dict[str, Path]:
    """Return the path of each list setting in `values` that is given as one."""
    names = (name for kind in _READERS for name in list_setting_names(kind))
    return {name: Path(values[name]) for name in names if isinstance(values.get(name), str | Path)}


def read_setting_files(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return `values` with the path of each list setting replaced by the file's content."""
    readers = {name: read for kind, read in _READERS.items() for name in list_setting_names(kind)}
    paths = find_setting_files(values)
    return {**values, **{name: readers[name](path) for name, path in paths.items()}}
