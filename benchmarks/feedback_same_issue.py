"""Append paraphrases to real titles, and measure the recall and the speed of `same-issue`."""

import argparse
import random
import tempfile
from pathlib import Path

import leiju
from benchmarks.process import LEIJU, measure_command
from benchmarks.scale import read_titles, write_lines
from benchmarks.sets import print_table

# The first paraphrases in the file were used in development, so they are not scored.
DEVELOPMENT_COUNT = 40


def read_paraphrases() -> list[tuple[int, str]]:
    """Return the test paraphrases as (index of the original title, paraphrase)."""
    lines = Path(__file__).with_name("feedback_rewordings.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [(int(line_number) - 1, text) for line_number, text in rows][DEVELOPMENT_COUNT:]


def sample_pairs(labels: list[str | None], pair_count: int) -> list[tuple[int, int]]:
    """Return `pair_count` random pairs of indices that have the same label."""
    groups: dict[str, list[int]] = {}
    for index, label in enumerate(labels):
        if label:
            groups.setdefault(label, []).append(index)
    rng = random.Random(2)
    grouped_indices = [index for group in groups.values() if len(group) > 1 for index in group]
    return [
        (index, rng.choice([other for other in groups[labels[index]] if other != index]))
        for index in rng.sample(grouped_indices, pair_count)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds scale/")
    parser.add_argument("--pairs", type=int, default=0, help="the number of pairs to print")
    arguments = parser.parse_args()
    titles, paraphrases = read_titles(arguments.data), read_paraphrases()
    with tempfile.TemporaryDirectory() as directory:
        texts = [*titles, *(text for _, text in paraphrases)]
        input_path = write_lines(texts, Path(directory, "titles.txt"))
        usage = measure_command(
            [*LEIJU, "cluster", input_path, "--method", "same-issue", "--out", f"{directory}/run"]
        )
        result = leiju.load(f"{directory}/run")
    labels = result.labels
    match_count = sum(
        label is not None and label == labels[original_index]
        for (original_index, _), label in zip(paraphrases, labels[len(titles) :], strict=True)
    )
    row = [len(paraphrases), match_count, len(result.clusters), len(result) - result.unassigned]
    header = ["paraphrases", "matched", "groups", "titles in groups", "seconds", "MB"]
    print_table(header, [[*row, usage.seconds, usage.megabytes]])
    for number, pair in enumerate(sample_pairs(labels[: len(titles)], arguments.pairs), 1):
        print(number, *(titles[index] for index in pair), sep="\t")


if __name__ == "__main__":
    main()
