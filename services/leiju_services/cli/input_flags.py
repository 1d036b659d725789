"""The flags that select records and texts from an input."""

from collections.abc import Callable
from typing import Any

import click

from leiju_services.cli.params import KeyValueType


def add_input_flags[F: Callable[..., Any]](function: F) -> F:
    """Add the parameters `text`, `where`, `sheets` and `per_line` of `read_corpus`."""
    options = [
        click.option("--text", multiple=True, metavar="COLUMN", help="cli-text-help"),
        click.option(
            "--where",
            multiple=True,
            type=KeyValueType(),
            metavar="COLUMN=VALUE",
            help="cli-where-help",
        ),
        click.option(
            "--sheet",
            "sheets",
            multiple=True,
            metavar="NAME",
            help="cli-sheet-help",
        ),
        click.option(
            "--per-line/--per-file",
            default=None,
            help="cli-per-line-help",
        ),
    ]
    for option in reversed(options):
        function = option(function)
    return function
