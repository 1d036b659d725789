"""Time and memory on very large synthetic corpora, and on a tenth of each."""

import argparse
import gzip
import random
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.process import LEIJU, measure_command
from benchmarks.sets import print_table, read_set


def read_titles(data_directory: Path) -> list[str]:
    compressed = (data_directory / "scale/titles.txt.gz").read_bytes()
    return gzip.decompress(compressed).decode().strip().split("\n")


def write_lines(texts: Iterable[str], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(" ".join(text.split()) + "\n" for text in texts)
    return path


def generate_titles(data_directory: Path, text_count: int) -> Iterator[str]:
    """Yield distinct titles, each the first half of one real title and the second of another."""
    titles, rng, unique_titles = read_titles(data_directory), random.Random(0), set()
    while len(unique_titles) < text_count:
        first, second = rng.choices(titles, k=2)
        if (title := first[: len(first) // 2] + second[len(second) // 2 :]) not in unique_titles:
            unique_titles.add(title)
            yield title


def generate_articles(data_directory: Path, text_count: int) -> Iterator[str]:
    """Yield articles sampled from the sentences of four real articles of one class.

    Each has as many sentences as the first of the four.
    """
    articles, rng = read_set(data_directory / "suite/news-articles.jsonl"), random.Random(0)
    articles_by_label: dict[str, list[list[str]]] = {}
    for text, label in zip(articles.texts, articles.labels, strict=True):
        articles_by_label.setdefault(label, []).append(re.findall("[^。]+。?", text))
    for class_articles in rng.choices(list(articles_by_label.values()), k=text_count):
        sources = rng.choices(class_articles, k=4)
        sentences = [sentence for source in sources for sentence in source]
        yield "".join(rng.choices(sentences, k=len(sources[0])))


CORPORA = {"titles": (generate_titles, 1_000_000), "articles": (generate_articles, 100_000)}


def measure_scaling(data_directory: Path, kind: str) -> list:
    generate_texts, full_count = CORPORA[kind]
    usages = []
    for text_count in (full_count // 10, full_count):
        with tempfile.TemporaryDirectory() as directory:
            texts = generate_texts(data_directory, text_count)
            input_path = write_lines(texts, Path(directory, "texts.txt"))
            command = [*LEIJU, "cluster", input_path, "--clusters=50", f"--out={directory}/run"]
            usages.append(measure_command(command))
    tenth, full = usages
    ratio = full.seconds / (10 * tenth.seconds)
    return [f"{full_count:,} {kind}", full.seconds, full.megabytes, tenth.seconds, f"{ratio:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds suite/ and scale/")
    parser.add_argument("--kinds", nargs="+", choices=CORPORA, default=list(CORPORA))
    arguments = parser.parse_args()
    header = ["input, 50 clusters", "seconds", "MB", "a tenth, seconds", "ratio to linear"]
    print_table(header, (measure_scaling(arguments.data, kind) for kind in arguments.kinds))


if __name__ == "__main__":
    main()
