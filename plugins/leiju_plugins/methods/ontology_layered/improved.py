"""The improved variant: every word contributes concept weights, and fusion replaces the linkage."""

from dataclasses import replace
from typing import Any, cast

import numpy as np
from scipy import sparse

from leiju import Clustering, InputError, JobContext, Message, Options, Task
from leiju.algorithms.arrays import Floats, Sparse, encode_one_hot
from leiju.toolkit.algorithms import (
    Mixture,
    compute_document_frequency,
    compute_lsa,
    compute_tfidf,
    fill_empty_clusters,
    fit_idf,
    fit_kmeans,
    normalize_rows,
    normalize_vectors,
    predict_all_rows,
    scale_columns,
)
from leiju.toolkit.knowledge import (
    ROOT,
    VIEW_NAME,
    ConceptVectorizer,
    Matches,
    Ontology,
    compute_position_weights,
    compute_view_weight,
)
from leiju.toolkit.ontology import ConceptEvidence
from leiju.toolkit.text import Documents
from leiju_plugins.methods.fusion import Fusion
from leiju_plugins.methods.ontology_layered.layers import LayeredView, Layers, get_layer
from leiju_plugins.methods.ontology_layered.options import LayeredOptions
from leiju_plugins.methods.ontology_layered.source import resolve_selected_nodes
from leiju_plugins.methods.ontology_layered.subtopics import cluster_by_subtopics

# The row norms of the layers `votes` and `named`: at level 1, at level 2, and at deeper levels.
_LAYER_NORMS = [(1.0, 0.0), (0.8, 0.6), (0.5, 0.6)]
# The layer `subjects` selects subtopics. As a feature, it only repeats the other layers.
_SUBJECT_SCALE = 1 / 16
_DEFAULT_ALPHA = 0.8
# Words keep a non-zero weight, because only they can assign a text that has no concept.
_MAX_ALPHA = 0.995
_MAX_DIMENSIONS = 100
_MAX_CLUSTERS = 50


class ImprovedView(LayeredView):
    """Layers of concept scores (`votes`), matches (`named`), `options.concepts` and subjects."""

    def build_layers(
        self,
        ontology: Ontology,
        documents: Documents,
        matches: Matches,
        state: Any,
        job: JobContext,
    ) -> Layers:
        duplicate_counts = documents.duplicate_counts.astype(np.float32)
        vectorizer = ConceptVectorizer(ontology, documents, matches, state.get("poll"))
        matched_tfidf = _compute_concept_tfidf(ontology, matches, state, duplicate_counts)
        selected_nodes = resolve_selected_nodes(ontology, job)
        counts, nodes = matches.count_nodes(compute_position_weights(matches.token_offsets))
        selected_weights = counts @ ontology.roll_up_nodes(nodes, selected_nodes)
        if "poll" not in state:
            if len(selected_nodes) and not selected_weights.nnz:
                raise InputError(Message("ontology-selection-unmatched"))
            state |= {"poll": vectorizer.state, "worth": compute_view_weight(documents)}
            state["chosen idf"] = fit_idf(selected_weights, duplicate_counts)
        layers = {
            "votes": (vectorizer.build_matrix() * state["worth"], vectorizer.state["concepts"]),
            "named": (matched_tfidf * state["worth"], state["named"]),
            "chosen": (
                normalize_rows(scale_columns(selected_weights, state["chosen idf"])),
                selected_nodes,
            ),
        }
        # A run that was saved without this layer keeps its columns.
        if "widths" not in state or "subjects" in state:
            evidence = ConceptEvidence.from_matches(
                ontology, matches, vectorizer, selected_nodes, state.get("min score")
            )
            subjects = _find_subjects(evidence, state)
            layers["subjects"] = subjects * _SUBJECT_SCALE, state["subjects"]
        return {
            name: (rows, [ontology.names[node] for node in columns.tolist()])
            for name, (rows, columns) in layers.items()
        }


