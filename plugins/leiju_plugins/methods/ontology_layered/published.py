"""The published variant, as the paper specifies it."""

from dataclasses import replace
from typing import Any

import numpy as np

from leiju import Clustering, JobContext, LimitError, Message, Task
from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.toolkit.algorithms import (
    compute_centroids,
    compute_document_frequency,
    normalize_rows,
    scale_columns,
)
from leiju.toolkit.knowledge import (
    VIEW_NAME,
    Matches,
    Ontology,
    compute_row_fractions,
    is_noun,
)
from leiju.toolkit.text import Documents, TokenRole
from leiju_plugins.methods.ontology_layered.layers import (
    LayeredView,
    Layers,
    get_layer,
    reindex_columns,
)
from leiju_plugins.methods.ontology_layered.linkage import compute_average_linkage
from leiju_plugins.methods.ontology_layered.options import LayeredOptions
from leiju_plugins.methods.ontology_layered.source import resolve_selected_nodes, restore_ontology

MAX_TEXTS = 12_000
MAX_CONCEPTS = 10_000
_NOUN_FREQUENCY_RANGE = (0.02, 0.9)
_MAX_CLUSTERS = 12
_BLOCK_ROWS = 500
# The paper's ontology has a few branches, all about its texts. Of more than this many branches,
# only those that lead in this fraction of the texts are high-level concepts.
_MAX_BRANCHES, _MIN_LEADING_FRACTION = 10, 0.03


class PublishedView(LayeredView):
    """Layers of high-level concept fractions, all concept fractions, and unmatched nouns."""

    exact = True
    # The views of words and characters are only for texts without a concept.
    weight = 4

    def build_layers(
        self,
        ontology: Ontology,
        documents: Documents,
        matches: Matches,
        state: Any,
        job: JobContext,
    ) -> Layers:
        counts, nodes = matches.count_nodes()
        concepts = np.array(
            [_find_deepest_concept(ontology, node) for node in nodes.tolist()], np.intp
        )
        unmatched_counts = matches.count_unmatched_words(documents)
        if "widths" not in state:
            _check_size(len(documents), MAX_TEXTS, "ontology-too-many-texts")
            _check_size(len(np.unique(concepts)), MAX_CONCEPTS, "ontology-too-many-concepts")
            state["all"] = np.unique(concepts)
            state["high"] = _select_high_level_nodes(ontology, counts, concepts, job)
            state["nouns"], state["idf"] = _select_feature_nouns(unmatched_counts, documents)
        high_level_counts = counts @ ontology.roll_up_nodes(concepts, state["high"])
        noun_to_column = {noun: column for column, noun in enumerate(state["nouns"])}
        columns = np.array([noun_to_column.get(word, -1) for word in documents.words])
        noun_counts = reindex_columns(unmatched_counts, columns, np.arange(len(noun_to_column)))
        concept_counts = reindex_columns(counts, concepts, state["all"])
        return {
            "high": (
                compute_row_fractions(high_level_counts),
                [ontology.names[node] for node in state["high"]],
            ),
            "all": (
                compute_row_fractions(concept_counts),
                [ontology.names[node] for node in state["all"]],
            ),
            "nouns": (normalize_rows(scale_columns(noun_counts, state["idf"])), state["nouns"]),
        }


def cluster_texts(task: Task[LayeredOptions]) -> Clustering:
    """Link the texts that have a concept. Each other text joins the cluster nearest in words.

    The paper's similarity is 0 / 0 for a text without a concept.
    """
    layer = "all" if task.level else "high"
    rows = np.flatnonzero(np.diff(get_layer(task, layer).indptr))
    if len(rows) == len(task) or len(rows) < (task.count or 2):
        return Clustering(_link_texts(task, layer))
    linked_labels = _link_texts(
        replace(task.create_subtask(rows, task.count), level=task.level), layer
    )
    centroids = compute_centroids(task.matrix[rows], linked_labels, task.weights[rows])
    labels = np.asarray((task.matrix @ centroids.T).argmax(1))
    labels[rows] = linked_labels
    return Clustering(labels)


