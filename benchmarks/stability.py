"""How much the first level changes when a random 2% of the texts are removed, with no count."""

import argparse
from pathlib import Path
from statistics import mean

import numpy as np

import leiju
from benchmarks.sets import LabelledSet, get_top_level_ids, print_table, read_sets
from benchmarks.vectors import ENCODER_HELP, load_vectors
from leiju.algorithms.metrics import compute_agreement_metrics

HEADER = ["set", "first-level ARI", "count", "count on the subset"]
TEXT_COUNT = 2000
RETAINED_FRACTION = 0.98


def measure_stability(corpus: LabelledSet, seed_count: int, encoder: str | None) -> list[float]:
    """Return the last three columns of `HEADER`, as means over `seed_count` seeds and subsets."""
    texts = np.array(corpus.texts[:TEXT_COUNT], object)
    vectors = load_vectors(corpus, encoder, TEXT_COUNT) if encoder else None

    def cluster_rows(rows: np.ndarray, seed: int) -> np.ndarray:
        subset_vectors = None if vectors is None else vectors[rows]
        result = leiju.cluster(texts[rows].tolist(), seed=seed, encoder=subset_vectors)
        return np.array(list(map(str, get_top_level_ids(result.labels))))

    measurements = []
    for seed in range(seed_count):
        order = np.random.default_rng(seed).permutation(len(texts))
        rows = np.sort(order[: int(RETAINED_FRACTION * len(texts))])
        ids, subset_ids = cluster_rows(np.arange(len(texts)), seed), cluster_rows(rows, seed)
        ari = compute_agreement_metrics(ids[rows], subset_ids)["ari"]
        measurements.append([100 * ari, *(len(set(x) - {"None"}) for x in (ids, subset_ids))])
    return [float(mean(column)) for column in zip(*measurements, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="a directory of labelled sets")
    parser.add_argument("--sets", nargs="+", help="the names of the sets; by default, all")
    parser.add_argument("--seeds", type=int, default=3, help="the number of seeds")
    parser.add_argument("--encoder", help=ENCODER_HELP)
    arguments = parser.parse_args()
    measurements = {
        corpus.name: measure_stability(corpus, arguments.seeds, arguments.encoder)
        for corpus in read_sets(arguments.directory)
        if not arguments.sets or corpus.name in arguments.sets
    }
    measurements["mean"] = np.mean(list(measurements.values()), 0).tolist()
    print_table(HEADER, [[name, *values] for name, values in measurements.items()])


if __name__ == "__main__":
    main()
