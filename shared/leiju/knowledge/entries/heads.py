"""Features from the head nouns of an entry, which state its category: Chinese is head-final."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from leiju.algorithms.arrays import Sparse
from leiju.algorithms.embedding import compute_lsa
from leiju.algorithms.ragged import compute_offsets
from leiju.algorithms.weighting import normalize_vectors, replace_values
from leiju.text.normalization import normalize_texts

_HAN = r"[\u3400-\u9fff]"
_LAST_CHARACTER = re.compile(rf"({_HAN})[^\u3400-\u9fff]*$")
_GENUS = re.compile(rf"的((?:(?!的){_HAN})+)[^\u3400-\u9fff]*$")
_SENTENCE = re.compile(r"[^。\n]+")
_MAX_DEFINITION_CHARACTERS, _MAX_DEFINITION_SENTENCES = 400, 3
_GENUS_SUFFIX_LENGTHS = (2, 3)
_COHERENCE_DIMENSIONS = 50
_MAX_COHERENCE_ROWS = 3000


def list_title_heads(titles: Sequence[str]) -> list[list[str]]:
    """Return each title's last character before any parenthesis: 蟹 for 梭子蟹（动物）."""
    return [_LAST_CHARACTER.findall(title.partition("(")[0]) for title in normalize_texts(titles)]


def _list_genus_phrases(texts: Sequence[str]) -> list[list[str]]:
    """Return the phrases after 的 that end each text's first sentences: 皮肤病 in …的皮肤病。"""
    definitions = normalize_texts([text[:_MAX_DEFINITION_CHARACTERS] for text in texts])
    return [
        [
            phrase
            for sentence in _SENTENCE.findall(definition)[:_MAX_DEFINITION_SENTENCES]
            for phrase in _GENUS.findall(sentence)
        ]
        for definition in definitions
    ]


def list_genus_heads(texts: Sequence[str]) -> list[list[str]]:
    """Return the last two and three characters of each of `_list_genus_phrases`."""
    return [
        sorted({phrase[-length:] for phrase in phrases for length in _GENUS_SUFFIX_LENGTHS})
        for phrases in _list_genus_phrases(texts)
    ]


def count_features(feature_lists: Sequence[Sequence[str]]) -> tuple[Sparse, list[str]]:
    """Return a binary matrix of `feature_lists`, and the name of each column."""
    columns: dict[str, int] = {}
    indices = [columns.setdefault(name, len(columns)) for row in feature_lists for name in row]
    offsets = compute_offsets(list(map(len, feature_lists))).astype(np.int32)
    matrix = sparse.csr_array(
        (np.ones(len(indices), np.float32), np.array(indices, np.int32), offsets),
        shape=(len(feature_lists), len(columns)),
    )
    return matrix, list(columns)


def compute_coherences(blocks: Sequence[Sparse], words: Sparse) -> list[float]:
    """Return, for each block, the mean similarity of two entries that share one of its features.

    The similarity is the cosine of centred LSA vectors of `words`, so it is 0 for random pairs.
    """
    rows = np.flatnonzero(np.diff(words.indptr))
    rows = rows[:: len(rows) // _MAX_COHERENCE_ROWS + 1]
    if len(rows) < 2:
        return [0.0] * len(blocks)
    with threadpool_limits(1):
        vectors = compute_lsa(words[rows], _COHERENCE_DIMENSIONS, np.random.default_rng(0))
    vectors = normalize_vectors(vectors)
    vectors = normalize_vectors(vectors - vectors.mean(0))
    coherences = []
    for block in (block[rows].astype(np.float64) for block in blocks):
        masses, self_masses = block.sum(0), replace_values(block, block.data**2).sum(0)
        pair_sums = ((block.T @ vectors) ** 2).sum(1) - self_masses
        is_shared = block.count_nonzero(0) > 1
        similarities = pair_sums[is_shared] / (masses**2 - self_masses)[is_shared]
        coherences.append(float(similarities @ masses[is_shared] / max(masses.sum(), 1e-9)))
    return coherences
