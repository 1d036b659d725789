"""Parameters that several commands share."""

import sys
from collections.abc import Container
from pathlib import Path
from typing import TYPE_CHECKING

import click

from leiju.domain.classification_settings import TAXONOMY_KIND
from leiju.interfaces.registry import get_registry
from leiju.messages import format_code

if TYPE_CHECKING:
    from leiju.corpus import Source

PATH_TYPE = click.Path(path_type=Path, allow_dash=True)
CLAUSE_OPTION = click.option("--clause", type=int, metavar="N", help="cli-clause-help")


class KeyValueType(click.ParamType[tuple[str, str]]):
    """Parses NAME=VALUE into a (name, value) pair."""

    name = "pair"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, str]:
        name, separator, remainder = value.partition("=")
        if not name or not separator:
            self.fail(format_code("cli-invalid-pair", value=repr(value)), param, ctx)
        return name, remainder


def resolve_input_source(path: Path) -> Source:
    """Return `path`, or the content of standard input if `path` is `-`."""
    from leiju.corpus import Upload

    return (
        Upload(format_code("cli-standard-input"), sys.stdin.buffer.read())
        if str(path) == "-"
        else path
    )


def add_knowledge_flags(
    command: click.Command, excluded_names: Container[str] = (TAXONOMY_KIND,)
) -> click.Command:
    """Add a flag for each installed kind of knowledge that is not in `excluded_names`."""
    command.params += [
        click.Option([f"--{source.name}"], metavar=source.metavar, help=source.summary)
        for source in get_registry().sources.values()
        if source.name not in excluded_names
    ]
    return command
