"""`leiju evaluate`."""

import json
from pathlib import Path

import click

from leiju.messages import format_code
from leiju_services.cli.params import PATH_TYPE


@click.command(help="cli-evaluate-help")
@click.argument("run", type=PATH_TYPE)
@click.option("--label", required=True, metavar="COLUMN", help="cli-evaluate-label-help")
@click.option("--level", type=click.IntRange(1), help="cli-evaluate-level-help")
@click.option("--json", "as_json", is_flag=True, help="cli-json-help")
def command(run: Path, label: str, level: int | None, as_json: bool) -> None:

    from leiju.result.creation import load
    from leiju.result.evaluation import evaluate_run

    result = load(run)
    metrics = evaluate_run(result, label, level)
    if level is None and any(cluster.parent for cluster in result.clusters):
        click.echo(format_code("cli-evaluate-leaves"), err=True)
    if as_json:
        click.echo(json.dumps(metrics))
        return
    for name, value in metrics.items():
        click.echo(f"{name:16}{value if isinstance(value, int) else f'{value:.4f}'}")
