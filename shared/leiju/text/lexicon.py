"""Word lists in a TOML file, as lists and as regular expressions."""

import re
import tomllib
from functools import cached_property
from pathlib import Path

HAN = "\u3400-\u9fff"
"""The Chinese characters, as a range for a character class."""


class Lexicon:
    """The lists in the file at `path`, which is read on first use."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _lists(self) -> dict[str, str]:
        return tomllib.loads(self._path.read_text(encoding="utf-8"))

    def get_words(self, *names: str) -> list[str]:
        """Return the entries of the lists `names`."""
        return [word for name in names for word in self._lists[name].split()]

    def build_pattern(self, *names: str) -> str:
        """Return a pattern for any entry of the lists `names`, which prefers the longest."""
        words = sorted(self.get_words(*names), key=len, reverse=True)
        return f"(?:{'|'.join(map(re.escape, words))})"
