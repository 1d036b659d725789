"""The words that point to each cluster, from which the report finds any row's deciding words.

`attribute_words` segments the texts again, which is too slow for every row of a large run. These
lists need only the stored statistics, and the browser looks their words up in a row's text.
"""

import numpy as np

from leiju.algorithms.arrays import Floats
from leiju.domain.hierarchy import compute_root_indices
from leiju.domain.run import Run
from leiju.interfaces.registry import get_registry
from leiju.prediction.statistics import compute_cluster_totals

# No word has a line break, and a dictionary term may have a space.
_WORD_SEPARATOR = "\n"
_MAX_TOTAL_WORDS = 60_000
_MIN_WEIGHT = 0.1


def list_cluster_words(run: Run) -> list[tuple[str, str]]:
    """Return the words of each cluster with records of its own, the strongest first, and weights.

    For a small file, the words are joined, and each weight is one of the letters A to Z.
    """
    word_lists = [("", "")] * len(run.clusters)
    if (statistics := run.cluster_statistics) is None or not (view := _find_word_view(run)):
        return word_lists
    start, state = view[0], run.state.view_states[view[1]]
    words, columns = np.array(state["features"], object), slice(start, start + len(state["idf"]))
    all_totals = compute_cluster_totals(run, statistics)
    totals, roots = all_totals[:, columns], compute_root_indices(run.clusters)
    is_root = roots == np.arange(len(roots))
    shares = (all_totals.sum(1) + 1e-6) / (is_root @ all_totals.sum(1) + 1e-6)
    smoothing = statistics.smoothing[columns] + 1e-6
    run_counts = is_root @ totals + smoothing
    # The rarest words would only confirm the cluster of the few texts that have them.
    reliability = np.maximum(1 - np.exp(state["idf"] - state["idf"].max(initial=0)), 0.2)
    factors = reliability * statistics.feature_weights[columns]
    leaves = np.flatnonzero(np.bincount(run.cluster_indices.clip(-1) + 1)[1:]).tolist()
    root_counts: dict[int, Floats] = {}
    for leaf in leaves:
        root, entries = int(roots[leaf]), slice(totals.indptr[leaf], totals.indptr[leaf + 1])
        if root not in root_counts:
            root_counts = {root: totals[[root]].toarray()[0]}
        frequent = np.argsort(-totals.data[entries])[: _MAX_TOTAL_WORDS // len(leaves)]
        indices, counts = totals.indices[entries][frequent], totals.data[entries][frequent]
        leaf_lifts, root_lifts = (
            np.log((own_counts / shares[index] + smoothing[indices]) / run_counts[indices])
            for index, own_counts in ((leaf, counts), (root, root_counts[root][indices]))
        )
        weights = factors[indices] * (leaf_lifts + root_lifts) / 2
        order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights >= _MIN_WEIGHT)]
        levels = np.ceil(26 * weights[order] / weights.max(initial=1e-6)) + ord("A") - 1
        letters = levels.astype(np.uint8).tobytes().decode()
        word_lists[leaf] = _WORD_SEPARATOR.join(words[indices[order]]), letters
    return word_lists


def _find_word_view(run: Run) -> tuple[int, str] | None:
    """Return the first column and the name of the first view that counts whole words."""
    start, views = 0, get_registry().views
    for name, damping in run.cluster_statistics.damping.items() if run.cluster_statistics else ():
        state, view = run.state.view_states[name], views.get(name)
        has_names = isinstance(state, dict) and len(state.get("features", ())) == len(damping)
        if has_names and view and not view.needs and list(view.split_word("ab")) == ["ab"]:
            return start, name
        start += len(damping)
    return None
