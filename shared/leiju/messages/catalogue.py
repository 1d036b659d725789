"""Look up messages in the Fluent files. The code `AREA-NAME` is in `LANGUAGE/AREA.ftl`.

A file is read, and a message is parsed, only when it is shown: parsing all would take 0.5 s.
"""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from leiju.messages.audience import Language

if TYPE_CHECKING:
    from fluent.syntax import ast

CATALOGUE_DIRECTORY = Path(__file__).parent
CODE_PATTERN = re.compile(r"[a-z]+(?:-[a-z0-9]+)+")
# An entry ends before the next line that starts with a letter or a comment.
_ENTRY = re.compile(r"^([a-z][a-z0-9-]*) *=.*\n(?:(?![a-z#]).*\n)*", re.MULTILINE)


def has_message(code: str) -> bool:
    """Return whether `code` is defined. Any string is accepted."""
    return CODE_PATTERN.fullmatch(code) is not None and code in _read_area("en", _get_area(code))


@cache
def load_message(language: Language, code: str) -> ast.Message:
    """Return the parsed message, or raise `KeyError` if `code` is undefined or malformed."""
    from fluent.syntax import FluentParser, ast

    source = _read_area(language, _get_area(code)).get(code, "")
    entry = FluentParser(with_spans=False).parse_entry(source)
    if not isinstance(entry, ast.Message):
        raise KeyError(f"The catalogue has no valid message {code!r} for language={language!r}.")
    return entry


def _get_area(code: str) -> str:
    return code.partition("-")[0]


@cache
def _read_area(language: Language, area: str) -> dict[str, str]:
    """Return the source of each message in `area`, by code."""
    path = CATALOGUE_DIRECTORY / language / f"{area}.ftl"
    source = path.read_text("utf-8") + "\n" if path.is_file() else ""
    return {match[1]: match[0] for match in _ENTRY.finditer(source)}
