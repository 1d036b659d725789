"""Quality and speed of entry-discriminant on JSON Lines files of {"term", "text", "label"}.

python -m benchmarks.entries quality|given|speed DIRECTORY
"""

import argparse
import json
import random
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.process import LEIJU, measure_command
from benchmarks.reuse import compute_self_agreement
from benchmarks.sets import print_table, read_set
from leiju.corpus import Corpus, Table
from leiju.domain.settings import Settings
from leiju.domain.validation import validate_model
from leiju.interfaces.registry import open_knowledge
from leiju.pipeline.definition import create_pipeline
from leiju.result.creation import fit_result

SET_NAMES = ("herbs", "tcm_disease", "tcm_method", "animals_baike")
SEEDS = range(5)
PAPER_METRICS = ("match_degree", "pair_precision", "pair_recall", "pair_f", "rand_index")
LSA_DIMENSIONS = 40


def fit_terms(
    path, seed, *, method="entry-discriminant", use_class_count=True, known_labels=None, **options
):
    """Cluster the terms in `path`. The method receives no label other than `known_labels`."""
    terms = read_set(path, "term")
    columns = {"term": terms.texts, "known": known_labels or [""] * len(terms.texts)}
    table = Table(columns, list(range(1, len(terms.texts) + 1)))
    settings = {
        "method": method,
        "clusters": terms.class_count if use_class_count else None,
        "seed": seed,
        "options": options | ({"classes": "known"} if known_labels else {}),
    }
    knowledge = open_knowledge({"entries": path})
    pipeline = create_pipeline(validate_model(Settings, settings), knowledge)
    return fit_result(pipeline, Corpus(table, ("term",), terms.texts))


def cluster_terms(path, seed, **settings):
    return fit_terms(path, seed, **settings).labels


def cluster_with_kmeans(path, seed, *, use_lsa=False):
    """scikit-learn's k-means on word counts or, with `use_lsa`, on LSA vectors of TF-IDF."""
    import rjieba
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
    from sklearn.preprocessing import normalize

    entries = read_set(path)
    vectorizer = CountVectorizer(
        analyzer=lambda text: filter(str.isalpha, rjieba.cut(text)), min_df=2
    )
    vectors = vectorizer.fit_transform(entries.texts)
    if use_lsa:
        tfidf = TfidfTransformer(sublinear_tf=True).fit_transform(vectors)
        vectors = normalize(TruncatedSVD(LSA_DIMENSIONS, random_state=seed).fit_transform(tfidf))
    return KMeans(entries.class_count, n_init=10, random_state=seed).fit_predict(vectors)


METHODS = {
    "k-means on counts": cluster_with_kmeans,
    "published": partial(cluster_terms, variant="published"),
    "LSA, k-means": partial(cluster_with_kmeans, use_lsa=True),
    "fusion --entries": partial(cluster_terms, method="fusion"),
    "improved": cluster_terms,
}


def measure_quality(paths: list[Path]) -> None:
    """Print NMI, the paper's metrics, the estimated class count and the self-agreement."""
    scores = {
        name: [
            [read_set(path).compute_metrics(method(path, seed)) for seed in SEEDS] for path in paths
        ]
        for name, method in METHODS.items()
    }

    def compute_set_means(name: str, metric: str) -> list[float]:
        return [100 * float(np.mean([run[metric] for run in runs])) for runs in scores[name]]

    nmi_by_method = {name: compute_set_means(name, "nmi") for name in METHODS}
    print_table(
        ["NMI", *SET_NAMES, "mean"],
        ([name, *means, np.mean(means)] for name, means in nmi_by_method.items()),
    )
    print_table(
        ["mean of the sets", *PAPER_METRICS],
        (
            [name, *(np.mean(compute_set_means(name, metric)) for metric in PAPER_METRICS)]
            for name in METHODS
        ),
    )
    print_table(["no count", "classes", "clusters", "NMI"], map(_score_without_count, paths))
    print_table(
        ["set", "self-agreement, %"],
        (
            [path.stem, 100 * compute_self_agreement(fit_terms(path, 0), entries=path)]
            for path in paths
        ),
    )


