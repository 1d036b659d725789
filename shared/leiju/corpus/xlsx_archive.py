"""Validate an xlsx before calamine parses it, since a small file can allocate gigabytes."""

import re

from leiju.corpus.compression import ZIP_ERRORS, build_zip, extract_zip_members, list_zip_members
from leiju.corpus.limits import Limits
from leiju.errors import InputError
from leiju.messages import Message
from leiju.patterns import compile_lazily

# A cell with only formatting is an empty element, for which calamine allocates nothing.
_NONEMPTY_CELL = compile_lazily(rb"""\sr\s*=\s*["']([A-Za-z]+)(\d{1,10})["'][^<>]*+(?<!/)>(?!</)""")
_CELL_WITHOUT_REFERENCE = compile_lazily(rb"<(?:\w+:)?c(?=[\s/>])(?![^<>]*?\sr\s*=)")
_ROW_NUMBER = compile_lazily(rb"""\sr\s*=\s*["'](\d{1,10})["']""")
_ROW_REFERENCE = compile_lazily(
    rb"""(<(?:\w+:)?(?:c|row)(?=\s)[^<>]*?\sr\s*=\s*["'][A-Za-z]*)(\d{1,10})"""
)
_CELL_START = compile_lazily(
    rb"""(<(?:\w+:)?c(?=\s)[^<>]*?\sr\s*=\s*["'])([A-Za-z]+)([^<>]*+(?<!/)>)(?!</)"""
)
_FAR_CELL = compile_lazily(rb' r="[A-Z]{3}\d')  # beyond column 702
_SHARED_STRING = compile_lazily(rb"""\st=["']s["'][^<>]*+>\s*<(?:\w+:)?v>(\d{1,10})""")
_LONG_INTEGER = compile_lazily(rb'<c( r="\w+"(?: s="\d+")?)(?: t="n")?(><v>\d{16,}</v>)')
_MAX_CELLS_PER_BYTE = 10
_MAX_COLUMN_LETTERS = 7


def sanitize_xlsx(data: bytes, limits: Limits) -> bytes:
    """Return `data` with large gaps removed and long integers as strings, or raise LimitError."""
    members = _extract_members(data, limits)
    sheets = {name: xml for name, xml in members.items() if b"sheetData" in xml}
    cell_counts = {name: _count_allocated_cells(xml) for name, xml in sheets.items()}
    # A non-empty cell takes over 10 bytes of XML, so a sheet above this ratio is almost empty.
    compacted_sheets = {
        name: _compact_column_letters(_compact_row_numbers(xml))
        for name, xml in sheets.items()
        if cell_counts[name] > min(_MAX_CELLS_PER_BYTE * len(xml), limits.cells)
        or _FAR_CELL.search(xml)
    }
    cell_counts |= {name: _count_allocated_cells(xml) for name, xml in compacted_sheets.items()}
    limits.check_limit("cells", sum(cell_counts.values()))
    sheets |= compacted_sheets
    shared_strings = next(
        (xml for name, xml in members.items() if "sharedstrings" in name.lower()), b""
    )
    limits.check_limit(
        "unpacked_bytes", _count_shared_string_bytes(shared_strings, list(sheets.values()))
    )
    if not compacted_sheets and not any(map(_LONG_INTEGER.search, sheets.values())):
        return data
    # Read as a number, an 18-digit id would pass through a float and lose its last digits.
    rewritten_sheets = {
        name: _LONG_INTEGER.sub(rb'<c\1 t="str"\2', xml) for name, xml in sheets.items()
    }
    return build_zip(members | rewritten_sheets)


def _extract_members(data: bytes, limits: Limits) -> dict[str, bytes]:
    if (names := list_zip_members(data)) and "xl/workbook.xml" not in names:
        raise InputError(Message("corpus-zip-archive"))
    try:
        return extract_zip_members(data, limits)
    except InputError:
        raise
    except ZIP_ERRORS:
        raise InputError(Message("corpus-damaged-workbook")) from None


def _count_allocated_cells(xml: bytes) -> int:
    """Return the area from A1 to the last non-empty row and column, which calamine allocates."""
    height, columns = 0, set()
    for cell in _NONEMPTY_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    width = max(map(_parse_column_number, columns), default=0)
    if _CELL_WITHOUT_REFERENCE.search(xml):  # such a cell follows the one before it
        rows = xml.split(b"row>")
        height = max(height, len(rows), *map(int, _ROW_NUMBER.findall(xml)))
        width += max(len(_CELL_WITHOUT_REFERENCE.findall(row)) for row in rows)
    return height * width


def _compact_row_numbers(xml: bytes) -> bytes:
    """Renumber the rows consecutively, since calamine allocates 40 bytes per cell of a gap."""
    if _CELL_WITHOUT_REFERENCE.search(xml):
        return xml
    old_numbers = sorted({int(match[2]) for match in _ROW_REFERENCE.finditer(xml)})
    new_numbers = {old: new for new, old in enumerate(old_numbers, 1)}
    return _ROW_REFERENCE.sub(lambda match: b"%b%d" % (match[1], new_numbers[int(match[2])]), xml)


def _compact_column_letters(xml: bytes) -> bytes:
    """Renumber the columns that have a non-empty cell consecutively."""
    if _CELL_WITHOUT_REFERENCE.search(xml):
        return xml
    columns = sorted({match[2] for match in _CELL_START.finditer(xml)}, key=_parse_column_number)
    new_letters = {old: _format_column_number(new) for new, old in enumerate(columns, 1)}
    return _CELL_START.sub(lambda match: match[1] + new_letters[match[2]] + match[3], xml)


def _format_column_number(number: int) -> bytes:
    quotient, remainder = divmod(number - 1, 26)
    return (_format_column_number(quotient) if quotient else b"") + bytes([ord("A") + remainder])


def _parse_column_number(letters: bytes) -> int:
    digits = reversed(letters.upper()[-_MAX_COLUMN_LETTERS:])
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(digits))


def _count_shared_string_bytes(strings: bytes, sheets: list[bytes]) -> int:
    """Return the total size of the shared `strings`, counted once per referencing cell."""
    sizes = dict(enumerate(map(len, re.split(rb"</(?:\w+:)?si>", strings))))
    return sum(
        sizes.get(int(cell[1]), 0) for xml in sheets for cell in _SHARED_STRING.finditer(xml)
    )
