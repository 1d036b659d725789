"""The flags and the work that `leiju cluster` and `leiju classify` share."""

import ctypes
import sys
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

import click

from leiju.interfaces.registry import get_registry
from leiju_services.cli.input_flags import add_input_flags
from leiju_services.cli.inputs import compute_argument_fingerprint
from leiju_services.cli.params import (
    PATH_TYPE,
    add_knowledge_flags,
    resolve_input_source,
)
from leiju_services.cli.setting_flags import add_setting_flags, parse_setting_flags
from leiju_services.cli.startup import defer_numpy_submodules

# Parameter numbers of glibc's mallopt.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def create_run_command(
    callback: Callable[..., None], help_code: str, excluded_names: Container[str]
) -> click.Command:
    """Return a command with the flags of `run_job`, less the settings in `excluded_names`."""

    @click.command(help=help_code)
    @click.argument("source", metavar="INPUT", type=PATH_TYPE)
    @click.option("--out", required=True, type=PATH_TYPE, metavar="RUN", help="cli-out-help")
    @add_input_flags
    @click.option("--server", envvar="LEIJU_SERVER", metavar="URL", help="cli-server-help")
    @click.option("--force", is_flag=True, help="cli-force-run-help")
    def command(**flags: Any) -> None:
        callback(**flags)

    return add_knowledge_flags(add_setting_flags(command, excluded_names), excluded_names)


def run_job(
    source: Path,
    out: Path,
    text: tuple[str, ...],
    where: tuple[tuple[str, str], ...],
    server: str | None,
    sheets: tuple[str, ...],
    per_line: bool | None,
    force: bool,
    **flags: Any,
) -> None:
    """Fit a run to `source`, here or on `server`, and write it to `out`."""
    defer_numpy_submodules()
    from leiju.corpus import read_corpus
    from leiju.interfaces.registry import open_knowledge
    from leiju.pipeline.definition import create_pipeline
    from leiju.result.creation import deserialize_result, fit_result
    from leiju.storage.run_directory import check_destination, write_run_directory
    from leiju.storage.run_files import STATE_FILE, render_run_files
    from leiju_services.cli.display import show_progress, show_summary

    _configure_allocator()
    locations = {kind: flags[kind] for kind in get_registry().sources if flags.get(kind)}
    list_paths = [value for value in flags.values() if isinstance(value, Path)]
    inputs = compute_argument_fingerprint(source, [*list_paths, *locations.values()])
    file_names = ["assignments.csv", "report.html", *(["tags.csv"] if flags["tags"] else [])]
    check_destination(out, force=force, inputs=inputs, file_names=file_names)
    settings = parse_setting_flags(flags)
    input_source = resolve_input_source(source)
    with show_progress() as progress:
        if server:
            from leiju_services.cli.remote import run_on_server

            files = run_on_server(
                server,
                settings,
                locations,
                input_source,
                progress,
                text=text,
                where=where,
                sheets=sheets,
                per_line=per_line,
            )
            write_run_directory(files, out, force=force, inputs=inputs)
            result = deserialize_result(files[STATE_FILE])
        else:
            progress("read", 0)
            pipeline = create_pipeline(settings, open_knowledge(locations))
            corpus = read_corpus(
                input_source,
                text=text,
                where=where,
                sheets=sheets,
                per_line=per_line,
                prefer=pipeline.method.text_columns,
            )
            result = fit_result(pipeline, corpus, progress)
            progress("write", 0.95)
            write_run_directory(render_run_files(result), out, force=force, inputs=inputs)
    show_summary(result, out)


def _configure_allocator() -> None:
    """Make glibc reuse freed arrays across threads; page faults otherwise cost 10% of a run."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_TRIM_THRESHOLD, 2**30)
        mallopt(_M_MMAP_THRESHOLD, 32 * 2**20)
        mallopt(_M_ARENA_MAX, 1)
