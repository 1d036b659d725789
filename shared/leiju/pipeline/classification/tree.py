"""A tree of categories, and the descent of texts through it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, group_rows_by_label
from leiju.domain.classification import Category
from leiju.domain.cluster import Cluster

ROOT = -1
"""The parent of the first level, and the node of a text that has none."""
# A text enters a subcategory only if it is more likely there than in all the others together.
_MIN_CONDITIONAL_PROBABILITY = 0.5
_MIN_PATH_PROBABILITY = 0.3


@dataclass(frozen=True)
class CategoryTree:
    """Nodes are indices into `categories`, in which each parent precedes its children."""

    categories: Sequence[Category]
    is_category: NDArray[np.bool_]
    """False for a cluster that a method found, whose name does not describe it."""

    @classmethod
    def from_clusters(cls, clusters: Sequence[Cluster]) -> Self:
        indices = {cluster.id: index for index, cluster in enumerate(clusters)}
        return cls(
            [
                Category(item.name, indices.get(item.parent or "", ROOT), item.terms or ())
                for item in clusters
            ],
            np.array([cluster.is_category for cluster in clusters], np.bool_),
        )

    def __len__(self) -> int:
        return len(self.categories)

    @cached_property
    def children(self) -> dict[int, Labels]:
        """The children of each node that has any, and of `ROOT`."""
        children = defaultdict(list)
        for node, category in enumerate(self.categories):
            children[category.parent].append(node)
        return {parent: np.array(nodes) for parent, nodes in children.items()}

    @cached_property
    def paths(self) -> Labels:
        """Each node's ancestor at each depth from 1, or -1; then a row of -1 for `ROOT`."""
        paths: list[list[int]] = []
        for node, category in enumerate(self.categories):
            paths.append([*(paths[category.parent] if category.parent >= 0 else []), node])
        width = max(map(len, paths)) + 1
        return np.array([path + [-1] * (width - len(path)) for path in [*paths, []]])

    @cached_property
    def depths(self) -> Labels:
        """Each node's depth, then 0 for `ROOT`."""
        return np.asarray((self.paths >= 0).sum(1))

    def find_branches(self, parent: int, nodes: Labels) -> Labels:
        """Return which of the children of `parent` is at or above each of `nodes`, or -1."""
        positions = np.full(len(self) + 1, -1)
        positions[self.children[parent]] = np.arange(len(self.children[parent]))
        return np.asarray(positions[self.paths[nodes, self.depths[parent]]])


class LevelPrediction(NamedTuple):
    """Some texts' chances under the children of one node."""

    probabilities: Floats
    """A row for each text, and a column for each child. A row may sum to less than 1."""
    is_supported: NDArray[np.bool_]
    """Whether the text resembles a child at all, and not only more than it does the others."""


type LevelPredictor = Callable[[int, Labels], LevelPrediction]
"""Takes a parent and the indices of its texts."""


class Paths(NamedTuple):
    """Each array has a value for each text."""

    nodes: Labels
    """The deepest node on the text's path. If `is_supported` is False, the nearest."""
    scores: Floats
    """The probability of that node."""
    runner_up_nodes: Labels
    is_supported: NDArray[np.bool_]
    margins: Floats
    """The probability of the first-level node, less that of the runner-up."""


def descend_tree(tree: CategoryTree, text_count: int, predict_level: LevelPredictor) -> Paths:
    """Move each text down to its likeliest child while the evidence is sufficient."""
    rows = np.arange(text_count)
    probabilities, is_supported = predict_level(ROOT, rows)
    branches, scores = probabilities.argmax(1), probabilities.max(1)
    others = np.where(np.arange(probabilities.shape[1]) == branches[:, None], -1, probabilities)
    roots = tree.children[ROOT]
    runners_up = roots[others.argmax(1)] if len(roots) > 1 else np.full(text_count, -1)
    paths = Paths(roots[branches], scores, runners_up, is_supported, scores - others.max(1).clip(0))
    rows = rows[is_supported]
    while len(rows):
        advanced = [rows[:0]]
        for members in [rows[group] for group in group_rows_by_label(paths.nodes[rows])]:
            if (parent := int(paths.nodes[members[0]])) not in tree.children:
                continue
            probabilities, is_deeper = predict_level(parent, members)
            conditionals, children = probabilities.max(1), tree.children[parent]
            is_deeper = is_deeper & (conditionals >= _MIN_CONDITIONAL_PROBABILITY)
            is_deeper &= conditionals * scores[members] >= _MIN_PATH_PROBABILITY
            # The parts of a split cover their parent, whereas subcategories need not.
            is_deeper |= not tree.is_category[children].any()
            advanced.append(members[is_deeper])
            paths.nodes[advanced[-1]] = children[probabilities.argmax(1)[is_deeper]]
            scores[advanced[-1]] *= conditionals[is_deeper]
        rows = np.concatenate(advanced)
    return paths
