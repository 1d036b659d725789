import pytest

from leiju_plugins.encoders.model import PROBE_TEXT
from tests.harness.endpoint import MockEndpoint, serve_in_thread


class EmbeddingsEndpoint(MockEndpoint):
    @property
    def texts(self):
        """The embedded inputs, apart from the probes."""
        return [text for text in self.inputs if PROBE_TEXT not in text]


@pytest.fixture
def endpoint(tmp_path, monkeypatch):
    monkeypatch.setenv("LEIJU_CACHE_DIR", str(tmp_path / "cache"))
    with serve_in_thread(EmbeddingsEndpoint()) as server:
        yield server
