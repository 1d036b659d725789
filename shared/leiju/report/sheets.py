"""Write columns of values as xlsx sheets, in which a string is always stored as text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import BinaryIO

from rustpy_xlsxwriter import Format, write_worksheets

from leiju.corpus.cells import sample_evenly
from leiju.errors import InputError
from leiju.messages import Message

MAX_ROWS = 1_048_575
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767
"""Excel's limits: rows below the header, columns, and UTF-16 code units in a cell."""

_NUMBER_FORMATS = {
    "text": "@",
    "prose": "@",
    "number": "General",
    "count": "#,##0",
    "share": "0.0%",
    "score": "0.000",
}
_MAX_TEXT_WIDTHS = {"text": 70, "prose": 42}
_MAX_NUMBER_WIDTH = 24
_FILTER_BUTTON_WIDTH = 4
_PAGE_SETUP = {"landscape": True, "fit_to_pages": (1, 0), "repeat_rows": 0}
# xlsx stores a control character as _xHHHH_, whose underscore would complete a preceding _xHHHH.
_INCOMPLETE_ESCAPE = re.compile("_x[0-9A-Fa-f]{4}(?=[\x00-\x08\x0b-\x1f\ufffe\uffff])")


@dataclass(frozen=True)
class Column:
    """A heading and its cells. An empty string leaves a cell blank."""

    heading: str
    cells: Sequence[str | float]
    style: str = "text"
    """A key of `_NUMBER_FORMATS`."""


def write_sheets(sheets: Mapping[str, Sequence[Column]], file: BinaryIO) -> None:
    """Write `sheets` to `file`, each with filters and a frozen header."""
    pages = dict(page for item in sheets.items() for page in _paginate_sheet(*item))
    header_format = Format().set_bold().set_font_color("#FFFFFF").set_background_color("#17695D")
    write_worksheets(
        [(name, _iter_records(columns)) for name, columns in pages.items()],
        file,
        freeze_panes={"general": {"row": 1, "col": 0}},
        header_format=dict.fromkeys(pages, header_format),
        autofilter=dict.fromkeys(pages, True),
        page_setup=dict.fromkeys(pages, _PAGE_SETUP),
        column_widths={
            name: list(map(_compute_column_width, page)) for name, page in pages.items()
        },
        column_formats={name: list(map(_create_format, page)) for name, page in pages.items()},
        ignore_errors={name: [column.heading for column in page] for name, page in pages.items()},
    )


def _paginate_sheet(name: str, columns: Sequence[Column]) -> Iterator[tuple[str, list[Column]]]:
    """Yield the sheet `name`, followed by as many more as its rows need."""
    parts: dict[str, Column] = {}
    for column in chain.from_iterable(map(_split_long_column, columns)):
        # The writer takes records keyed by heading, so trailing spaces make a repeated one unique.
        while column.heading in parts:
            column = replace(column, heading=column.heading + " ")
        parts[column.heading] = column
    if len(parts) > MAX_COLUMNS:
        raise InputError(Message("report-too-many-columns", count=MAX_COLUMNS))
    row_count = max(len(column.cells) for column in parts.values())
    for number, start in enumerate(range(0, max(row_count, 1), MAX_ROWS), 1):
        page = [
            replace(part, cells=part.cells[start : start + MAX_ROWS]) for part in parts.values()
        ]
        yield name if number == 1 else f"{name} {number}", page


def _iter_records(columns: Sequence[Column]) -> Iterator[dict[str, str | float | None]]:
    """Yield at least one record, since the writer takes the header from the first."""
    headings = [column.heading for column in columns]
    cell_lists = ([None if cell == "" else cell for cell in c.cells] or [None] for c in columns)
    return (dict(zip(headings, row, strict=True)) for row in zip_longest(*cell_lists))


def _create_format(column: Column) -> Format:
    cell_format = Format().set_align("top").set_num_format(_NUMBER_FORMATS[column.style])
    return cell_format.set_text_wrap() if column.style == "prose" else cell_format


def _split_long_column(column: Column) -> Iterator[Column]:
    """Yield `column`, followed by as many more as its longest text needs."""
    parts_by_row = {
        row: list(_split_long_cell(cell))
        for row, cell in enumerate(column.cells if column.style in _MAX_TEXT_WIDTHS else ())
        if isinstance(cell, str) and (len(cell) > MAX_CELL_LENGTH // 2 or "_x" in cell)
    }
    for index in range(max(map(len, parts_by_row.values()), default=1)):
        cells: list[str | float] = [""] * len(column.cells) if index else list(column.cells)
        for row, parts in parts_by_row.items():
            cells[row] = parts[index] if index < len(parts) else ""
        yield Column(column.heading + (f" ({index + 1})" if index else ""), cells, column.style)


def _split_long_cell(text: str) -> Iterator[str]:
    text = _INCOMPLETE_ESCAPE.sub("\\g<0>\N{WORD JOINER}", text)
    while text:
        code_units = text[:MAX_CELL_LENGTH].encode("utf-16-le")[: 2 * MAX_CELL_LENGTH]
        yield (part := code_units.decode("utf-16-le", "ignore"))
        text = text[len(part) :]


def _compute_column_width(column: Column) -> float:
    """Return a width that fits the heading and 95% of the cells."""
    widths = sorted(map(_compute_display_width, sample_evenly(column.cells))) or [0]
    heading_width = _compute_display_width(column.heading) + _FILTER_BUTTON_WIDTH
    width = max(widths[len(widths) * 19 // 20] + 2, heading_width)
    return min(width, _MAX_TEXT_WIDTHS.get(column.style, _MAX_NUMBER_WIDTH))


def _compute_display_width(cell: str | float) -> int:
    """Return the width of `cell` in digits. A Chinese character counts as 2."""
    if not isinstance(cell, str):
        return len(f"{cell:,.0f}")
    return sum(1 if character < "\u1100" else 2 for character in cell[:100])
