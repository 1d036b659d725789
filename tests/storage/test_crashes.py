import itertools
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import leiju
from leiju.result.creation import edit_saved_result
from tests.storage.conftest import LEGACY_RUN
from tests.storage.directories import RUN_FILE_NAMES, append_note, get_mode, list_names, read_files
from tests.storage.operations import intercept_operations, rename_first_cluster

CHANGES = {
    "rename": rename_first_cluster,
    "merge": lambda result: result.merge("C1", "C2"),
    "split": lambda result: result.split("C1", 2),
}


def add_user_files(run, modified_names=("assignments.csv",)):
    (run / "drafts").mkdir()
    (run / "drafts/notes.txt").write_bytes(b"notes")
    for name in modified_names:
        append_note(run / name)


def capture_snapshots(run, action):
    """Return a copy of `run` as a kill would leave it at each operation of `action`."""
    parent, snapshots = Path(tempfile.mkdtemp(dir=run.parent)), []
    with intercept_operations(lambda i: snapshots.append(shutil.copytree(run, parent / str(i)))):
        action()
    return snapshots


def assert_recovers(run, before, after, modified_names=("assignments.csv",)):
    """Assert that `run` recovers to `before` or `after`, and return whether it is `after`."""
    files = read_files(run)
    assert files["drafts/notes.txt"] == b"notes"
    assert files.keys() >= RUN_FILE_NAMES
    for name in modified_names:
        assert before[name] in (files[name], files.get(name.replace(".", ".edited-1.")))
    is_committed = bool(leiju.load(run).history)
    files = read_files(run)
    files.pop(".leiju-lock", None)
    assert files == (after if is_committed else before)
    return is_committed


@settings(max_examples=6)
@given(
    change=st.sampled_from(sorted(CHANGES)),
    modified_names=st.sets(st.sampled_from(sorted(RUN_FILE_NAMES - {"state.npz"}))),
    is_legacy=st.booleans(),
    recovery_index=st.integers(0, 100),
)
@example(change="rename", modified_names={"report.html"}, is_legacy=True, recovery_index=0)
def test_an_edit_killed_at_any_operation_loses_no_data(
    small_result, change, modified_names, is_legacy, recovery_index
):
    with tempfile.TemporaryDirectory() as parent:
        run = Path(parent, "run")
        shutil.copytree(LEGACY_RUN, run) if is_legacy else small_result.save(run)
        add_user_files(run, modified_names)
        before = read_files(run)
        snapshots = capture_snapshots(run, lambda: edit_saved_result(run, CHANGES[change]))
        after = read_files(run)
        # The recovery of one committed snapshot is itself killed at each operation.
        committed_snapshots = [
            path
            for path in snapshots
            if (path / "state.npz").read_bytes() == after["state.npz"]
            and (path / ".leiju-staging").exists()
        ]
        interrupted = committed_snapshots[recovery_index % len(committed_snapshots)]
        snapshots += capture_snapshots(interrupted, lambda: leiju.load(interrupted))
        outcomes = [assert_recovers(path, before, after, modified_names) for path in snapshots]
        assert outcomes == sorted(outcomes)
        assert set(outcomes) == {False, True}


def test_sigkill_at_any_operation_loses_no_data_and_keeps_permissions(current_run, tmp_path):
    add_user_files(current_run)
    for path in filter(Path.is_file, current_run.rglob("*")):
        path.chmod(0o600)
    output_directory = tmp_path / "killed"
    command = [sys.executable, "-m", "tests.storage.operations", current_run, output_directory]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[2])
    assert {get_mode(path) for path in output_directory.rglob("*") if path.is_file()} == {0o600}
    before, after = read_files(current_run), read_files(output_directory / "complete")
    outcomes = [assert_recovers(path, before, after) for path in output_directory.glob("[0-9]*")]
    assert min(outcomes.count(False), outcomes.count(True)) > 10


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_exception_at_any_operation_loses_no_data(current_run, tmp_path, error):
    add_user_files(current_run)
    complete = shutil.copytree(current_run, tmp_path / "complete")
    edit_saved_result(complete, rename_first_cluster)
    before, after = read_files(current_run), read_files(complete)
    for failing_index in itertools.count():
        run_copy, indices = shutil.copytree(current_run, tmp_path / str(failing_index)), []

        def raise_error(index, failing_index=failing_index, indices=indices):
            indices.append(index)
            if index == failing_index:
                raise error

        with suppress(type(error)), intercept_operations(raise_error):
            edit_saved_result(run_copy, rename_first_cluster)
        assert_recovers(run_copy, before, after)
        if failing_index not in indices:
            break
    assert failing_index > 30


def test_a_file_changed_between_the_kill_and_the_recovery_is_kept(current_run):
    snapshots = capture_snapshots(
        current_run, lambda: edit_saved_result(current_run, rename_first_cluster)
    )
    state = (current_run / "state.npz").read_bytes()
    committed_snapshot = next(
        path for path in snapshots if (path / "state.npz").read_bytes() == state
    )
    expected = append_note(committed_snapshot / "assignments.csv")
    leiju.load(committed_snapshot)
    assert (committed_snapshot / "assignments.edited-1.csv").read_bytes() == expected


def test_a_first_save_killed_at_any_operation_can_be_repeated(tmp_path, small_result):
    (run := tmp_path / "run").mkdir()
    for snapshot in capture_snapshots(run, lambda: small_result.save(run)):
        small_result.save(snapshot, force=(snapshot / "state.npz").exists())
        assert list_names(snapshot) == RUN_FILE_NAMES
