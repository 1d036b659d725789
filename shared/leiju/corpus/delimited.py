"""Parse CSV, TSV and plain text with one record per line."""

import csv
import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import mode

from leiju.corpus.cells import (
    filter_nonblank,
    format_excerpt,
    is_data_value,
    is_known_name,
)
from leiju.corpus.header import MAX_HEADER_SEARCH_ROWS, find_header, find_row_with_name
from leiju.corpus.inline_fields import find_separator_candidates, split_inline_labels
from leiju.corpus.limits import Limits
from leiju.corpus.table import Grid, Row
from leiju.errors import InputError
from leiju.messages import Message

_DELIMITERS = "\t,;|，"
_NO_DELIMITER = "\udfff"  # a lone surrogate, which decoded text never contains
_SAMPLE_ROWS = 200
_MAX_HEADER_CHARACTERS = 2000
_MIN_REGULAR_FRACTION = 0.9  # of rows, with the most common width
_MIN_SPLIT_FRACTION = 0.8  # of rows, containing the delimiter
_MIN_SPACED_FRACTION = 0.8  # of rows, with a space after the delimiter
_MIN_VALUE_FRACTION = 0.9  # of cells, in a column of ids or numbers
_MAX_REPARSE_FACTOR = 20  # reparsed lines per line of input
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*')


@dataclass(slots=True)
class _Record:
    cells: list[str]
    start: int
    end: int
    has_stray_quote: bool = False


def read_delimited(
    text: str,
    suffix: str,
    limits: Limits,
    expected_names: Collection[str],
    *,
    split_inline_fields: bool,
) -> Grid:
    """Split `text` into rows, and into cells if a delimiter is declared or detected.

    With `split_inline_fields`, labels that share a line with the text become columns too.
    """
    csv.field_size_limit(2**31 - 1)  # the default is shorter than a long article
    lines = text.split("\n")
    has_table_suffix = suffix in (".csv", ".tsv")
    if sep_match := _SEP_LINE.fullmatch(lines[0]):
        lines[0] = ""
        return _parse_grid(lines, sep_match[1], limits)
    delimiter, score = _find_delimiter(lines, has_table_suffix, expected_names)
    if split_inline_fields and (separator := _find_separator(lines, score)):
        return _split_at_separator(lines, separator, limits)
    if delimiter:
        return _parse_grid(lines, delimiter, limits)
    # Quotes are CSV syntax in an exported single column, and literal characters in plain text.
    if has_table_suffix or is_known_name(lines[0]):
        return _parse_grid(lines, _NO_DELIMITER, limits)
    texts = filter_nonblank(lines)
    limits.check_limit("rows", len(texts) - MAX_HEADER_SEARCH_ROWS)
    labelled_grid = split_inline_labels(texts) if split_inline_fields else None
    return labelled_grid or Grid(list(zip(texts)))


def starts_with_header(text: str) -> bool:
    """Return whether the first line of `text` has several cells, one of them a known name."""
    cells = re.split(f"[{_DELIMITERS}]", text[:_MAX_HEADER_CHARACTERS].lstrip().partition("\n")[0])
    return len(cells) > 1 and any(map(is_known_name, cells))


def _find_delimiter(
    lines: list[str], has_table_suffix: bool, expected_names: Collection[str]
) -> tuple[str, float]:
    """Return the best delimiter and its score, or '' and 0 if `lines` are plain text."""
    best_delimiter, best_score = "", 0.0
    for delimiter in _DELIMITERS:
        rows = [record.cells for record in islice(_iter_records(lines, delimiter), _SAMPLE_ROWS)]
        header_index = find_row_with_name(rows, expected_names)
        if header_index is not None and len(rows[header_index]) > 1:
            return delimiter, math.inf
        if rows and (score := _score_delimiter(rows, delimiter, has_table_suffix)) > best_score:
            best_delimiter, best_score = delimiter, score
    return best_delimiter, best_score


def _find_separator(lines: list[str], score_to_exceed: float) -> str:
    """Return a string such as `_!_` that divides `lines` into fields better than any delimiter."""
    sample = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
    for separator in find_separator_candidates(sample):
        rows = [line.split(separator) for line in sample]
        if _score_delimiter(rows, separator, has_table_suffix=False) > score_to_exceed:
            return separator
    return ""


def _split_at_separator(lines: list[str], separator: str, limits: Limits) -> Grid:
    lines = filter_nonblank(lines)
    limits.check_limit("rows", len(lines) - MAX_HEADER_SEARCH_ROWS)
    rows = (tuple(map(str.strip, line.split(separator))) for line in lines)
    note = Message("corpus-split-lines", separator=repr(separator))
    return Grid([row for row in rows if any(row)], separator, (note,))


