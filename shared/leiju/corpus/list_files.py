"""File reading and tokenization shared by word lists and named lists."""

import re
from dataclasses import dataclass

from leiju.corpus.cells import filter_nonblank
from leiju.corpus.formats import decode_plain_text, read_grid
from leiju.corpus.limits import Limits
from leiju.corpus.source import Source, load_source, prefix_errors
from leiju.corpus.workbook import is_workbook
from leiju.patterns import compile_lazily

HAN = r"[\u3400-\u9fff]"
WORDS_HEADING = compile_lazily(
    r"(?:(?:停[用止]|关键|關鍵|[种種]子|自定[义義]|匹配|触发|觸發|同[义義]|相[关關])?[词詞][语語汇条表组]?"
    r"|关键字|關鍵字|(?:key|stop|seed)?[ _]?(?:word|term)s?)(?:列表)?[ _]?\d*",
    re.IGNORECASE,
)
"""Matches the heading of a column of words."""
NAME_HEADING = compile_lazily(
    r"(?:seed|tag|cluster|label|category|topic|theme|[类類][别別型名]?|分[类類]|主[题題]"
    r"|标签|標籤|[种種]子)?[ _]?(?:name|名[称稱字]?)?",
    re.IGNORECASE,
)
"""Matches the heading of a column of names, and the empty string."""

_COMMENT = compile_lazily(rf"\s*(?:#+|//)(?: +[^\W\d]|{HAN}[^#]*$)")
_COMMENT_CELL = compile_lazily(r"# +[^\W\d]")
_BULLET = compile_lazily(r"\s*(?:[-*•] +|\d{1,4}[.、)）] *|[(（]\d{1,4}[)）] *)(?=[^\W\d])")
_ENCLOSING_CHARACTERS = " \u3000\xa0\"'“”‘’「」[]{}。"
_LIST_ITEM = rf"(?:{HAN}|[#＃]\d+)"
_SEPARATING_SPACE = compile_lazily(rf"{_LIST_ITEM}\s+[-－]?{_LIST_ITEM}")
_SPACE = compile_lazily(r"(?<![A-Za-z\s])\s+|\s(?![A-Za-z\d])")


@dataclass(frozen=True)
class ListFile:
    """The `rows` of a spreadsheet, or the `lines` of a text file without comments and bullets."""

    rows: list[list[str]]
    lines: list[str]
    text: str = ""
    """The whole text of a text file."""
    suffix: str = ""


def read_list_file(source: Source, limits: Limits) -> ListFile:
    """Read a workbook or a `.csv` file as a sheet, and anything else as lines."""
    with prefix_errors(source):
        file = load_source(source, limits)
        if not is_workbook(file.data) and file.suffix != ".csv":
            text = _strip_invisible_characters(decode_plain_text(file.data))
            lines = filter_nonblank(text.split("\n"))
            limits.check_limit("rows", len(lines))
            lines = _strip_bullets([line for line in lines if not _COMMENT.match(line)])
            return ListFile([], lines, text, file.suffix)
    rows = [row for row in read_grid(file, limits=limits).rows if not _COMMENT_CELL.match(row[0])]
    width = max(map(len, rows), default=0)
    cells = ([_strip_invisible_characters(cell).strip() for cell in row] for row in rows)
    return ListFile([row + [""] * (width - len(row)) for row in cells], [])


def strip_enclosing_punctuation(word: str) -> str:
    """Remove the quotes, brackets and full stops around `word`."""
    return word.strip(_ENCLOSING_CHARACTERS)


def split_on_spaces(text: str) -> list[str]:
    """Split `配送 骑手 APP` at its spaces, but not a term such as `奥迪 A4L` or `Apple Watch`."""
    text = " ".join(text.split())
    return _SPACE.split(text) if _SEPARATING_SPACE.search(text) else [text]


def _strip_invisible_characters(text: str) -> str:
    """Remove zero-width spaces, which web pages add, and NULs, which some exports add."""
    return text.replace("\u200b", "").replace("\x00", "")


def _strip_bullets(lines: list[str]) -> list[str]:
    matches = list(map(_BULLET.match, lines))
    # If under half of the entries match, the prefix is part of the word and not a bullet.
    if 2 * sum(map(bool, matches)) < sum(not line.rstrip().endswith((":", "：")) for line in lines):
        return lines
    return [
        line[match.end() :] if match else line for line, match in zip(lines, matches, strict=True)
    ]
