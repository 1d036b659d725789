"""`leiju why`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from leiju.messages import format_code, format_field, format_field_value, format_reason
from leiju_services.cli.params import CLAUSE_OPTION, PATH_TYPE


@click.command(help="cli-why-help")
@click.argument("run", type=PATH_TYPE)
@click.argument("row", type=int)
@click.option("--json", "as_json", is_flag=True, help="cli-json-help")
@CLAUSE_OPTION
def command(run: Path, row: int, clause: int | None, as_json: bool) -> None:

    from leiju.result.creation import load

    explanation = load(run).why(row, clause)
    if as_json:
        click.echo(json.dumps(asdict(explanation), ensure_ascii=False, indent=2))
        return
    fields = [
        (format_code("cli-why-text"), explanation.text),
        (
            format_code("cli-why-cluster"),
            explanation.cluster and f"{explanation.cluster} {explanation.cluster_name}",
        ),
        (
            format_code("cli-why-unassigned"),
            explanation.reason and format_reason(explanation.reason),
        ),
        (
            format_code("cli-why-score"),
            format_code("cli-why-moved")
            if explanation.moved
            else explanation.cluster and f"{explanation.score:.3f}",
        ),
        (format_code("cli-why-words"), format_code("core-list", items=explanation.words)),
        (
            format_code("cli-why-runner-up"),
            explanation.runner_up and f"{explanation.runner_up} {explanation.runner_up_name}",
        ),
        (
            format_code("cli-why-runner-up-words"),
            format_code("core-list", items=explanation.runner_up_words),
        ),
        *(
            (format_field(name), format_field_value(name, str(value)))
            for name, value in explanation.evidence.items()
        ),
    ]
    for label, value in fields:
        if value:
            # Replace control characters, which a terminal would interpret.
            line = format_code("core-prefixed", name=label, cause=str(value))
            click.echo("".join(char if char.isprintable() else " " for char in line))
