"""The headings of a thesaurus, and each text's support for them."""

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Labels, Sparse
from leiju.algorithms.ragged import compute_offsets
from leiju.algorithms.weighting import scale_rows
from leiju.knowledge.thesaurus.matching import ConceptMatches
from leiju.knowledge.thesaurus.model import GENERAL_CONCEPT

# A domain with this recall in the whole corpus is its field.
_MIN_FIELD_RECALL = 0.24


class HeadingTable:
    """The domains of a thesaurus followed by its concepts, and each text's support for them."""

    def __init__(self, matches: ConceptMatches, assigned_indices: Labels) -> None:
        thesaurus = matches.thesaurus
        self.matches = matches
        self.names = [*thesaurus.domain_names, *thesaurus.concept_names]
        self.domain_count = len(thesaurus.domain_names)
        self.domains = np.append(np.arange(self.domain_count), thesaurus.concept_domains)
        is_specific = np.array(thesaurus.concept_names) != GENERAL_CONCEPT
        concept_matrix = matches.concept_matrix @ sparse.diags_array(is_specific, dtype=np.float32)
        self.support: Sparse = sparse.hstack(
            [_scale_to_maximum(matches.domain_matrix), _scale_to_maximum(concept_matrix)], "csr"
        )
        self.assigned_count = len(assigned_indices)
        self.domain_totals = self.support[assigned_indices].sum(0)[: self.domain_count]
        self.is_field = self.domain_totals >= _MIN_FIELD_RECALL * self.assigned_count
        self.match_offsets = compute_offsets(
            np.bincount(matches.text_indices, minlength=matches.text_count)
        )


def _scale_to_maximum(evidence: Sparse) -> Sparse:
    """Scale each row to at most 1, so that a long text supports only its main subjects."""
    maxima = np.ones(evidence.shape[0], np.float32)
    rows = np.flatnonzero(np.diff(evidence.indptr))
    maxima[rows] = np.maximum.reduceat(evidence.data, evidence.indptr[rows]).clip(1)
    return scale_rows(evidence, 1 / maxima)
