"""Measure how `same-issue` groups different people's reports of one problem."""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from statistics import mean

import leiju
from benchmarks.sets import print_table
from leiju.corpus import read_corpus

MESSAGES_PATH = "feedback/citizen-messages.jsonl"
LAST_DEVELOPMENT_ISSUE = 12
LARGEST_GROUP_COUNT = 20
# Real names for the publisher's codes. They need not be the original ones.
REGION_NAMES = {
    **{"西地省": "湖南省", "A市": "长沙市", "A1区": "芙蓉区", "A2区": "天心区"},
    **{"A3区": "岳麓区", "A4区": "开福区", "A5区": "雨花区", "A6区": "望城区"},
    **{"A7县": "长沙县", "A8县": "宁乡县", "A9市": "浏阳市"},
}


def compute_event_scores(labels: Sequence[str | None], events: Sequence[str]) -> list[float]:
    """Return the best F score of any group for each marked event, the largest event first."""
    sizes, overlaps = Counter(labels), Counter(zip(events, labels, strict=True))
    return [
        max(
            (
                2 * count / (sizes[label] + events.count(event))
                for (other_event, label), count in overlaps.items()
                if other_event == event and label
            ),
            default=0,
        )
        for event, _ in Counter(filter(None, events)).most_common()
    ]


def score_messages(texts: Sequence[str], events: Sequence[str]) -> Iterator[list]:
    """Yield the scores of all rows and of the even rows, which were held out."""
    pattern = re.compile("|".join(REGION_NAMES))
    named_texts = [pattern.sub(lambda match: REGION_NAMES[match[0]], text) for text in texts]
    for name, variant in (("coded regions", texts), ("named regions", named_texts)):
        labels = leiju.cluster(variant, method="same-issue").labels
        for part, rows in (("held out", slice(1, None, 2)), ("all", slice(None))):
            scores = compute_event_scores(labels[rows], events[rows])
            yield [name, part, " ".join(f"{score:.2f}" for score in scores), f"{mean(scores):.2f}"]


def score_hotline() -> Iterator[list]:
    """Yield the pairs of the model-written records that are grouped rightly and wrongly."""
    lines = Path(__file__).with_name("feedback_hotline.tsv").read_text("utf-8").splitlines()
    issues, texts = zip(*(line.split("\t") for line in lines if line[0] != "#"), strict=True)
    labels = leiju.cluster(texts, method="same-issue").labels
    counts: Counter[tuple[bool, bool, bool]] = Counter()
    for (issue, label), (other_issue, other_label) in combinations(
        zip(issues, labels, strict=True), 2
    ):
        is_held_out = max(int(issue), int(other_issue)) > LAST_DEVELOPMENT_ISSUE
        counts[is_held_out, issue == other_issue != "0", bool(label) and label == other_label] += 1
    for name, part in (("development", False), ("held out", True)):
        yield [name, counts[part, True, True], counts[part, True, False], counts[part, False, True]]


def sample_pairs(labels: Sequence[str | None], pairs_per_group: int) -> Iterator[tuple]:
    """Yield (group, row number, row number) for random pairs of each of the largest groups."""
    rng = random.Random(0)
    for label, _ in Counter(filter(None, labels)).most_common(LARGEST_GROUP_COUNT):
        rows = [row for row, other_label in enumerate(labels, 1) if other_label == label]
        for pair in rng.sample(list(combinations(rows, 2)), pairs_per_group):
            yield label, *pair


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds feedback/")
    parser.add_argument("--pairs", action="store_true", help="print 100 pairs to read")
    arguments = parser.parse_args()
    corpus = read_corpus(arguments.data / MESSAGES_PATH, text=["subject", "body"])
    if arguments.pairs:
        labels = leiju.cluster(corpus.texts, method="same-issue").labels
        for label, *rows in sample_pairs(labels, 100 // LARGEST_GROUP_COUNT):
            print(label, *(f"{row} {corpus.texts[row - 1][:70]!r}" for row in rows), sep="\t")
        return
    header = ["messages", "rows", "F of each event", "mean"]
    print_table(header, score_messages(corpus.texts, corpus.table.columns["label"]))
    print_table(["hotline pairs", "found", "missed", "wrong"], score_hotline())


if __name__ == "__main__":
    main()
