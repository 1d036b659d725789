"""`leiju assign`."""

from pathlib import Path

import click

from leiju_services.cli.input_flags import add_input_flags
from leiju_services.cli.inputs import compute_argument_fingerprint
from leiju_services.cli.params import (
    PATH_TYPE,
    add_knowledge_flags,
    resolve_input_source,
)
from leiju_services.cli.startup import defer_numpy_submodules


@add_knowledge_flags
@click.command(help="assign-cli-command-help")
@click.argument("run", type=PATH_TYPE)
@click.argument("source", metavar="INPUT", type=PATH_TYPE)
@click.option(
    "--out", required=True, type=PATH_TYPE, metavar="FILE.csv", help="assign-cli-out-help"
)
@add_input_flags
@click.option("--force", is_flag=True, help="assign-cli-force-help")
def command(
    run: Path,
    source: Path,
    out: Path,
    text: tuple[str, ...],
    where: tuple[tuple[str, str], ...],
    sheets: tuple[str, ...],
    per_line: bool | None,
    force: bool,
    **knowledge: str | None,
) -> None:
    defer_numpy_submodules()
    from leiju.csv_writer import render_csv
    from leiju.messages import format_code, format_message
    from leiju.output import check_not_corpus, check_output_path, write_file
    from leiju.report.tables import build_assignment_table
    from leiju.result.assign import Assigner, read_new_corpus
    from leiju.result.creation import load

    result = load(run)
    inputs = result.inputs | compute_argument_fingerprint(source, knowledge.values())
    check_output_path(out, ".csv", force=force, inputs=inputs)
    check_not_corpus(out, lambda: result.corpus)
    assigner = Assigner(
        result, {kind: location for kind, location in knowledge.items() if location}
    )
    corpus = read_new_corpus(
        result,
        resolve_input_source(source),
        text=text,
        where=where,
        sheets=sheets,
        per_line=per_line,
    )
    predictions = assigner.assign(corpus)
    write_file(render_csv(build_assignment_table(predictions)), out)
    for note in corpus.notes:
        click.echo(format_message(note))
    summary = format_code(
        "assign-cli-assigned",
        count=str(predictions.row_count),
        columns=corpus.text_columns,
        novel=str(predictions.novel_row_count),
        unassigned=str(predictions.unassigned),
    )
    click.echo(summary)
