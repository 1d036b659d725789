"""The collapsed Gibbs sampler, in the paper's form that counts a word at most once per text."""

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju_gsdmm import GsdmmOptions


def sample_labels(
    words: Sparse, cluster_count: int, options: GsdmmOptions, seed: int
) -> tuple[Labels, Floats]:
    """Return each text's cluster label, and its probability in the last sweep."""
    rng = np.random.default_rng(seed)
    texts = np.split(words.indices, words.indptr[1:-1])
    labels, scores = rng.integers(cluster_count, size=len(texts)), np.zeros(len(texts))
    sizes, lengths = np.zeros(cluster_count), np.zeros(cluster_count)
    word_counts = np.zeros((words.shape[1], cluster_count))
    denominator_offsets = words.shape[1] * options.beta + np.arange(max(map(len, texts)))[:, None]

    def update_counts(row: int, delta: int) -> None:
        sizes[labels[row]] += delta
        lengths[labels[row]] += delta * len(texts[row])
        word_counts[texts[row], labels[row]] += delta

    for row in range(len(texts)):
        update_counts(row, +1)
    for sweep in range(1, options.sweeps + 1):
        for row, text in enumerate(texts):
            update_counts(row, -1)
            likelihoods = (word_counts[text] + options.beta) / (
                lengths + denominator_offsets[: len(text)]
            )
            log_odds = np.log(sizes + options.alpha) + np.log(likelihoods).sum(0)
            # The argmax with Gumbel noise samples a cluster. The last sweep takes the mode.
            noise = rng.gumbel(size=cluster_count) if sweep < options.sweeps else 0
            labels[row] = (log_odds + noise).argmax()
            if sweep == options.sweeps:
                scores[row] = 1 / np.exp(log_odds - log_odds.max()).sum()
            update_counts(row, +1)
    return labels, scores
