"""Repair or reject delimited rows that have more cells than the header has names."""

from collections.abc import Sequence
from itertools import takewhile

from leiju.corpus.cells import (
    filter_nonblank,
    format_excerpt,
    infer_column_role,
    is_data_value,
    sample_evenly,
)
from leiju.corpus.date_column import is_date_name
from leiju.corpus.dates import is_date_column
from leiju.corpus.language import is_machine_value
from leiju.corpus.table import Row
from leiju.errors import InputError
from leiju.messages import Message

# Fewer rows may have the same number of unquoted delimiters by chance.
_MIN_BLOCK_ROWS = 3
_MAX_ALIGNED_COLUMNS = 200


def insert_missing_names(rows: Sequence[Row], names: Row, notes: list[str]) -> Row:
    """Return `names` with blank names for the extra cells, if all `rows` have equally many.

    The blank names go at the index where the other names best match the content of their columns.
    """
    width = len(rows[0])
    missing_count = width - len(names)
    if (
        not 0 < missing_count < width <= _MAX_ALIGNED_COLUMNS
        or len(rows) < _MIN_BLOCK_ROWS
        or any(len(row) != width for row in rows)
        or not any(filter_nonblank(row[len(names) :]) for row in rows)
    ):
        return names
    columns = list(zip(*sample_evenly(rows, 100), strict=True))
    is_prose = list(map(_is_prose, columns))
    is_date = list(map(is_date_column, columns))

    def score_name(name: str, index: int) -> int:
        role = infer_column_role(name)
        if is_date_name(name):
            return is_date[index]
        if role in ("text", "subject"):
            return 2 * is_prose[index]
        return -is_date[index] - (role == "other" and is_prose[index])

    left_scores = [score_name(name, index) for index, name in enumerate(names)]
    right_scores = [score_name(name, index + missing_count) for index, name in enumerate(names)]
    start = max(
        reversed(range(len(names) + 1)),
        key=lambda index: sum(left_scores[:index]) + sum(right_scores[index:]),
    )
    # Unnamed prose may be the remainder of texts that were split at an unquoted delimiter.
    if any(is_prose[start : start + missing_count]):
        return names
    notes.append(
        Message(
            "corpus-unnamed-columns",
            names=len(names),
            width=width,
            count=missing_count,
            index=start,
            column=format_excerpt(names[start - 1]) if start else "",
        )
    )
    return (*names[:start], *[""] * missing_count, *names[start:])


def repair_long_rows(
    rows: Sequence[Row], names: Row, width: int, delimiter: str, notes: list[str]
) -> Sequence[Row]:
    """Rejoin texts split at an unquoted `delimiter`, which is safe only in the last column."""
    long_indices = [
        i for i, row in enumerate(rows) if len(row) > width and filter_nonblank(row[width:])
    ]
    if not long_indices:
        return rows
    start, row = long_indices[0], rows[long_indices[0]]
    block = list(takewhile(lambda other: len(other) == len(row), rows[start:]))
    ends_with_text = _ends_with_text(rows, names, width)
    if len(block) >= max(_MIN_BLOCK_ROWS, len(long_indices) / 4) and not (
        ends_with_text and all(map(_is_prose, list(zip(*block, strict=True))[width - 1 :]))
    ):
        raise InputError(
            Message(
                "corpus-appended-export",
                first=start + 1,
                last=start + len(block),
                count=len(row),
                text=format_excerpt(delimiter.join(row)),
                width=width,
                delimiter=repr(delimiter),
            )
        )
    if not ends_with_text:
        raise InputError(
            Message(
                "corpus-long-row",
                row=start + 1,
                text=format_excerpt(delimiter.join(row)),
                count=len(row),
                width=width,
                delimiter=repr(delimiter),
                others=len(long_indices) - 1,
            )
        )
    repaired_rows = list(rows)
    for index in long_indices:
        repaired_rows[index] = (*rows[index][: width - 1], delimiter.join(rows[index][width - 1 :]))
    notes.append(Message("corpus-extra-cells", count=len(long_indices), first=start + 1))
    return repaired_rows


def _is_prose(cells: Sequence[str]) -> bool:
    """Return whether `cells` are varied text, rather than blanks, data values or labels."""
    sample = sample_evenly(cells)
    texts = {cell for cell in filter_nonblank(sample) if not is_machine_value(cell)}
    has_long_text = any(len(text) > 8 and not text.isascii() for text in texts)
    return len(texts) > len(sample) / 2 or (has_long_text and len(texts) > 1)


def _ends_with_text(rows: Sequence[Row], names: Row, width: int) -> bool:
    """Return whether the last column is the only one whose cells may contain a delimiter."""
    if names and infer_column_role(names[-1]) == "text":
        return not any(infer_column_role(name) in ("text", "subject") for name in names[:-1])
    complete_rows = [row for row in sample_evenly(rows) if len(row) == width]
    if not complete_rows:
        return not names
    text_lengths = [
        sum(len(row[i]) for row in complete_rows if not is_data_value(row[i])) for i in range(width)
    ]
    return text_lengths[-1] > 2 * sum(text_lengths[:-1])
