"""Accuracy, calibration and cost of classifying, and the effect of a refit."""

import argparse
import csv
import random
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import mean

import numpy as np

import leiju
from benchmarks.process import LEIJU, measure_command
from benchmarks.scale import read_titles, write_lines
from benchmarks.sets import LabelledSet, print_table, read_set
from leiju.corpus import read_corpus
from leiju.domain.assignments import Assignments

CASES = ["examples", "names", "taxonomy", "unknown", "refit", "speed"]
EXAMPLE_SETS = ["feed-titles", "forum-titles-tw", "news-titles", "paper-titles", "shop-reviews"]
NAME_SETS = ["shop-reviews", "paper-titles", "paper-abstracts", "feed-titles", "news-articles"]
TAXONOMY_PATH = "files/gov_taxonomy.xlsx"
SCORE_HEADER = ["accuracy", "mean recall", "mean probability", "rows at 0.9 or more, %", "right, %"]
TEXT_COUNT = 1000


@dataclass(frozen=True)
class Outcome:
    """The first-level prediction for some rows. A row in no category counts as wrong."""

    expected: np.ndarray
    is_right: np.ndarray
    scores: np.ndarray

    def compute_cells(self) -> list:
        is_confident = self.scores >= 0.9
        recalls = [self.is_right[self.expected == label].mean() for label in set(self.expected)]
        precision = self.is_right[is_confident].mean() if is_confident.any() else np.nan
        shares = [self.is_right.mean(), mean(recalls), self.scores.mean(), is_confident.mean()]
        return [100 * float(share) for share in (*shares, precision)]


def list_root_names(result: Assignments) -> list[str | None]:
    names = {cluster.id: cluster.name for cluster in result.clusters}
    return [label and names[label.split(".")[0]] for label in result.labels]


def compare_rows(result: Assignments, labels: Sequence[str], rows: Sequence[int]) -> Outcome:
    names, expected = np.array(list_root_names(result), object), np.array(labels, object)
    return Outcome(expected[rows], names[rows] == expected[rows], result.scores[rows])


def keep_first_labels(labels: Sequence[str], count: int) -> list[str | None]:
    seen: Counter[str] = Counter()
    return [label if seen.update([label]) or seen[label] <= count else None for label in labels]


def read_rows(data_directory: Path, name: str, start: int = 0) -> LabelledSet:
    labelled_set = read_set(data_directory / f"suite/{name}.jsonl")
    return labelled_set.select_rows(range(start, start + TEXT_COUNT))


def score_examples(data_directory: Path, start: int, *, use_codes: bool) -> Iterator[list]:
    """`use_codes` replaces the names of the classes by numbers, so that only the rows teach."""
    for count in (5, 20):
        table = []
        for name in EXAMPLE_SETS:
            rows = read_rows(data_directory, name, start)
            codes = {label: str(code) for code, label in enumerate(sorted(set(rows.labels)))}
            labels = [codes[label] for label in rows.labels] if use_codes else rows.labels
            known = keep_first_labels(labels, count)
            result = leiju.classify(rows.texts, label_column=known)
            others = [row for row, label in enumerate(known) if label is None]
            cells = compare_rows(result, labels, others).compute_cells()
            table.append([*cells, 100 * result.classification.accuracy])
            yield [name, count, *table[-1]]
        yield ["**mean**", count, *np.nanmean(table, 0).tolist()]


def score_names(data_directory: Path) -> Iterator[list]:
    for name in NAME_SETS:
        rows = read_set(data_directory / f"suite/{name}.jsonl")
        result = leiju.classify(rows.texts, sorted(set(rows.labels)))
        yield [name, *compare_rows(result, rows.labels, range(len(result))).compute_cells()]


def score_taxonomy(data_directory: Path) -> Iterator[list]:
    lists = tomllib.loads(Path(__file__).with_name("classifying_labels.toml").read_text("utf-8"))
    labels_by_row = {row: name for name, rows in lists.items() for row in rows}
    path, rows = data_directory / "feedback/citizen-messages.jsonl", sorted(labels_by_row)
    for columns in (["subject", "body"], ["subject"], ["body"]):
        texts = read_corpus(path, text=columns).texts
        result = leiju.classify(texts, data_directory / TAXONOMY_PATH)
        labels = [labels_by_row.get(row, "") for row in range(len(texts))]
        held_out_accuracy = compare_rows(result, labels, rows[1::2]).compute_cells()[0]
        cells = compare_rows(result, labels, rows).compute_cells()
        yield [" and ".join(columns), *cells, held_out_accuracy]


