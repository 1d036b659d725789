"""An entry as it is read from a file."""

import re
from typing import NamedTuple

_ALIAS_SEPARATOR = re.compile(r"[\n|;；,，、]")


class Record(NamedTuple):
    """A title with its text, or with the title that it redirects to."""

    title: str
    text: str
    aliases: tuple[str, ...] = ()
    redirect: str = ""


def split_aliases(cell: str) -> tuple[str, ...]:
    """Return the names in `cell`, split at any common list separator."""
    return tuple(filter(None, map(str.strip, _ALIAS_SEPARATOR.split(cell))))
