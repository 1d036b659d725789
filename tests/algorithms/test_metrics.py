import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from leiju.algorithms.metrics import compute_agreement_metrics


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=6, max_size=60))
def test_metrics_equal_scikit_learn(pairs):
    classes, clusters = zip(*pairs, strict=True)
    actual = compute_agreement_metrics(classes, clusters)
    for name, reference_metric in {
        "nmi": metrics.normalized_mutual_info_score,
        "ami": metrics.adjusted_mutual_info_score,
        "ari": metrics.adjusted_rand_score,
        "rand_index": metrics.rand_score,
    }.items():
        assert actual[name] == pytest.approx(reference_metric(classes, clusters), abs=1e-7)


def test_published_metrics_equal_hand_computed_values():
    actual = compute_agreement_metrics(list("aaabb"), [0, 0, 1, 1, 1])
    assert actual["accuracy"] == pytest.approx(4 / 5)
    assert actual["entropy"] == pytest.approx(-math.log(1 / 3) - 2 * math.log(2 / 3))
    assert actual["best_match_f"] == pytest.approx(0.8)
    assert actual["match_degree"] == pytest.approx(2 / 3)
    assert (actual["pair_precision"], actual["pair_recall"], actual["pair_f"]) == (0.5, 0.5, 0.5)