def _score_without_count(path: Path) -> list[object]:
    terms = read_set(path)
    runs = [cluster_terms(path, seed, use_class_count=False) for seed in SEEDS]
    nmi = np.mean([100 * terms.compute_metrics(labels)["nmi"] for labels in runs])
    return [terms.name, terms.class_count, np.mean([len(set(labels)) for labels in runs]), nmi]


def measure_known_labels(paths: list[Path]) -> None:
    """Pass the labels of a random 10% of the terms to the method, and score the other 90%."""
    rows = [
        [path.stem, *np.mean([_score_held_out(path, seed) for seed in SEEDS], 0).tolist()]
        for path in paths
    ]
    rows.append(["mean", *np.mean([row[1:] for row in rows], 0).tolist()])
    print_table(["set", "NMI, none", "NMI, 10%", "accuracy, none", "accuracy, 10%"], rows)


def _score_held_out(path: Path, seed: int) -> list[float]:
    """Return NMI without and with known labels, then accuracy without and with them."""
    terms = read_set(path)
    row_count = len(terms.labels)
    known_rows = set(random.Random(seed).sample(range(row_count), row_count // 10))
    held_out_rows = [row for row in range(row_count) if row not in known_rows]
    known_labels = [label if row in known_rows else "" for row, label in enumerate(terms.labels)]
    held_out = terms.select_rows(held_out_rows)
    runs = cluster_terms(path, seed), cluster_terms(path, seed, known_labels=known_labels)
    scores = [held_out.compute_metrics(labels[row] for row in held_out_rows) for labels in runs]
    return [100 * metrics[metric] for metric in ("nmi", "accuracy") for metrics in scores]


def measure_speed(paths: list[Path]) -> None:
    """Time the `leiju cluster` process on the last set, and on a set ten times its size."""
    path, class_count = paths[-1], read_set(paths[-1]).class_count
    with tempfile.TemporaryDirectory() as directory:
        large_path = _write_enlarged_set(path, Path(directory, "ten-times.jsonl"))
        cases = [
            (path, "improved", class_count, 5),
            (path, "published", class_count, 3),
            (large_path, "improved", class_count, 1),
            (large_path, "published", class_count, 1),
            (large_path, "improved", 200, 1),
        ]
        rows = (_time_clustering(*case, Path(directory, "run")) for case in cases)
        print_table(["input", "variant", "clusters", "seconds", "peak MB"], rows)


def _write_enlarged_set(path: Path, output_path: Path) -> Path:
    """Write ten versions of each entry, each with a prefixed term and shuffled lines."""
    rng, terms, entries = random.Random(0), read_set(path, "term"), read_set(path)
    with output_path.open("w", encoding="utf-8") as file:
        for prefix in "甲乙丙丁戊己庚辛壬癸":
            for term, text, label in zip(terms.texts, entries.texts, terms.labels, strict=True):
                first_line, *lines = text.split("\n")
                text = "\n".join([prefix + first_line, *rng.sample(lines, len(lines))])
                record = {"term": prefix + term, "text": text, "label": label}
                print(json.dumps(record, ensure_ascii=False), file=file)
    return output_path


def _time_clustering(
    path: Path, variant: str, cluster_count: int, run_count: int, run_directory: Path
) -> list[object]:
    command = [*LEIJU, "cluster", path.resolve(), "--entries", path.resolve(), "--force"]
    command += ["--method", "entry-discriminant", "--set", f"variant={variant}"]
    command += ["--clusters", cluster_count, "--out", run_directory]
    usage = measure_command(command, run_count)
    return [path.stem, variant, cluster_count, usage.seconds, usage.megabytes]


def main() -> None:
    benchmarks = {"quality": measure_quality, "given": measure_known_labels, "speed": measure_speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("directory", type=Path, help="the directory that holds the four sets")
    arguments = parser.parse_args()
    benchmarks[arguments.benchmark]([arguments.directory / f"{name}.jsonl" for name in SET_NAMES])


if __name__ == "__main__":
    main()
