"""Each record's probability for every cluster of a tree."""

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.domain.assignments import Assignments
from leiju.domain.hierarchy import build_subtree_matrix
from leiju.domain.run import Run

type Probabilities = NDArray[np.float64]

# The least difference between the assigned cluster and a sibling, so that `argmax` is the label.
_TIE_MARGIN = 1e-6


def compute_joint_probabilities(
    run: Run, assignments: Assignments, conditionals: Probabilities
) -> Probabilities:
    """Return the product of `conditionals` along the path to each cluster of `run`.

    `conditionals[record, cluster]` is the model's probability of the cluster given its parent. It
    is first reconciled with the labels and scores of `assignments`, which can differ from the
    model's: the fit scores a text without its own counts, and an edit overrides the model.
    """
    probabilities = conditionals.copy()
    rows = np.flatnonzero(assignments.cluster_indices >= 0)
    leaves, scores = assignments.cluster_indices[rows], assignments.scores[rows]
    is_on_path = build_subtree_matrix(run.clusters).T.toarray().astype(bool)[leaves]
    targets = np.maximum(conditionals[rows], scores[:, None])
    # A score is the lowest conditional on the path. After a merge it is only a lower bound.
    merged_ids = {item.edit.split()[1] for item in run.history if item.edit.startswith("merge ")}
    is_merged = np.array([cluster.id in merged_ids for cluster in run.clusters], bool)
    if run.classification:
        # Here a score is the product of the conditionals on the path.
        logs = np.log(conditionals[rows].clip(_TIE_MARGIN, 1 - _TIE_MARGIN)) * is_on_path
        targets = scores[:, None] ** (logs / logs.sum(1, keepdims=True))
    elif len(rows):
        lowest = np.where(is_on_path, conditionals[rows], np.inf).argmin(1)
        exact_rows = np.flatnonzero(~(is_on_path & is_merged).any(1))
        targets[exact_rows, lowest[exact_rows]] = scores[exact_rows]

    index_by_id = {cluster.id: index for index, cluster in enumerate(run.clusters)}
    parent_ids = [cluster.parent for cluster in run.clusters]
    # Parents precede their children, so a parent's column is final when its children read it.
    for parent_id in dict.fromkeys(parent_ids):
        siblings = np.flatnonzero([other_id == parent_id for other_id in parent_ids])
        members, labels = np.nonzero(is_on_path[:, siblings])
        cells = np.ix_(rows[members], siblings)
        probabilities[cells] = _set_label_probability(
            probabilities[cells], labels, targets[members, siblings[labels]]
        )
        if parent_id is not None:
            probabilities[:, siblings] *= probabilities[:, [index_by_id[parent_id]]]
    return probabilities


def _set_label_probability(
    distributions: Probabilities, labels: Labels, targets: Probabilities
) -> Probabilities:
    """Give each row's label the probability in `targets`, and make it the row's maximum.

    The other columns share the remainder in their original order.
    """
    rows, column_count = np.arange(len(labels)), distributions.shape[1]
    if column_count == 1:
        return np.ones_like(distributions)
    targets = np.maximum(targets, 1 / column_count + 2 * _TIE_MARGIN)[:, None]
    others = distributions + 1e-12
    others[rows, labels] = 0
    others *= (1 - targets) / others.sum(1, keepdims=True)
    # Interpolate towards the uniform distribution until no other column reaches the target.
    uniform = (1 - targets) / (column_count - 1)
    excess = np.maximum(others.max(1, keepdims=True) - uniform, 1e-12)
    others += (1 - np.minimum((targets - _TIE_MARGIN - uniform) / excess, 1)) * (uniform - others)
    others[rows, labels] = targets[:, 0]
    return others
