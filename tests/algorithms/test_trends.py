import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from leiju.algorithms.trends import compute_change_p_values, find_share_changes
from leiju.domain.batches import select_baseline_batches

COUNTS = st.integers(0, 60)


@given(COUNTS, st.integers(1, 500), COUNTS, st.integers(1, 500))
def test_the_p_value_is_twice_the_smaller_tail_of_fishers_test(earlier, rest, later, later_rest):
    table = [[earlier, rest], [later, later_rest]]
    tails = [fisher_exact(table, alternative=side).pvalue for side in ("less", "greater")]
    actual = compute_change_p_values(earlier, earlier + rest, later, later + later_rest)
    assert actual == pytest.approx(min(1, 2 * min(tails)))


@given(st.lists(st.tuples(COUNTS, COUNTS), min_size=1, max_size=20))
def test_swapping_the_batches_reverses_every_change(pairs):
    earlier, later = np.array(pairs).T
    directions, _ = find_share_changes(earlier, 300, later, 700)
    assert (directions == -find_share_changes(later, 700, earlier, 300)[0]).all()


@pytest.mark.parametrize(("cluster_count", "later_total"), [(5, 50), (60, 2000), (300, 500)])
def test_few_batches_from_one_distribution_have_a_change(cluster_count, later_total):
    rng = np.random.default_rng(0)
    shares = rng.dirichlet(np.ones(cluster_count))
    alarms = [
        find_share_changes(
            rng.multinomial(2000, shares), 2000, rng.multinomial(later_total, shares), later_total
        )[0].any()
        for _ in range(60)
    ]
    assert sum(alarms) <= 5


def test_tiny_clusters_do_not_hide_a_change_and_a_slight_change_is_none():
    assert find_share_changes([0, *[2] * 5000], 9000, [10, *[0] * 5000], 9000)[0][0] == 1
    assert find_share_changes([0, *[9] * 5000], 9000, [10, *[9] * 5000], 9000)[0][0] == 0
    assert find_share_changes([100_000], 10**6, [110_000], 10**6)[0][0] == 0


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [([9, 500], [1]), ([500, 400, 500], [2]), ([500, 300, 10, 500], [2, 3])],
)
def test_the_baseline_extends_past_a_small_batch(sizes, expected):
    assert select_baseline_batches(sizes) == expected
