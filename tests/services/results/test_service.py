"""Two gateways on one store, with a deterministic interleaving of their edits."""

import pytest

from leiju.storage.run_files import render_run_files
from leiju_services.errors import NotFoundError
from leiju_services.gateway.app import create_app
from leiju_services.gateway.config import Config
from leiju_services.jobs.model import JobOutcome, Manifest, generate_job_id
from leiju_services.results.edits import Rename
from leiju_services.results.service import EditKey


def create_rename(cluster, name, concurrent_actions=()):
    pending = list(concurrent_actions)

    class InterleavedRename(Rename):
        def apply_edit(self, loaded):
            while pending:
                pending.pop()()
            return super().apply_edit(loaded)

    return InterleavedRename(action="rename", cluster=cluster, name=name)


@pytest.fixture
def gateways(tmp_path):
    return [create_app(Config(str(tmp_path))).state.context for _ in range(2)]


@pytest.fixture
def job_id(gateways, example_result):
    repository = gateways[0].job_service.repository
    manifest = Manifest(
        id=generate_job_id(), method="fusion", records=1, characters=1, shard_characters=1
    )
    repository.add_job(manifest, example_result.settings, example_result.corpus)
    repository.get_revisions(manifest.id).commit_revision(render_run_files(example_result), 0)
    repository.record_outcome(manifest.id, JobOutcome.from_state("succeeded"))
    return manifest.id


def test_an_edit_is_reapplied_after_a_concurrent_commit(gateways, job_id):
    first, second = (gateway.result_service for gateway in gateways)
    first.edit_result(
        job_id,
        create_rename("C1", "甲", [lambda: second.edit_result(job_id, create_rename("C2", "乙"))]),
    )
    for service in (first, second):
        loaded = service.open_result(job_id)
        assert (loaded.revision, loaded.result["C1"].name, loaded.result["C2"].name) == (
            3,
            "甲",
            "乙",
        )


def test_an_edit_racing_with_its_own_retry_is_stored_once(gateways, job_id):
    first, second = (gateway.result_service for gateway in gateways)
    retry = [lambda: second.edit_result(job_id, create_rename("C1", "甲"), "key")]
    assert first.edit_result(job_id, create_rename("C1", "甲", retry), "key").revision == 2
    assert first.read_summary(job_id).edits == ["rename C1"]


def test_an_edit_key_keeps_its_stored_field_names():
    content = b'{"format":1,"edit_digest":"abc","seen":3}'
    edit_key = EditKey.from_bytes(content)
    assert (edit_key.base_revision, edit_key.to_bytes()) == (3, content)


def test_a_job_deleted_elsewhere_is_not_served_from_memory(gateways, job_id):
    gateways[0].result_service.open_result(job_id)
    gateways[1].job_service.delete_job(job_id)
    with pytest.raises(NotFoundError):
        gateways[0].result_service.open_result(job_id)


def test_an_edit_leaves_no_files_of_a_concurrently_deleted_job(gateways, job_id, tmp_path):
    with pytest.raises(NotFoundError):
        gateways[0].result_service.edit_result(
            job_id, create_rename("C1", "甲", [lambda: gateways[1].job_service.delete_job(job_id)])
        )
    assert list((tmp_path / "jobs").iterdir()) == []
