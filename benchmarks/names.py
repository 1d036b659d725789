"""Print each cluster's name with its keywords and randomly sampled texts, for a person to judge."""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import leiju
from leiju.corpus import read_corpus

_MAX_KEYWORDS = 6


def format_clusters(
    result: leiju.Result, max_depth: int, sample_size: int, max_text_length: int
) -> Iterator[str]:
    """Yield two lines for each cluster down to `max_depth`: its name, and its sampled texts."""
    generator = random.Random(0)
    for cluster in result.clusters:
        if cluster.depth > max_depth:
            continue
        texts = [
            " ".join(text.split())[:max_text_length]
            for text, label in zip(result.corpus.texts, result.labels, strict=True)
            if label and result[label].is_in_subtree(cluster.id)
        ]
        keywords = " ".join(cluster.keywords[:_MAX_KEYWORDS])
        yield f"{cluster.id} {cluster.name} ({cluster.size}): {keywords}"
        yield "    " + " | ".join(generator.sample(texts, min(sample_size, len(texts))))


def main(command_line: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="input files, in any supported format")
    parser.add_argument("--text", default=(), help="the column that holds the texts")
    parser.add_argument("--unit", default="row")
    parser.add_argument("--depth", type=int, default=1, help="the deepest level to print")
    parser.add_argument("--samples", type=int, default=10, help="texts to print for each cluster")
    parser.add_argument("--width", type=int, default=30, help="characters to print of each text")
    arguments = parser.parse_args(command_line)
    for path in arguments.files:
        corpus = read_corpus(path, text=arguments.text)
        result = leiju.cluster(corpus.texts, seed=0, unit=arguments.unit)
        print(f"## {path.stem}")
        for line in format_clusters(result, arguments.depth, arguments.samples, arguments.width):
            print(line)


if __name__ == "__main__":
    main()
