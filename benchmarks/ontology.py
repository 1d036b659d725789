"""Quality and speed with an ontology: python -m benchmarks.ontology DATA [PART]...

Each `measure_*` function yields a table's header, then its rows.
"""

import argparse
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np

import leiju
from benchmarks.peers import cluster_with_kmeans, compute_tfidf
from benchmarks.process import LEIJU, measure_command
from benchmarks.reuse import compute_self_agreement
from benchmarks.scale import read_titles, write_lines
from benchmarks.sets import LabelledSet, get_top_level_ids, print_table, read_set, read_sets
from leiju import Result
from leiju.interfaces.registry import open_knowledge
from leiju.knowledge.ontology import Ontology

THUOCL = "thuocl-domains.csv"
LIBRARY = "library-classification.ttl"
FOODS = "china_food_composition.csv"
SEEDS = range(3)
FOUR_CLASSES = ("education", "entertainment", "sports", "science")
NAME_SETS = ("feed-titles-1", "forum-titles-tw-1", "news-articles-1", "shop-reviews-1")


@cache
def load_ontology(data_directory: Path, name: str) -> Ontology:
    return open_knowledge({"ontology": data_directory / "ontologies" / name})["ontology"]


def read_cases(data_directory: Path) -> list[tuple[LabelledSet, str]]:
    """Return three sets, each with the file name of an ontology of its domain."""
    papers = read_set(data_directory / "suite/paper-titles.jsonl")
    return [
        (read_set(data_directory / "suite/news-titles-few.jsonl"), THUOCL),
        (LabelledSet("paper-titles, first 500", papers.texts[:500], papers.labels[:500]), LIBRARY),
        (read_set(data_directory / "ontologies/recipes.jsonl"), FOODS),
    ]


def cluster_corpus(corpus: LabelledSet, ontology: Ontology | None, **settings: object) -> Result:
    settings = {"clusters": corpus.class_count, **settings}
    return leiju.cluster(corpus.texts, ontology=ontology, **settings)


def cluster_layered(
    corpus: LabelledSet, ontology: Ontology | None, variant: str, **settings: object
) -> Result:
    options = {"variant": variant}
    return cluster_corpus(corpus, ontology, method="ontology-layered", options=options, **settings)


def compute_fusion_nmi(
    corpus: LabelledSet, ontology: Ontology | None, seeds: range = SEEDS
) -> float:
    results = (cluster_corpus(corpus, ontology, seed=seed) for seed in seeds)
    return mean(100 * corpus.compute_metrics(result.labels)["nmi"] for result in results)


def shuffle_terms(ontology: Ontology, seed: int) -> Ontology:
    """Return the same hierarchy and terms, with each term mapped to another term's concepts."""
    permutation = np.random.default_rng(seed).permutation(len(ontology.terms))
    return replace(ontology, senses=ontology.senses[permutation])


def cluster_with_average_linkage(corpus: LabelledSet) -> np.ndarray:
    """The paper's baseline: TF-IDF of words, cosine distance and average linkage."""
    from scipy.cluster.hierarchy import cut_tree, linkage
    from scipy.spatial.distance import squareform

    vectors = compute_tfidf(corpus.texts)
    distances = squareform(np.maximum(1 - (vectors @ vectors.T).toarray(), 0), checks=False)
    return cut_tree(linkage(distances, "average"), corpus.class_count).ravel()


def measure_gains(data_directory: Path) -> Iterator[list]:
    yield ["texts", "ontology", "NMI without", "with", "gain"]
    for corpus, name in read_cases(data_directory):
        ontology = load_ontology(data_directory, name)
        baseline_nmi, nmi = compute_fusion_nmi(corpus, None), compute_fusion_nmi(corpus, ontology)
        yield [corpus.name, name, baseline_nmi, nmi, nmi - baseline_nmi]


def read_cases_with_thesaurus(data_directory: Path) -> list[tuple[LabelledSet, str | None]]:
    """Return `read_cases`, then the same sets with None, which stands for the thesaurus."""
    cases = read_cases(data_directory)
    return [*cases, *((corpus, None) for corpus, _ in cases)]