def _find_subjects(evidence: ConceptEvidence, state: Any) -> Sparse:
    """Return the matrix of each text's subjects, among those that occur in fitting."""
    subjects = evidence.find_subjects()
    if "subjects" not in state:
        state["min score"] = evidence.min_score
        state["subjects"] = nodes = np.unique(subjects.indices)
        parents = evidence.parents[nodes]
        state["subject parents"] = np.where(parents > ROOT, np.searchsorted(nodes, parents), -1)
    return subjects[:, state["subjects"]]


def _compute_concept_tfidf(
    ontology: Ontology, matches: Matches, state: Any, duplicate_counts: Floats
) -> Sparse:
    """Return TF-IDF over the matched nodes and their ancestors that occur in 2+ records."""
    counts, nodes = matches.count_nodes()
    counts = counts @ ontology.build_ancestor_matrix(nodes)
    if "named" not in state:
        frequent_nodes = np.flatnonzero(compute_document_frequency(counts, duplicate_counts) > 1)
        state["named"] = frequent_nodes[frequent_nodes != ROOT]
        state["named idf"] = fit_idf(counts[:, state["named"]], duplicate_counts)
    return compute_tfidf(counts[:, state["named"]].sorted_indices(), state["named idf"])


def cluster_texts(task: Task[LayeredOptions]) -> Clustering:
    """Cluster by `options.concepts` at the first level if set, otherwise by this level's layers."""
    if task.level == 0 and (selected_weights := get_layer(task, "chosen")).nnz:
        return _cluster_by_selected_concepts(task, selected_weights)
    vote_norm, matched_norm = _LAYER_NORMS[min(task.level, len(_LAYER_NORMS) - 1)]
    layers = [vote_norm * get_layer(task, "votes"), matched_norm * get_layer(task, "named")]
    concepts = sparse.csr_array(sparse.hstack(layers, format="csr"))
    # As in the paper, alpha and 1 - alpha scale dot products, so rows scale by their square roots.
    alpha = min(task.options.alpha, _MAX_ALPHA)
    word_scale = ((1 - alpha) / (1 - _DEFAULT_ALPHA)) ** 0.5
    views = {name: rows * word_scale for name, rows in task.views.items()}
    views[VIEW_NAME] = concepts * (alpha / _DEFAULT_ALPHA) ** 0.5
    views[VIEW_NAME].eliminate_zeros()
    if not task.level and "thesaurus" in task.view_states[VIEW_NAME] and alpha <= _DEFAULT_ALPHA:
        # The thesaurus view already holds these concepts, and counting them twice adds noise.
        del views[VIEW_NAME]
    weighted_task = cast("Task[Options]", replace(task, views=views))
    parents = task.view_states[VIEW_NAME].get("subject parents")
    if task.level and parents is not None and alpha:
        subjects = get_layer(task, "subjects") / _SUBJECT_SCALE
        if clustering := cluster_by_subtopics(weighted_task, subjects, parents):
            return clustering
    return Fusion().cluster(weighted_task)


def _cluster_by_selected_concepts(
    task: Task[LayeredOptions], selected_weights: Sparse
) -> Clustering:
    """Cluster by `selected_weights` alone. Texts with none are assigned by their other features."""
    rows = np.flatnonzero(np.diff(selected_weights.indptr))
    rng, matched_weights = np.random.default_rng(task.seed), selected_weights[rows]
    labels = np.unique(matched_weights.argmax(1), return_inverse=True)[1].ravel()
    cluster_count = task.count or min(labels.max() + 1, _MAX_CLUSTERS)
    if cluster_count != labels.max() + 1:
        vectors = (
            matched_weights.toarray()
            if matched_weights.shape[1] <= _MAX_DIMENSIONS
            else compute_lsa(matched_weights, _MAX_DIMENSIONS, rng)
        )
        labels = fit_kmeans(
            normalize_vectors(vectors), cluster_count, task.weights[rows], rng, restart_count=5
        )
    labels = np.unique(labels, return_inverse=True)[1]
    mixture = Mixture(task.features[rows], task.weights[rows])
    labels, _ = predict_all_rows(
        task.features, rows, mixture, encode_one_hot(labels, labels.max() + 1)
    )
    if task.count:
        fill_empty_clusters(labels, task.count, task.matrix, task.weights, rng)
    return Clustering(labels)
