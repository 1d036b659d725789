"""Build a corpus from the `texts` argument of a Python call, which may be a DataFrame."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from leiju.corpus.columns import assign_column_names
from leiju.corpus.limits import DEFAULT_LIMITS, Limits
from leiju.corpus.pandas_index import get_index
from leiju.corpus.source import replace_surrogates
from leiju.corpus.table import Corpus, Table
from leiju.corpus.texts import from_texts, select_corpus
from leiju.corpus.values import format_value
from leiju.errors import InputError
from leiju.messages import Message


def is_data_frame(value: object) -> bool:
    """Return whether `value` is a pandas or Polars DataFrame, without importing either."""
    value_type = type(value)
    is_pandas = hasattr(value_type, "iloc") and hasattr(value_type, "columns")
    return is_pandas or hasattr(value_type, "get_columns")


def create_corpus(
    texts: Iterable[Any],
    text_columns: Sequence[str] = (),
    *,
    prefer: Sequence[str] = (),
    reference: Corpus | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Corpus:
    """Return a record for each string or DataFrame row in `texts`, even a blank one.

    `prefer` and `reference` are as in `select_corpus`.
    """
    names = [text_columns] if isinstance(text_columns, str) else list(map(str, text_columns))
    if not is_data_frame(texts):
        if names:
            raise InputError(Message("corpus-needs-frame", type=type(texts).__name__))
        return from_texts(texts, limits=limits)
    corpus = select_corpus(
        _convert_frame(texts, limits),
        text=names,
        prefer=prefer,
        reference=reference,
        limits=limits,
    )
    return replace(corpus, index=get_index(texts))


def _convert_frame(frame: Any, limits: Limits) -> Table:
    row_count, column_count = frame.shape
    limits.check_shape(row_count, column_count)
    columns = (
        frame.items()
        if hasattr(type(frame), "iloc")
        else zip(frame.columns, frame.get_columns(), strict=True)
    )
    cells = (
        (
            replace_surrogates(str(name)),
            [replace_surrogates(format_value(value)) for value in series.to_list()],
        )
        for name, series in columns
    )
    return Table(assign_column_names(cells), list(range(1, row_count + 1)))
