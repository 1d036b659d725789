"""Test whether the shares of clusters differ between two sets of rows."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leiju.algorithms.arrays import Floats

SIGNIFICANCE_LEVEL = 0.05
"""The probability of reporting any change among all the clusters when there is none."""
# With enough rows, even the small bias of assigning instead of fitting is significant.
MIN_SHARE_RATIO = 1.25


def compute_change_p_values(
    earlier_counts: ArrayLike,
    earlier_totals: ArrayLike,
    later_counts: ArrayLike,
    later_totals: ArrayLike,
) -> Floats:
    """Return the two-sided p-value of Fisher's exact test, as twice the smaller tail."""
    from scipy.stats import hypergeom

    later_counts = np.asarray(later_counts)
    parameters = (
        np.add(earlier_totals, later_totals),
        np.add(earlier_counts, later_counts),
        later_totals,
    )
    tails = hypergeom.sf(later_counts - 1, *parameters), hypergeom.cdf(later_counts, *parameters)
    return np.asarray(np.minimum(2 * np.minimum(*tails), 1))


def find_share_changes(
    earlier_counts: ArrayLike,
    earlier_totals: ArrayLike,
    later_counts: ArrayLike,
    later_totals: ArrayLike,
) -> tuple[NDArray[np.int8], Floats]:
    """Return each comparison's direction (1, -1 or 0 for no change) and its p-value.

    The arguments are broadcast. The family-wise error rate is held by Tarone's (1990) form of the
    Bonferroni correction, which does not count clusters too small to ever be significant.
    """
    earlier, earlier_total, later, later_total = np.broadcast_arrays(
        *map(np.asarray, (earlier_counts, earlier_totals, later_counts, later_totals))
    )
    p_values = compute_change_p_values(earlier, earlier_total, later, later_total)
    counts = earlier + later
    extremes = np.minimum(counts, later_total), np.maximum(counts - earlier_total, 0)
    attainable = np.minimum(
        *(compute_change_p_values(counts - k, earlier_total, k, later_total) for k in extremes)
    )
    # The least `test_count` such that at most that many comparisons can reach the level.
    ranks = np.arange(1, attainable.size + 1)
    next_lowest = np.append(np.sort(attainable, axis=None)[1:], 1)[: attainable.size]
    test_count = int(ranks[next_lowest > SIGNIFICANCE_LEVEL / ranks].min(initial=len(ranks) or 1))
    # Cross-multiplied shares, which stay defined for a count of 0.
    before, after = earlier * later_total.astype(float), later * earlier_total.astype(float)
    is_large = np.maximum(before, after) >= MIN_SHARE_RATIO * np.minimum(before, after)
    is_change = is_large & (p_values <= SIGNIFICANCE_LEVEL / test_count)
    return (np.sign(after - before) * is_change).astype(np.int8), p_values
