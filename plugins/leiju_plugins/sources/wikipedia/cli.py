"""The `leiju wiki` commands."""

import json
import signal
import sys
from pathlib import Path

import click

from leiju.messages import format_code


@click.group(help="wiki-cli-summary-help")
def command() -> None:
    pass


@command.command("import", help="wiki-cli-import-help")
@click.argument("dumps", metavar="DUMP...", nargs=-1, required=True, type=Path)
@click.option(
    "--out",
    "output_directory",
    required=True,
    type=Path,
    metavar="PACK",
    help="wiki-cli-out-help",
)
@click.option("--workers", type=click.IntRange(1, 60), help="wiki-cli-workers-help")
@click.option("--partial", "allow_partial", is_flag=True, help="wiki-cli-partial-help")
def import_dumps(
    dumps: tuple[Path, ...], output_directory: Path, workers: int | None, allow_partial: bool
) -> None:
    from leiju_plugins.sources.wikipedia.importer import import_pack

    # SystemExit runs the cleanup that deletes the temporary files, which can be gigabytes.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    last_reported = ("", -1)

    def report_progress(stage: str, fraction: float) -> None:
        nonlocal last_reported
        is_terminal = sys.stderr.isatty()
        if last_reported != (
            last_reported := (stage, int(fraction * (100 if is_terminal else 20)))
        ):
            line = f"{fraction:4.0%} {format_code('wiki-cli-stage', stage=stage):10}"
            click.echo(line + "\r" * is_terminal, nl=not is_terminal, err=True)

    counts = import_pack(
        dumps, output_directory, workers, report_progress, allow_partial=allow_partial
    )
    parameters = {kind.replace(" ", "_"): count for kind, count in counts.items()}
    click.echo(format_code("wiki-cli-imported", path=output_directory, **parameters))
    if not counts["links"]:
        click.echo(format_code("wiki-cli-no-links"), err=True)


@command.command("explain", help="wiki-cli-explain-help")
@click.argument("pack")
@click.argument("text")
@click.option("--variant", type=click.Choice(["improved", "published"]), default="improved")
@click.option("--json", "as_json", is_flag=True, help="wiki-cli-json-help")
def explain_text(pack: str, text: str, variant: str, as_json: bool) -> None:
    from leiju import get_registry
    from leiju.knowledge.wiki.linking import VARIANTS, expand, resolve, spell_out
    from leiju.toolkit.knowledge import verify_senses
    from leiju_plugins.sources.wikipedia.pack import open_pack

    wiki, parameters = open_pack(pack), VARIANTS[variant]
    segmenter = get_registry().segmenters["rjieba"]
    resolved = verify_senses(wiki, resolve(wiki, [text], parameters, segmenter), [text], segmenter)
    [mentions] = spell_out(wiki, expand(wiki, resolved, parameters))
    if as_json:
        rows = [
            dict(zip(("text", "sense", "expansions"), mention, strict=True)) for mention in mentions
        ]
        click.echo(json.dumps({"mentions": rows}, ensure_ascii=False))
        return
    for word, sense, additions in mentions:
        line = f"{word} → {sense}" + "".join(f"  + {title}" for title in additions)
        click.echo("".join(filter(str.isprintable, line)))
    if not mentions:
        click.echo(format_code("wiki-cli-no-senses"))
