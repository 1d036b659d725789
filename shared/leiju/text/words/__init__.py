"""The built-in word lists."""

from functools import cache
from pathlib import Path


@cache
def load_word_lines(name: str) -> list[list[str]]:
    """Return the words on each line of a built-in list."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


@cache
def load_word_set(name: str) -> frozenset[str]:
    """Return all the words of a built-in list."""
    return frozenset(word for line in load_word_lines(name) for word in line)