def score_unknown_classes(data_directory: Path) -> Iterator[list]:
    """Withhold every third class, and count the rows that end up in no category."""
    for name in ("feed-titles", "shop-reviews", "news-titles"):
        rows = read_rows(data_directory, name)
        names = [label for i, label in enumerate(sorted(set(rows.labels))) if i % 3]
        labels = [item if item in names else None for item in keep_first_labels(rows.labels, 20)]
        is_known = np.isin(rows.labels, names)
        for given, arguments in (("names", {"taxonomy": names}), ("20", {"label_column": labels})):
            if given == "names" and names[0].isascii():
                continue
            predicted = list_root_names(leiju.classify(rows.texts, **arguments))
            is_outside = np.array([item not in names for item in predicted])
            yield [name, given, *(100 * is_outside[mask].mean() for mask in (~is_known, is_known))]


def score_refit(data_directory: Path) -> Iterator[list]:
    """Classify by names, move 50 rows to their class, and score the other rows and new texts."""
    for name in ("feed-titles", "paper-titles", "shop-reviews"):
        rows, new = read_rows(data_directory, name), read_rows(data_directory, name, TEXT_COUNT)
        first = result = leiju.classify(rows.texts, sorted(set(rows.labels)))
        ids, moved = {cluster.name: cluster.id for cluster in first.clusters}, set()
        while len(moved) < 50:
            for row in result.classification.rows_to_label[:10]:
                result = result.move(row, ids[rows.labels[row - 1]])
                moved.add(row - 1)
            result = result.refit()
        others = sorted(set(range(TEXT_COUNT)) - moved)
        outcomes = [compare_rows(run, rows.labels, others) for run in (first, result)]
        outcomes += [
            compare_rows(run.assign(new.texts), new.labels, range(TEXT_COUNT))
            for run in (first, result)
        ]
        yield [name, *(outcome.compute_cells()[0] for outcome in outcomes)]


def measure_speed(data_directory: Path) -> Iterator[list]:
    titles = read_titles(data_directory)[:100_000]
    labelled_set = read_set(data_directory / "suite/feed-titles.jsonl")
    pairs = random.Random(0).sample(
        list(zip(labelled_set.texts, labelled_set.labels, strict=True)), 300
    )
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        titles_path = write_lines(titles, directory / "titles.txt")
        names_path = write_lines(sorted(set(labelled_set.labels)), directory / "names.txt")
        rows = [("text", "label"), *pairs, *((title, "") for title in titles[len(pairs) :])]
        table_path = directory / "table.csv"
        with table_path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        commands = {
            "cluster": ["cluster", titles_path],
            "15 names": ["classify", titles_path, "--taxonomy", names_path],
            "300 labels": ["classify", table_path, "--label-column", "label"],
            "gov_taxonomy": ["classify", titles_path, "--taxonomy", data_directory / TAXONOMY_PATH],
        }
        for label, command in commands.items():
            start_seconds = sum(getrusage(RUSAGE_CHILDREN)[:2])
            usage = measure_command([*LEIJU, *command, "--out", directory / label])
            cpu_seconds = sum(getrusage(RUSAGE_CHILDREN)[:2]) - start_seconds
            yield [label, usage.seconds, cpu_seconds, usage.megabytes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds the data sets")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--start", type=int, default=0, help="the first row for `examples`")
    parser.add_argument("--codes", action="store_true", help="number the classes in `examples`")
    arguments = parser.parse_args()
    data_directory = arguments.data.resolve()
    tables = {
        "examples": (
            ["set", "examples", *SCORE_HEADER, "cross-validated"],
            score_examples(data_directory, arguments.start, use_codes=arguments.codes),
        ),
        "names": (["set", *SCORE_HEADER], score_names(data_directory)),
        "taxonomy": (["text", *SCORE_HEADER, "held-out half"], score_taxonomy(data_directory)),
        "unknown": (
            ["set", "given", "unknown classes in no category, %", "known classes, %"],
            score_unknown_classes(data_directory),
        ),
        "refit": (
            ["set", "before", "after", "new, before", "new, after"],
            score_refit(data_directory),
        ),
        "speed": (
            ["100,000 titles", "seconds", "CPU seconds", "MB"],
            measure_speed(data_directory),
        ),
    }
    for case in arguments.cases:
        print_table(*tables[case])


if __name__ == "__main__":
    main()
