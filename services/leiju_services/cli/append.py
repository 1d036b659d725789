"""`leiju append`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

import click

from leiju.domain.settings import Period
from leiju_services.cli.input_flags import add_input_flags
from leiju_services.cli.inputs import compute_argument_fingerprint
from leiju_services.cli.params import PATH_TYPE, add_knowledge_flags, resolve_input_source
from leiju_services.cli.startup import defer_numpy_submodules


@add_knowledge_flags
@click.command(help="append-cli-command-help")
@click.argument("run", type=PATH_TYPE)
@click.argument("source", metavar="INPUT", type=PATH_TYPE)
@click.option("--out", required=True, type=PATH_TYPE, metavar="RUN2", help="append-cli-out-help")
@add_input_flags
@click.option(
    "--period",
    type=click.Choice(get_args(Period)),
    help="append-cli-period-help",
)
@click.option("--force", is_flag=True, help="append-cli-force-help")
def command(
    run: Path,
    source: Path,
    out: Path,
    text: tuple[str, ...],
    where: tuple[tuple[str, str], ...],
    sheets: tuple[str, ...],
    per_line: bool | None,
    period: str | None,
    force: bool,
    **knowledge: str | None,
) -> None:
    defer_numpy_submodules()
    from leiju.result.append import append_batch
    from leiju.result.assign import read_new_corpus
    from leiju.result.creation import load
    from leiju.storage.run_directory import check_destination, save_run, update_run
    from leiju_services.cli.display import show_progress, show_summary

    result = load(run)
    locations = {kind: location for kind, location in knowledge.items() if location}
    inputs = result.inputs | compute_argument_fingerprint(source, locations.values())
    check_destination(out, force=force, inputs=inputs, file_names=["assignments.csv"])
    with show_progress() as progress:
        progress("read", 0)
        input_source = resolve_input_source(source)
        batch = read_new_corpus(
            result, input_source, text=text, where=where, sheets=sheets, per_line=per_line
        )
        append = partial(
            append_batch, batch=batch, knowledge=locations, period=period, progress=progress
        )
        if out.resolve() == run.resolve():
            # Under the run's lock, so that a concurrent edit is not lost.
            appended = update_run(run, append, inputs)
        else:
            appended = replace(append(result), inputs=inputs)
            save_run(appended, out, force=force)
    show_summary(appended, out)
