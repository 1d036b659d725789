"""Accuracy of word-sense disambiguation, on Wikispeedia's links with synthetic ambiguous names.

Random pairs of pages share one name. A test page's link to one of them is the mention, and its
other links are the context. In each of ten folds, the graph omits the test pages' links.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.sets import print_table
from benchmarks.wiki_graphs import build_pack, read_wikispeedia_pages
from leiju.interfaces.registry import get_registry
from leiju.knowledge.wiki import Wiki
from leiju.knowledge.wiki.linking import VARIANTS, resolve
from leiju_plugins.sources.wikipedia.pack import open_pack

FOLD_COUNT = 10
CASES_PER_PAGE = 2

type Case = tuple[str, list[str], str]
"""An ambiguous name, its context, and the title of the correct page."""


def build_folds(
    data_directory: Path, seed: int, output_directory: Path
) -> Iterator[tuple[Wiki, list[Case]]]:
    rng, pages = random.Random(seed), read_wikispeedia_pages(data_directory)
    link_targets = sorted({target for page in pages for target in page["links"]})
    rng.shuffle(link_targets)
    pairs = {
        f"shared{index}": link_targets[2 * index : 2 * index + 2]
        for index in range(len(link_targets) // 2)
    }
    name_by_title = {title: name for name, pair in pairs.items() for title in pair}
    rng.shuffle(pages)
    for fold in range(FOLD_COUNT):
        test_titles = {page["title"] for page in pages[fold::FOLD_COUNT]}
        graph = [
            {"title": name, "disambiguation": True, "senses": pair} for name, pair in pairs.items()
        ]
        cases = []
        for page in pages:
            title, links = page["title"], page["links"]
            if title not in test_titles:
                anchored_links = [
                    {"title": link, "anchor": name_by_title.get(link)} for link in links
                ]
                graph.append({"title": title, "links": anchored_links})
                continue
            graph.append({"title": title})
            mentions = [link for link in links if link in name_by_title and link != title]
            for expected_title in rng.sample(mentions, min(CASES_PER_PAGE, len(mentions))):
                name = name_by_title[expected_title]
                context = [link for link in links if link != title and link not in pairs[name]]
                rng.shuffle(context)
                cases.append((name, context, expected_title))
        build_pack(graph, output_directory / f"fold{fold}")
        yield open_pack(output_directory / f"fold{fold}"), cases


def predict_senses(
    wiki: Wiki, cases: list[Case], variant: str, context_size: int | None
) -> list[str | None]:
    """Return the predicted title for each case, using its first `context_size` context links."""
    texts = ["。".join([name, *context[:context_size]]) for name, context, _ in cases]
    resolved = resolve(wiki, texts, VARIANTS[variant], get_registry().segmenters["rjieba"])
    case_indices = np.repeat(np.arange(len(cases)), resolved.counts).tolist()
    sense_by_mention = dict(
        zip(zip(case_indices, resolved.words, strict=True), resolved.senses, strict=True)
    )
    pages = [sense_by_mention.get((case_index, case[0])) for case_index, case in enumerate(cases)]
    return [None if page is None else wiki.titles.get_text(page) for page in pages]


def measure_accuracy(
    folds: list[tuple[Wiki, list[Case]]], context_size: int | None
) -> list[object]:
    expected = np.array([case[2] for _, cases in folds for case in cases])
    top_senses = [wiki.meanings(case[0])[0].title for wiki, cases in folds for case in cases]
    published, improved = (
        np.array(
            [
                title
                for wiki, cases in folds
                for title in predict_senses(wiki, cases, variant, context_size)
            ]
        )
        for variant in ("published", "improved")
    )
    accuracies = [
        100 * float(np.mean(expected == predicted))
        for predicted in (top_senses, published, improved)
    ]
    unresolved_percent = 100 * float(np.mean([title is None for title in improved]))
    return [context_size or "all", len(expected), *accuracies, unresolved_percent]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds Wikispeedia's files")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    header = ["context links", "cases", "most frequent sense", "published", "improved", "no answer"]
    with tempfile.TemporaryDirectory() as output_directory:
        folds = list(build_folds(arguments.data, arguments.seed, Path(output_directory)))
        print_table(
            header, (measure_accuracy(folds, context_size) for context_size in (None, 5, 2))
        )


if __name__ == "__main__":
    main()
