"""Find the subjects of each text: the concepts that it is about, not those it only mentions."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse, list_entry_rows
from leiju.algorithms.ragged import find_run_starts
from leiju.algorithms.weighting import replace_values, scale_rows
from leiju.knowledge.ontology import ROOT, Ontology
from leiju.knowledge.ontology.matches import Matches
from leiju.knowledge.ontology.vectorizer import ConceptVectorizer

# The weight of a word's character n-grams, relative to a matched term.
_NGRAM_WEIGHT = 0.5
# A subject needs these fractions of the evidence for its best sibling, and for its parent.
_MIN_SIBLING_RATIO, _MIN_PARENT_RATIO = 0.7, 0.25
# It also needs this fraction of the evidence that the median text has for its best concept.
_MIN_EVIDENCE_RATIO = 0.3
# A term among a text's first tokens must denote it, in at least this fraction of its senses.
_OPENING_TOKENS, _MIN_OPENING_SENSE_FRACTION = 30, 0.24
# One term may be a passing mention. A node is confirmed if its terms in the opening are a fraction
# of the text's words, lower under a confirmed parent. The required count stays within this range.
_CONFIRMING_TERM_RANGE = (0.75, 1.5)
_MIN_TOP_LEVEL_FRACTION, _MIN_CHILD_FRACTION = 0.3, 0.04
_UNCONFIRMED_CONFIDENCE = 0.4
# The parent of the selected nodes, which are compared with each other instead of with siblings.
_SELECTION = -1


@dataclass(frozen=True)
class ConceptEvidence:
    """How strongly each text points to each concept."""

    scores: Sparse
    """A text-by-node matrix with sorted indices. The masks below have an element per entry."""
    is_eligible: NDArray[np.bool_]
    """Whether the score reaches `min_score`, and the text's opening has a term of the node."""
    is_confirmed: NDArray[np.bool_]
    """Whether the opening has enough terms of the node to rule out a passing mention."""
    min_score: float
    parents: Labels
    """Each node's primary parent. It is `ROOT` or less for the top level."""

    @classmethod
    def from_matches(
        cls,
        ontology: Ontology,
        matches: Matches,
        vectorizer: ConceptVectorizer,
        selected_nodes: Labels,
        min_score: float | None = None,
    ) -> Self:
        """Score the concepts and `selected_nodes`, which form a top level of their own.

        If `min_score` is None, it is fitted to these texts.
        """
        term_scores = _score_terms(ontology, vectorizer.term_indices, selected_nodes)
        ngram_scores = vectorizer.words.weights @ vectorizer.words.concept_scores
        ngram_nodes = vectorizer.state["concepts"][ngram_scores.indices]
        scores = vectorizer.terms.weights @ term_scores + sparse.csr_array(
            (_NGRAM_WEIGHT * ngram_scores.data, ngram_nodes, ngram_scores.indptr),
            shape=(matches.text_count, len(ontology.names)),
        )
        scores = scores.astype(np.float32).sorted_indices()
        if min_score is None:
            maxima = scores.max(1).data
            min_score = _MIN_EVIDENCE_RATIO * float(np.median(maxima)) if len(maxima) else 0.0
        opening_terms = matches.count_by_column(
            np.searchsorted(vectorizer.term_indices, matches.term_indices),
            len(vectorizer.term_indices),
            (matches.token_offsets < _OPENING_TOKENS).astype(np.float32),
        )
        rows, opening_counts = list_entry_rows(scores), np.zeros(scores.nnz)
        # Indexing with empty arrays would return a sparse array.
        if scores.nnz:
            opening_counts = (opening_terms @ term_scores)[rows, scores.indices]
        parents = ontology.primary_parents.copy()
        parents[selected_nodes] = _SELECTION
        min_fractions = np.where(
            parents[scores.indices] == ROOT, _MIN_TOP_LEVEL_FRACTION, _MIN_CHILD_FRACTION
        )
        word_counts = np.diff(vectorizer.words.weights.indptr)[rows]
        is_confirmed = opening_counts >= np.clip(
            min_fractions * word_counts, *_CONFIRMING_TERM_RANGE
        )
        # The user has chosen to divide texts by any mention of a selected node.
        is_selected = parents[scores.indices] == _SELECTION
        is_in_opening = opening_counts >= _MIN_OPENING_SENSE_FRACTION
        is_eligible = (scores.data >= min_score) & (is_in_opening | is_selected)
        return cls(scores, is_eligible, is_confirmed | is_selected, min_score, parents)

    def find_subjects(self) -> Sparse:
        """Return a matrix of the nodes that lead among their siblings at every level.

        A value is 1 if the node and its ancestors are confirmed, and lower otherwise.
        """
        confidences = np.where(self._keep_paths(self.is_confirmed), 1, _UNCONFIRMED_CONFIDENCE)
        values = confidences * self._mark_subjects(self.scores.data)
        subjects = replace_values(self.scores, values.astype(np.float32)).copy()
        subjects.eliminate_zeros()
        return subjects

    def find_main_subjects(self, factors: Floats) -> Labels:
        """Return the subject that each text reaches by following its best scores, or `ROOT`.

        `factors` multiply the entries of `scores` when siblings are compared.
        """
        values = self.scores.data * factors
        entries = np.flatnonzero(self._mark_subjects(values))
        # The last assignment to an index takes effect, so the best scores come last.
        entries = entries[np.argsort(values[entries], kind="stable")]
        rows, nodes = list_entry_rows(self.scores)[entries], self.scores.indices[entries]
        subjects = np.full(self.scores.shape[0], ROOT)
        subjects[rows[self.parents[nodes] == _SELECTION]] = _SELECTION
        while (is_child := self.parents[nodes] == subjects[rows]).any():
            subjects[rows[is_child]] = nodes[is_child]
        return subjects

    def select_senses(self, ontology: Ontology, matches: Matches) -> Matches:
        """Return `matches`, each with the sense whose branch and class score best in its text."""
        senses = ontology.senses[matches.term_indices]
        if not senses.nnz:
            return matches
        match_indices = list_entry_rows(senses)
        rows, classes = (
            matches.text_indices[match_indices],
            ontology.primary_parents[senses.indices],
        )
        branches = classes
        while (is_nested := ontology.primary_parents[branches] != ROOT).any():
            branches = np.where(is_nested, ontology.primary_parents[branches], branches)
        order = np.lexsort(
            (-self.scores[rows, classes], -self.scores[rows, branches], match_indices)
        )
        return replace(matches, node_indices=senses.indices[order[senses.indptr[:-1]]])

    @cached_property
    def _parent_keys(self) -> Labels:
        """A key for each entry's row and parent node, which siblings share."""
        return self._encode_keys(self.parents[self.scores.indices])

    @cached_property
    def _parent_entries(self) -> Labels:
        """The index of each entry's parent entry, or its own index if there is none."""
        keys = self._encode_keys(self.scores.indices)
        entries = np.searchsorted(keys, self._parent_keys).clip(max=len(keys) - 1)
        return np.where(keys[entries] == self._parent_keys, entries, np.arange(len(keys)))

    def _encode_keys(self, nodes: Labels) -> Labels:
        return list_entry_rows(self.scores) * (len(self.parents) + 1) + nodes - _SELECTION

    def _mark_subjects(self, values: Floats) -> NDArray[np.bool_]:
        """Return a mask of the entries that are eligible and lead in `values`, as do ancestors."""
        if not len(values):
            return self.is_eligible
        parent_entries = self._parent_entries
        has_parent_entry = parent_entries != np.arange(len(values))
        mask = (
            self.is_eligible
            & (has_parent_entry | (self.parents[self.scores.indices] <= ROOT))
            & (values >= _MIN_SIBLING_RATIO * _compute_group_maxima(values, self._parent_keys))
            & (self.scores.data >= _MIN_PARENT_RATIO * self.scores.data[parent_entries])
        )
        return self._keep_paths(mask)

    def _keep_paths(self, mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return `mask` where it also holds for all of an entry's ancestors."""
        while (mask > mask[self._parent_entries]).any():
            mask = mask & mask[self._parent_entries]
        return mask


def _score_terms(ontology: Ontology, terms: Labels, selected_nodes: Labels) -> Sparse:
    """Return the fraction of each term's senses under each concept and each selected node."""
    senses = ontology.senses[terms].astype(np.float32).sign()
    nodes = np.unique(senses.indices)
    ancestors = ontology.build_ancestor_matrix(nodes)
    is_scored = (ancestors.indices < ontology.concept_count) & (ancestors.indices != ROOT)
    is_scored |= np.isin(ancestors.indices, selected_nodes)
    return scale_rows(senses, 1 / senses.sum(1))[:, nodes] @ replace_values(
        ancestors, is_scored.astype(np.float32)
    )


def _compute_group_maxima(values: Floats, group_keys: Labels) -> Floats:
    """Return, for each of `values`, the highest value that has the same key."""
    order = np.argsort(group_keys, kind="stable")
    starts = find_run_starts(group_keys[order])
    maxima = np.empty_like(values)
    maxima[order] = np.repeat(
        np.maximum.reduceat(values[order], starts), np.diff(starts, append=len(values))
    )
    return maxima
