"""An edit through the client applies once, to the revision that the client read."""

import httpx
import pytest

from leiju_services.client import Client
from leiju_services.errors import ConflictError, ServiceError
from tests.services.samples import TEXTS


@pytest.fixture
def job_id(harness):
    return harness.client.wait(harness.client.submit(TEXTS[:80], clusters=5)).id


@pytest.mark.parametrize("read", [lambda run: run.summary(), lambda run: list(run.rows())])
def test_an_edit_after_a_stale_read_is_rejected(harness, job_id, read):
    run = harness.client.run(job_id)
    read(run)
    run.split("C2", 2)
    run.rename("C1", "甲")
    harness.client.run(job_id).split("C2", 3)
    with pytest.raises(ConflictError, match="revision 4, not 3"):
        run.rename("C2.2", "乙")
    read(run)
    assert run.rename("C2.2", "乙").revision == 5


def test_an_edit_retried_after_a_lost_response_applies_once(harness, job_id, monkeypatch):
    send = httpx.Client.send

    def drop_response(*arguments, **options):
        send(*arguments, **options)
        raise httpx.ReadError("The connection was reset.")

    with Client(harness.url, patience=0) as client:
        run = client.run(job_id)
        monkeypatch.setattr(httpx.Client, "send", drop_response)
        with pytest.raises(ServiceError):
            run.merge("C1", "C2")
        monkeypatch.undo()
        assert run.merge("C1", "C2").edits == ["merge C1 C2"]