def measure_layered(data_directory: Path) -> Iterator[list]:
    yield ["texts", "ontology", "fusion", "improved", "improved, no count"]
    for corpus, name in read_cases_with_thesaurus(data_directory):
        ontology = name and load_ontology(data_directory, name)
        runs = [cluster_layered(corpus, ontology, "improved", seed=seed) for seed in SEEDS]
        uncounted = cluster_layered(corpus, ontology, "improved", clusters=None)
        yield [
            corpus.name,
            name or "thesaurus",
            compute_fusion_nmi(corpus, ontology),
            mean(100 * corpus.compute_metrics(run.labels)["nmi"] for run in runs),
            100 * corpus.compute_metrics(get_top_level_ids(uncounted.labels))["nmi"],
        ]


def measure_published(data_directory: Path) -> Iterator[list]:
    yield ["texts", "ontology", "largest cluster, %", "NMI", "no count: largest, %", "NMI"]
    titles = read_set(data_directory / "suite/news-titles.jsonl")
    rows = [
        row
        for label in FOUR_CLASSES
        for row in np.flatnonzero(np.array(titles.labels) == label)[:400].tolist()
    ]
    headlines = replace(titles.select_rows(rows), name="1,600 titles of four classes")
    cases = [*read_cases_with_thesaurus(data_directory), (headlines, THUOCL), (headlines, None)]
    for corpus, name in cases:
        ontology, cells = name and load_ontology(data_directory, name), []
        for count in (corpus.class_count, None):
            result = cluster_layered(corpus, ontology, "published", clusters=count)
            labels = get_top_level_ids(result.labels)
            cells.append(100 * max(Counter(labels).values()) / len(labels))
            cells.append(100 * corpus.compute_metrics(labels)["nmi"])
        yield [corpus.name, name or "thesaurus", *cells]


def measure_names(data_directory: Path) -> Iterator[list]:
    """Yield a random sample of the concept names, each with texts of its cluster to judge it by."""
    yield ["texts", "ontology", "cluster", "size", "concept", "sample"]
    other_sets = [read_set(data_directory / f"small/{name}.jsonl") for name in NAME_SETS]
    cases = [*read_cases_with_thesaurus(data_directory), *((corpus, None) for corpus in other_sets)]
    rng, rows_by_source = random.Random(1), defaultdict(list)
    for corpus, name in cases:
        ontology = name and load_ontology(data_directory, name)
        result = cluster_layered(corpus, ontology, "improved", clusters=None)
        for cluster in result.clusters:
            if concept := cluster.details.get("concept"):
                texts = [
                    " ".join(text.split())[:20]
                    for text, label in zip(corpus.texts, result.labels, strict=True)
                    if label and result[label].is_in_subtree(cluster.id)
                ]
                sample = " / ".join(rng.sample(texts, min(len(texts), 10)))
                row = [corpus.name, name or "thesaurus", cluster.id, cluster.size, concept, sample]
                rows_by_source[name is None].append(row)
    yield from rng.sample(rows_by_source[False], min(len(rows_by_source[False]), 10))
    yield from rng.sample(rows_by_source[True], 20)


def measure_suite_changes(data_directory: Path) -> Iterator[list]:
    names = (THUOCL, LIBRARY, FOODS)
    yield ["texts", "NMI without", *names]
    for corpus in read_sets(data_directory / "suite"):
        ontologies = [None, *(load_ontology(data_directory, name) for name in names)]
        baseline_nmi, *scores = (compute_fusion_nmi(corpus, item, range(1)) for item in ontologies)
        yield [corpus.name, baseline_nmi, *(f"{nmi - baseline_nmi:+.1f}" for nmi in scores)]


def measure_entropy(data_directory: Path) -> Iterator[list]:
    yield ["texts", "improved", "shuffled terms", "published", "k-means", "average linkage"]
    for corpus, name in read_cases(data_directory):
        ontology = load_ontology(data_directory, name)
        runs_by_method = [
            [cluster_layered(corpus, ontology, "improved", seed=seed).labels for seed in SEEDS],
            [
                cluster_layered(corpus, shuffle_terms(ontology, seed), "improved", seed=seed).labels
                for seed in SEEDS
            ],
            [cluster_layered(corpus, ontology, "published").labels],
            [cluster_with_kmeans(corpus.texts, corpus.class_count)],
            [cluster_with_average_linkage(corpus)],
        ]
        entropies = [
            mean(corpus.compute_metrics(labels)["entropy"] for labels in runs)
            for runs in runs_by_method
        ]
        yield [corpus.name, *entropies]


