"""`leiju methods`."""

import json

import click

from leiju.interfaces.registry import get_registry
from leiju.messages import Message, format_help, join_messages
from leiju_services.cli.localization import LocalizedFormatter


@click.command(help="cli-methods-help")
@click.option("--json", "as_json", is_flag=True, help="cli-methods-json-help")
def command(as_json: bool) -> None:

    methods = get_registry().methods.values()
    if as_json:
        click.echo(json.dumps([method.get_description() for method in methods], ensure_ascii=False))
        return
    formatter = LocalizedFormatter()
    for method in methods:
        with formatter.section(method.name):
            requirements = [Message("cli-methods-needs", kind=kind) for kind in method.needs]
            formatter.write_text(join_messages([format_help(method.summary), *requirements]))
            if options := [
                (f"--set {name}={field.default}", field.description or "")
                for name, field in method.options.model_fields.items()
            ]:
                formatter.write_dl(options)
    click.echo(formatter.getvalue(), nl=False)
