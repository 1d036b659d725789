"""Write CSV that Excel decodes correctly and in which it evaluates no cell as a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

_FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?\Z)(?:\s*[=+\-@＝＋－＠]|[\t\r])")
_FORMULA_PREFIXES = frozenset("=+-@＝＋－＠\t\r\n \u00a0\u3000")
_NUL_BEFORE_PREFIX = re.compile(f"\0[{re.escape(''.join(sorted(_FORMULA_PREFIXES)))}]")


def render_csv(columns: Mapping[str, Sequence[str]]) -> bytes:
    """Return `columns` as UTF-8 with a byte-order mark. A formula gets a leading apostrophe."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(_escape_formulas(list(columns)))
    writer.writerows(zip(*map(_escape_formulas, columns.values()), strict=True))
    return buffer.getvalue().encode("utf-8-sig")


def _escape_formulas(cells: Sequence[str]) -> Sequence[str]:
    # One search over the joined column is much faster than a match for each cell.
    if not _NUL_BEFORE_PREFIX.search("\0" + "\0".join(cells)):
        return cells
    return [
        "'" + cell if cell[:1] in _FORMULA_PREFIXES and _FORMULA.match(cell) else cell
        for cell in cells
    ]
