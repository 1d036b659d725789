"""Array algorithms: weighting, sampling, embedding, k-means and the mixture model."""

from leiju.algorithms.centroids import compute_centroids
from leiju.algorithms.consensus import (
    DEFAULT_RUN_COUNT,
    DEFAULT_SUBCLUSTER_ITERATIONS,
    compute_consensus,
)
from leiju.algorithms.embedding import compute_lsa
from leiju.algorithms.features import Features
from leiju.algorithms.kmeans import fill_empty_clusters, fit_kmeans
from leiju.algorithms.merging import iter_merges, merge_clusters
from leiju.algorithms.mixture import FEATURE_WEIGHT_EXPONENT, Mixture
from leiju.algorithms.neighbours import build_neighbour_graph, symmetrize_graph
from leiju.algorithms.ragged import (
    Integers,
    Ragged,
    compute_offsets,
    find_run_starts,
    find_unique_values,
)
from leiju.algorithms.sampling import (
    MAX_FIT_NONZEROS,
    draw_sampling_order,
    predict_all_rows,
    select_sample_rows,
)
from leiju.algorithms.weighting import (
    compute_document_frequency,
    compute_row_norms,
    compute_tfidf,
    fit_idf,
    normalize_rows,
    normalize_vectors,
    replace_values,
    scale_columns,
    scale_rows,
)

__all__ = [
    "DEFAULT_RUN_COUNT",
    "DEFAULT_SUBCLUSTER_ITERATIONS",
    "FEATURE_WEIGHT_EXPONENT",
    "MAX_FIT_NONZEROS",
    "Features",
    "Integers",
    "Mixture",
    "Ragged",
    "build_neighbour_graph",
    "compute_centroids",
    "compute_consensus",
    "compute_document_frequency",
    "compute_lsa",
    "compute_offsets",
    "compute_row_norms",
    "compute_tfidf",
    "draw_sampling_order",
    "fill_empty_clusters",
    "find_run_starts",
    "find_unique_values",
    "fit_idf",
    "fit_kmeans",
    "iter_merges",
    "merge_clusters",
    "normalize_rows",
    "normalize_vectors",
    "predict_all_rows",
    "replace_values",
    "scale_columns",
    "scale_rows",
    "select_sample_rows",
    "symmetrize_graph",
]
