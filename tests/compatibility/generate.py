"""Write fixtures with the release of Leiju that is imported, into a new directory.

    PYTHONPATH=RELEASE/shared:RELEASE/plugins:RELEASE/services \\
        python -m tests.compatibility.generate OUTPUT_DIRECTORY

data.tar.xz holds runs/, knowledge/ and store/, and the JSON files hold what that release gave
for them. Commit f39bff4 (0.1.0) wrote fixtures/format-1 from the model-written data in
examples/. Never regenerate it with later code: it stands for what users have stored.
"""

import sys
import tarfile
import tempfile
from pathlib import Path

from tests.compatibility.generate_runs import write_json, write_runs
from tests.compatibility.generate_store import populate_store, record_exchanges


def reset_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def write_fixtures(data_directory, output_directory):
    output_directory.mkdir(parents=True)
    write_runs(data_directory, output_directory)
    store_directory = data_directory / "store"
    job_ids, keyed_requests = populate_store(store_directory, data_directory)
    with tarfile.open(output_directory / "data.tar.xz", "w:xz") as archive:
        for name in ("knowledge", "runs", "store"):
            archive.add(data_directory / name, name, filter=reset_owner)
    exchanges = record_exchanges(store_directory, job_ids, keyed_requests)
    write_json(output_directory / "store.json", {"job_ids": job_ids, "exchanges": exchanges})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        write_fixtures(Path(temporary_directory), Path(sys.argv[1]))
