"""`leiju edit`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from leiju.messages import format_code
from leiju_services.cli.params import CLAUSE_OPTION, PATH_TYPE, add_knowledge_flags

if TYPE_CHECKING:
    from leiju import Result


@click.group(help="edit-cli-command-help")
@click.argument("run", type=PATH_TYPE)
@click.pass_context
def command(context: click.Context, run: Path) -> None:
    context.obj = run


@command.command(help="edit-cli-rename-help", context_settings={"ignore_unknown_options": True})
@click.argument("cluster", metavar="ID")
@click.argument("name")
def rename(cluster: str, name: str) -> None:
    _apply_edit(lambda result: result.rename(cluster, name))


@command.command(help="edit-cli-merge-help")
@click.argument("clusters", metavar="ID ID...", nargs=-1, required=True)
def merge(clusters: tuple[str, ...]) -> None:
    _apply_edit(lambda result: result.merge(*clusters))


@add_knowledge_flags
@command.command(help="edit-cli-split-help")
@click.argument("cluster", metavar="ID")
@click.argument("count", metavar="K", type=int)
def split(cluster: str, count: int, **knowledge: str | None) -> None:
    _apply_edit(lambda result: result.split(cluster, count, **knowledge), knowledge.values())


@command.command(help="edit-cli-move-help")
@click.argument("rows", metavar="ROW...", type=int, nargs=-1, required=True)
@click.argument("cluster", metavar="ID")
@CLAUSE_OPTION
def move(rows: tuple[int, ...], cluster: str, clause: int | None) -> None:
    _apply_edit(lambda result: result.move([(row, clause) for row in rows], cluster))


@add_knowledge_flags
@command.command(help="edit-cli-refit-help")
def refit(**knowledge: str | None) -> None:
    _apply_edit(lambda result: result.refit(**knowledge), knowledge.values())


@command.command(help="edit-cli-describe-help")
@click.option("--llm", required=True, metavar="openai:URL#MODEL", help="edit-cli-llm-help")
@click.option("--dry-run", is_flag=True, help="edit-cli-dry-run-help")
def describe(llm: str, dry_run: bool) -> None:
    if not dry_run:
        _apply_edit(lambda result: result.describe_clusters(llm))
        return
    from leiju import load
    from leiju.result.llm.prompts import build_prompts

    prompts = build_prompts(load(click.get_current_context().obj))
    click.echo(format_code("edit-cli-dry-run", count=len(prompts)))
    for prompt in prompts.values():
        click.echo(prompt)


@command.command(help="edit-cli-undo-help")
def undo() -> None:
    _apply_edit(lambda result: result.undo())


def _apply_edit(edit: Callable[[Result], Result], inputs: Iterable[object] = ()) -> None:
    from leiju.filesystem.inputs import fingerprint_inputs
    from leiju.result.creation import edit_saved_result
    from leiju_services.cli.display import show_summary

    run = click.get_current_context().obj
    show_summary(edit_saved_result(run, edit, fingerprint_inputs(inputs)), run)
