import subprocess
import sys

import pytest

from leiju import InputError
from leiju_plugins.sources.entries.rate_limiter import FileRateLimiter

BOOK = """
from leiju_plugins.sources.entries.rate_limiter import FileRateLimiter
for _ in range(3):
    print(FileRateLimiter().reserve_slot("wiki", 300))
"""


def test_processes_never_get_the_same_slot(tmp_path, monkeypatch):
    monkeypatch.setenv("LEIJU_CACHE_DIR", str(tmp_path))
    workers = [subprocess.Popen([sys.executable, "-c", BOOK], stdout=-1) for _ in range(3)]
    waits = [float(line) for worker in workers for line in worker.communicate()[0].split()]
    assert sorted(round(wait / 300) for wait in waits) == list(range(9))
    assert FileRateLimiter().reserve_slot("another", 1) == 0


def test_an_unwritable_cache_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LEIJU_CACHE_DIR", str(tmp_path / "file"))
    with pytest.raises(InputError, match="LEIJU_CACHE_DIR"):
        FileRateLimiter().reserve_slot("wiki", 1)
