"""Build a corpus: filter records and join their text columns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from numbers import Number
from os import PathLike

from leiju.corpus.cells import format_excerpt, format_value_list
from leiju.corpus.formats import read_table
from leiju.corpus.header import normalize_column_name
from leiju.corpus.limits import DEFAULT_LIMITS, Limits
from leiju.corpus.pandas_index import get_index
from leiju.corpus.source import Source, normalize_newlines, prefix_errors, replace_surrogates
from leiju.corpus.table import Corpus, Table
from leiju.corpus.text_column import (
    find_substitute_column,
    select_text_columns,
)
from leiju.corpus.values import is_missing_value
from leiju.errors import InputError
from leiju.messages import Message


def read_corpus(
    source: Source,
    *,
    text: Sequence[str] = (),
    where: Sequence[tuple[str, str]] = (),
    sheets: Sequence[str] = (),
    per_line: bool | None = None,
    prefer: Sequence[str] = (),
    reference: Corpus | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Corpus:
    """Read a file's records, select those that `where` matches, and join their `text` columns.

    `sheets` and `per_line` are as in `read_table`, and the others as in `select_corpus`.
    """
    text = [text] if isinstance(text, str) else text
    expected_names = text or (*(reference.text_columns if reference else ()), *prefer)
    table = read_table(
        source, sheets=sheets, per_line=per_line, limits=limits, expected_names=expected_names
    )
    with prefix_errors(source):
        return select_corpus(
            table, text=text, where=where, prefer=prefer, reference=reference, limits=limits
        )


def select_corpus(
    table: Table,
    *,
    text: Sequence[str],
    where: Sequence[tuple[str, str]] = (),
    prefer: Sequence[str],
    reference: Corpus | None,
    limits: Limits,
) -> Corpus:
    """Select the records of `table` that `where` matches, and join their `text` columns.

    `text` defaults to the text columns of a run's corpus `reference`, then to the first of `prefer`
    that `table` has, and then to a detected column.
    """
    notes: tuple[str, ...] = ()
    if not text and reference:
        text = _match_reference_columns(table, reference, prefer)
    # Detect columns before applying `where`, so that every filter uses the same columns.
    if not (columns := _find_columns(table, text or _filter_present(table, prefer)[:1])):
        columns, notes = select_text_columns(table)
    return _build_corpus(_select_records(table, where), columns, table.notes + notes, limits)


def _match_reference_columns(
    table: Table, reference: Corpus, prefer: Sequence[str]
) -> Sequence[str]:
    names = reference.text_columns
    present = _filter_present(table, names)
    if not (missing := [name for name in names if name not in present]):
        return names
    excluded = reference.table.columns.keys() - set(names)
    preferred = [name for name in _filter_present(table, prefer) if name not in excluded]
    return preferred[:1] or [find_substitute_column(table, missing, excluded)]


def from_texts(texts: Iterable[object], *, limits: Limits = DEFAULT_LIMITS) -> Corpus:
    """Return a corpus with one record per item of `texts`. A missing value is an empty text."""
    is_wrong_type = isinstance(texts, str | bytes | Mapping | PathLike) or hasattr(texts, "columns")
    if is_wrong_type or not isinstance(texts, Iterable):
        raise InputError(Message("corpus-not-a-list", type=type(texts).__name__))
    items = list(islice(texts, limits.rows + 1))
    limits.check_limit("rows", len(items))
    cells = [_convert_item_to_text(item, row_number) for row_number, item in enumerate(items, 1)]
    table = Table({"text": cells}, list(range(1, len(cells) + 1)))
    return replace(_build_corpus(table, ("text",), (), limits), index=get_index(texts))


def _convert_item_to_text(item: object, row_number: int) -> str:
    if isinstance(item, str):
        return normalize_newlines(replace_surrogates(str(item)))
    if isinstance(item, Number):
        return str(item) if item == item else ""  # NaN differs from itself
    if is_missing_value(item):
        return ""
    raise InputError(Message("corpus-not-a-string", row=row_number, type=type(item).__name__))


def _build_corpus(
    table: Table, columns: tuple[str, ...], notes: tuple[str, ...], limits: Limits
) -> Corpus:
    parts = [list(map(str.strip, table.columns[name])) for name in columns]
    texts = parts[0]
    if len(parts) > 1:
        texts = ["\n".join(filter(None, cells)) for cells in zip(*parts, strict=True)]
    if len(max_length_text := max(texts, key=len, default="")) > limits.text_length:
        row_number = table.rows[texts.index(max_length_text)]
        limits.check_limit(
            "text_length", len(max_length_text), Message("corpus-record-number", row=row_number)
        )
    return Corpus(table, columns, texts, notes)


def _filter_present(table: Table, names: Sequence[str]) -> list[str]:
    present = set(map(normalize_column_name, table.columns))
    return [name for name in names if normalize_column_name(name) in present]


def _find_columns(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find_column(table, name) for name in names))


def find_column(table: Table, name: str) -> str:
    """Return the column that equals `name`, or else the only one that does once normalized."""
    if name in table.columns:
        return name
    matches = [
        column
        for column in table.columns
        if normalize_column_name(column) == normalize_column_name(name)
    ]
    if len(matches) != 1:
        columns = format_value_list(list(table.columns), 50)
        raise InputError(
            Message("corpus-unknown-column", name=format_excerpt(name), columns=columns)
        )
    return matches[0]


def _select_records(table: Table, where: Sequence[tuple[str, str]]) -> Table:
    """Filter `table` by `where`: values of one column are ORed, and columns are ANDed."""
    conditions: dict[str, list[str]] = defaultdict(list)
    for name, value in where:
        conditions[find_column(table, name)].append(value.strip())
    for name, values in conditions.items():
        counts = Counter(map(str.strip, table.columns[name]))
        if unknown_values := [value for value in values if value not in counts]:
            raise _build_no_match_error("corpus-unknown-value", name, unknown_values, counts)
    for name, values in conditions.items():
        cells = list(map(str.strip, table.columns[name]))
        selected_indices = [index for index, cell in enumerate(cells) if cell in values]
        if not selected_indices:
            raise _build_no_match_error("corpus-no-matching-record", name, values, Counter(cells))
        table = table.select_records(selected_indices)
    return table


def _build_no_match_error(
    code: str, column: str, values: Sequence[str], counts: Counter[str]
) -> InputError:
    choices = format_value_list([value for value, _ in counts.most_common()])
    return InputError(
        Message(
            code, values=format_value_list(values), column=format_excerpt(column), choices=choices
        )
    )
