"""Run the paper's experiment with the thesaurus or wiki packs, or add a pack to `fusion`."""

import argparse
import random
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import leiju
from benchmarks.sets import LabelledSet, print_table, read_set, read_sets

METHOD = "metaphor-expansion"
VARIANTS = ("published", "improved")
CLASSES = ("education", "entertainment", "sports", "science")
TITLES_PER_CLASS = 400


def draw_paper_sample(news: LabelledSet) -> LabelledSet:
    row_indices = []
    for class_name in CLASSES:
        class_rows = [row for row, label in enumerate(news.labels) if label == class_name]
        row_indices += random.Random(0).sample(class_rows, TITLES_PER_CLASS)
    return news.select_rows(row_indices)


class Scores(NamedTuple):
    """Each value is times 100."""

    f_score: float
    nmi: float
    expanded_share: float
    largest_share: float
    """The share of the texts in the largest cluster of any seed."""


def score_runs(corpus: LabelledSet, seed_count: int, **settings: object) -> Scores:
    scores, largest_size = [], 0
    for seed in range(seed_count):
        result = leiju.cluster(corpus.texts, corpus.class_count, seed=seed, **settings)
        scores.append(corpus.compute_metrics(result.labels))
        largest_size = max(largest_size, *(cluster.size for cluster in result.clusters))
    return Scores(
        100 * mean(metrics["best_match_f"] for metrics in scores),
        100 * mean(metrics["nmi"] for metrics in scores),
        100 * sum(map(bool, result.columns.get("additions", ()))) / len(result),
        100 * largest_size / len(result),
    )


def run_paper_experiment(titles: LabelledSet, seed_count: int) -> Iterator[list[object]]:
    for variant, algorithm, expand in product(VARIANTS, ("bisecting", "kmeans"), (False, True)):
        options = {"variant": variant, "algorithm": algorithm, "expand": expand}
        scores = score_runs(titles, seed_count, method=METHOD, options=options)
        yield [variant, algorithm, "yes" if expand else "no", *scores]


def compare_packs(
    titles: LabelledSet, packs: list[Path], seed_count: int
) -> Iterator[list[object]]:
    score = partial(score_runs, titles, seed_count, method=METHOD)
    for pack in packs:
        published = score(wiki=pack, options={"variant": "published"})
        alone = score(wiki=pack, thesaurus="none")
        yield [
            pack.name,
            score(wiki=pack).f_score,
            alone.f_score,
            alone.expanded_share,
            published.f_score,
            published.largest_share,
        ]


def measure_fusion_changes(
    corpora: list[LabelledSet], packs: list[Path], seed_count: int
) -> Iterator[list[object]]:
    for corpus in corpora:
        baseline_nmi = score_runs(corpus, seed_count).nmi
        changes = [
            f"{score_runs(corpus, seed_count, wiki=pack).nmi - baseline_nmi:+.1f}" for pack in packs
        ]
        yield [corpus.name, baseline_nmi, *changes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="THUCNews titles, or with --fusion a directory of sets"
    )
    parser.add_argument("packs", type=Path, nargs="*")
    parser.add_argument("--fusion", action="store_true")
    parser.add_argument("--seeds", type=int, default=10)
    arguments = parser.parse_args()
    data_path, packs, seed_count = arguments.data, arguments.packs, arguments.seeds
    if arguments.fusion:
        header = ["set", "NMI", *(pack.name for pack in packs)]
        print_table(header, measure_fusion_changes(read_sets(data_path), packs, seed_count))
        return
    titles = draw_paper_sample(read_set(data_path))
    if packs:
        header = ["pack", "F", "F without thesaurus", "% expanded", "F published", "% largest"]
        print_table(header, compare_packs(titles, packs, seed_count))
    else:
        header = ["variant", "k-means", "expanded", "F", "NMI", "% expanded", "% largest"]
        print_table(header, run_paper_experiment(titles, seed_count))


if __name__ == "__main__":
    main()
