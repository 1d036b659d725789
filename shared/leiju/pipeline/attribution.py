"""Attribute a record's cluster to its words, from the stored statistics and no knowledge source."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.weighting import normalize_vectors, scale_columns
from leiju.domain.hierarchy import build_subtree_matrix, compute_root_indices
from leiju.domain.run import Run
from leiju.domain.state import ClusterStatistics
from leiju.interfaces.registry import get_installed_item, get_registry
from leiju.naming.spelling import find_original_spelling
from leiju.pipeline.counted import find_feature
from leiju.pipeline.units import get_text_unit
from leiju.prediction.statistics import compute_cluster_totals
from leiju.text.documents import Documents
from leiju.text.normalization import normalize_texts, strip_markup
from leiju.text.roles import TokenRole
from leiju.text.segment import Tokenizer
from leiju.text.tokens import BREAK, Tokens

_MAX_WORDS = 5
# A word is reported if it has this share of the weight of the text's strongest word.
_MIN_RELATIVE_WEIGHT = 0.25
_MIN_WEIGHT = 0.05
# The log lift that equals a cosine of 1 between the vectors of a word and a cluster.
_COSINE_WEIGHT = 3


class Attribution(NamedTuple):
    """A record's deciding words in their original spelling, the strongest first."""

    cluster_words: list[str]
    runner_up_words: list[str]


def attribute_words(run: Run, record_indices: Labels) -> list[Attribution]:
    """Return the words of each record that point to its cluster, and to its runner-up."""
    attributions = [Attribution([], []) for _ in record_indices]
    assigned = np.flatnonzero(run.cluster_indices[record_indices] >= 0)
    if not len(assigned) or (statistics := run.cluster_statistics) is None:
        return attributions
    record_indices = record_indices[assigned]
    texts = [run.corpus.texts[record] for record in record_indices.tolist()]
    documents = _build_documents(run, texts)
    text_indices, token_ids, counts = _count_content_tokens(documents)
    word_features = _build_word_features(run, statistics, documents.words)
    word_indices = documents.token_to_word_index[token_ids]
    scorer = _LiftScorer(run, statistics, word_features[word_indices])
    word_vectors, centroids = _embed_words_and_clusters(run, statistics, documents)

    def compute_lifts(cluster_indices: Labels) -> Floats:
        cosines = np.einsum("ij,ij->i", word_vectors[word_indices], centroids[cluster_indices])
        return np.asarray(scorer.compute_lifts(cluster_indices) + _COSINE_WEIGHT * cosines)

    leaves = run.cluster_indices[record_indices].astype(np.intp)[text_indices]
    runners_up = run.runner_up_indices[record_indices].astype(np.intp)[text_indices]
    root_lifts = compute_lifts(compute_root_indices(run.clusters)[leaves])
    runner_up_lifts = np.where(runners_up >= 0, compute_lifts(runners_up.clip(0)), 0)
    cluster_lifts = np.mean([root_lifts, compute_lifts(leaves)], 0)
    weight_arrays = (
        np.where(root_lifts >= runner_up_lifts, cluster_lifts, 0),
        np.where(root_lifts < runner_up_lifts, runner_up_lifts, 0),
    )
    original_texts = list(map(strip_markup, texts))
    normalized_texts = normalize_texts(original_texts)
    for field_index, weights in enumerate(weight_arrays):
        best = _select_strongest(text_indices, weights * (1 + np.log(counts)))
        for index, token in zip(text_indices[best].tolist(), token_ids[best].tolist(), strict=True):
            word = documents.tokens.vocabulary[token]
            spelling = find_original_spelling(original_texts[index], normalized_texts[index], word)
            attributions[assigned[index]][field_index].append(spelling)
    return attributions


class _LiftScorer:
    """Scores words by the log ratio of their features' rate in a cluster to that in the run."""

    def __init__(self, run: Run, statistics: ClusterStatistics, word_features: Sparse) -> None:
        self._word_features, columns = word_features.tocoo(), word_features.indices
        self._totals = compute_cluster_totals(run, statistics)
        self._totals.sort_indices()
        run_totals = np.array([cluster.parent is None for cluster in run.clusters]) @ self._totals
        self._cluster_shares = (self._totals.sum(1) + 1e-6) / (run_totals.sum() + 1e-6)
        self._smoothing = statistics.smoothing[columns] + 1e-6
        self._run_counts = run_totals[columns] + self._smoothing
        self._weights = word_features.data * statistics.feature_weights[columns]

    def compute_lifts(self, cluster_indices: Labels) -> Floats:
        """Return each word's log lift in its own element of `cluster_indices`."""
        words, columns = self._word_features.coords
        if not len(words):
            return np.zeros(len(cluster_indices))
        shares = self._cluster_shares[cluster_indices[words]]
        counts = self._totals[cluster_indices[words], columns] + self._smoothing * shares
        lifts = np.log(counts / (self._run_counts * shares))
        return np.bincount(words, self._weights * lifts, len(cluster_indices)).astype(np.float64)


