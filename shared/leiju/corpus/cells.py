"""Classify column names and cell values, and format them for messages."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from leiju.messages import Message

_MAX_NAME_CHARACTERS = 40
MONTH_ABBREVIATIONS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec".split("|")  # noqa: SIM905
_MONTH = rf"(?i:{'|'.join(MONTH_ABBREVIATIONS)})[a-z]{{0,6}}\.?"
_DIGITS = r"""[-+\d\s\xa0\u202f.,:/'%)"TZeE€年月日时分秒元]*+"""
_DATA_VALUE = re.compile(
    rf"""[-+(¥￥$€'="]{{0,3}} \d {_DIGITS} (?:[AP]M)?       # number or date
      | (?:\d\d?[ -])? {_MONTH} [ -] \d {_DIGITS} (?:[AP]M)?  # date with the month's name
      | (?:[a-z]+://|www\.)\S+ | [\w.+-]+@[\w.-]+             # URL or e-mail address
      | (?=\D*\d) [A-Za-z\d_\#./-]+                           # code
    """,
    re.VERBOSE | re.ASCII,
)
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[\u3400-\u9fff]+")
_BRACKETED = re.compile(r"[(（].*[)）]")


def is_data_value(cell: str) -> bool:
    """Return whether `cell` is a number, a date, a URL or a code rather than natural language."""
    return _DATA_VALUE.fullmatch(cell.strip()) is not None


def is_known_name(cell: str) -> bool:
    """Return whether `cell` consists of words in `column_names.txt`, as 评论内容 and user_id do."""
    return (
        bool(infer_column_role(cell))
        and not re.search(r"[,，。!！?？;；|\t]", cell)
        and all(_compile_compound_name_pattern().fullmatch(part) for part in split_name(cell))
    )


def infer_column_role(name: str, file_name: str = "column_names.txt") -> str:
    """Return the role that `file_name` gives the last word of `name`, or '' if it is unknown."""
    last_word = "".join(split_name(name)[-1:])
    suffixes = (
        [last_word]
        if last_word.isascii()
        else [last_word[start:] for start in range(len(last_word))]
    )
    roles = load_name_roles(file_name)
    role = next((roles[suffix] for suffix in suffixes if suffix in roles), "")
    return "" if role == "qualifier" else role


def filter_nonblank(cells: Sequence[str]) -> list[str]:
    """Return the `cells` that are not blank."""
    return list(filter(str.strip, cells))


def sample_evenly[T](items: Sequence[T], count: int = 500) -> Sequence[T]:
    """Return about `count` of `items`, at a constant stride."""
    return items[:: max(1, len(items) // count)]


def format_excerpt(text: str, max_length: int = 30) -> Message:
    """Return the first `max_length` characters of `text`, quoted for a message."""
    text = " ".join(text[: 4 * max_length].split())
    return Message("core-quoted", text=f"{text[:max_length]}…" if len(text) > max_length else text)


def format_value_list(values: Sequence[str], max_count: int = 20) -> Message:
    """Return up to `max_count` of `values`, quoted for a message, and the number omitted."""
    excerpts = [format_excerpt(value, 60) for value in values[:max_count]]
    if len(values) > max_count:
        return Message("core-list-with-more", items=excerpts, count=len(values) - max_count)
    return Message("core-list", items=excerpts)


def split_name(name: str) -> list[str]:
    """Return the lower-case words of a column name, or none if it is too long for a name."""
    if len(name := name.strip()) > _MAX_NAME_CHARACTERS:
        return []
    return [part.lower() for part in _NAME_PARTS.findall(_BRACKETED.sub("", name))]


@cache
def load_name_roles(file_name: str = "column_names.txt") -> dict[str, str]:
    """Return the role of each word in one of this package's lists of column names."""
    lines = files(__package__).joinpath(file_name).read_text("utf-8").splitlines()
    groups = [line.split() for line in lines if not line.startswith("#")]
    return {word: group[0] for group in groups for word in group[1:]}


@cache
def _compile_compound_name_pattern() -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(load_name_roles())}){{1,4}}")
