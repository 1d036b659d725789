from collections import Counter
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from leiju.algorithms.entropy import BOUNDARY, compute_neighbour_entropy


def compute_entropies(pairs, word_count):
    words, neighbours = np.array(pairs, np.int32).reshape(-1, 2).T
    return compute_neighbour_entropy(words, neighbours, word_count).tolist()


def test_entropy_equals_hand_computed_values():
    pairs = [(0, 7), (0, 7), (0, 8), (0, 9), (1, 7), (1, 7), *[(2, BOUNDARY)] * 3]
    assert compute_entropies(pairs, 4) == pytest.approx([1.5 * log(2), 0, log(3), 0])


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([1, 2, 3, 0x10FFFF]))))
def test_entropy_equals_scipy(pairs):
    neighbour_counts = [Counter(n for w, n in pairs if w == word) for word in range(4)]
    expected = [entropy(list(counts.values())) if counts else 0 for counts in neighbour_counts]
    assert compute_entropies(pairs, 4) == pytest.approx(expected)
