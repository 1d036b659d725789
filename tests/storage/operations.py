"""Intercept file-system operations. As a script, send SIGKILL to an edit before each one."""

import itertools
import os
import shutil
import signal
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from leiju.result.creation import edit_saved_result

OPERATION_NAMES = (
    "open",
    "fsync",
    "mkdir",
    "rmdir",
    "rename",
    "replace",
    "unlink",
    "chmod",
    "chown",
)


@contextmanager
def intercept_operations(callback):
    """Call `callback(index)` before each file-system operation, other than its own."""
    indices, is_in_callback = itertools.count(), False

    def wrap_operation(operation):
        def call_operation(*arguments, **keywords):
            nonlocal is_in_callback
            if not is_in_callback:
                is_in_callback = True
                try:
                    callback(next(indices))
                finally:
                    is_in_callback = False
            return operation(*arguments, **keywords)

        return call_operation

    with ExitStack() as stack:
        for name in OPERATION_NAMES:
            stack.enter_context(patch.object(os, name, wrap_operation(getattr(os, name))))
        yield


def rename_first_cluster(result):
    return result.rename("C1", "配送")


def kill_edit_at_each_operation(run_directory, output_directory):
    """Write to `output_directory` one copy of the run per operation, killed at that operation."""
    edit_saved_result(
        shutil.copytree(run_directory, output_directory / "complete"), rename_first_cluster
    )
    for kill_index in itertools.count():
        run_copy = shutil.copytree(run_directory, output_directory / str(kill_index))

        def kill_process(index, kill_index=kill_index):
            if index == kill_index:
                os.kill(os.getpid(), signal.SIGKILL)

        if not (process_id := os.fork()):
            with intercept_operations(kill_process):
                edit_saved_result(run_copy, rename_first_cluster)
            os._exit(0)
        exit_code = os.waitstatus_to_exitcode(os.waitpid(process_id, 0)[1])
        if exit_code != -signal.SIGKILL:
            return exit_code


if __name__ == "__main__":
    sys.exit(kill_edit_at_each_operation(*map(Path, sys.argv[1:])))
