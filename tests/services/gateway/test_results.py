import io
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from urllib.parse import unquote

import openpyxl
import pytest

import leiju
from leiju import InputError
from leiju.corpus import Upload
from leiju.storage.run_files import render_run_files
from leiju_services.errors import ConflictError, NotFoundError
from tests.reviews import generate_reviews
from tests.services.samples import COMMENTS, FEW, TEXTS

NEW_TEXTS = ["快递太慢了，等了三天", "量子纠缠与黑洞蒸发", "", TEXTS[3]]


@pytest.fixture
def job_id(harness):
    job_id = harness.client.submit(TEXTS, clusters=8)
    harness.client.wait(job_id)
    return job_id


def test_edits_give_the_files_that_the_library_gives(harness, job_id, example_result):
    run = harness.client.run(job_id)
    run.rename("C1", "物流")
    run.split("C2", 2)
    run.merge("C3", "C4")
    run.move(5, "C8")
    run.rename("C5", "不要")
    summary = run.undo()
    local = example_result.rename("C1", "物流").split("C2", 2).merge("C3", "C4").move(5, "C8")
    assert summary.revision == 7
    assert summary.edits == ["rename C1", "split C2 2", "merge C3 C4", "move 5 C8"]
    files, expected = harness.client.files(job_id), render_run_files(local)
    for name in ("assignments.csv", "clusters.json"):
        assert files[name] == expected[name]


@pytest.mark.parametrize(
    ("edit", "status", "expected_detail"),
    [
        ({"action": "rename", "cluster": "C99", "name": "甲"}, 422, "no cluster 'C99'"),
        ({"action": "rename", "cluster": "C1"}, 422, "name"),
        ({"action": "split", "cluster": "C1", "count": 900}, 422, "900"),
        ({"action": "move", "row": 9999, "cluster": "C1"}, 422, "no row 9999"),
        ({"action": ["unknown"]}, 422, "rename, merge, split, move, refit, describe, undo"),
        ({"action": "undo"}, 422, "no edit to undo"),
        ({"action": "merge", "clusters": ["C1", "C2"], "revision": 2}, 409, "at revision 1"),
    ],
)
def test_bad_edit_names_its_cause_and_changes_nothing(
    harness, http, job_id, edit, status, expected_detail
):
    response = http.post(f"/v1/jobs/{job_id}/edits", json=edit)
    assert response.status_code == status
    assert expected_detail in response.json()["detail"]
    assert harness.client.run(job_id).summary().revision == 1


def test_a_retried_edit_is_applied_once(harness, http, job_id):
    run, path = harness.client.run(job_id), f"/v1/jobs/{job_id}/edits"
    run.rename("C1", "甲")
    run.rename("C2", "乙")
    headers = {"Idempotency-Key": "once"}
    first = http.post(path, json={"action": "undo"}, headers=headers).json()
    run.rename("C3", "丙")
    assert http.post(path, json={"action": "undo"}, headers=headers).json() == first
    assert run.summary().edits == ["rename C1", "rename C3"]
    other = http.post(path, json={"action": "merge", "clusters": ["C1", "C2"]}, headers=headers)
    assert "another edit" in other.json()["detail"]


def test_concurrent_edits_all_apply_and_old_revisions_are_deleted(harness, http, job_id):
    run = harness.client.run(job_id)
    with ThreadPoolExecutor(8) as pool:
        for word in ("旧", "新"):
            list(pool.map(lambda n, word=word: run.rename(f"C{n}", f"{word}{n}"), range(1, 9)))
    assert [cluster.name for cluster in run.summary().clusters] == [f"新{n}" for n in range(1, 9)]
    assert len(list((harness.store / "jobs" / job_id).glob("result/*/state.npz"))) == 10
    old = http.get(f"/v1/jobs/{job_id}/files/clusters.json?revision=1")
    assert (old.status_code, "no longer kept" in old.text) == (404, True)
    for _ in range(16):
        summary = run.undo()
    assert not any(cluster.named_by_user for cluster in summary.clusters)


