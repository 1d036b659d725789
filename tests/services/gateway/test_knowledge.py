import pytest

from leiju import InputError, load
from leiju_services.errors import ConflictError
from tests.harness.services import wait_until
from tests.services.samples import FEW, submit_scripted_job


def fetch_matched_terms(harness, job_id):
    harness.client.wait(job_id)
    return harness.client.result(job_id).columns["terms"]


def test_registered_sources_are_used_by_name_and_their_locations_stay_private(harness, http):
    job_ids = [
        harness.client.submit(FEW, knowledge={"glossary": name}) for name in ("pack", "live")
    ]
    assert fetch_matched_terms(harness, job_ids[0]) == ["股市", "股市", "", ""]
    assert fetch_matched_terms(harness, job_ids[1]) == ["", "", "球队", "球队"]
    listing = http.get("/v1/knowledge")
    assert [entry["name"] for entry in listing.json() if entry["offered"]] == ["live", "pack"]
    assert "inline" not in listing.text
    assert str(harness.folder) not in listing.text


def test_a_job_keeps_the_content_it_was_submitted_with(harness, tmp_path):
    file = tmp_path / "词表.terms"
    submit_scripted_job(harness, "hold", "replaced")
    wait_until(lambda: harness.list_run_process_ids("replaced"))
    job_ids = []
    for term in ("大涨", "大跌"):
        file.write_text(term, "utf-8")
        harness.client.upload_knowledge("glossary", file, "行情")
        job_ids.append(harness.client.submit(FEW, knowledge={"glossary": "行情"}))
    (harness.signals / "replaced").touch()
    assert [fetch_matched_terms(harness, job_id)[:2] for job_id in job_ids] == [
        ["大涨", ""],
        ["", "大跌"],
    ]


def test_cli_uploads_a_local_file_or_names_a_registered_source(harness):
    (harness.folder / "few.txt").write_text("\n".join(FEW), "utf-8")
    (harness.folder / "mine.terms").write_text("比赛", "utf-8")
    for location, expected_term in [("mine.terms", "比赛"), ("live", "球队")]:
        flags = ["--glossary", location, "--server", harness.url, "--out", "known", "--force"]
        assert harness.run_command("cluster", "few.txt", *flags).returncode == 0
        assert load(harness.folder / "known").columns["terms"][-1] == expected_term


def test_a_request_cannot_name_a_path_or_a_url(harness, http):
    for name in (str(harness.folder / "pack"), "inline:股市", "../pack", "unknown"):
        response = http.post("/v1/jobs", json={"texts": FEW, "knowledge": {"glossary": name}})
        assert response.status_code == 422


def test_uploads_are_checked_by_opening_them(harness, tmp_path):
    (tmp_path / "wrong.txt").write_text("股市", "utf-8")
    with pytest.raises(InputError, match=r"^wrong\.txt is not a glossary"):
        harness.client.upload_knowledge("glossary", tmp_path / "wrong.txt", "wrong")
    with pytest.raises(InputError, match="no kind of knowledge"):
        harness.client.upload_knowledge("other", tmp_path / "wrong.txt")
    with pytest.raises(ConflictError, match="operator"):
        harness.client.upload_knowledge("glossary", tmp_path / "wrong.txt", "pack")
    with pytest.raises(InputError, match="--offer"):
        harness.client.upload_knowledge("glossary", tmp_path)
    assert "wrong" not in [entry["name"] for entry in harness.client.knowledge()]
