"""Measure the assignment of new texts, novelty detection, and the effect of seed words."""

import argparse
from collections import Counter
from pathlib import Path
from statistics import mean

import numpy as np
import rjieba

import leiju
from benchmarks.process import time_call
from benchmarks.scale import read_titles
from benchmarks.sets import LabelledSet, read_set
from leiju.corpus import from_texts
from leiju.result.assign import Assigner

TRAINING_ROW_COUNT = 8000
SEED_WORDS_PER_CLASS = 2
# A seed word has more than this share of its document frequency in its class.
MIN_SEED_WORD_PRECISION = 0.6


def split_corpus(corpus: LabelledSet) -> tuple[LabelledSet, LabelledSet]:
    """Return the first `TRAINING_ROW_COUNT` rows, and the rest."""
    rows = range(len(corpus.texts))
    training_rows, test_rows = rows[:TRAINING_ROW_COUNT], rows[TRAINING_ROW_COUNT:]
    return corpus.select_rows(training_rows), corpus.select_rows(test_rows)


def compute_self_agreement(result: leiju.Result, **knowledge: object) -> float:
    """Return the share of `result`'s texts whose predicted cluster is their fitted cluster.

    The lookup of known texts is disabled, so every text is treated as new.
    """
    predictions = Assigner(result, knowledge).assign(result.corpus, lookup=False)
    return float(np.mean(predictions.cluster_indices == result.cluster_indices))


def measure_held_out_quality(corpus: LabelledSet) -> None:
    training, test = split_corpus(corpus)
    result = leiju.cluster(training.texts, corpus.class_count)
    training_nmi = training.compute_metrics(result.labels)["nmi"]
    test_nmi = test.compute_metrics(result.assign(test.texts).labels)["nmi"]
    print(f"NMI of the fitted rows {training_nmi:.1%}, of the assigned rows {test_nmi:.1%}")
    print(f"self-agreement {compute_self_agreement(result):.1%}")


def measure_novelty_detection(corpus: LabelledSet) -> None:
    """Exclude each of three classes from the fit in turn, and count the texts flagged `novel`."""
    training, test = split_corpus(corpus)
    rates = []
    for excluded_label in sorted(set(corpus.labels))[:3]:
        rows = zip(training.texts, training.labels, strict=True)
        texts = [text for text, label in rows if label != excluded_label]
        is_novel = np.array(leiju.cluster(texts, corpus.class_count - 1).assign(test.texts).novel)
        is_excluded = np.array(test.labels) == excluded_label
        rates.append([is_novel[is_excluded].mean(), is_novel[~is_excluded].mean()])
    print("flagged: {:.0%} of an excluded class, {:.0%} of the rest".format(*np.mean(rates, 0)))


def measure_throughput(corpus: LabelledSet, new_texts: list[str]) -> None:
    assigner = Assigner(leiju.cluster(corpus.texts, corpus.class_count))
    seconds = time_call(lambda: assigner.assign(from_texts(new_texts)))
    print(f"{len(new_texts) / seconds:,.0f} titles per second in bulk")


def select_seed_words(corpus: LabelledSet) -> dict[str, list[str]]:
    """Simulate a user who knows the classes: take each one's most frequent distinctive words."""
    total_counts, counts_by_label = Counter(), {label: Counter() for label in set(corpus.labels)}
    for text, label in zip(corpus.texts, corpus.labels, strict=True):
        words = sorted({word for word in rjieba.cut(text) if len(word) > 1})
        total_counts.update(words)
        counts_by_label[label].update(words)
    return {
        label: [
            word
            for word, count in counts_by_label[label].most_common()
            if count > MIN_SEED_WORD_PRECISION * total_counts[word]
        ][:SEED_WORDS_PER_CLASS]
        for label in sorted(counts_by_label)
    }


def measure_seed_words(corpus: LabelledSet) -> None:
    def compute_accuracy(seed_words: dict[str, list[str]] | None) -> float:
        results = (
            leiju.cluster(corpus.texts, corpus.class_count, seed=seed, seeds=seed_words)
            for seed in range(3)
        )
        return mean(corpus.compute_metrics(result.labels)["accuracy"] for result in results)

    baseline, accuracy = compute_accuracy(None), compute_accuracy(select_seed_words(corpus))
    print(f"{corpus.name}: accuracy {baseline:.1%} without seed words, {accuracy:.1%} with")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds suite/ and scale/")
    data_directory = parser.parse_args().data
    titles = read_set(data_directory / "suite/news-titles.jsonl")
    measure_held_out_quality(titles)
    measure_novelty_detection(titles)
    measure_seed_words(read_set(data_directory / "suite/feed-titles.jsonl"))
    measure_throughput(titles, read_titles(data_directory))


if __name__ == "__main__":
    main()
