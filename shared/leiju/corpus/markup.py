"""Read HTML tables and XML spreadsheets, which web applications export with the suffix `.xls`."""

import re
from collections.abc import Iterator
from typing import Any

from leiju.corpus.limits import Limits
from leiju.corpus.sheets import Sheets, count_characters
from leiju.corpus.table import Row
from leiju.errors import InputError
from leiju.messages import Message
from leiju.patterns import compile_lazily

_MARKUP = compile_lazily(r"\s*(?:<(?:\?xml|!doctype|html|table|meta)\b|\{\\rtf)", re.IGNORECASE)
_TAG = compile_lazily(r"\s*<")
_SPREADSHEET_NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{_SPREADSHEET_NAMESPACE}}}"
_WHITESPACE = compile_lazily(r"[ \t\n\xa0]+")
_LINE_BREAK = "\u2028"  # marks a <br> while other whitespace is collapsed


def is_markup(text: str, suffix: str = "") -> bool:
    """Return whether `text` is HTML, XML or RTF."""
    return bool(_MARKUP.match(text) or (suffix in (".xls", ".html", ".htm") and _TAG.match(text)))


def read_markup(text: str, limits: Limits) -> Sheets:
    """Return the tables in `text`, or raise InputError if most of its content is outside them."""
    from lxml import etree

    data = text.strip().encode()
    limits.check_limit("document_bytes", len(data))
    limits.check_limit("markup_tags", data.count(b"<"))
    is_spreadsheet = _SPREADSHEET_NAMESPACE in text[:2000] and "Workbook" in text[:2000]
    is_spreadsheet &= "<html" not in text[:2000].lower()
    parser = (
        etree.XMLParser(encoding="utf-8", resolve_entities=False)
        if is_spreadsheet
        else etree.HTMLParser(encoding="utf-8", remove_comments=True)
    )
    try:
        root = etree.fromstring(data, parser)
        # The HTML parser stops at a fatal error, and returns the elements that precede it.
        is_complete = root is not None and not parser.error_log.filter_from_fatals()
    except etree.LxmlError:
        is_complete = False
    if not is_complete:
        raise InputError(Message("corpus-damaged-markup"))
    counter = _CellCounter(limits)
    if is_spreadsheet:
        return Sheets(
            {
                sheet.get(f"{_SS}Name", ""): list(_iter_spreadsheet_rows(sheet, counter))
                for sheet in root.iter(f"{_SS}Worksheet")
            }
        )
    etree.strip_elements(root, "script", "style", "title", "xml", with_tail=False)
    text_length = sum(len("".join(part.split())) for part in root.itertext())
    for element in root.iter("br", "p", "div", "li"):
        element.tail = _LINE_BREAK + _remove_control_characters(element.tail or "")
    # A table that contains another one is page layout.
    tables = [table for table in root.iter("table") if table.find(".//table") is None]
    sheets = {
        f"table {number}": list(_iter_html_rows(table, counter))
        for number, table in enumerate(tables, 1)
    }
    if 2 * sum(map(count_characters, sheets.values())) <= text_length:
        raise InputError(Message("corpus-markup"))
    return Sheets(sheets)


class _CellCounter:
    """Checks the cells that spans and indices create, before they are allocated."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._count = limits, 0

    def pad_row(self, cells: list[str], width: int) -> None:
        self._limits.check_limit("columns", width)
        self._count += max(0, width - len(cells))
        self._limits.check_limit("cells", self._count)
        cells += [""] * (width - len(cells))


def _iter_html_rows(table: Any, counter: _CellCounter) -> Iterator[Row]:
    """Yield the non-blank rows. As in a workbook, a merged cell has its value at the top left."""
    span_end_by_column: dict[int, int] = {}
    for row_index, row in enumerate(table.iter("tr")):
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            start = len(cells)
            while span_end_by_column.get(start, 0) > row_index:
                start += 1
            counter.pad_row(cells, start + max(1, _parse_count(cell, "colspan")))
            lines = _WHITESPACE.sub(" ", "".join(cell.itertext())).split(_LINE_BREAK)
            cells[start] = "\n".join(filter(None, map(str.strip, lines)))
            if (height := _parse_count(cell, "rowspan")) > 1:
                span_end_by_column |= dict.fromkeys(range(start, len(cells)), row_index + height)
        if any(cells):
            yield cells


def _iter_spreadsheet_rows(sheet: Any, counter: _CellCounter) -> Iterator[Row]:
    for row in sheet.iter(f"{_SS}Row"):
        cells: list[str] = []
        for cell in row.iterchildren(f"{_SS}Cell"):
            start = max(len(cells), _parse_count(cell, f"{_SS}Index") - 1)
            counter.pad_row(cells, start + 1 + _parse_count(cell, f"{_SS}MergeAcross"))
            if (value := cell.find(f"{_SS}Data")) is not None:
                cells[start] = "".join(value.itertext())
        if any(map(str.strip, cells)):
            yield cells


def _parse_count(element: Any, attribute: str) -> int:
    value = element.get(attribute, "").strip()
    return int(value[:9]) if value.isdecimal() else 0


def _remove_control_characters(text: str) -> str:
    """Remove the characters that lxml parses but does not allow to be assigned."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", text)