def test_assigning_agrees_with_the_library_and_honours_edits(harness, job_id, example_result):
    run, local = harness.client.run(job_id), example_result.assign(NEW_TEXTS)
    with ThreadPoolExecutor(4) as pool:
        responses = list(pool.map(run.assign, [NEW_TEXTS] * 8))
    for response in responses:
        assert [row.cluster for row in response.rows] == local.labels
        assert [row.novel for row in response.rows] == local.novel
        assert [row.reason for row in response.rows] == local.reasons
    run.rename(local.labels[0], "配送")
    assert run.assign(NEW_TEXTS[:1]).rows[0].cluster_name == "配送"
    assert run.assign([]).rows == []


def test_assigning_a_file_writes_what_the_command_writes(
    harness, http, job_id, example_result, tmp_path
):
    source = tmp_path / "new.csv"
    source.write_bytes("号,话,店\n007,快递太慢了,甲\n008,=cmd 退款,甲\n009,好,乙".encode("gbk"))
    harness.client.run(job_id).assign_file(
        source, tmp_path / "remote.csv", text="话", where=[("店", "甲")]
    )
    example_result.save(tmp_path / "run")
    flags = ["--text", "话", "--where", "店=甲", "--out", tmp_path / "local.csv"]
    assert harness.run_command("assign", tmp_path / "run", source, *flags).returncode == 0
    assert (tmp_path / "remote.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()
    headers = {"Accept": "text/csv"}
    response = http.post(f"/v1/jobs/{job_id}/assign", json={"texts": ["=cmd"]}, headers=headers)
    assert ",'=cmd," in response.text


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {"texts": ["好"] * 2001}}, 413),
        ({"json": {"texts": ["好" * 5001]}}, 413),
        ({"json": {"texts": "好"}}, 422),
        ({"json": {"texts": ["好"], "clusters": 3}}, 422),
        ({"files": {"file": ("a.csv", b"")}}, 422),
        ({"content": "好"}, 415),
    ],
)
def test_assigning_rejects_bad_input(http, job_id, request_, status):
    response = http.post(f"/v1/jobs/{job_id}/assign", **request_)
    assert (response.status_code, response.json()["status"]) == (status, status)


def test_a_job_keeps_its_knowledge_when_the_name_is_rebound(harness, tmp_path):
    terms = tmp_path / "a.terms"
    terms.write_text("快递\n退款", "utf-8")
    harness.client.upload_knowledge("glossary", terms, "moving")
    job_id = harness.client.submit(TEXTS, clusters=3, knowledge={"glossary": "moving"})
    harness.client.wait(job_id)
    terms.write_text("别的", "utf-8")
    harness.client.upload_knowledge("glossary", terms, "moving")
    run = harness.client.run(job_id)
    assert run.assign(NEW_TEXTS[:1]).rows[0].cluster
    assert "C1.2" in [cluster.id for cluster in run.split("C1", 2).clusters]
    assert "退款" in run.why(next(run.rows(search="退款")).row).evidence["terms"]


def test_rows_are_paged_searched_and_ordered(harness, http):
    texts = [*TEXTS * 4, "", "ＡＰＰ裡的優惠券"]
    job_id = harness.client.submit(texts, clusters=[4, 2])
    harness.client.wait(job_id)
    run, local = harness.client.run(job_id), leiju.cluster(texts, [4, 2])
    assert [row.cluster for row in run.rows()] == local.labels
    scores = [row.score for row in run.rows("C2", order="lowest")]
    assert (len(scores), scores) == (local["C2"].size, sorted(scores))
    assert [row.reason for row in run.rows("none")] == list(filter(None, local.reasons))
    assert texts[-1] in [row.text for row in run.rows(search="优惠券 app")]
    assert list(run.rows(search="优惠券 无此词")) == []
    page = http.get(f"/v1/jobs/{job_id}/rows", params={"offset": 5000}).json()
    assert (page["total"], page["rows"]) == (len(texts), [])
    with pytest.raises(InputError, match="no cluster 'C9'"):
        list(run.rows("C9"))


def test_a_row_is_explained_as_the_library_does(harness, job_id, example_result):
    assert asdict(harness.client.run(job_id).why(7)) == asdict(example_result.why(7)) | {
        "cells": {}
    }
    with pytest.raises(NotFoundError, match="no row 9999"):
        harness.client.run(job_id).why(9999)


