"""Quality on very small and on imbalanced samples of labelled sets, against TF-IDF and k-means."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

import leiju
from benchmarks.peers import cluster_with_kmeans
from benchmarks.sets import LabelledSet, get_top_level_ids, print_table, read_sets

CLASS_SIZES = [(4, 4, 4), (10, 10, 10), (25, 25, 25, 25), (200, 60, 20, 10), (350, 350, 15, 15)]
SEEDS = range(3)


def draw_sample(corpus: LabelledSet, class_sizes: tuple[int, ...], seed: int) -> LabelledSet | None:
    """Return a sample with `class_sizes`, or None if `corpus` has too few classes that large."""
    rng, labels = np.random.default_rng(seed), np.array(corpus.labels)
    label_counts = Counter(corpus.labels)
    unused_labels, row_indices = rng.permutation(sorted(label_counts)).tolist(), []
    for size in class_sizes:
        label = next((label for label in unused_labels if label_counts[label] >= size), None)
        if label is None:
            return None
        unused_labels.remove(label)
        row_indices += rng.permutation(np.flatnonzero(labels == label))[:size].tolist()
    return corpus.select_rows(row_indices)


def score_sample(sample: LabelledSet) -> list[float]:
    metrics = sample.compute_metrics(leiju.cluster(sample.texts, sample.class_count).labels)
    try:
        baseline = sample.compute_metrics(cluster_with_kmeans(sample.texts, sample.class_count))
    except ValueError:  # No word occurs in two texts, so the vocabulary is empty.
        baseline = sample.compute_metrics([0] * len(sample.texts))
    top_level_ids = get_top_level_ids(leiju.cluster(sample.texts).labels)
    return [
        metrics["ami"],
        baseline["ami"],
        metrics["match_degree"],
        baseline["match_degree"],
        sample.compute_metrics(top_level_ids)["ami"],
    ]


def measure_quality(corpora: list[LabelledSet]) -> Iterator[list]:
    for sizes in CLASS_SIZES:
        samples = (draw_sample(corpus, sizes, seed) for corpus, seed in product(corpora, SEEDS))
        scores = [score_sample(sample) for sample in samples if sample]
        yield [", ".join(map(str, sizes)), *(100 * np.mean(scores, 0)).tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="a directory of labelled sets")
    header = ["class sizes", "AMI", "baseline", "match degree", "baseline", "AMI, no count"]
    print_table(header, measure_quality(read_sets(parser.parse_args().directory)))


if __name__ == "__main__":
    main()
