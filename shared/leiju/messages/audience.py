"""The language and the interface that messages are worded for."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

type Language = Literal["en", "zh"]
type Interface = Literal["cli", "python", "rest", "page"]

LANGUAGES: tuple[Language, ...] = ("en", "zh")
INTERFACES: tuple[Interface, ...] = ("cli", "python", "rest", "page")
LANGUAGE_VARIABLE = "LEIJU_LANG"
# In gettext's order of precedence.
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_CHINESE_LOCALE = re.compile(r"(zh|chinese)(?![a-z])", re.IGNORECASE)


class Audience(NamedTuple):
    """Who reads a message. The report and the workbook use the interface `page`."""

    language: Language
    interface: Interface


_current_audience: ContextVar[Audience | None] = ContextVar("audience", default=None)


def get_audience() -> Audience:
    """Return the audience of `use_audience`, or else Python in `LEIJU_LANG`."""
    return _current_audience.get() or Audience(
        match_language(os.environ.get(LANGUAGE_VARIABLE, "")), "python"
    )


@contextmanager
def use_audience(audience: Audience) -> Iterator[None]:
    """Word messages for `audience` in the current context."""
    token = _current_audience.set(audience)
    try:
        yield
    finally:
        _current_audience.reset(token)


def match_language(locale_name: str) -> Language:
    """Return the language of a POSIX or Windows locale name, or of a BCP 47 tag."""
    return "zh" if _CHINESE_LOCALE.match(locale_name.strip()) else "en"


def detect_terminal_language() -> Language:
    """Return the language of `LEIJU_LANG`, or else of the locale."""
    for variable in (LANGUAGE_VARIABLE, *_LOCALE_VARIABLES):
        if locale_name := os.environ.get(variable):
            return match_language(locale_name)
    import locale

    # Windows sets none of the variables.
    return match_language(locale.setlocale(locale.LC_CTYPE))