def test_workbook_follows_edits_and_names_stay_text_in_it_and_in_headers(harness, http, tmp_path):
    name = '=cmd</script><script>"\r\nX-Evil: 1;评论.txt'
    job_id = harness.client.submit_file(Upload(name, "\n".join(FEW).encode()), clusters=2)
    harness.client.wait(job_id)
    harness.client.run(job_id).rename("C1", "=cmd|' /C calc'!A0")
    harness.client.run(job_id).export(tmp_path / "a.xlsx")
    response = http.get(f"/v1/jobs/{job_id}/workbook")
    for source in (tmp_path / "a.xlsx", io.BytesIO(response.content)):
        cells = [cell for sheet in openpyxl.load_workbook(source) for row in sheet for cell in row]
        assert {cell.data_type for cell in cells if cell.value == "=cmd|' /C calc'!A0"} == {"s"}
    disposition, plain, encoded = response.headers["content-disposition"].split("; ")
    assert (disposition, plain.count('"'), "x-evil" in response.headers) == ("attachment", 2, False)
    assert unquote(encoded).endswith("评论-clusters.xlsx")
    assert not set("<>\r\n:") & set(plain + unquote(encoded))


def test_unfinished_and_deleted_jobs_have_no_result(harness, job_id):
    blocked_job_id = harness.client.submit(
        FEW, clusters=2, method="scripted", options={"cue": "no-result"}
    )
    with pytest.raises(ConflictError, match="no result"):
        harness.client.run(blocked_job_id).assign(FEW)
    harness.client.cancel(blocked_job_id)
    harness.client.run(job_id).assign(FEW)
    harness.client.delete(job_id)
    with pytest.raises(NotFoundError):
        harness.client.run(job_id).assign(FEW)


def test_preview_shows_a_file_as_a_job_reads_it(harness):
    preview = harness.client.preview(COMMENTS)
    columns = {column["name"]: column for column in preview["columns"]}
    assert (preview["records"], preview["text_columns"]) == (len(TEXTS), ["comment"])
    assert (columns["id"]["cells"][0], columns["id"]["values"]) == ("0001", [])
    assert "App" in columns["channel"]["values"]
    ambiguous = json.dumps([{"甲": text, "乙": text[::-1]} for text in TEXTS[:30]])
    assert harness.client.preview(Upload("a.json", ambiguous.encode()))["text_columns"] == []


def test_lists_are_read_as_the_command_line_reads_them(http):
    def post_preview(kind, text):
        return http.post(f"/v1/preview/{kind}", files={"file": ("a.txt", text.encode("gbk"))})

    assert post_preview("lists", "物流：快递，配送\r\n").json() == {"物流": ["快递", "配送"]}
    assert post_preview("words", "云计算 5 n\r\n大数据 3 n").json() == ["云计算", "大数据"]
    assert post_preview("lists", "").status_code == 422


def test_clauses_tags_and_the_shareable_form_work_over_rest(harness, tmp_path):
    texts, settings = (
        [*generate_reviews(60), "菜里有头发，回电13812345678"],
        {"unit": "clause", "clusters": 3},
    )
    settings["tags"] = {"安全": ["头发"]}
    harness.client.wait(job_id := harness.client.submit(texts, **settings))
    run, local = harness.client.run(job_id), leiju.cluster(texts, **settings)
    summary = run.move(1, "C2", clause=2)
    assert [cluster.size for cluster in summary.clusters] == [
        cluster.size for cluster in local.move(1, "C2", 2).clusters
    ]
    assert (summary.records, summary.clauses, summary.tags[0].size) == (61, len(local), 1)
    assert (run.why(1, 2).text, run.why(1, 2).cluster) == (texts[0].split("，")[1], "C2")
    assert [(row.row, row.clause) for row in run.assign(["太慢了，不好吃"]).rows] == [
        (1, 1),
        (1, 2),
    ]
    run.share(out := tmp_path / "copy.html")
    assert "回电***" in out.read_text("utf-8")
    with pytest.raises(InputError, match="no column"):
        run.share(out, ["电话"], force=True)
