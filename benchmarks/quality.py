"""Cluster quality on a directory of labelled sets, with and without the true class count."""

import argparse
from pathlib import Path
from statistics import mean

import numpy as np

import leiju
from benchmarks.sets import LabelledSet, get_top_level_ids, print_table, read_sets

HEADER = ["set", "classes", "NMI", "AMI", "accuracy", "first-level AMI", "first-level count"]
SUBSET_CLASS_COUNTS = (3, 6, 12, 24)


def measure_quality(corpus: LabelledSet, seed_count: int, encoder: str | None) -> list[float]:
    """Return the last five columns of `HEADER`, as means over `seed_count` seeds."""
    rows = []
    for seed in range(seed_count):
        result = leiju.cluster(corpus.texts, corpus.class_count, seed=seed, encoder=encoder)
        metrics = corpus.compute_metrics(result.labels)
        result = leiju.cluster(corpus.texts, seed=seed, encoder=encoder)
        top_level_ids = get_top_level_ids(result.labels)
        scores = [metrics[name] for name in ("nmi", "ami", "accuracy")]
        scores.append(corpus.compute_metrics(top_level_ids)["ami"])
        rows.append([*(100 * score for score in scores), len(set(top_level_ids) - {None})])
    return [float(mean(column)) for column in zip(*rows, strict=True)]


def sample_classes(corpus: LabelledSet, class_count: int) -> LabelledSet:
    """Return all rows of `class_count` random classes."""
    shuffled_labels = np.random.default_rng(0).permutation(sorted(set(corpus.labels)))
    is_selected = np.isin(corpus.labels, shuffled_labels[:class_count])
    return corpus.select_rows(np.flatnonzero(is_selected).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="a directory of labelled sets")
    parser.add_argument("--seeds", type=int, default=3, help="the number of seeds")
    parser.add_argument("--encoder")
    parser.add_argument(
        "--subsets", action="store_true", help="sample 3 to 24 classes of each set that has more"
    )
    arguments = parser.parse_args()
    corpora = read_sets(arguments.directory)
    if arguments.subsets:
        corpora = [
            sample_classes(corpus, class_count)
            for corpus in corpora
            if corpus.class_count > max(SUBSET_CLASS_COUNTS)
            for class_count in SUBSET_CLASS_COUNTS
        ]
    rows = [
        [
            corpus.name,
            corpus.class_count,
            *measure_quality(corpus, arguments.seeds, arguments.encoder),
        ]
        for corpus in corpora
    ]
    mean_scores = np.mean([row[2:-1] for row in rows], 0).tolist()
    print_table(HEADER, [*rows, ["mean", "", *mean_scores, ""]])


if __name__ == "__main__":
    main()
