"""Estimate how much a general thesaurus can add to the words of a corpus.

It helps where words are too rare to relate the texts, or where the texts span many domains. In many
texts of one field, the words already make finer distinctions than the concepts, which then group
the texts by the things that they mention.
"""

import numpy as np

from leiju.knowledge.thesaurus.matching import ConceptMatches
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole

# The values at which the weight starts to rise from 0, and at which it reaches 1.
_RARITY_RANGE = (0.3, 0.6)
_DOMAIN_COUNT_RANGE = (6, 16)
# A word in this many other texts has a rarity of one half.
_HALF_RARITY_FREQUENCY = 5


def compute_weight(documents: Documents, matches: ConceptMatches) -> float:
    """Return a weight from 0 to 1: the larger of those for word rarity and for domain diversity."""
    columns = documents.counts.indices
    frequencies = np.bincount(columns, minlength=len(documents.words))
    frequencies = frequencies[(documents.roles == TokenRole.WORD) & (frequencies > 0)]
    rarities = _HALF_RARITY_FREQUENCY / (frequencies - 1 + _HALF_RARITY_FREQUENCY)
    rarity = (frequencies * rarities).sum() / max(int(frequencies.sum()), 1)
    domain_totals = matches.domain_matrix.sum(0, dtype=np.float64)
    # The inverse Simpson index: the number of equally common domains that are as diverse.
    domain_count = domain_totals.sum() ** 2 / max((domain_totals**2).sum(), 1e-9)
    return float(
        max(
            np.interp(rarity, _RARITY_RANGE, (0, 1)),
            np.interp(domain_count, _DOMAIN_COUNT_RANGE, (0, 1)),
        )
    )
