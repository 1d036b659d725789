"""Relate the concepts of a thesaurus by their domain and by the spelling of their words."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.weighting import normalize_rows, replace_values, scale_rows
from leiju.knowledge.thesaurus import Thesaurus

# The probability that a word near one of concept c belongs to c, to its domain, or to a neighbor.
_SAME_CONCEPT_PROBABILITY = 0.15
_SAME_DOMAIN_PROBABILITY = 0.2
_NEIGHBOR_PROBABILITY = 0.65
_NEIGHBOR_COUNT = 40
_BLOCK_CONCEPTS = 500
_MIN_RELATED_LIFT = 2


@dataclass(frozen=True)
class ConceptRelatedness:
    """The lift of two concepts: how many times more often than by chance they share a text.

    The concept-by-concept matrix is `neighbor_lift + domain_indicator @ domain_lift`. It is never
    formed, since a user's thesaurus can have 20,000 concepts.
    """

    neighbor_lift: Sparse
    domain_indicator: Sparse
    domain_lift: Sparse

    def compute_lift(self, distributions: Sparse, concepts: slice = slice(None)) -> Floats:
        """Return the lift of `concepts` given each row, a distribution over all the concepts."""
        lift = distributions @ self.neighbor_lift[:, concepts].toarray()
        lift += (distributions @ self.domain_indicator) @ self.domain_lift[:, concepts].toarray()
        return np.asarray(lift)

    def are_related(self, first_concepts: Labels, second_concepts: Labels) -> NDArray[np.bool_]:
        """Return a mask of the pairs whose domains are the same, or often neighbors.

        The lift of the two concepts would not do: the homonym itself makes them neighbors.
        """
        if not len(first_concepts):
            return np.zeros(0, np.bool_)
        domains = self.domain_indicator.indices
        first, second = domains[first_concepts], domains[second_concepts]
        return np.asarray((first == second) | (self._mean_lift[first, second] >= _MIN_RELATED_LIFT))

    @cached_property
    def _mean_lift(self) -> Sparse:
        """The domain-by-domain means of `neighbor_lift`, made symmetric."""
        members = self.domain_indicator.T.tocsr()
        members = scale_rows(members, 1 / members.sum(1))
        lift = members @ self.neighbor_lift @ members.T
        return ((lift + lift.T) / 2).tocsr()


@lru_cache(2)
def compute_concept_relatedness(thesaurus: Thesaurus) -> ConceptRelatedness:
    similarity = _compute_neighbor_similarity(thesaurus)
    transitions = scale_rows(similarity, _NEIGHBOR_PROBABILITY / (similarity.sum(1) + 1e-9))
    transitions += _SAME_CONCEPT_PROBABILITY * sparse.eye_array(len(thesaurus.paths), format="csr")
    members = thesaurus.domain_indicator.T.tocsr()
    base_rates = (transitions.sum(0) + _SAME_DOMAIN_PROBABILITY) / len(thesaurus.paths)
    inverse_rates = sparse.diags_array(1 / base_rates)
    domain_transitions = scale_rows(members, _SAME_DOMAIN_PROBABILITY / members.sum(1))
    return ConceptRelatedness(
        (transitions @ inverse_rates).astype(np.float32).tocsr(),
        thesaurus.domain_indicator,
        (domain_transitions @ inverse_rates).astype(np.float32).tocsr(),
    )


def _compute_neighbor_similarity(thesaurus: Thesaurus) -> Sparse:
    """Return the squared TF-IDF cosine of each concept's n-grams with its nearest concepts'."""
    concept_count, counts = len(thesaurus.paths), thesaurus.index.ngram_counts.counts
    counts = counts[np.diff(counts.indptr) > 1]
    idf = np.log(concept_count / np.diff(counts.indptr), dtype=np.float32)
    vectors = normalize_rows(
        scale_rows(replace_values(counts, np.sqrt(counts.data)), idf).T.tocsr()
    )
    blocks, rank = [], min(_NEIGHBOR_COUNT, concept_count)
    for start in range(0, concept_count, _BLOCK_CONCEPTS):
        cosines = (vectors[start : start + _BLOCK_CONCEPTS] @ vectors.T).toarray()
        np.fill_diagonal(cosines[:, start:], 0)
        cosines[cosines < np.partition(cosines, -rank)[:, [-rank]]] = 0
        blocks.append(sparse.csr_array(cosines**2))
    return sparse.vstack(blocks, format="csr")
