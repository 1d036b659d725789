"""Read Excel workbooks in xlsx and xls format."""

import io
from collections.abc import Iterator, Sequence

from leiju.corpus.compression import ZIP_SIGNATURE
from leiju.corpus.limits import Limits
from leiju.corpus.sheets import Sheets, find_sheet_names
from leiju.corpus.values import format_value
from leiju.corpus.xlsx_archive import sanitize_xlsx
from leiju.errors import InputError
from leiju.messages import Message

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Return whether `data` starts with the signature of xlsx or xls."""
    return data.startswith((ZIP_SIGNATURE, _OLE_SIGNATURE))


def read_workbook(data: bytes, limits: Limits, requested: Sequence[str] = ()) -> Sheets:
    """Return the `requested` sheets, even hidden ones, or else all visible sheets."""
    if data.startswith(ZIP_SIGNATURE):
        data = sanitize_xlsx(data, limits)
    return Sheets(dict(_iter_sheets(data, limits, requested)))


def _iter_sheets(
    data: bytes, limits: Limits, requested: Sequence[str]
) -> Iterator[tuple[str, list[tuple[str, ...]]]]:
    """Yield the name and the non-empty rows of each selected worksheet."""
    import python_calamine as calamine

    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visibility = {
            metadata.name: metadata.visible == calamine.SheetVisibleEnum.Visible
            for metadata in workbook.sheets_metadata
            if metadata.typ == calamine.SheetTypeEnum.WorkSheet
        }
        visible_names = [name for name, is_visible in visibility.items() if is_visible]
        cell_count = 0
        for name in find_sheet_names(requested, list(visibility)) or visible_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            limits.check_limit("columns", sheet.width)
            limits.check_limit("cells", cell_count := cell_count + sheet.height * sheet.width)
            nonempty_rows = (row for row in sheet.to_python() if row.count("") < len(row))
            rows = (tuple(map(format_value, row)) for row in nonempty_rows)
            yield name, [row for row in rows if any(map(str.strip, row))]
    except BaseException as error:
        # PanicException does not derive from Exception, and cannot be imported.
        if isinstance(error, calamine.CalamineError) or type(error).__name__ == "PanicException":
            # Both xls and xlsx are encrypted in an OLE file, which calamine then fails to identify.
            raise InputError(
                Message("corpus-encrypted-workbook")
                if data.startswith(_OLE_SIGNATURE)
                else Message("corpus-damaged-workbook")
            ) from None
        raise
