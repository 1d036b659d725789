"""Keep the index of a caller's pandas Series, in results and in saved runs."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from leiju.corpus.table import Corpus
from leiju.errors import InputError
from leiju.messages import Message


@dataclass(frozen=True)
class StoredIndex:
    """An index as plain data, so that opening a run does not import pandas."""

    levels: list[list[Any]]
    """The name, dtype and labels of each level. A label that JSON cannot hold is a string."""


def store_index(index: Any) -> StoredIndex:
    """Return `Corpus.index` in the form that a run stores."""
    if isinstance(index, StoredIndex):
        return index
    levels = []
    for level in map(index.get_level_values, range(index.nlevels)):
        labels = level.to_numpy()
        if labels.dtype.hasobject:
            labels = list(map(_to_json_value, labels))
        levels.append([_to_json_value(level.name), str(level.dtype), labels])
    return StoredIndex(levels)


def _to_json_value(value: object) -> object:
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _restore_index(index: Any) -> Any:
    """Return `Corpus.index` as a pandas index."""
    if not isinstance(index, StoredIndex):
        return index
    import pandas

    levels = []
    for name, dtype, labels in index.levels:
        levels.append(pandas.Index(labels, name=name))
        with suppress(TypeError, ValueError):
            levels[-1] = levels[-1].astype(dtype)
    return pandas.MultiIndex.from_arrays(levels) if len(levels) > 1 else levels[0]


def get_index(values: object) -> Any:
    """Return the index of a Series or DataFrame, or None for any other value."""
    return getattr(values, "index", None) if hasattr(values, "iloc") else None


def get_record_index(corpus: Corpus) -> Any:
    """Return each record's index label, or None. All clauses of a row have that row's label."""
    if corpus.index is None:
        return None
    return _restore_index(corpus.index).take([row - 1 for row in corpus.table.rows])


def concatenate_indices(first: Corpus, second: Corpus) -> Any:
    """Return the index of `first` and then that of `second`, or None unless both have one."""
    if first.index is None or second.index is None:
        return None
    first_index, second_index = _restore_index(first.index), _restore_index(second.index)
    if first_index.nlevels != second_index.nlevels:
        return None
    return first_index[: first.table.rows[-1]].append(second_index)


def align_to_index(values: Any, corpus: Corpus, argument: str) -> Any:
    """Order `values` by the texts' index labels if both have an index, as pandas does."""
    index = get_index(values)
    if corpus.index is None or index is None:
        return values
    if index.equals(text_index := _restore_index(corpus.index)):
        return values
    if index.is_unique and index.nlevels == text_index.nlevels:
        positions = index.get_indexer(text_index)
        if (positions >= 0).all():
            return values.iloc[positions]
    raise InputError(Message("corpus-index-mismatch", argument=argument))
