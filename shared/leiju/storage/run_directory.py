"""Load, save and update run directories."""

import json
import logging
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from leiju.archive import CORRUPT_DATA_ERRORS
from leiju.domain.run import Run
from leiju.errors import InputError
from leiju.filesystem.atomic import create_file, is_empty_directory, populate_directory
from leiju.filesystem.inputs import Fingerprints, check_not_input, fingerprint_inputs
from leiju.filesystem.legacy import find_unmodified_files, recover_directory_swap
from leiju.filesystem.manifest import compute_file_checksum, read_manifest
from leiju.filesystem.transaction import (
    add_manifest,
    has_pending_transaction,
    lock_directory,
    replace_files,
)
from leiju.messages import Message
from leiju.storage.run_files import STATE_FILE, SUMMARY_FILE, deserialize_run, render_run_files

_logger = logging.getLogger(__name__)


def load_run(directory: Path) -> Run:
    """Reopen a saved run, and complete a write that was interrupted."""
    try:
        _recover_directory(directory)
    except OSError as error:
        # The state file is always complete, so a run that cannot be written can still be read.
        _logger.warning(Message("storage-recovery-failed", directory=directory, cause=error))
    return _read_run(directory)


def update_run[R: Run](
    directory: Path, change: Callable[[Run], R], inputs: Fingerprints = frozenset()
) -> R:
    """Apply `change`, which reads `inputs`, to a saved run. Concurrent edits are serialized."""
    _recover_directory(directory)
    _check_has_state(directory)
    with lock_directory(directory, STATE_FILE):
        previous = _read_run(directory)
        run = change(previous)
        _replace_run(directory, render_run_files(run), previous.inputs | inputs)
    return run


def save_run(run: Run, directory: Path, *, force: bool = False) -> None:
    """Write `run` as a run directory."""
    write_run_directory(render_run_files(run), directory, force=force, inputs=run.inputs)


def check_destination(
    directory: Path,
    *,
    force: bool,
    inputs: Fingerprints = frozenset(),
    file_names: Iterable[str] = (),
) -> None:
    """Raise InputError unless a run, with `file_names`, can be written without loss."""
    resolved_path = directory.resolve()
    existing_path = (
        resolved_path
        if resolved_path.is_dir()
        else next(filter(Path.exists, resolved_path.parents))
    )
    if not existing_path.is_dir() or not os.access(existing_path, os.W_OK):
        raise InputError(Message("storage-not-writable", directory=directory, parent=existing_path))
    _recover_directory(directory)
    _check_contents(directory, force=force)
    for name in (STATE_FILE, SUMMARY_FILE, *file_names):
        check_not_input(directory / name, inputs)


def write_run_directory(
    files: Mapping[str, bytes],
    directory: Path,
    *,
    force: bool = False,
    inputs: Fingerprints = frozenset(),
) -> None:
    """Write the `files` of a run made from `inputs`. The user's files in `directory` are kept."""
    # `missing/../run` names an existing directory only once it is resolved.
    directory = directory if directory.exists() else directory.resolve()
    check_destination(directory, force=force, inputs=inputs, file_names=files)
    if directory.exists():
        with lock_directory(directory, STATE_FILE):
            _check_contents(directory, force=force)
            _replace_run(directory, files, inputs)
        return
    with populate_directory(directory, STATE_FILE) as temporary_directory:
        for name, content in add_manifest(files, inputs).items():
            create_file(temporary_directory / name, content, None)


def _check_contents(directory: Path, *, force: bool) -> None:
    if not directory.exists() or is_empty_directory(directory):
        return
    if not _is_run_directory(directory):
        raise InputError(Message("storage-foreign-directory", directory=directory))
    if not force:
        raise InputError(Message("storage-run-exists", directory=directory))


def _is_run_directory(directory: Path) -> bool:
    """Return whether Leiju wrote a run in `directory`, even one that is now damaged."""
    if STATE_FILE in read_manifest(directory).checksums:
        return True
    with suppress(*CORRUPT_DATA_ERRORS):
        if "leiju" in json.loads((directory / SUMMARY_FILE).read_bytes())["versions"]:
            return (directory / STATE_FILE).is_file()
    return _try_read_run(directory) is not None


def _check_has_state(directory: Path) -> None:
    if not (directory / STATE_FILE).is_file():
        raise InputError(Message("storage-not-a-run", directory=directory, file=STATE_FILE))


def _read_run(directory: Path) -> Run:
    _check_has_state(directory)
    try:
        run = deserialize_run((directory / STATE_FILE).read_bytes())
    except InputError, PermissionError:
        raise
    except CORRUPT_DATA_ERRORS as error:
        raise InputError(
            Message("storage-damaged-run", directory=directory, reason=error)
        ) from error
    manifest = read_manifest(directory)
    # A run that was moved to the path of its former input must not count its own files as inputs.
    generated_fingerprints = fingerprint_inputs(directory / name for name in manifest.checksums)
    return replace(run, inputs=manifest.inputs - generated_fingerprints)


def _try_read_run(directory: Path) -> Run | None:
    with suppress(InputError):
        return _read_run(directory)
    return None


def _replace_run(directory: Path, files: Mapping[str, bytes], inputs: Fingerprints) -> None:
    checksums = _find_generated_files(directory)
    replace_files(
        directory, files, commit_name=STATE_FILE, previous_checksums=checksums, inputs=inputs
    )


def _find_generated_files(directory: Path) -> dict[str, str]:
    """Return the checksum that each file has as Leiju generated it, by name."""
    recorded_checksums = read_manifest(directory).checksums
    state_checksum = compute_file_checksum(directory / STATE_FILE)
    if state_checksum in (None, recorded_checksums.get(STATE_FILE)) or not (
        run := _try_read_run(directory)
    ):
        return recorded_checksums
    # No manifest describes this state, so its files are regenerated and compared.
    regenerated = {
        name: content for name, content in render_run_files(run).items() if name != STATE_FILE
    }
    return (
        recorded_checksums
        | find_unmodified_files(directory, regenerated)
        | {STATE_FILE: str(state_checksum)}
    )


def _recover_directory(directory: Path) -> None:
    recover_directory_swap(
        directory, STATE_FILE, lambda old: _list_superseded_files(old, directory)
    )
    if has_pending_transaction(directory):
        with lock_directory(directory, STATE_FILE):
            pass


def _list_superseded_files(old_directory: Path, directory: Path) -> list[str]:
    """Return the names of the unmodified generated files in `old_directory` that are obsolete."""
    old_run, current_run = _try_read_run(old_directory), _try_read_run(directory)
    if old_run is None or current_run is None:
        return []
    names = {
        name
        for name, checksum in _find_generated_files(old_directory).items()
        if compute_file_checksum(old_directory / name) == checksum
    }
    shorter_history, longer_history = sorted(
        ([record.edit for record in run.history] for run in (old_run, current_run)), key=len
    )
    is_previous_revision = (
        shorter_history in (longer_history, longer_history[:-1])
        and old_run.settings == current_run.settings
        and old_run.corpus.table.columns == current_run.corpus.table.columns
    )
    return sorted(names if is_previous_revision else names - {STATE_FILE})
