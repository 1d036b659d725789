"""Measure how `append` finds a withheld class, and how often it raises a false alarm.

Usage: python -m benchmarks.appending DATA {new,alarms,shifts,events,clauses} [--sets NAME ...]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import numpy as np
import pandas

import leiju
from benchmarks.sets import LabelledSet, print_table, read_set

DEFAULT_SETS = ("news-titles", "shop-reviews", "voice-queries", "questions-en")
OTHER_SETS = ("forum-titles-tw", "news-articles", "paper-titles", "feed-titles")
"""`new` scores these too. The other measures omit them to save time."""
NEW_CLASS_SHARE = 0.03
MAX_CLASSES = 5


def select_withheld_classes(labelled: LabelledSet, half: int) -> list[str]:
    """Return alternate classes by name, of those large enough. Half 0 was used for tuning."""
    min_count = NEW_CLASS_SHARE * 0.53 * len(labelled.labels)
    names = sorted(name for name, count in Counter(labelled.labels).items() if count >= min_count)
    return names[half::2][:MAX_CLASSES]


def append_rows(labelled: LabelledSet, first: Sequence[int], second: Sequence[int]) -> leiju.Result:
    run = leiju.cluster(labelled.select_rows(first).texts)
    return run.append_records(labelled.select_rows(second).texts)


def measure_new_class(labelled: LabelledSet, name: str) -> tuple[float, int]:
    """Return the F of the best cluster with the trend `new`, and the number of such clusters."""
    rng, is_member = np.random.default_rng(1), np.array(labelled.labels) == name
    first, second = np.array_split(rng.permutation(np.flatnonzero(~is_member)), 2)
    count = round(len(second) * NEW_CLASS_SHARE / (1 - NEW_CLASS_SHARE))
    second = rng.permutation([*second, *rng.permutation(np.flatnonzero(is_member))[:count]])
    result = append_rows(labelled, first.tolist(), second.tolist())
    return compute_best_f(result, is_member[second])


def compute_best_f(result: leiju.Result, expected: np.ndarray) -> tuple[float, int]:
    """Compare each cluster with the trend `new` to `expected`, a mask of the last batch."""
    labels = np.array(result.labels[-len(expected) :])
    masks = [labels == cluster.id for cluster in result.clusters if cluster.trend == "new"]
    f_scores = [2 * (mask & expected).sum() / (mask.sum() + expected.sum()) for mask in masks]
    return float(max(f_scores, default=0)), len(masks)


def iter_new_class_rows(sets: Sequence[LabelledSet], half: int) -> Iterator[Sequence[object]]:
    for labelled in sets:
        names = select_withheld_classes(labelled, half)
        f_scores, counts = zip(*(measure_new_class(labelled, name) for name in names), strict=True)
        details = ", ".join(f"{name} {f:.2f}" for name, f in zip(names, f_scores, strict=True))
        yield labelled.name, f"{mean(f_scores):.2f}", sum(counts), details


def iter_alarm_rows(
    sets: Sequence[LabelledSet], pair_count: int, settings: dict[str, str]
) -> Iterator[Sequence[object]]:
    """Split each set at random, with a second batch of 50%, 20% or 5% of the rows in turn."""
    for labelled in sets:
        alarms, row_count = [], min(len(labelled.texts), 5000)
        for seed in range(pair_count):
            order = np.random.default_rng(seed).permutation(len(labelled.texts))[:row_count]
            texts = labelled.select_rows(order.tolist()).texts
            end = round(row_count * (0.5, 0.8, 0.95)[seed % 3])
            result = leiju.cluster(texts[:end], **settings).append_records(texts[end:])  # type: ignore[arg-type]
            alarms.append([cluster.trend for cluster in result.clusters if cluster.trend])
        kinds = Counter(trend for trends in alarms for trend in trends)
        yield labelled.name, pair_count, sum(map(bool, alarms)), dict(kinds) or ""


def iter_shift_rows(sets: Sequence[LabelledSet]) -> Iterator[Sequence[object]]:
    """Make the largest class three times as frequent in the second batch, or a third."""
    for labelled in sets:
        rng, name = np.random.default_rng(0), Counter(labelled.labels).most_common(1)[0][0]
        is_member = np.array(labelled.labels) == name
        others = np.array_split(rng.permutation(np.flatnonzero(~is_member)), 2)
        members = np.split(rng.permutation(np.flatnonzero(is_member)), [is_member.sum() // 4])
        batches = [[*others[index], *members[index]] for index in range(2)]
        cells = []
        for first, second in (batches, batches[::-1]):
            result = append_rows(labelled, first, second)
            roots = [label and label.split(".")[0] for label in result.labels]
            member_roots = np.array(roots)[is_member[[*first, *second]]].tolist()
            cells.append(result[Counter(filter(None, member_roots)).most_common(1)[0][0]].trend)
        yield labelled.name, name, *cells


def iter_event_rows(path: Path, method: str) -> Iterator[Sequence[object]]:
    """Put all of one marked event of the citizen messages into the second batch."""
    frame = pandas.read_json(path, lines=True)
    for name in filter(None, frame["label"].value_counts().index):
        rest = frame[frame["label"] != name].sample(frac=1, random_state=0)
        first, second = rest[:1600], pandas.concat([rest[1600:], frame[frame["label"] == name]])
        run = leiju.cluster(first, text_columns=["subject", "body"], method=method)
        result, expected = run.append_records(second), (second["label"] == name).to_numpy()
        yield name, expected.sum(), f"{compute_best_f(result, expected)[0]:.2f}"


def measure_clause_flags(reviews: LabelledSet, others: LabelledSet) -> Iterator[Sequence[object]]:
    """Yield the number of rows that `assign` flags in a run on clauses."""
    order = np.random.default_rng(0).permutation(len(reviews.texts)).tolist()
    run = leiju.cluster(reviews.select_rows(order[:2500]).texts, unit="clause")
    for labelled in (reviews.select_rows(order[-300:]), others.select_rows(range(300))):
        yield labelled.name, len(labelled.texts), run.assign(labelled.texts).novel_row_count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measure", choices=["new", "alarms", "shifts", "events", "clauses"])
    parser.add_argument("--sets", nargs="+")
    parser.add_argument("--half", type=int, default=1, help="0 for the classes used in tuning.")
    parser.add_argument("--pairs", type=int, default=6)
    parser.add_argument("--method", default="fusion")
    parser.add_argument("--unit", default="row")
    arguments = parser.parse_args()
    suite = arguments.data / "suite"
    names = arguments.sets or DEFAULT_SETS + (OTHER_SETS if arguments.measure == "new" else ())
    sets = [read_set(suite / f"{name}.jsonl") for name in names]
    if arguments.measure == "new":
        header = ["set", "mean F", "new clusters", "F for each withheld class"]
        print_table(header, iter_new_class_rows(sets, arguments.half))
    elif arguments.measure == "alarms":
        settings = {"method": arguments.method, "unit": arguments.unit}
        header = ["set", "pairs", "pairs with an alarm", "alarms"]
        print_table(header, iter_alarm_rows(sets, arguments.pairs, settings))
    elif arguments.measure == "shifts":
        print_table(["set", "class", "tripled", "cut to a third"], iter_shift_rows(sets))
    elif arguments.measure == "events":
        path = arguments.data / "feedback" / "citizen-messages.jsonl"
        print_table(["event", "rows", "F"], iter_event_rows(path, arguments.method))
    else:
        reviews = read_set(arguments.data / "feedback" / "delivery-reviews.jsonl")
        rows = measure_clause_flags(reviews, read_set(suite / "news-titles.jsonl"))
        print_table(["assigned to delivery reviews", "rows", "flagged"], rows)


if __name__ == "__main__":
    main()
