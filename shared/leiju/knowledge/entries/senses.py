"""Word sense disambiguation by TF-IDF similarity to the entries of the other terms."""

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.weighting import compute_tfidf, fit_idf
from leiju.knowledge.entries import Entry
from leiju.text.roles import TokenRole, compute_roles
from leiju.text.tokens import Tokens

# A term list covers several topics, so a sense is scored by its nearest neighbours, not by the
# centroid.
_NEIGHBOUR_FRACTION = 0.1
_MIN_NEIGHBOURS = 5
_PRIMARY_ODDS = 1.5
_MIN_REFERENCE_ENTRIES = 2
_MAX_REFERENCE_ENTRIES = 2000
_BLOCK_ROWS = 2000


def select_senses(
    terms: Sequence[str], senses: Sequence[Sequence[Entry]], sense_tokens: Tokens
) -> Labels:
    """Return the index, in the flattened `senses`, of each term's best sense."""
    sense_counts = np.array([len(term_senses) for term_senses in senses])
    if sense_counts.max() == 1:
        return np.arange(len(terms))
    term_indices = np.repeat(np.arange(len(terms)), sense_counts)
    is_primary = np.array([sense.primary for sense in chain.from_iterable(senses)])
    vectors = _compute_word_vectors(sense_tokens)
    reference_rows = _select_reference_entries(
        np.diff(vectors.indptr) > 0, sense_counts[term_indices] == 1, is_primary
    )
    ambiguous_rows = np.flatnonzero(sense_counts[term_indices] > 1)
    scores = np.full(len(term_indices), 1e-6)
    for start in range(0, len(ambiguous_rows), _BLOCK_ROWS):
        rows = ambiguous_rows[start : start + _BLOCK_ROWS]
        scores[rows] += _compute_context_similarity(vectors, rows, reference_rows, term_indices)
    scores[is_primary] *= _PRIMARY_ODDS
    scores[_mark_entries_of_other_terms(terms, senses)] = 0
    offsets = np.cumsum([0, *sense_counts]).tolist()
    return np.array([start + scores[start:end].argmax() for start, end in pairwise(offsets)])


def _compute_word_vectors(sense_tokens: Tokens) -> Sparse:
    vocabulary_size = len(sense_tokens.vocabulary)
    counts = sense_tokens.count_by_column(
        np.where(
            compute_roles(sense_tokens.vocabulary) == TokenRole.WORD, range(vocabulary_size), -1
        ),
        vocabulary_size,
    )
    return compute_tfidf(counts, fit_idf(counts, np.ones(len(sense_tokens), np.float32)))


def _select_reference_entries(
    has_words: np.ndarray, is_unambiguous: np.ndarray, is_primary: np.ndarray
) -> Labels:
    """Return the rows to compare senses with: unambiguous entries, else primary ones, else all.

    With all rows, irrelevant senses such as songs and films reinforce each other.
    """
    for candidate_mask in (is_unambiguous, is_unambiguous | is_primary, has_words):
        if len(rows := np.flatnonzero(candidate_mask & has_words)) >= _MIN_REFERENCE_ENTRIES:
            break
    return rows[:: len(rows) // _MAX_REFERENCE_ENTRIES + 1]


def _compute_context_similarity(
    vectors: Sparse, rows: Labels, reference_rows: Labels, term_indices: Labels
) -> Floats:
    cosines = (vectors[rows] @ vectors[reference_rows].T).toarray()
    cosines[term_indices[rows, None] == term_indices[reference_rows]] = 0
    neighbour_count = max(_MIN_NEIGHBOURS, int(_NEIGHBOUR_FRACTION * len(reference_rows)))
    return np.asarray(np.sort(cosines)[:, -neighbour_count:].sum(1))


def _mark_entries_of_other_terms(
    terms: Sequence[str], senses: Sequence[Sequence[Entry]]
) -> list[bool]:
    """Return a mask of the senses whose title is another of `terms`.

    It applies only if the term has an entry with its exact title: if 黄连（炒） is also listed,
    黄连 resolves to the entry 黄连.
    """
    term_set = set(terms)
    return [
        sense.title != term
        and sense.title in term_set
        and any(other.title == term for other in term_senses)
        for term, term_senses in zip(terms, senses, strict=True)
        for sense in term_senses
    ]
