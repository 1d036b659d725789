"""`leiju export`."""

from pathlib import Path

import click

from leiju.messages import format_code
from leiju_services.cli.params import PATH_TYPE


@click.command(help="cli-export-help")
@click.argument("run", type=PATH_TYPE)
@click.option(
    "--out", required=True, type=PATH_TYPE, metavar="FILE.xlsx", help="cli-export-out-help"
)
@click.option("--share", is_flag=True, help="cli-export-share-help")
@click.option("--column", "columns", multiple=True, metavar="COLUMN", help="cli-export-column-help")
@click.option("--no-quotes", is_flag=True, help="cli-export-no-quotes-help")
@click.option("--force", is_flag=True, help="cli-force-file-help")
def command(
    run: Path, out: Path, share: bool, columns: tuple[str, ...], no_quotes: bool, force: bool
) -> None:

    from leiju.result.creation import load

    load(run).export(out, share=share, columns=columns, quotes=not no_quotes, force=force)
    click.echo(format_code("cli-exported", suffix=out.suffix[1:].lower(), path=out))
    if no_quotes:
        click.echo(format_code("cli-exported-without-quotes"))
    elif share or columns:
        click.echo(format_code("cli-exported-masked"))
