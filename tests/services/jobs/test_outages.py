import pytest

from leiju.corpus import from_texts
from leiju.domain.settings import Settings
from leiju.http_retry import TransientError
from leiju_services.jobs.service import Submission
from leiju_services.jobs.task_storage import MAX_ATTEMPTS, SINGLE_PROCESS_STEP
from tests.harness.endpoint import MockEndpoint, serve_in_thread
from tests.services.samples import FEW


@pytest.fixture
def endpoint():
    with serve_in_thread(MockEndpoint()) as server:
        server.intercept = lambda body: (503, {"message": "Overloaded"})
        yield server


@pytest.fixture
def job_id(job_harness, endpoint):
    """A job whose first attempt met an outage of its encoder."""
    job_harness.service.knowledge_registry.register_source("encoder", "tiny", endpoint.location)
    submission = Submission(
        Settings(clusters=2), {"encoder": "tiny"}, lambda _: from_texts(FEW), ""
    )
    job_id = job_harness.service.submit_job(submission).id
    with pytest.raises(TransientError):
        job_harness.run_job(job_id, SINGLE_PROCESS_STEP)
    return job_id


def test_a_job_succeeds_after_an_outage(job_harness, endpoint, job_id):
    endpoint.intercept = lambda body: None
    job_harness.run_job(job_id, SINGLE_PROCESS_STEP)
    assert job_harness.service.get_status(job_id).state == "succeeded"


def test_a_lasting_outage_is_not_bad_input_and_quotes_the_service(job_harness, job_id):
    for _ in range(MAX_ATTEMPTS - 2):
        with pytest.raises(TransientError):
            job_harness.run_job(job_id, SINGLE_PROCESS_STEP)
    job_harness.run_job(job_id, SINGLE_PROCESS_STEP)
    status = job_harness.service.get_status(job_id)
    assert (status.state, status.bad_input) == ("failed", False)
    assert "HTTP 503: Overloaded" in status.error
