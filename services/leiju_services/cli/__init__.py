"""The `leiju` command."""

import atexit
import errno
import gc
import logging
import os
import pkgutil
import sys
from typing import Any

import click

import leiju
from leiju import Command, InputError
from leiju.interfaces.registry import get_registry
from leiju.messages import Audience, format_code, use_audience
from leiju.messages.audience import detect_terminal_language
from leiju_services.cli.localization import (
    LocalizedContext,
    install_click_translations,
    localize_command,
)

_BUILT_IN_COMMANDS = [
    Command("cluster", "cli-cluster-summary-help", f"{__name__}.cluster:command"),
    Command("classify", "classify-cli-summary-help", f"{__name__}.classify:command"),
    Command("assign", "cli-assign-summary-help", f"{__name__}.assign:command"),
    Command("append", "append-cli-summary-help", f"{__name__}.append:command"),
    Command("edit", "cli-edit-summary-help", f"{__name__}.edit:command"),
    Command("export", "cli-export-summary-help", f"{__name__}.export:command"),
    Command("why", "cli-why-summary-help", f"{__name__}.why:command"),
    Command("evaluate", "cli-evaluate-summary-help", f"{__name__}.evaluate:command"),
    Command("methods", "cli-methods-summary-help", f"{__name__}.methods:command"),
    Command("serve", "cli-serve-summary-help", f"{__name__}.serve:command"),
    Command("worker", "cli-worker-summary-help", f"{__name__}.worker:command"),
]


class _BadInputError(click.ClickException):
    exit_code = 2


class _LazyGroup(click.Group):
    """Imports a command's module only when it is invoked, so that `--help` starts quickly."""

    context_class = LocalizedContext

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        install_click_translations()
        with use_audience(Audience(detect_terminal_language(), "cli")):
            return super().main(*arguments, **keywords)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_get_commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        entry = _get_commands().get(cmd_name)
        return localize_command(pkgutil.resolve_name(entry.target)) if entry else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(format_code("click-commands")):
            formatter.write_dl(
                sorted((command.name, command.summary) for command in _get_commands().values())
            )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInputError(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(_format_system_error(error)) from error


class _LogFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return format_code("cli-log-line", level=record.levelname, text=record.message)


def _format_system_error(error: OSError) -> str:
    if not error.errno:
        return str(error)
    error_name = errno.errorcode.get(error.errno)
    return format_code("cli-system-error", error=error_name, reason=str(error))


def _get_commands() -> dict[str, Command]:
    return get_registry().commands | {command.name: command for command in _BUILT_IN_COMMANDS}


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]}, help="cli-app-help"
)
@click.version_option(leiju.__version__)
def app() -> None:
    """The root command."""


def main() -> None:
    """Run the command line."""
    # Leiju manages its own threads; idle BLAS threads busy-wait and delay start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would read the metadata of every installed distribution to find its plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # A run allocates millions of acyclic objects. Default garbage collection costs about 10% of the
    # run time and delays the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    handler = logging.StreamHandler()
    handler.setFormatter(_LogFormatter())
    logging.basicConfig(handlers=[handler])
    # Escape characters that the console's code page lacks, instead of raising after a run.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    app(prog_name="leiju")
