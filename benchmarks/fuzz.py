"""Feed one of the project's parsers seeded mutations of the examples, and count the failures.

A failure is an exception other than InputError, or a case that exceeds `CPU_TIMEOUT_SECONDS` or
`MAX_MEMORY_BYTES`. Input that parses is then used, to expose delayed errors. It requires Linux.
"""

import argparse
import csv
import io
import os
import random
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import openpyxl
from lxml import etree

import leiju
from leiju.interfaces.registry import get_registry
from leiju.knowledge.wiki.linking import VARIANTS, expand, resolve, spell_out
from leiju.result.creation import edit_saved_result
from leiju_plugins.sources.ontology.files import open_ontology
from leiju_plugins.sources.wikipedia.importer import import_pack
from leiju_plugins.sources.wikipedia.pack import open_pack
from leiju_plugins.sources.wikipedia.wikitext import WikitextReader, parse_template_page

EXAMPLES = Path(__file__).parents[1] / "examples"
CPU_TIMEOUT_SECONDS = 5
MAX_MEMORY_BYTES = 4 * 2**30
WIKITEXT_TOKENS = [*re.findall(r"\S+", """
[[ ]] {{ }} {| |} -{ }- | = == : ; * # <!-- --> <ref> </ref> <ref
<nowiki> <math> '' & &#0; &#xD800; zh-cn: => [// [[File: [[Category: {{About| {{lang| __DISAMBIG__
( ) #REDIRECT a 中"""), "\n", "\n==", "\n*", " "]  # fmt: skip
TABLE_TOKENS = [
    *',;\t\n"/> 、0-(',
    "一级",
    "上级",
    "名称",
    "id",
    "同义词",
    "无",
    "\u200b",
    "\x00",
    "1.",
]
BOUNDARY_VALUES = [b"0", b"-1", b"7", b"1048576", b"99999999999", b"1e999", b"null", b"[]", b'""']

type Case = Callable[[random.Random], None]


def mutate_bytes(
    data: bytes, rng: random.Random, tokens: list[str], max_repeat_count: int = 2000
) -> bytes:
    """Apply one to four mutations to `data`.

    A mutation flips a bit, deletes or repeats a span, replaces a number, or inserts from `tokens`.
    """
    for _ in range(rng.choice((1, 1, 2, 4))):
        start = rng.randrange(min(len(data), rng.choice((130, len(data), len(data)))) + 1)
        end, repeat_count = (
            start + rng.choice((1, 4, 30, 500)),
            rng.choice((1, 1, 1, 3, max_repeat_count)),
        )
        match rng.randrange(6 if tokens else 4):
            case 0:
                replacement = bytes(
                    byte ^ 1 << rng.randrange(8) for byte in data[start : start + 1]
                )
                end = start + 1
            case 1:
                replacement, end = b"", rng.choice((end, end, len(data)))
            case 2:
                replacement = data[start:end][:30] * repeat_count
            case 3:
                number = re.compile(rb"\d+").search(data, start)
                replacement, (start, end) = (
                    rng.choice(BOUNDARY_VALUES),
                    number.span() if number else (start, end),
                )
            case _:
                replacement, end = (
                    "".join(rng.choices(tokens, k=rng.randint(1, 3))).encode() * repeat_count,
                    start,
                )
        data = data[:start] + replacement + data[end:]
    return data


