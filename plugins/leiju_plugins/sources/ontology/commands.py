"""The `leiju ontology` commands."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from leiju import InputError, Message
from leiju.messages import format_code, format_message, get_audience

if TYPE_CHECKING:
    from leiju.toolkit.knowledge import Ontology

_MAX_CHILDREN = 100
_MAX_INDIVIDUALS = 200
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")

_thesaurus_option = click.option("--thesaurus", metavar="FILE", help="ontology-cli-thesaurus-help")


@click.group(help="ontology-cli-summary-help")
def command() -> None:
    pass


@command.command("inspect", help="ontology-cli-inspect-help")
@click.argument("file", required=False)
@_thesaurus_option
@click.option("--depth", default=1, type=click.IntRange(0, 10), help="ontology-cli-depth-help")
@click.option("--under", metavar="CONCEPT", help="ontology-cli-under-help")
@click.option("--json", "as_json", is_flag=True, help="ontology-cli-json-help")
def inspect_ontology(
    file: str | None, thesaurus: str | None, depth: int, under: str | None, as_json: bool
) -> None:
    if file is None or thesaurus is not None or under:
        report = _build_report(_open_source(file, thesaurus), under, depth)
    else:
        report = _load_cached_report(file, depth)
    if as_json:
        click.echo(json.dumps(report, ensure_ascii=False, indent=2))
        return
    notes, tree = report.pop("notes"), report.pop("tree")
    statistics_lines = [
        f"{format_code('ontology-cli-statistic', name=name):<12} {value}"
        for name, value in report.items()
    ]
    for line in [*statistics_lines, *notes, "", *_format_tree(tree)]:
        click.echo(_CONTROL_CHARACTER.sub(" ", line))


@command.command("similarity", help="ontology-cli-similarity-help")
@click.argument("arguments", nargs=-1, metavar="[FILE] A B")
@_thesaurus_option
def print_similarity(arguments: tuple[str, ...], thesaurus: str | None) -> None:
    if len(arguments) not in (2, 3):
        raise InputError(Message("ontology-cli-two-concepts"))
    *files, first, second = arguments
    ontology = _open_source(files[0] if files else None, thesaurus)
    concepts = [ontology.find_concept(first), ontology.find_concept(second)]
    click.echo(f"{ontology.compute_similarity(concepts)[0, 1]:.4f}")


@command.command("export", help="ontology-cli-export-help")
@click.argument("file", required=False)
@_thesaurus_option
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="ontology-cli-out-help"
)
@click.option("--force", is_flag=True, help="ontology-cli-force-help")
def export_ontology(file: str | None, thesaurus: str | None, out: Path | None, force: bool) -> None:
    from leiju.toolkit.files import write_atomically
    from leiju_plugins.sources.ontology.skos import render_skos

    if out and out.exists() and not force:
        raise InputError(Message("ontology-cli-output-exists", path=out))
    ontology = _open_source(file, thesaurus)
    content = render_skos(ontology, "zh" if file is None else "").encode()
    if out is None:
        click.echo(content, nl=False)
        return
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, content, None)
    count = ontology.statistics["concepts"]
    click.echo(format_code("ontology-cli-exported", count=count, path=out))


def _open_source(location: str | None, thesaurus_location: str | None) -> Ontology:
    """Return the ontology at `location`, or else the thesaurus with `thesaurus_location` added."""
    from leiju.toolkit.knowledge import Thesaurus, load_builtin_thesaurus, open_thesaurus
    from leiju.toolkit.ontology import convert_thesaurus
    from leiju_plugins.sources.ontology.files import open_ontology

    if thesaurus_location is None:
        if location is None:
            return convert_thesaurus(load_builtin_thesaurus())
        return open_ontology(location)
    if location is None and isinstance(thesaurus := open_thesaurus(thesaurus_location), Thesaurus):
        return convert_thesaurus(thesaurus)
    raise InputError(Message("ontology-cli-one-source"))


def _load_cached_report(location: str, depth: int) -> dict[str, Any]:
    """Return `_build_report` through the cache, because importing SciPy dominates the run time."""
    from leiju.toolkit.files import write_cache_file
    from leiju_plugins.sources.ontology.files import get_cache_path, load_ontology, read_file

    file, fingerprint = read_file(location)
    cache_path = get_cache_path(fingerprint, f"-{depth}-{get_audience().language}.json")
    with suppress(OSError, ValueError):
        return dict(json.loads(cache_path.read_bytes()))
    report = _build_report(load_ontology(file, fingerprint), None, depth)
    write_cache_file(cache_path, json.dumps(report).encode())
    return report


def _build_report(ontology: Ontology, subtree_root: str | None, depth: int) -> dict[str, Any]:
    """Return statistics, notes and the concept tree."""
    return {
        **ontology.statistics,
        "notes": list(map(format_message, ontology.notes)),
        "tree": _build_tree(ontology, subtree_root, depth),
    }


def _build_tree(ontology: Ontology, subtree_root: str | None, depth: int) -> dict[str, Any]:
    import numpy as np

    from leiju.toolkit.knowledge import ROOT

    ancestor_matrix = ontology.build_ancestor_matrix(np.arange(len(ontology.names)))
    concept_counts = ancestor_matrix[: ontology.concept_count].sum(0)
    individual_counts = ancestor_matrix[ontology.concept_count :].sum(0)
    children = ontology.parents[: ontology.concept_count].T.tocsr()

    def build_subtree(node: int, depth: int) -> dict[str, Any]:
        child_indices = children[[node]].indices.tolist() if depth else []
        return {
            "name": ontology.names[node],
            "concepts": int(concept_counts[node]) - 1,
            "individuals": int(individual_counts[node]),
            "children": [build_subtree(child, depth - 1) for child in child_indices],
        }

    root = ontology.find_concept(subtree_root) if subtree_root else ROOT
    tree = build_subtree(root, depth)
    if root != ROOT:
        members = ontology.parents[:, [root]].nonzero()[0].tolist()
        tree["individual_names"] = [
            ontology.names[node] for node in members if node >= ontology.concept_count
        ]
    return tree


def _format_tree(tree: dict[str, Any], indent: str = "") -> Iterator[str]:
    counts = [
        Message(code, count=str(tree[key]))
        for key, code in (
            ("concepts", "ontology-cli-concept-count"),
            ("individuals", "ontology-cli-individual-count"),
        )
        if tree[key]
    ]
    name = tree["name"]
    yield indent + (format_code("ontology-cli-node", name=name, counts=counts) if counts else name)
    children = sorted(tree["children"], key=lambda node: -node["concepts"] - node["individuals"])
    for child in children[:_MAX_CHILDREN]:
        yield from _format_tree(child, indent + "  ")
    individual_names = tree.get("individual_names", [])
    if individual_names:
        yield f"{indent}  {' '.join(individual_names[:_MAX_INDIVIDUALS])}"
    omitted_count = len(children[_MAX_CHILDREN:]) + len(individual_names[_MAX_INDIVIDUALS:])
    if omitted_count:
        yield f"{indent}  {format_code('ontology-cli-omitted', count=omitted_count)}"