def _score_delimiter(rows: list[list[str]], delimiter: str, has_table_suffix: bool) -> float:
    """Score `rows` as a table rather than prose split at punctuation: 0 if prose, up to 3.

    Known column names score 2 and an id or label column scores 1, plus the fraction of rows that
    have the most common width.
    """
    header_index = find_header(rows)
    names = [] if header_index is None else rows[header_index]
    body = rows[header_index or 0 :]
    width = mode(map(len, body))
    regular_fraction = sum(len(row) == width for row in body) / len(body)
    split_rows = [row for row in body if len(row) > 1]
    known_name_count = sum(map(is_known_name, names))
    is_rectangular = len(names) == width > 1 and regular_fraction > _MIN_REGULAR_FRACTION
    if known_name_count > 1 or (known_name_count and is_rectangular and delimiter != "，"):
        return 2 + regular_fraction
    if delimiter == "，" or len(names) == 1 or len(split_rows) < _MIN_SPLIT_FRACTION * len(body):
        return 0
    if len(split_rows) > 1 and (_has_field(split_rows, 0) or _has_field(split_rows, -1)):
        return 1 + regular_fraction
    min_fraction = 0.5 if len(names) == width else _MIN_REGULAR_FRACTION
    is_exported_table = has_table_suffix and regular_fraction > min_fraction
    return regular_fraction if is_exported_table or delimiter == "\t" else 0


def _has_field(rows: list[list[str]], column_index: int) -> bool:
    """Return whether `column_index` of `rows` contains ids, numbers or labels rather than prose."""
    cells = [row[column_index] for row in rows]
    is_categorical = 1 < len(set(cells)) <= len(set(map(tuple, rows))) / 4
    value_count = sum(map(is_data_value, cells[1:]))
    return is_categorical or value_count >= _MIN_VALUE_FRACTION * (len(cells) - 1)


def _parse_grid(lines: list[str], delimiter: str, limits: Limits) -> Grid:
    rows: list[Row] = []
    stray_quote_records: dict[int, _Record] = {}
    multiline_records: list[_Record] = []
    for record in _iter_records(lines, delimiter):
        if record.has_stray_quote:
            stray_quote_records[len(rows)] = record
        elif record.end - record.start > 1:
            multiline_records.append(record)
        rows.append(tuple(record.cells))
        limits.check_limit("rows", len(rows) - MAX_HEADER_SEARCH_ROWS)
    width = mode(map(len, rows)) if rows else 0
    for index, record in stray_quote_records.items():
        if any(len(row) < width for row in rows[index : index + 2]):
            raise _create_unclosed_quote_error(lines, record.start)
    notes = _build_stray_quote_notes(list(stray_quote_records.values()))
    notes += _build_multiline_notes(multiline_records, lines, delimiter, width)
    return Grid(rows, delimiter if delimiter != _NO_DELIMITER else "", notes)


def _iter_records(lines: list[str], delimiter: str) -> Iterator[_Record]:
    """Parse `lines` as strict CSV. A line with invalid quoting becomes a record of its own."""
    skip_spaces = _has_space_after_delimiter(lines, delimiter)
    start, reparse_budget = 0, _MAX_REPARSE_FACTOR * len(lines)
    while start < len(lines):
        offset = start
        remaining_lines = (lines[index] + "\n" for index in range(offset, len(lines)))
        reader = csv.reader(
            remaining_lines, delimiter=delimiter, skipinitialspace=skip_spaces, strict=True
        )
        try:
            for cells in reader:
                end = offset + reader.line_num
                if any(map(str.strip, cells)):
                    yield _Record(cells, start, end)
                start = end
        except csv.Error:
            # An unclosed quote can consume all remaining lines, so bound the quadratic cost.
            reparse_budget -= offset + reader.line_num - start
            if reparse_budget < 0:
                raise _create_unclosed_quote_error(lines, start) from None
            yield _Record(_split_line(lines[start], delimiter), start, start + 1, True)
            start += 1


def _has_space_after_delimiter(lines: list[str], delimiter: str) -> bool:
    """Return whether a space follows the first `delimiter` in most sampled `lines`."""
    tails = [tail for line in lines[:_SAMPLE_ROWS] if (tail := line.partition(delimiter)[2])]
    return sum(tail.startswith(" ") for tail in tails) > _MIN_SPACED_FRACTION * len(tails)


def _split_line(line: str, delimiter: str) -> list[str]:
    """Split one line, unquoting only the cells that both start and end with a quote."""
    cells: list[str] = []
    line += delimiter
    start, last_closing_quote = 0, line.rfind('"' + delimiter)
    while start < len(line):
        if line[start] == '"' and start < last_closing_quote:
            end = line.index('"' + delimiter, start + 1) + 1
            cells.append(line[start + 1 : end - 1].replace('\\"', '"').replace('""', '"'))
        else:
            end = line.index(delimiter, start)
            cells.append(line[start:end])
        start = end + 1
    return cells


def _create_unclosed_quote_error(lines: list[str], index: int) -> InputError:
    return InputError(
        Message("corpus-unclosed-quote", line=index + 1, text=format_excerpt(lines[index]))
    )


def _build_stray_quote_notes(stray_quote_records: list[_Record]) -> tuple[str, ...]:
    if not stray_quote_records:
        return ()
    line_numbers = [str(record.start + 1) for record in stray_quote_records]
    numbers = line_numbers[:5] + ["…"] * (len(line_numbers) > 5)
    return (Message("corpus-stray-quotes", lines=numbers),)


def _build_multiline_notes(
    multiline_records: list[_Record], lines: list[str], delimiter: str, width: int
) -> tuple[str, ...]:
    """Return a note if two stray quotes may enclose several complete records."""
    if width == 1 and len(multiline_records) > 3:
        return ()  # multiline texts are common in this file
    for record in multiline_records:
        if all(line.count(delimiter) == width - 1 for line in lines[record.start : record.end]):
            return (Message("corpus-multiline-record", first=record.start + 1, last=record.end),)
    return ()
