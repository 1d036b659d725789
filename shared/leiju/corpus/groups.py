"""Add a caller's per-text values, such as groups or dates, to a corpus as a column."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace

from leiju.corpus.pandas_index import align_to_index
from leiju.corpus.source import replace_surrogates
from leiju.corpus.table import Corpus
from leiju.errors import InputError
from leiju.messages import Message


def add_group_column(
    corpus: Corpus, groups: Iterable[object], argument: str = "by"
) -> tuple[Corpus, str]:
    """Return `corpus` with `groups` as a new column, and its name. Errors name `argument`."""
    is_unordered = isinstance(groups, Mapping | Set) or hasattr(groups, "columns")
    if is_unordered or isinstance(groups, str | bytes) or not isinstance(groups, Iterable):
        raise InputError(Message("corpus-needs-values", argument=argument))
    cells = list(map(_format_cell, align_to_index(groups, corpus, argument)))
    if len(cells) != len(corpus.texts):
        raise InputError(
            Message(
                "corpus-value-count",
                argument=argument,
                count=len(cells),
                expected=len(corpus.texts),
            )
        )
    name = getattr(groups, "name", None)
    if not name or not isinstance(name, str) or name in corpus.table.columns:
        name = "group" if argument == "by" else argument
    while name in corpus.table.columns:
        name += "_2"
    table = replace(corpus.table, columns={**corpus.table.columns, name: cells})
    return replace(corpus, table=table), name


def _format_cell(value: object) -> str:
    text = replace_surrogates(str(value))
    is_missing = not isinstance(value, str) and text in ("None", "nan", "NaT", "<NA>")
    return "" if is_missing else text