def _build_documents(run: Run, texts: Sequence[str]) -> Documents:
    settings = run.settings
    segmenter = get_installed_item(get_registry().segmenters, settings.segmenter, "segmenter")
    tokens = Tokenizer(segmenter, settings.dictionary)(texts)
    return get_text_unit(settings).build_documents(
        tokens, np.ones(len(texts), np.int64), settings.stop_words, run.state.boilerplate
    )


def _count_content_tokens(documents: Documents) -> tuple[Labels, Labels, Floats]:
    """Return the text index, token id and count of each content word of each text."""
    is_content = documents.roles[documents.token_to_word_index] == TokenRole.WORD
    columns = np.where(is_content, np.arange(len(is_content)), -1)
    counts = documents.tokens.count_by_column(columns, len(columns)).tocoo()
    return counts.row, counts.col, counts.data


def _build_word_features(run: Run, statistics: ClusterStatistics, words: Sequence[str]) -> Sparse:
    """Return a word-by-feature matrix over the views whose state has `features` and `idf`."""
    blocks, installed_views = [sparse.csr_array((len(words), 0))], get_registry().views
    for name, damping in statistics.damping.items():
        state = run.state.view_states[name]
        has_names = isinstance(state, dict) and state.keys() >= {"features", "idf"}
        if has_names and len(state["features"]) == len(state["idf"]) == len(damping):
            view = installed_views.get(name)
            matches = _match_features(words, state["features"], view.split_word if view else None)
            # The rarest features occur in one text, and would only confirm that text's cluster.
            reliability = 1 - np.exp(state["idf"] - state["idf"].max(initial=0))
            blocks.append(scale_columns(matches, reliability))
        else:
            blocks.append(sparse.csr_array((len(words), len(damping))))
    return sparse.hstack(blocks, format="csr")


def _embed_words_and_clusters(
    run: Run, statistics: ClusterStatistics, documents: Documents
) -> tuple[Floats, Floats]:
    """Return the vectors of `documents.words`, and unit cluster centroids, over the dense views.

    A view's columns follow those of the dense views before it, whose states give theirs in `axes`.
    """
    word_count, installed_views = len(documents.words), get_registry().views
    ids = np.column_stack([np.arange(word_count), np.full(word_count, BREAK)]).astype(np.int32)
    words = replace(
        documents,
        tokens=Tokens(documents.words, ids.ravel(), 2 * np.arange(word_count + 1)),
        token_to_word_index=np.arange(word_count, dtype=np.int32),
        duplicate_counts=np.ones(word_count, np.int64),
    )
    profile_sums = [statistics.vectors[run.profile_indices[c.id]].sum(0) for c in run.clusters]
    sums, start = build_subtree_matrix(run.clusters) @ np.array(profile_sums), 0
    word_blocks: list[Floats] = [np.zeros((word_count, 0), np.float32)]
    centroid_blocks = [sums[:, :0]]
    for name, state in run.state.view_states.items():
        if name in statistics.damping:
            continue
        if not isinstance(state, dict) or "axes" not in state:
            break
        view, end = installed_views.get(name), start + state["axes"].shape[1]
        if view and (vectors := view.embed_words(words, state)) is not None:
            word_blocks.append(vectors)
            centroid_blocks.append(normalize_vectors(sums[:, start:end]))
        start = end
    return np.hstack(word_blocks), np.hstack(centroid_blocks)


def _match_features(
    words: Sequence[str], names: Sequence[str], split_word: Callable[[str], Sequence[str]] | None
) -> Sparse:
    """Return a word-by-name matrix in which the parts of a word share a weight of 1."""
    part_lists = [split_word(word) if split_word else (word,) for word in words]
    parts = list(chain.from_iterable(part_lists))
    column_by_part = {part: find_feature(names, part) for part in set(parts)}
    columns = np.fromiter(map(column_by_part.__getitem__, parts), np.int32, len(parts))
    part_counts = np.fromiter(map(len, part_lists), np.intp, len(words))
    rows = np.repeat(np.arange(len(words)), part_counts)[columns >= 0]
    entries = 1 / part_counts[rows], (rows, columns[columns >= 0])
    return sparse.csr_array(entries, shape=(len(words), len(names)))


def _select_strongest(text_indices: Labels, weights: Floats) -> Labels:
    """Return the indices of each text's few largest `weights`, the largest first."""
    order = np.lexsort((-weights, text_indices))
    starts = np.searchsorted(text_indices[order], text_indices[order])
    min_weights = np.maximum(_MIN_RELATIVE_WEIGHT * weights[order][starts], _MIN_WEIGHT)
    ranks = np.arange(len(order)) - starts
    return np.asarray(order[(ranks < _MAX_WORDS) & (weights[order] >= min_weights)])
