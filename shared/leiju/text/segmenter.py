"""The interface of a word segmenter. Importing this loads no NumPy."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Segmenter:
    """A value of `--segmenter`."""

    name: str
    distribution: str
    """The installed package whose version is recorded with each run."""
    cut: Callable[[str, bool], list[str]]
    """Takes a text and whether to infer unknown words (HMM). The tokens concatenate to the text."""
