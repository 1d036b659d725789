"""Compare fusion with k-means on the vectors of a simulated stronger encoder.

The simulation adds a multiple of each class's normalized offset from the corpus mean to its texts'
vectors. It uses the labels, so the results are a diagnostic and must not be published as scores.
"""

import argparse
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.cluster import KMeans

import leiju
from benchmarks.sets import LabelledSet, print_table, read_sets
from benchmarks.vectors import ENCODER_HELP, load_vectors
from leiju.algorithms.arrays import Floats, encode_one_hot
from leiju.algorithms.weighting import normalize_vectors

HEADER = ["set", "offset", "k-means NMI", "fusion NMI", "difference"]
OFFSETS = (0.1, 0.2, 0.3)
TEXT_COUNT = 2000


def add_class_offsets(vectors: Floats, labels: list[str], offset: float) -> Floats:
    """Move each vector by `offset` in the direction of its class mean, and normalize it."""
    classes, indices = np.unique(labels, return_inverse=True)
    class_sums = encode_one_hot(indices, len(classes)).T @ (vectors - vectors.mean(0))
    return normalize_vectors(vectors + offset * normalize_vectors(class_sums)[indices])


def compare_with_kmeans(corpus: LabelledSet, vectors: Floats, seed_count: int) -> list[float]:
    """Return the last three columns of `HEADER`, as means over `seed_count` seeds."""
    kmeans_scores, fusion_scores = [], []
    for seed in range(seed_count):
        labels = KMeans(corpus.class_count, n_init=10, random_state=seed).fit_predict(vectors)
        kmeans_scores.append(100 * corpus.compute_metrics(labels)["nmi"])
        result = leiju.cluster(corpus.texts, corpus.class_count, seed=seed, encoder=vectors)
        fusion_scores.append(100 * corpus.compute_metrics(result.labels)["nmi"])
    kmeans_nmi, fusion_nmi = mean(kmeans_scores), mean(fusion_scores)
    return [kmeans_nmi, fusion_nmi, fusion_nmi - kmeans_nmi]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="a directory of labelled sets")
    parser.add_argument("encoder", help=ENCODER_HELP)
    parser.add_argument("--sets", nargs="+", default=["feed-titles", "paper-titles", "news-titles"])
    parser.add_argument("--seeds", type=int, default=3, help="the number of seeds")
    arguments = parser.parse_args()
    rows = []
    for corpus in read_sets(arguments.directory):
        if corpus.name in arguments.sets:
            vectors = load_vectors(corpus, arguments.encoder, TEXT_COUNT)
            subset = corpus.select_rows(range(len(vectors)))
            for offset in OFFSETS:
                shifted = add_class_offsets(vectors, subset.labels, offset)
                scores = compare_with_kmeans(subset, shifted, arguments.seeds)
                rows.append([corpus.name, offset, *scores])
    print_table(HEADER, rows)


if __name__ == "__main__":
    main()
