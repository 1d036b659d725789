"""Time every method and feature through every interface, on synthetic texts."""

import argparse
import csv
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice, product
from pathlib import Path

from benchmarks.interfaces import Case, CommandLineInterface, GatewayInterface, PythonInterface
from benchmarks.process import time_call
from benchmarks.scale import generate_articles, generate_titles
from benchmarks.sets import print_table
from benchmarks.wiki_graphs import build_pack, read_baike_pages
from leiju import InputError
from leiju.corpus import read_corpus
from leiju.report import render_report
from tests.harness.services import ServiceHarness

INTERFACE_NAMES = ["Python", "CLI", "REST", "workers"]
TEXT_GENERATORS = {"short": generate_titles, "long": generate_articles}
# An unreported first round loads the code, the dictionaries and the knowledge.
WARM_UP_ROUND = ("short", 150)
CATEGORY_NAMES = ["体育", "财经", "房产", "教育", "科技", "娱乐", "游戏", "军事", "汽车", "旅游"]
FUSION = Case("fusion")
CASES = [
    Case("fusion, no count", {}),
    Case("fusion, clauses", {"clusters": 20, "unit": "clause"}),
    Case("fusion, ontology", knowledge_kinds=("ontology",)),
    Case("fusion, wiki", knowledge_kinds=("wiki",)),
    Case("ontology-layered", {"method": "ontology-layered", "clusters": "5,2,2"}, ("ontology",)),
    Case("metaphor-expansion", {"method": "metaphor-expansion", "clusters": 20}, ("wiki",)),
    Case(
        "entry-discriminant", {"method": "entry-discriminant", "clusters": 20}, ("entries",), "term"
    ),
    Case("same-issue", {"method": "same-issue"}),
]


def write_inputs(
    data_directory: Path, text_length: str, row_count: int, output_directory: Path
) -> tuple[Path, Path]:
    """Write a file to cluster and a file to assign, each with `row_count` rows.

    Each row also has a term, so that the first file serves as the `entries` knowledge.
    """
    texts = TEXT_GENERATORS[text_length](data_directory, 2 * row_count)
    paths = output_directory / f"{text_length}-{row_count}.csv", output_directory / "next.csv"
    for path in paths:
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = ((f"词条{row}", text) for row, text in enumerate(islice(texts, row_count)))
            csv.writer(file).writerows([("term", "text"), *rows])
    return paths


def start_interface(
    name: str, directory: Path, knowledge: dict[str, Path], stack: ExitStack
) -> PythonInterface:
    directory.mkdir()
    if name in ("Python", "CLI"):
        return (PythonInterface if name == "Python" else CommandLineInterface)(directory, knowledge)
    harness = stack.enter_context(ServiceHarness(directory / "services"))
    if name == "workers":
        harness.start_redis()
        harness.start_worker(concurrency=2)
    harness.start_gateway(f"--offer=wiki:pack={knowledge['wiki']}", "--max-upload-mb=1000")
    harness.wait_ready()
    return GatewayInterface(directory, knowledge, harness.client)


def build_operations(
    interface: PythonInterface, cluster_path: Path, assign_path: Path
) -> dict[str, Callable[[], object]]:
    """Return the operations in run order. Those from "report" to "export" use "fusion"'s result."""
    python_only = {
        "read": partial(read_corpus, cluster_path),
        "report": lambda: render_report(interface.result),
    }
    return {
        "fusion": partial(interface.cluster_file, cluster_path, FUSION),
        **(python_only if type(interface) is PythonInterface else {}),
        "assign": partial(interface.assign_file, assign_path),
        "append": partial(interface.append_file, assign_path),
        "rename": partial(interface.apply_edit, "rename", "C1", "一个名字"),
        "split": partial(interface.apply_edit, "split", "C1", 2),
        "export": interface.export_workbook,
        "classify": partial(interface.classify_file, cluster_path),
        **{case.name: partial(interface.cluster_file, cluster_path, case) for case in CASES},
    }


def time_operation(operation: Callable[[], object] | None) -> str:
    """Return a table cell: the seconds that `operation` takes, or "rejected" on InputError."""
    if operation is None:
        return ""
    try:
        return f"{time_call(operation):.2f}"
    except InputError:
        return "rejected"


def measure_interfaces(
    arguments: argparse.Namespace, directory: Path, stack: ExitStack
) -> Iterator[list]:
    data_directory, pack_directory = arguments.data.resolve(), directory / "pack"
    build_pack(read_baike_pages(data_directory / "wiki"), pack_directory)
    ontology_path = data_directory / "ontologies/thuocl-domains.csv"
    taxonomy_path = directory / "categories.txt"
    taxonomy_path.write_text("\n".join(CATEGORY_NAMES), encoding="utf-8")
    knowledge = {"ontology": ontology_path, "wiki": pack_directory, "taxonomy": taxonomy_path}
    interfaces = [
        start_interface(name, directory / name, knowledge, stack) for name in arguments.interfaces
    ]
    rounds = [WARM_UP_ROUND, *product(arguments.lengths, arguments.sizes)]
    for round_index, (text_length, row_count) in enumerate(rounds):
        is_warm_up = round_index == 0
        cluster_path, assign_path = write_inputs(data_directory, text_length, row_count, directory)
        for interface in interfaces:
            interface.knowledge["entries"] = cluster_path
        columns = [
            build_operations(interface, cluster_path, assign_path)
            for interface in interfaces
            if not (is_warm_up and type(interface) is CommandLineInterface)
        ]
        for name in dict.fromkeys(name for operations in columns for name in operations):
            if name == "fusion" or not arguments.only or name in arguments.only:
                cells = [time_operation(operations.get(name)) for operations in columns]
                if not is_warm_up:
                    yield [f"{row_count:,} {text_length}", name, *cells]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds suite/, scale/, ontologies/ and wiki/")
    parser.add_argument("--sizes", nargs="+", type=int, default=[200, 10_000, 100_000])
    parser.add_argument("--lengths", nargs="+", choices=TEXT_GENERATORS, default=["short", "long"])
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACE_NAMES, default=INTERFACE_NAMES)
    parser.add_argument("--only", nargs="+", help="the operations to time, besides fusion")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory, ExitStack() as stack:
        rows = measure_interfaces(arguments, Path(directory), stack)
        print_table(["texts", "seconds", *arguments.interfaces], rows)


if __name__ == "__main__":
    main()
