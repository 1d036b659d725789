"""The interface of a source of encyclopedia entries. Importing this loads no NumPy."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from leiju.interfaces.context import RateLimiter


class Entry(NamedTuple):
    """One sense of a term, as plain text."""

    title: str
    text: str
    primary: bool = False
    """Whether the source marks this as the term's primary sense."""


class Entries(Protocol):
    """An opened source of entries: `job.knowledge["entries"]`."""

    @property
    def fingerprint(self) -> str:
        """A hash of the content, or of the address of a live source."""

    def look_up(self, terms: Sequence[str], pacer: RateLimiter | None = None) -> list[list[Entry]]:
        """Return every sense of each of `terms`, independently of the other terms."""


@cache
def get_column_names(role: str) -> tuple[str, ...]:
    """Return the conventional column names for `role`, in order of preference.

    `role` is "term", "lead", "body", "aliases" or "redirect".
    """
    lines = Path(__file__).with_name("columns.txt").read_text("utf-8").splitlines()
    return tuple(name for line in map(str.split, lines) if line[0] == role for name in line[1:])
