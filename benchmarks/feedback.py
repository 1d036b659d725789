"""Score clusters of reviews against model-labelled themes, and time the runs."""

import argparse
import random
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.process import LEIJU, measure_command
from benchmarks.scale import read_titles, write_lines
from benchmarks.sets import print_table
from leiju import Result
from leiju.corpus import Corpus, read_corpus
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.pipeline.units.facets import FacetView
from leiju.result.creation import fit_result

DELIVERY_PATH, JD_PATH = "feedback/delivery-reviews.jsonl", "files/jd_reviews_gbk.csv"
CASES = ["themes", "speed", "scale"]
THEME_COUNT = 6
SEEDS = range(3)


def compute_best_f_score(
    result: Result, labelled_rows: set[int], theme_rows: set[int], max_depth: int
) -> float:
    """Return the best F score for `theme_rows` among the clusters down to level `max_depth`.

    Only `labelled_rows` count as members of a cluster.
    """
    rows_by_cluster: dict[str, set[int]] = {}
    for row, label in zip(result.corpus.table.rows, result.labels, strict=True):
        path = label.split(".")[:max_depth] if label and row in labelled_rows else []
        for level in range(len(path)):
            rows_by_cluster.setdefault(".".join(path[: level + 1]), set()).add(row)
    return max(
        2 * len(rows & theme_rows) / (len(rows) + len(theme_rows))
        for rows in rows_by_cluster.values()
    )


def score_themes(corpus: Corpus, labels: dict) -> Iterator[list]:
    """Yield a row for each of the `THEME_COUNT` most frequent themes, then their mean."""
    themes = dict(sorted(labels["themes"].items(), key=lambda item: -len(item[1]))[:THEME_COUNT])
    labelled_rows = set(labels["rows"])
    scores = []  # Indexed by table column, theme and seed.
    for unit, depths in (("row", [2]), ("clause", [2, 1])):
        results = [
            fit_result(create_pipeline(Settings(unit=unit, seed=seed)), corpus) for seed in SEEDS
        ]
        for depth in depths:
            scores.append(
                [
                    [compute_best_f_score(run, labelled_rows, set(rows), depth) for run in results]
                    for rows in themes.values()
                ]
            )
    for theme_index, (name, rows) in enumerate(themes.items()):
        yield [name, len(rows), *(f"{mean(column[theme_index]):.2f}" for column in scores)]
    seed_means = [list(map(mean, zip(*column, strict=True))) for column in scores]
    cells = [f"{mean(means):.3f} ({min(means):.2f} to {max(means):.2f})" for means in seed_means]
    yield ["mean", "", *cells]


def generate_reviews(data_directory: Path, scale_factor: int) -> Iterator[str]:
    """Join each review's first half to a random review's second half, `scale_factor` times."""
    texts, rng = read_corpus(data_directory / DELIVERY_PATH).texts, random.Random(0)
    for first in texts * scale_factor:
        second = rng.choice(texts)
        yield first[: len(first) // 2] + second[len(second) // 2 :]


def time_clustering(input_path: Path, run_count: int, *flags: str) -> list:
    with tempfile.TemporaryDirectory() as directory:
        command = [*LEIJU, "cluster", input_path, *flags, "--out", f"{directory}/run", "--force"]
        usage = measure_command(command, run_count)
    return [usage.seconds, usage.megabytes]


def measure_large_inputs(data_directory: Path) -> Iterator[list]:
    with tempfile.TemporaryDirectory() as directory:
        path = write_lines(generate_reviews(data_directory, 10), Path(directory, "texts.txt"))
        yield ["clauses of ten times the reviews", *time_clustering(path, 1, "--unit", "clause")]
        titles = read_titles(data_directory)
        write_lines([*titles, *(f"转：{title}" for title in titles[::5])], path)
        cells = time_clustering(path, 1, "--method", "same-issue")
        yield ["same-issue, every fifth title repeated", *cells]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds the data sets")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--no-facets", action="store_true", help="disable the built-in facets")
    arguments = parser.parse_args()
    if arguments.no_facets:
        FacetView.weight = 0
    data_directory = arguments.data.resolve()
    delivery_path = data_directory / DELIVERY_PATH
    if "themes" in arguments.cases:
        labels = tomllib.loads(Path(__file__).with_name("feedback_labels.toml").read_text("utf-8"))
        corpora = {
            "delivery": read_corpus(delivery_path, where=[("label", "negative")]),
            "jd": read_corpus(data_directory / JD_PATH),
        }
        for name, corpus in corpora.items():
            header = [name, "rows", "F, rows", "F, clauses", "F, clauses, first level"]
            print_table(header, score_themes(corpus, labels[name]))
    header = ["input", "seconds", "MB"]
    if "speed" in arguments.cases:
        cells = time_clustering(delivery_path, 3, "--unit", "clause")
        print_table(header, [["clauses of the reviews", *cells]])
    if "scale" in arguments.cases:
        print_table(header, measure_large_inputs(data_directory))


if __name__ == "__main__":
    main()
