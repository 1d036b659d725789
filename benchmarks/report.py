"""Time the report, one row's explanation and the workbook, on small and large runs."""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import median

import leiju
from benchmarks.process import time_call
from benchmarks.scale import read_titles
from benchmarks.sets import print_table, read_set
from leiju.report import render_report
from leiju.report.data import build_page_data
from leiju.report.workbook import render_workbook


def measure_median_milliseconds(function: Callable[[], object], run_count: int = 3) -> int:
    return round(1000 * median(time_call(function) for _ in range(run_count)))


def measure_outputs(name: str, texts: list[str]) -> list:
    result = leiju.cluster(texts)
    rows = build_page_data(result)["rows"]
    return [
        name,
        len(result),
        len(result.clusters),
        len(rows["text"]),
        len(render_report(result).encode()) / 1e6,
        measure_median_milliseconds(lambda: render_report(result)),
        measure_median_milliseconds(lambda: result.why(1)),
        measure_median_milliseconds(lambda: render_workbook(result), run_count=1),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds suite/ and scale/")
    data_directory = parser.parse_args().data
    titles = read_set(data_directory / "suite/news-titles.jsonl").texts
    corpora = {
        "200 news-titles": titles[:200],
        "news-titles": titles,
        "news-articles": read_set(data_directory / "suite/news-articles.jsonl").texts,
        "all titles": read_titles(data_directory),
    }
    header = ["set", "rows", "clusters", "in the page", "page MB"]
    header += ["report ms", "why ms", "workbook ms"]
    print_table(header, (measure_outputs(name, texts) for name, texts in corpora.items()))


if __name__ == "__main__":
    main()
