from itertools import product
from math import log
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju.algorithms import relatedness as module
from leiju.algorithms.ragged import Ragged, compute_offsets

GRAPHS = st.lists(st.sets(st.integers(0, 11)), min_size=12, max_size=12)


def compute_naive_relatedness(a, b, article_count):
    if not a & b:
        return 0
    distance = log(max(len(a), len(b))) - log(len(a & b))
    return min(max(1 - distance / (log(article_count) - log(min(len(a), len(b)))), 0), 1)


def build_ragged(sets):
    values = [value for row in sets for value in sorted(row)]
    return Ragged(compute_offsets(list(map(len, sets))), np.array(values, np.int32))


@given(GRAPHS, st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11))), st.integers(1, 12))
def test_relatedness_equals_the_formula(graph, pairs, limit):
    first_pages, second_pages = np.array(pairs, np.int32).reshape(-1, 2).T
    with patch.multiple(module, _MIN_HUB_LINKS=limit, _BLOCK_LINKS=limit):
        actual = module.compute_relatedness(build_ragged(graph), 20, first_pages, second_pages)
    assert actual.tolist() == pytest.approx(
        [compute_naive_relatedness(graph[a], graph[b], 20) for a, b in pairs]
    )


@given(GRAPHS)
def test_contains_values_equals_set_membership(graph):
    pairs = list(product(range(12), repeat=2))
    actual = build_ragged(graph).contains_values(*np.array(pairs).T)
    assert actual.tolist() == [value in graph[row] for row, value in pairs]
