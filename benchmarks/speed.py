"""Wall time and peak memory of the `leiju cluster` process, and of a baseline on the same input."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.peers import MODEL
from benchmarks.process import LEIJU, measure_command
from benchmarks.scale import read_titles, write_lines
from benchmarks.sets import print_table

CASES = ["help", "titles", "scale", "encoder"]


def compare_with_baseline(
    input_path: Path, cluster_count: int, baseline: str, run_count: int, *flags: str
) -> list:
    with tempfile.TemporaryDirectory() as directory:
        command = [*LEIJU, "cluster", input_path, "--clusters", cluster_count, "--force", *flags]
        command += ["--out", f"{directory}/run"]
        usage = measure_command(command, run_count, {"LEIJU_CACHE_DIR": directory})
        command = [sys.executable, "-m", "benchmarks.peers", baseline, input_path, cluster_count]
        baseline_usage = measure_command([*command, f"{directory}/labels.txt"], run_count)
    return [
        *(f"{usage.seconds:.2f}", usage.megabytes),
        *(baseline, f"{baseline_usage.seconds:.2f}", baseline_usage.megabytes),
        baseline_usage.seconds / usage.seconds,
    ]


def measure_cases(data_directory: Path, cases: list[str]) -> Iterator[list]:
    titles_path = data_directory / "suite/news-titles.jsonl"
    if "help" in cases:
        usage = measure_command([*LEIJU, "--help"], 5)
        yield ["--help", f"{usage.seconds:.2f}", usage.megabytes, "", "", "", ""]
    if "titles" in cases:
        yield ["news-titles, 10 clusters", *compare_with_baseline(titles_path, 10, "recipe", 3)]
    if "scale" in cases:
        with tempfile.TemporaryDirectory() as directory:
            input_path = write_lines(read_titles(data_directory), Path(directory, "titles.txt"))
            yield ["all titles, 20 clusters", *compare_with_baseline(input_path, 20, "recipe", 1)]
    if "encoder" in cases:
        cells = compare_with_baseline(titles_path, 10, "bertopic", 1, "--encoder", MODEL)
        # One cold run of BERTopic includes compiling UMAP, so the speed-up is omitted.
        yield ["news-titles, MiniLM", *cells[:-1], ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds suite/ and scale/")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    arguments = parser.parse_args()
    header = ["input", "Leiju, s", "MB", "baseline", "baseline, s", "MB", "speed-up"]
    print_table(header, measure_cases(arguments.data.resolve(), arguments.cases))


if __name__ == "__main__":
    main()
