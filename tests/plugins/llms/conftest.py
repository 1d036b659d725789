import pytest

from tests.harness.endpoint import MockEndpoint, serve_in_thread


@pytest.fixture
def endpoint(tmp_path, monkeypatch):
    monkeypatch.setenv("LEIJU_CACHE_DIR", str(tmp_path / "cache"))
    with serve_in_thread(MockEndpoint()) as server:
        yield server