def measure_levels(data_directory: Path) -> Iterator[list]:
    yield ["13 by 5 clusters", "level 1 entropy", "NMI", "level 2 entropy", "NMI"]
    path = data_directory / "suite/paper-abstracts.jsonl"
    ontology = load_ontology(data_directory, LIBRARY)
    groups, fields = read_set(path, label_key="group"), read_set(path)
    counts = (groups.class_count, round(fields.class_count / groups.class_count))
    variants = {
        "improved": (ontology, "improved"),
        "shuffled terms": (shuffle_terms(ontology, 0), "improved"),
        "published": (ontology, "published"),
    }
    labels_by_method = {}
    for name, (source, variant) in variants.items():
        labels = cluster_layered(groups, source, variant, clusters=counts).labels
        labels_by_method[name] = [get_top_level_ids(labels), labels]
    labels_by_method["k-means"] = [
        cluster_with_kmeans(groups.texts, cluster_count) for cluster_count in np.cumprod(counts)
    ]
    for name, (top_labels, leaf_labels) in labels_by_method.items():
        top, leaf = groups.compute_metrics(top_labels), fields.compute_metrics(leaf_labels)
        yield [name, top["entropy"], 100 * top["nmi"], leaf["entropy"], 100 * leaf["nmi"]]


def measure_self_agreement(data_directory: Path) -> Iterator[list]:
    yield ["self-agreement, %", "fusion", "improved", "published"]
    for corpus, name in read_cases(data_directory):
        ontology = load_ontology(data_directory, name)
        results = [
            cluster_corpus(corpus, ontology),
            cluster_layered(corpus, ontology, "improved"),
            cluster_layered(corpus, ontology, "published"),
        ]
        cells = [100 * compute_self_agreement(result, ontology=ontology) for result in results]
        yield [corpus.name, *cells]


def measure_speed(data_directory: Path) -> Iterator[list]:
    yield ["command", "seconds", "peak MB"]
    titles, ontology_directory = read_titles(data_directory), data_directory / "ontologies"
    with tempfile.TemporaryDirectory() as directory:
        commands = {
            f"inspect {name}, {cache_state}": ["ontology", "inspect", ontology_directory / name]
            for name in (LIBRARY, THUOCL)
            for cache_state in ("first time", "cached")
        }
        similarity = ["ontology", "similarity", ontology_directory / LIBRARY, "c1", "c140"]
        commands[f"similarity in {LIBRARY}, cached"] = similarity
        for variant, title_count in [("improved", 100_000), ("published", 12_000)]:
            path = write_lines(titles[:title_count], Path(directory, f"{title_count}.txt"))
            commands[f"{variant}, {title_count:,} titles, 10,4,3 clusters, {THUOCL}"] = [
                *("cluster", path, "--out", path.with_suffix(""), "--clusters=10,4,3"),
                *("--method=ontology-layered", f"--set=variant={variant}"),
                *("--ontology", ontology_directory / THUOCL),
            ]
        for name, command in commands.items():
            usage = measure_command([*LEIJU, *command], environment={"LEIJU_CACHE_DIR": directory})
            yield [name, f"{usage.seconds:.2f}", usage.megabytes]


def main() -> None:
    parts = {
        "layered": measure_layered,
        "published": measure_published,
        "names": measure_names,
        "gains": measure_gains,
        "harm": measure_suite_changes,
        "entropy": measure_entropy,
        "levels": measure_levels,
        "reuse": measure_self_agreement,
        "speed": measure_speed,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds suite/, ontologies/ and scale/")
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    arguments = parser.parse_args()
    for name in arguments.parts:
        rows = parts[name](arguments.data.resolve())
        print_table(next(rows), rows)
        print()


if __name__ == "__main__":
    main()
