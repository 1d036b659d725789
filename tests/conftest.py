import os
from pathlib import Path

import pytest
from hypothesis import settings

import leiju
from leiju.corpus import read_corpus

# No test depends on the locale, even in a subprocess that drops the LEIJU_ variables.
os.environ.update(LEIJU_LANG="en", LANGUAGE="en")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEIJU_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def example_file():
    return Path(__file__).parent.parent / "examples" / "comments.csv"


@pytest.fixture(scope="session")
def comments(example_file):
    return read_corpus(example_file).texts


@pytest.fixture(scope="session")
def topics(example_file):
    return read_corpus(example_file).table.columns["topic"]


@pytest.fixture(scope="session")
def example_result(comments):
    return leiju.cluster(comments, 8)
