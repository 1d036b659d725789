import httpx
import pytest

from tests.harness.services import ServiceHarness


@pytest.fixture(scope="session")
def harness(tmp_path_factory):
    """A gateway with no broker, two registered knowledge sources and low limits."""
    with ServiceHarness(tmp_path_factory.mktemp("gateway"), lease_seconds=1) as harness:
        pack = harness.folder / "pack" / "inner"
        pack.mkdir(parents=True)
        (pack / "a.terms").write_text("股市", "utf-8")
        offers = [f"--offer=glossary:pack={pack.parent}", "--offer=glossary:live=inline:球队"]
        limits = ["--max-upload-mb=1", "--max-unpacked-mb=1", "--max-rows=2000"]
        harness.start_gateway(
            *offers, *limits, "--max-text-length=5000", "--concurrency=1"
        ).wait_ready()
        yield harness


@pytest.fixture
def http(harness):
    with httpx.Client(base_url=harness.url, trust_env=False, timeout=60) as client:
        yield client