def mutate_archive(data: bytes, rng: random.Random) -> bytes:
    """Corrupt the bytes of a zip file, or mutate one member and write a valid zip file."""
    if rng.random() < 0.4:
        return (
            mutate_bytes(data[::-1], rng, [])[::-1]
            if rng.random() < 0.5
            else mutate_bytes(data, rng, [])
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(buffer, "w") as output:
        # "ee" matches a run's "tree" and a workbook's sheets, which are always candidates.
        candidates = [name for name in source.namelist() if rng.random() < 0.2 or "ee" in name]
        mutated_name = rng.choice(candidates)
        for name in source.namelist():
            content = source.read(name)
            output.writestr(
                name, mutate_bytes(content, rng, []) if name == mutated_name else content
            )
    return buffer.getvalue()


def read_column(path: Path, column: str) -> list[str]:
    with path.open(encoding="utf-8-sig") as file:
        return [row[column] for row in csv.DictReader(file)]


def create_wikitext_case(_: Path) -> Case:
    pages = [text.text or "" for text in etree.parse(EXAMPLES / "wiki/wiki.xml").iter("{*}text")]
    reader = WikitextReader("Category", "File")

    def run_case(rng: random.Random) -> None:
        text = mutate_bytes(
            rng.choice(pages).encode(), rng, WIKITEXT_TOKENS, rng.choice((50, 50, 20_000))
        )
        title, page = rng.choice(("苹果", "苹果 (消歧义)")), text.decode(errors="ignore")
        reader.parse_article(title, page).lead.encode()
        parse_template_page(title, page, "")

    return run_case


def create_taxonomy_case(directory: Path) -> Case:
    cooking = open_ontology(str(EXAMPLES / "cooking/cooking.ttl"))
    names = cooking.names
    links = [(node, int(cooking.get_parents(node)[0])) for node in range(1, len(names), 8)]
    tables = [
        [
            ["一级", "二级", "同义词"],
            *([names[parent], names[node], "甲、乙"] for node, parent in links),
        ],
        [["概念", "上级"], *([names[node], names[parent]] for node, parent in links)],
        [
            ["id", "parent_id", "name"],
            *([str(node), str(max(node - 16, 0)), names[node]] for node, _ in links),
        ],
        [[f"{names[parent]} > {names[node]}"] for node, parent in links],
        [["  " * (node % 3) + names[node]] for node, _ in links],
    ]
    workbook = openpyxl.Workbook()
    for row in tables[0]:
        workbook.active.append(row)
    workbook.save(workbook_buffer := io.BytesIO())

    def run_case(rng: random.Random) -> None:
        text = "\n".join(map(",".join, rng.choice(tables)[: rng.choice((2, 6, 99))])).encode()
        data = mutate_bytes(text, rng, TABLE_TOKENS).decode(errors="ignore").encode()
        data = mutate_archive(workbook_buffer.getvalue(), rng) if rng.random() < 0.3 else data
        (path := directory / "taxonomy").write_bytes(data)
        ontology = open_ontology(str(path))
        ontology.compute_similarity([0, ontology.concept_count - 1])

    return run_case


def create_run_case(directory: Path) -> Case:
    texts = read_column(EXAMPLES / "comments.csv", "comment")[::6]
    leiju.cluster(texts, 3).rename("C1", "甲").merge("C2", "C3").save(directory / "run")
    state_path, summary_path = directory / "run/state.npz", directory / "run/clusters.json"
    valid_state, valid_summary = state_path.read_bytes(), summary_path.read_bytes()

    def run_case(rng: random.Random) -> None:
        should_mutate_state = rng.random() < 0.98
        state_path.write_bytes(
            mutate_archive(valid_state, rng) if should_mutate_state else valid_state
        )
        summary_path.write_bytes(mutate_bytes(valid_summary, rng, []))
        result = leiju.load(state_path.parent)
        result.assign(texts[:3])
        result.why(1)
        result.export(directory / "out.xlsx", force=True)
        edit_saved_result(state_path.parent, lambda run: run.undo().move(1, "C2").split("C1", 2))

    return run_case


def create_pack_case(directory: Path) -> Case:
    pack_directory = directory / "pack"
    import_pack([EXAMPLES / "wiki/wiki.xml"], pack_directory, 1)
    valid_files = {path: path.read_bytes() for path in sorted(pack_directory.iterdir())}
    texts = read_column(EXAMPLES / "wiki/headlines.csv", "标题")
    segmenter = get_registry().segmenters["rjieba"]

    def run_case(rng: random.Random) -> None:
        path = rng.choice([*valid_files, *[pack_directory / "wiki.json"] * 3])
        path.write_bytes(mutate_bytes(valid_files[path], rng, []))
        try:
            wiki = open_pack(pack_directory)
            wiki.meanings("苹果")
            for variant in VARIANTS.values():
                spell_out(wiki, expand(wiki, resolve(wiki, texts, variant, segmenter), variant))
        finally:
            path.write_bytes(valid_files[path])

    return run_case


class CpuTimeout(BaseException):
    """Derives from BaseException, so that no `except Exception` in the product catches it."""


def raise_timeout(*_: object) -> None:
    raise CpuTimeout


def run_fuzzer(run_case: Case, seed: int, seconds: float) -> tuple[int, Counter[str]]:
    """Return the number of cases run, and the failure counts by exception type and location."""
    failures: Counter[str] = Counter()
    case_count, deadline = 0, time.monotonic() + seconds
    signal.signal(signal.SIGPROF, raise_timeout)
    while not case_count or time.monotonic() < deadline:
        try:
            signal.setitimer(signal.ITIMER_PROF, CPU_TIMEOUT_SECONDS)
            with suppress(leiju.InputError):
                run_case(random.Random(seed + case_count))
        except (Exception, CpuTimeout) as error:
            location = "the harness"
            for frame in traceback.extract_tb(error.__traceback__):
                if "/leiju" in frame.filename:
                    location = f"{Path(frame.filename).name}:{frame.lineno}"
            failure = f"{type(error).__name__} in {location}"
            if failure not in failures:
                print(f"--seed {seed + case_count}: {failure}: {error!s:.100}", flush=True)
            failures[failure] += 1
        case_count += 1
    signal.setitimer(signal.ITIMER_PROF, 0)
    return case_count, failures


def main() -> None:
    targets = {
        "wikitext": create_wikitext_case,
        "taxonomy": create_taxonomy_case,
        "run": create_run_case,
        "pack": create_pack_case,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=targets)
    parser.add_argument("--seconds", type=float, default=600, help="0 runs one case")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    os.environ["LEIJU_CACHE_DIR"] = directory = tempfile.mkdtemp()
    try:
        run_case = targets[arguments.target](Path(directory))
        start_time = time.process_time()
        case_count, failures = run_fuzzer(run_case, arguments.seed, arguments.seconds)
    finally:
        shutil.rmtree(directory)
    cpu_seconds = time.process_time() - start_time
    summary = f"{case_count} cases, {cpu_seconds:.0f} s of CPU, {failures.total()} failures"
    print(f"{arguments.target}: {summary}", *failures)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
