"""The stability and precision of seeds, and their effect on the other clusters."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np

import leiju
from benchmarks.reuse import select_seed_words
from benchmarks.sets import get_top_level_ids, print_table, read_set
from leiju.corpus import read_corpus

CASES = ["delivery", "others"]
SAMPLE_SIZE = 30


def list_seed_clauses(result: leiju.Result, name: str) -> list[str]:
    [seed_id] = (item.id for item in result.clusters if item.name == name and item.parent is None)
    pairs = zip(result.corpus.texts, get_top_level_ids(result.labels), strict=True)
    return [text for text, cluster_id in pairs if cluster_id == seed_id]


def count_delivery_seeds(data_directory: Path, seed_count: int, *, show: bool) -> Iterator[list]:
    """Yield each seed's row count under each random seed. `show` adds clauses to read."""
    path = data_directory / "feedback/delivery-reviews.jsonl"
    texts = read_corpus(path, where=[("label", "negative")]).texts
    seeds = data_directory.parent / "cases/delivery-seeds.txt"
    results = [leiju.cluster(texts, unit="clause", seeds=seeds, seed=i) for i in range(seed_count)]
    sizes = [{c.name: c.size for c in result.clusters if c.parent is None} for result in results]
    for name in results[0].settings.seeds:
        sample = random.Random(1).sample(list_seed_clauses(results[0], name), SAMPLE_SIZE)
        counts = [size[name] for size in sizes]
        yield [name, min(counts), max(counts), *([" / ".join(sample)] if show else [])]


def score_other_clusters(data_directory: Path) -> Iterator[list]:
    """Seed every third class with a few of its words, and score the rows of the other classes."""
    for name in ("feed-titles", "news-titles", "shop-reviews", "forum-titles-tw"):
        corpus = read_set(data_directory / f"suite/{name}.jsonl").select_rows(range(2000))
        seeds = dict(sorted(select_seed_words(corpus).items())[::3])
        rows = [row for row, label in enumerate(corpus.labels) if label not in seeds]
        others, scores = corpus.select_rows(rows), []
        for given_seeds in (None, seeds):
            result = leiju.cluster(corpus.texts, corpus.class_count, seeds=given_seeds)
            scores.append(100 * others.compute_metrics(result.labels[i] for i in rows)["nmi"])
        names = np.array([result[label].name if label else "" for label in result.labels])
        labels = np.array(corpus.labels)
        precision = mean(float((labels[names == seed] == seed).mean()) for seed in seeds)
        recall = mean(float((names[labels == seed] == seed).mean()) for seed in seeds)
        yield [name, *scores, 100 * precision, 100 * recall]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds the data sets")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--random-seeds", type=int, default=5)
    parser.add_argument("--show", action="store_true", help="print a sample of each seed's clauses")
    arguments = parser.parse_args()
    data_directory = arguments.data.resolve()
    if "delivery" in arguments.cases:
        rows = count_delivery_seeds(data_directory, arguments.random_seeds, show=arguments.show)
        print_table(["seed", "fewest rows", "most rows"], rows)
    if "others" in arguments.cases:
        header = ["set", "NMI of the others, no seeds", "with seeds", "seeds' precision", "recall"]
        print_table(header, score_other_clusters(data_directory))


if __name__ == "__main__":
    main()
