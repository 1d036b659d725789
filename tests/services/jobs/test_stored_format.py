import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import InputError
from leiju.corpus import from_texts
from leiju_services.jobs.model import JobOutcome, Manifest, StoredInput, StoredSettings
from leiju_services.jobs.repository import IdempotencyRecord
from leiju_services.jobs.revisions import Revision
from leiju_services.knowledge.cache import KnowledgeReference
from leiju_services.knowledge.content import Content

JOB_ID = "01a2d6a1ff69e6dba6f57b4b36942f46"
# Documents of format 1, which every later release must run.
FORMAT_1 = {
    "manifest": f'{{"format":1,"id":"{JOB_ID}","method":"fusion","records":2,"characters":8,'
    '"shard_characters":500000,"knowledge":[],"idempotency_key":null,"request_digest":"0"}',
    "settings": '{"format":1,"settings":{"method":"fusion","clusters":[2],"options":{},"seed":0,'
    '"stop_words":[],"dictionary":[],"segmenter":"rjieba","min_score":0.0}}',
    "input": '{"format":1,"columns":[["文",["股市大涨","球队获胜"]],["号",["007","008"]]],'
    '"rows":[3,5],"text_columns":["文"],"texts":null,"notes":[]}',
}


def test_a_job_of_format_1_runs(job_harness):
    for name, content in FORMAT_1.items():
        job_harness.store.create_object(f"jobs/{JOB_ID}/{name}.json", content.encode())
    job_harness.run_job(JOB_ID)
    rows = [
        line.split(",") for line in job_harness.read_result_file(JOB_ID).decode().splitlines()[1:]
    ]
    assert [(row[0], row[5]) for row in rows] == [("3", "007"), ("5", "008")]


@pytest.mark.parametrize(
    ("document_type", "expected_keys"),
    [
        (
            Manifest,
            "id method records characters shard_characters knowledge idempotency_key "
            "request_digest name base_job",
        ),
        (StoredSettings, "settings"),
        (StoredInput, "columns rows text_columns texts notes note_messages"),
        (JobOutcome, "state finished error error_message bad_input"),
        (IdempotencyRecord, "id request_digest"),
        (Revision, "folder files idempotency_key"),
        (KnowledgeReference, "kind name digest size location"),
        (Content, "root files size"),
    ],
)
def test_every_field_declares_its_format_1_key(document_type, expected_keys):
    aliases = [field.alias for field in document_type.model_fields.values()]
    assert aliases == ["format", *expected_keys.split()]


def test_documents_are_written_with_their_declared_keys():
    content = FORMAT_1["manifest"].encode()
    assert (
        Manifest.from_bytes(content).to_bytes() == content[:-1] + b',"name":null,"base_job":null}'
    )


def test_a_setting_from_a_later_release_fails_the_job(job_harness):
    job_id = job_harness.submit_job()
    path = job_harness.root / "jobs" / job_id / "settings.json"
    path.write_bytes(path.read_bytes().replace(b'"seed"', b'"future"'))
    job_harness.run_job(job_id)
    assert "['future']. Upgrade" in job_harness.service.get_status(job_id).error


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(InputError, match="Upgrade"):
        Manifest.from_bytes(b'{"format": 2}')


@given(st.lists(st.text()))
def test_input_round_trips(texts):
    corpus = from_texts(texts)
    assert StoredInput.from_bytes(StoredInput.from_corpus(corpus).to_bytes()).to_corpus() == corpus


def test_only_the_first_of_two_commits_to_one_revision_succeeds(job_harness):
    revisions = job_harness.repository.get_revisions(JOB_ID)
    commits = [(b"run", 0), (b"first", 1), (b"second", 1)]
    assert [
        revisions.commit_revision({"a": text}, expected_revision)
        for text, expected_revision in commits
    ] == [
        True,
        True,
        False,
    ]
    assert revisions.get_current_number() == 2
    assert [revisions.read_file(number, "a") for number in (1, 2)] == [b"run", b"first"]
    assert len(job_harness.list_stored_keys()) == 4
