"""Step 4: candidate relations within each class, and borderline terms between two classes."""

from collections.abc import Iterator, Sequence

import numpy as np

from leiju import Explanation, ExplanationContext, Message
from leiju.algorithms.arrays import Floats, Labels, group_rows_by_label
from leiju.toolkit.algorithms import fit_kmeans, normalize_vectors
from leiju.toolkit.files import render_csv
from leiju_plugins.methods.entry_discriminant.discriminant import estimate_gaussians
from leiju_plugins.methods.entry_discriminant.steps import (
    compute_margins,
    create_discriminant,
    embed_terms,
)

# A term is borderline if its margin is below this fraction of the median margin.
_MAX_BORDERLINE_MARGIN_RATIO = 0.25
_BLOCK_CELLS = 4_000_000
_MAX_PARTITION_SIZE = 2000

Pair = tuple[float, int, int]
"""A distance, and the indices of its two rows."""


def explain_distances(context: ExplanationContext) -> Explanation:
    """Return relations.csv, between.csv and `nearest_term`, using each leaf's own covariance."""
    task, embedding = context.task, embed_terms(context.task)
    parents = {cluster.rpartition(".")[0] for cluster in context.members}
    leaves = [cluster for cluster in context.members if cluster not in parents]
    if not leaves:
        return Explanation()
    text_indices = np.concatenate([context.members[leaf] for leaf in leaves])
    labels = np.repeat(np.arange(len(leaves)), [len(context.members[leaf]) for leaf in leaves])
    points = embedding.term_to_point_index[np.searchsorted(task.text_indices, text_indices)]
    # As in clustering, terms that share an entry count once.
    _, unique_rows, row_to_unique_index = np.unique(
        points * len(leaves) + labels, return_index=True, return_inverse=True
    )
    sample = embedding.vectors[points[unique_rows]], labels[unique_rows]
    gaussians = estimate_gaussians(*sample, task.options.shrinkage)
    costs = create_discriminant(task.options).compute_costs(*sample)[row_to_unique_index]
    margins, second_labels = compute_margins(costs, labels)

    pairs: list[Pair] = []
    for gaussian, rows in zip(gaussians, group_rows_by_label(labels), strict=True):
        whitened = gaussian.whiten_vectors(embedding.vectors[points[rows]])
        for partition in _partition_class(whitened):
            pairs += _iter_nearest_pairs(
                whitened[partition], rows[partition], task.options.relations
            )
    pairs = sorted(set(pairs))

    terms = [context.texts[text_index] for text_index in text_indices.tolist()]
    cluster_ids = [leaves[label] for label in labels.tolist()]
    nearest_terms = {
        text_indices[first]: terms[second]
        for _, *endpoints in reversed(pairs)
        for first, second in (endpoints, endpoints[::-1])
    }
    borderline_count = np.count_nonzero(
        margins <= max(_MAX_BORDERLINE_MARGIN_RATIO * float(np.median(margins)), 0)
    )
    borderline_rows = np.argsort(margins, kind="stable")[:borderline_count].tolist()

    relation_rows = [
        (terms[first], terms[second], cluster_ids[first], f"{distance:.3f}")
        for distance, first, second in pairs
    ]
    between_rows = [
        (terms[row], cluster_ids[row], leaves[second_labels[row]], f"{margins[row]:.3f}")
        for row in borderline_rows
    ]
    return Explanation(
        columns={
            "nearest_term": [
                nearest_terms.get(text_index, "") for text_index in range(len(context.texts))
            ]
        },
        files={
            "relations.csv": _format_csv(
                ("term", "related_term", "cluster", "distance"), relation_rows
            ),
            "between.csv": _format_csv(
                ("term", "cluster", "second_cluster", "margin"), between_rows
            ),
        },
        notes=[Message("entries-output-files", relations=len(pairs), terms=len(borderline_rows))],
    )


def _partition_class(whitened: Floats) -> list[Labels]:
    """Partition a large class by k-means, to bound the quadratic cost of comparing all pairs."""
    if len(whitened) <= _MAX_PARTITION_SIZE:
        return [np.arange(len(whitened))]
    partition_count, ones = (
        2 * len(whitened) // _MAX_PARTITION_SIZE,
        np.ones(len(whitened), np.float32),
    )
    return group_rows_by_label(
        fit_kmeans(normalize_vectors(whitened), partition_count, ones, np.random.default_rng(0))
    )


def _iter_nearest_pairs(whitened: Floats, rows: Labels, neighbour_count: int) -> Iterator[Pair]:
    """Yield each row paired with its `neighbour_count` nearest rows, in bounded memory."""
    neighbour_count, squared_norms = (
        min(neighbour_count, len(rows) - 1),
        np.einsum("ij,ij->i", whitened, whitened),
    )
    block_size = max(1, _BLOCK_CELLS // len(rows))
    for start in range(0, len(rows) if neighbour_count else 0, block_size):
        block = np.arange(start, min(start + block_size, len(rows)))
        relative_distances = squared_norms - 2 * whitened[block] @ whitened.T
        relative_distances[block - start, block] = np.inf
        endpoints = (
            np.repeat(block, neighbour_count),
            np.argpartition(relative_distances, neighbour_count - 1)[:, :neighbour_count].ravel(),
        )
        low, high = np.minimum(*endpoints), np.maximum(*endpoints)
        distances = np.linalg.norm(whitened[low] - whitened[high], axis=1).round(6)
        yield from zip(distances.tolist(), rows[low].tolist(), rows[high].tolist(), strict=True)


def _format_csv(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return render_csv(
        {name: [row[index] for row in rows] for index, name in enumerate(header)}
    ).decode()
