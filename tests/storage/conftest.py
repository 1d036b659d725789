import os
import shutil
from pathlib import Path

import pytest

import leiju

LEGACY_RUN = Path(__file__).parents[1] / "result/fixtures/format-1-all-files"


@pytest.fixture(autouse=True)
def default_umask():
    previous_umask = os.umask(0o022)
    yield
    os.umask(previous_umask)


@pytest.fixture(scope="session")
def small_result():
    return leiju.load(LEGACY_RUN)


@pytest.fixture
def legacy_run(tmp_path):
    """A run that release 0.1.0 wrote from the first 40 example comments, with one tag."""
    return shutil.copytree(LEGACY_RUN, tmp_path / "run")


@pytest.fixture
def current_run(tmp_path, small_result):
    small_result.save(tmp_path / "run")
    return tmp_path / "run"


@pytest.fixture(params=["current_run", "legacy_run"])
def run(request):
    return request.getfixturevalue(request.param)
