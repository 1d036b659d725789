"""Deleted jobs and uploads leave nothing on the store, in a disk cache or in memory."""

import gc
import io
import weakref

import pytest

from leiju.corpus import from_texts
from leiju.domain.settings import Settings
from leiju.text import tagging
from leiju_services.errors import ConflictError, NotFoundError
from leiju_services.gateway.app import create_app
from leiju_services.gateway.config import Config
from leiju_services.jobs.executor import Executor
from leiju_services.jobs.service import Submission
from leiju_services.jobs.task_storage import SINGLE_PROCESS_STEP
from leiju_services.knowledge.content import fetch_content
from tests.harness.services import ServiceHarness, wait_until
from tests.plugins.encoders.conftest import endpoint  # noqa: F401
from tests.plugins.sources.entries.conftest import server  # noqa: F401
from tests.services.samples import FEW, TEXTS

# ruff: noqa: F811
CATEGORIES = "一级,二级\n财经,股市\n体育,球队\n体育,比赛\n"


def handle_baidu_request(request):
    if term := request.query.get("lemma_title"):
        return {"result": [{"lemma_id": term}]}
    return {"result": {"summary": request.query["search_key"]}}


def list_files(directory, pattern="*"):
    return [path for path in directory.rglob(pattern) if path.is_file()]


def list_cached_files(harness):
    directories = [*harness.folder.glob("gateway-*"), *harness.folder.glob("worker-*")]
    return [
        path
        for directory in directories
        for path in list_files(directory)
        if "pacing" not in path.parts
    ]


@pytest.mark.parametrize("has_worker", [False, True])
def test_deletion_empties_the_disk_caches(endpoint, server, tmp_path, has_worker):
    server.answer = handle_baidu_request
    (tmp_path / "类目.csv").write_text(CATEGORIES, "utf-8")
    variables = {"LEIJU_BAIDU_KEY": "key", "LEIJU_BAIDU_URL": server.url}
    with ServiceHarness(
        tmp_path / "harness", LEIJU_ENTRIES_PER_MINUTE="60000", **variables
    ) as harness:
        if has_worker:
            harness.start_redis()
            worker = harness.start_worker()
        offers = [f"--offer=encoder:tiny={endpoint.location}", "--offer=entries:live=baidu:"]
        harness.start_gateway(*offers, "--concurrency=1")
        harness.wait_ready()
        name = harness.client.upload_knowledge("ontology", tmp_path / "类目.csv")
        knowledge = {"encoder": "tiny", "entries": "live", "ontology": name}
        job_id = harness.client.submit([*FEW, *TEXTS[:20]], clusters=2, knowledge=knowledge)
        harness.client.wait(job_id)
        harness.client.run(job_id).assign(["股市开盘"])
        harness.client.run(job_id).split("C1", 2)
        cached = list_cached_files(harness)
        assert {path.suffix for path in cached} >= {".sqlite", ".json", ".npz", ".csv"}
        assert {path.stat().st_mode & 0o777 for path in cached if path.suffix == ".sqlite"} == {
            0o600
        }

        with pytest.raises(ConflictError, match=job_id):
            harness.client.delete_knowledge("ontology", name)
        if has_worker:
            worker.kill()
        harness.client.delete(job_id)
        harness.client.delete_knowledge("ontology", name)
        if has_worker:
            worker.start()
        wait_until(lambda: not list_cached_files(harness))
        assert list_files(harness.store / "knowledge") == []
        assert [entry["name"] for entry in harness.client.knowledge()] == ["tiny", "live"]


@pytest.fixture
def gateways(tmp_path, monkeypatch):
    monkeypatch.setenv("LEIJU_CACHE_DIR", str(tmp_path / "cache"))
    return [create_app(Config(str(tmp_path / "store"))).state.context for _ in range(2)]


def upload_ontology(gateway, name, text=CATEGORIES, file_name="类目.csv"):
    return gateway.job_service.knowledge_registry.store_upload(
        "ontology", name, file_name, io.BytesIO(text.encode())
    )


def test_deletion_through_one_gateway_clears_the_memory_of_other_processes(gateways):
    first, second = gateways
    reference = upload_ontology(first, "topics")
    submission = Submission(
        Settings(clusters=2), {"ontology": "topics"}, lambda _: from_texts(FEW), "0"
    )
    job_id = first.job_service.submit_job(submission).id
    executor = Executor(first.job_service.repository)
    executor.execute_task(job_id, SINGLE_PROCESS_STEP.step)
    assert tagging.get_coarse_pos.cache_info().currsize
    executor.purge_caches()
    assert not tagging.get_coarse_pos.cache_info().currsize

    weak_references = [
        weakref.ref(first.result_service.open_result(job_id)),
        weakref.ref(first.job_service.knowledge_cache.open_references([reference])["ontology"]),
        weakref.ref(executor._knowledge_cache.open_references([reference])["ontology"]),
    ]
    second.job_service.delete_job(job_id)
    second.job_service.delete_knowledge("ontology", "topics")
    assert all(weak_reference() is not None for weak_reference in weak_references)
    first.purge_caches()
    executor.purge_caches()
    gc.collect()
    assert [weak_reference() for weak_reference in weak_references] == [None] * 3


def test_deleting_an_upload_removes_old_versions_and_keeps_shared_content(gateways, tmp_path):
    gateway = gateways[0]
    for text in (CATEGORIES + "财经,基金\n", CATEGORIES):
        upload_ontology(gateway, "topics", text)
    others = [
        upload_ontology(gateway, "same"),
        upload_ontology(gateway, "renamed", file_name="别名.csv"),
    ]
    for name, remaining in [("topics", others[0]), ("same", others[1])]:
        gateway.job_service.delete_knowledge("ontology", name)
        assert len(list_files(tmp_path / "store" / "knowledge" / "files")) == 1
        assert (
            fetch_content(gateway.job_service.repository.store, remaining.digest).read_text("utf-8")
            == CATEGORIES
        )
    with pytest.raises(NotFoundError):
        gateway.job_service.delete_knowledge("ontology", "topics")


def test_purging_keeps_the_cache_of_another_store(gateways, tmp_path):
    path = fetch_content(
        gateways[0].job_service.repository.store, upload_ontology(gateways[0], "topics").digest
    )
    create_app(Config(str(tmp_path / "other"))).state.context.purge_caches()
    assert path.exists()


def test_uploads_without_a_name_never_replace_each_other(gateways):
    references = [
        upload_ontology(gateways[0], None),
        upload_ontology(gateways[1], None, CATEGORIES + "财经,基金\n"),
    ]
    assert [
        gateways[0].job_service.knowledge_registry.resolve_names({"ontology": reference.name})[0]
        for reference in references
    ] == references
    assert references[0].name != references[1].name == f"类目-{references[1].digest[:16]}"


def test_registered_sources_and_unknown_names_cannot_be_deleted(http):
    responses = [http.delete(f"/v1/knowledge/glossary/{name}") for name in ("pack", "unknown")]
    assert [response.status_code for response in responses] == [409, 404]