def _link_texts(task: Task[LayeredOptions], layer: str) -> Labels:
    """High-level concepts at level 1, all concepts at level 2, then concepts and nouns."""
    state = task.view_states[VIEW_NAME]
    similarity = _compute_concept_kernel(
        get_layer(task, layer), state[layer], restore_ontology(state, task.job)
    )
    if task.level >= 2:
        alpha, nouns = task.options.alpha, get_layer(task, "nouns").astype(np.float64)
        for start in range(0, len(task), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            cosines = (nouns[rows] @ nouns.T).toarray()
            similarity[rows] = alpha * similarity[rows] + (1 - alpha) * cosines
    dendrogram = compute_average_linkage(similarity, task.copies.astype(np.float64))
    return dendrogram.cut_tree(task.count or dendrogram.find_largest_gap(_MAX_CLUSTERS))


def _select_high_level_nodes(
    ontology: Ontology, counts: Sparse, concepts: Labels, job: JobContext
) -> Labels:
    """Return `options.concepts`, or the branches: of many, those that lead in the most texts."""
    branches, selected_nodes = ontology.branches, resolve_selected_nodes(ontology, job)
    if len(selected_nodes) or len(branches) <= _MAX_BRANCHES:
        return selected_nodes if len(selected_nodes) else branches
    branch_counts = (counts @ ontology.roll_up_nodes(concepts, branches)).tocoo()
    is_leading = branch_counts.data == branch_counts.max(1).toarray()[branch_counts.row]
    rows, columns = branch_counts.row[is_leading], branch_counts.col[is_leading]
    totals = np.bincount(columns, 1 / np.bincount(rows)[rows], len(branches))
    frequent_count = int(np.count_nonzero(totals > _MIN_LEADING_FRACTION * totals.sum()))
    cluster_count = (job.settings.clusters or [None])[0] or _MAX_CLUSTERS
    ranking = np.argsort(-totals, kind="stable")
    selected_count = max(min(frequent_count, cluster_count), 2)
    selected_branches: Labels = branches[ranking[:selected_count]]
    return np.sort(selected_branches)


def _compute_concept_kernel(weights: Sparse, concepts: Labels, ontology: Ontology) -> Floats:
    """Return K(i,j) / sqrt(K(i,i) K(j,j)), and 0 for a text with no concept."""
    used_columns = np.unique(weights.indices)
    kernel = np.zeros((weights.shape[0],) * 2)
    if len(used_columns):
        weights, concept_similarity = (
            weights[:, used_columns].astype(np.float64),
            ontology.compute_similarity(concepts[used_columns]),
        )
        for start in range(0, len(kernel), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            kernel[rows] = (weights @ (weights[rows] @ concept_similarity).T).T
    scale = 1 / np.sqrt(np.maximum(kernel.diagonal(), 1e-30))
    kernel *= scale
    kernel *= scale[:, None]
    return kernel


def _find_deepest_concept(ontology: Ontology, node: int) -> int:
    if node < ontology.concept_count:
        return node
    return max(ontology.get_parents(node), key=lambda concept: ontology.depths[concept])


def _select_feature_nouns(
    unmatched_counts: Sparse, documents: Documents
) -> tuple[list[str], Floats]:
    """Return the nouns in 2% to 90% of the records, and log(N / df) of each."""
    record_count = documents.duplicate_counts[documents.get_usable_mask()].sum()
    frequencies = compute_document_frequency(
        unmatched_counts, documents.duplicate_counts.astype(np.float64)
    )
    min_frequency, max_frequency = (fraction * record_count for fraction in _NOUN_FREQUENCY_RANGE)
    keep_mask = (
        (frequencies >= max(min_frequency, 1))
        & (frequencies <= max_frequency)
        & (documents.roles == TokenRole.WORD)
    )
    noun_indices = [
        index for index in np.flatnonzero(keep_mask).tolist() if is_noun(documents.words[index])
    ]
    return [documents.words[index] for index in noun_indices], np.log(
        record_count / frequencies[noun_indices]
    )


def _check_size(size: int, limit: int, code: str) -> None:
    if size > limit:
        raise LimitError(Message(code, limit=limit, count=size))
