"""The content of a thesaurus."""

import hashlib
from compression import zstd
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels, Sparse, build_indicator_matrix
from leiju.knowledge.thesaurus.index import WordIndex

MAX_CHARACTERS = 10_000_000

GENERAL_CONCEPT = "综合"
"""The name of the concept whose words indicate only their domain."""


@dataclass(frozen=True, eq=False)
class Thesaurus:
    """Concepts and their words."""

    paths: list[str]
    """Each concept as `domain/concept`."""
    word_lines: list[str]
    """Each concept's normalized words, separated by spaces."""

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256("\n".join([*self.paths, *self.word_lines]).encode()).hexdigest()

    @cached_property
    def concept_names(self) -> list[str]:
        """Each concept's name without its domain. `GENERAL_CONCEPT` occurs in many domains."""
        return [path.partition("/")[2] for path in self.paths]

    @cached_property
    def domain_names(self) -> list[str]:
        return list(dict.fromkeys(path.partition("/")[0] for path in self.paths))

    @cached_property
    def concept_domains(self) -> Labels:
        """Each concept's index in `domain_names`."""
        indices = {name: index for index, name in enumerate(self.domain_names)}
        return np.array([indices[path.partition("/")[0]] for path in self.paths], np.intp)

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.word_lines)

    @cached_property
    def domain_indicator(self) -> Sparse:
        """A concept-by-domain matrix with a 1 at each concept's domain."""
        return build_indicator_matrix(self.concept_domains, len(self.domain_names))

    def compress_content(self) -> NDArray[np.uint8]:
        """Return the content as a Zstandard frame, which `decompress_content` reads."""
        content = "\n".join([*self.paths, *self.word_lines]).encode("utf-16")
        return np.frombuffer(zstd.compress(content, level=1), np.uint8)

    @classmethod
    def decompress_content(cls, frame: bytes) -> Self:
        content = zstd.ZstdDecompressor().decompress(frame, 4 * MAX_CHARACTERS + 2)
        lines = content.decode("utf-16").split("\n")
        return cls(lines[: len(lines) // 2], lines[len(lines) // 2 :])
