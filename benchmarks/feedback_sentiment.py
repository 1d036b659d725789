"""Score the tone of clauses against the publishers' labels of reviews and of aspects.

Every row is clustered. Odd rows were used in development, and even rows are held out.
"""

import argparse
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.sets import print_table
from leiju.corpus import Corpus, read_corpus
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.result.creation import fit_result

SIGNS = {"praise": 1, "complaint": -1, "": 0}
PARITIES = {"development": 1, "held-out": 0}

type Clauses = dict[int, list[tuple[str, int]]]


def judge_rows(corpus: Corpus, **settings: str) -> Clauses:
    """Return each clause's text and sign, by row number."""
    result = fit_result(create_pipeline(Settings(unit="clause", **settings)), corpus)
    clauses = defaultdict(list)
    records = zip(
        result.corpus.table.rows, result.corpus.texts, result.columns["tone"], strict=True
    )
    for row, text, tone in records:
        clauses[row].append((text, SIGNS[tone]))
    return clauses


def compute_shares(totals: Iterable[int], expected_sign: int) -> list:
    """Return the count, and the percentages whose sign is right, reversed and neither."""
    counts = Counter((total > 0) - (total < 0) for total in totals)
    signs = expected_sign, -expected_sign, 0
    return [counts.total(), *(100 * counts[sign] / counts.total() for sign in signs)]


def score_reviews(corpus: Corpus, clauses: Clauses, parity: int) -> Iterator[list]:
    labels = dict(zip(corpus.table.rows, corpus.table.columns["label"], strict=True))
    for label, expected_sign in (("negative", -1), ("positive", 1)):
        rows = [row for row in labels if row % 2 == parity and labels[row] == label]
        totals = (sum(sign for _, sign in clauses[row]) for row in rows)
        yield [f"{label} reviews", *compute_shares(totals, expected_sign)]


def score_aspects(corpus: Corpus, clauses: Clauses, parity: int) -> Iterator[list]:
    """Score each labelled aspect by the clauses of its review that have one of its words."""
    aspects = tomllib.loads(Path(__file__).with_name("feedback_aspects.toml").read_text("utf-8"))
    for name, expected_sign in (("negative", -1), ("positive", 1)):
        sign_lists = [
            [sign for text, sign in clauses[row] if any(word in text for word in words.split())]
            for aspect, words in aspects.items()
            for row, label in zip(corpus.table.rows, corpus.table.columns[aspect], strict=True)
            if row % 2 == parity and int(label) == expected_sign
        ]
        yield [
            f"{name} aspects",
            *compute_shares(map(sum, filter(None, sign_lists)), expected_sign),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds feedback/")
    parser.add_argument("--rows", choices=PARITIES, default="held-out")
    parser.add_argument("--no-ratings", action="store_true", help="skip the runs with ratings")
    arguments = parser.parse_args()
    parity, directory = PARITIES[arguments.rows], arguments.data / "feedback"
    reviews = read_corpus(directory / "delivery-reviews.jsonl", text=["text"])
    restaurants = read_corpus(directory / "restaurant-aspects.csv", text=["reviewbody"])
    header = ["count", "right, %", "reversed, %", "neither, %"]
    rows = [
        *score_reviews(reviews, judge_rows(reviews), parity),
        *score_aspects(restaurants, judge_rows(restaurants), parity),
    ]
    print_table(["no rating", *header], rows)
    if arguments.no_ratings:
        return
    # A delivery review's rating is its label, so only the rows that are not scored get one.
    labels = zip(reviews.table.rows, reviews.table.columns["label"], strict=True)
    reviews.table.columns["rating"] = ["" if row % 2 == parity else label for row, label in labels]
    rows = [
        *score_reviews(reviews, judge_rows(reviews, rating_column="rating"), parity),
        *score_aspects(restaurants, judge_rows(restaurants, rating_column="star"), parity),
    ]
    print_table(["with ratings", *header], rows)


if __name__ == "__main__":
    main()
