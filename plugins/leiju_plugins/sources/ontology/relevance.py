"""Estimate an ontology's relevance to a corpus, without labels."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from leiju.toolkit.algorithms import compute_row_norms, replace_values
from leiju.toolkit.knowledge import Matches, Ontology, WeightedTerms
from leiju.toolkit.text import Documents, TokenRole

# Each measure is rescaled linearly: 0 at the first bound or below, 1 at the second or above.
_AGREEMENT_RANGE = (0.17, 0.3)
_COVERAGE_RANGE = (0.4, 0.7)
_ENRICHMENT_RANGE = (2, 4)
_REFERENCE_TEXT_LENGTH = 20


def compute_relevance(
    ontology: Ontology, documents: Documents, matches: Matches, words: WeightedTerms
) -> float:
    """Return max(agreement, coverage * enrichment), with each measure rescaled to 0..1."""
    agreement_score = _rescale_to_unit_range(compute_agreement(words), _AGREEMENT_RANGE)
    coverage = (
        documents.duplicate_counts[np.unique(matches.text_indices)].sum()
        / documents.duplicate_counts.sum()
    )
    if (coverage_score := _rescale_to_unit_range(coverage, _COVERAGE_RANGE)) <= agreement_score:
        return agreement_score
    enrichment = compute_enrichment(ontology, documents, matches)
    return max(
        agreement_score, coverage_score * _rescale_to_unit_range(enrichment, _ENRICHMENT_RANGE)
    )


def compute_agreement(words: WeightedTerms) -> float:
    """Return the fraction of between-text variance due to covariance between different words.

    This is Cronbach's alpha, with a text's words as the test items.
    """
    weights, scores = words.weights, words.concept_scores
    weight_sums, squared_weights = weights.sum(1), replace_values(weights, weights.data**2)
    mean = weights.sum(0) @ scores / max(weight_sums.sum(), 1e-9)
    text_scores = weights @ scores
    text_variances = (
        compute_row_norms(text_scores) ** 2
        - 2 * weight_sums * (text_scores @ mean)
        + weight_sums**2 * mean.dot(mean)
    )
    word_variances = squared_weights @ (
        compute_row_norms(scores) ** 2 - 2 * (scores @ mean) + mean.dot(mean)
    )
    text_weights = 1 / np.maximum(squared_weights.sum(1), 1e-9)
    if (total_variance := text_variances @ text_weights) <= max(
        word_variances @ text_weights, 1e-6
    ):
        return 0.0
    # Alpha grows with text length, so scale it to _REFERENCE_TEXT_LENGTH words (Spearman-
    # Brown formula).
    length_ratio = min(1, _REFERENCE_TEXT_LENGTH / np.mean(weight_sums**2 * text_weights))
    covariance = (total_variance - word_variances @ text_weights) * length_ratio
    return float(covariance / (covariance + word_variances @ text_weights))


def compute_enrichment(ontology: Ontology, documents: Documents, matches: Matches) -> float:
    """Return the ratio of the terms' frequency in `documents` to that in general Chinese."""
    frequencies = _load_background_frequencies()
    expected_frequency = sum(frequencies.get(term, 0.0) for term in ontology.terms)
    word_count = (
        documents.counts @ (documents.roles >= TokenRole.FUNCTION).astype(np.float64)
    ).sum()
    return float(len(matches.term_indices) / max(word_count * expected_frequency, 1e-9))


@cache
def _load_background_frequencies() -> dict[str, float]:
    # Read the dictionary (word, count, tag) directly, which is faster than importing jieba.
    path = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    fields = path.read_text("utf-8").split()
    counts = np.array(list(map(int, fields[1::3])))
    return dict(zip(fields[::3], (counts / counts.sum()).tolist(), strict=True))


def _rescale_to_unit_range(value: float, bounds: tuple[float, float]) -> float:
    return float(np.interp(value, bounds, (0, 1)))
