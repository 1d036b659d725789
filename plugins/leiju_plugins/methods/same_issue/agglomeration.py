"""Average-linkage merging of groups along candidate pairs, under any scorer."""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, Sparse, build_indicator_matrix
from leiju.toolkit.algorithms import find_unique_values, scale_rows

type Pairs = tuple[Labels, Labels]


@dataclass(frozen=True)
class Groups:
    """The summed matrices of each group, by name. A single text is a group of 1."""

    sums: dict[str, Sparse]
    sizes: Floats

    def compute_means(self, name: str) -> Sparse:
        return scale_rows(self.sums[name], 1 / self.sizes)

    def merge_rows(self, rows: Labels, labels: Labels) -> Self:
        """Return the sums of `rows`, grouped by `labels`."""
        indicator = build_indicator_matrix(labels, int(labels.max(initial=-1)) + 1).T.tocsr()
        sums = {
            name: (indicator @ matrix[rows]).sorted_indices() for name, matrix in self.sums.items()
        }
        return type(self)(sums, indicator @ self.sizes[rows])


class Scorer(Protocol):
    """One definition of the same issue."""

    def find_candidates(self, queries: Groups, groups: Groups) -> Pairs:
        """Return the pairs of a query and a group that are worth scoring."""

    def compute_similarity(
        self, left: Groups, first: Labels, right: Groups, second: Labels
    ) -> Floats:
        """Return the similarity of `left[first[i]]` and `right[second[i]]`, or 0 for no match."""


def join_groups(texts: Groups, labels: Labels, scorer: Scorer, min_size: int) -> Labels:
    """Search for each group that has grown among those of `min_size` texts, until none grows.

    One search is not enough, since near-duplicates fill a text's list of neighbours.
    """
    previous_sizes = np.ones(len(labels), np.intp)
    while ((sizes := np.bincount(labels, minlength=len(labels))) > previous_sizes).any():
        query_labels, queries = _select_groups(texts, labels, sizes > previous_sizes)
        group_labels, groups = _select_groups(texts, labels, sizes >= min_size)
        first, second = scorer.find_candidates(queries, groups)
        pairs = deduplicate_pairs(query_labels[first], group_labels[second])
        labels, previous_sizes = agglomerate_groups(texts, labels, *pairs, scorer), sizes
    return labels


def _select_groups(
    texts: Groups, labels: Labels, label_mask: NDArray[np.bool_]
) -> tuple[Labels, Groups]:
    rows = np.flatnonzero(label_mask[labels])
    group_labels, group_indices = np.unique(labels[rows], return_inverse=True)
    return group_labels, texts.merge_rows(rows, group_indices)


def agglomerate_groups(
    texts: Groups, labels: Labels, first: Labels, second: Labels, scorer: Scorer
) -> Labels:
    """Merge the pairs (`first`, `second`), most similar first, while `scorer` matches them.

    Whole groups are scored, so a text with no district cannot link two districts.
    """
    while len(first):
        linked_labels = find_unique_values(np.concatenate([first, second]))
        rows = np.flatnonzero(np.isin(labels, linked_labels))
        groups = texts.merge_rows(rows, np.searchsorted(linked_labels, labels[rows]))
        endpoints = np.searchsorted(linked_labels, first), np.searchsorted(linked_labels, second)
        similarities = scorer.compute_similarity(groups, endpoints[0], groups, endpoints[1])
        order = np.argsort(-similarities, kind="stable")[: np.count_nonzero(similarities)]
        first, second = first[order], second[order]
        label_map = _match_pairs(first, second, len(labels))
        labels = label_map[labels]
        first, second = deduplicate_pairs(label_map[first], label_map[second])
    return labels


def deduplicate_pairs(first: Labels, second: Labels) -> Pairs:
    """Return each pair of different rows once, the lower first."""
    codes = find_unique_values(
        (np.minimum(first, second) << 32 | np.maximum(first, second))[first != second]
    )
    return (codes >> 32).astype(np.intp), (codes & 0xFFFFFFFF).astype(np.intp)


def _match_pairs(first: Labels, second: Labels, label_count: int) -> Labels:
    """Match the pairs greedily in order, and return each group's label after merging."""
    label_map, matched_labels = np.arange(label_count), set()
    for label, other_label in zip(first.tolist(), second.tolist(), strict=True):
        if label not in matched_labels and other_label not in matched_labels:
            matched_labels |= {label, other_label}
            label_map[other_label] = label
    return label_map
