"""The model-written files in `fixtures`, which follow the layouts of real exports."""

import csv
from pathlib import Path

import pytest

import leiju
from leiju.corpus import read_corpus
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.pipeline.definition import create_pipeline
from leiju.result.creation import fit_result
from tests.corpus.files import has_note

FIXTURES = Path(__file__).parent / "fixtures"
with (FIXTURES / "control.csv").open(encoding="utf-8-sig", newline="") as file:
    TOPIC_BY_TEXT = {row["内容"]: row["topic"] for row in csv.DictReader(file)}
TEXT_COLUMN_BY_FILE = {
    "nested-replies.csv": "content",
    "chat-log.txt": "text",
    "header-one-short.csv": "正文",
    "html-table.xls": "内容",
    "texts.parquet": "text",
    "sheet-per-month.xlsx": "内容",
    "crawler-comments.json": "content",
    "bang-separated.txt": "column_4",
    "appended-arrays.json": "content",
}


@pytest.mark.parametrize(("name", "column"), TEXT_COLUMN_BY_FILE.items())
def test_an_export_gives_the_texts_of_the_control_file(name, column):
    corpus = read_corpus(FIXTURES / name)
    assert (corpus.text_columns, corpus.texts) == ((column,), list(TOPIC_BY_TEXT))


def test_the_control_texts_form_one_cluster_for_each_topic():
    labels = leiju.cluster(list(TOPIC_BY_TEXT)).labels
    assert len(set(labels)) == len(set(zip(labels, TOPIC_BY_TEXT.values(), strict=True))) == 3


@pytest.mark.parametrize(
    ("name", "column"),
    [("survey-ip-column.xlsx", "6、其他想说的话"), ("wechat-export.csv", "StrContent")],
)
def test_the_column_of_free_text_is_selected(name, column):
    corpus = read_corpus(FIXTURES / name)
    assert (corpus.text_columns, corpus.notes) == ((column,), ())
    assert set(corpus.texts) & TOPIC_BY_TEXT.keys()


@pytest.mark.parametrize(
    ("name", "columns", "title"),
    [
        ("cnki-refworks.txt", ("title", "keywords", "abstract"), "住宅小区停车问题研究之一"),
        (
            "wos-plain.txt",
            ("title", "abstract"),
            "Study 1 of parking space shortage and garage fees in housing estates",
        ),
    ],
)
def test_a_tagged_export_gives_a_record_for_each_reference(name, columns, title):
    corpus = read_corpus(FIXTURES / name)
    assert (len(corpus.texts), corpus.text_columns) == (12, columns)
    assert corpus.table.columns["title"][0] == title


def test_a_survey_without_an_open_question_is_rejected():
    with pytest.raises(InputError, match="No column looks like text"):
        read_corpus(FIXTURES / "names-only.xlsx")


def test_a_missing_column_name_does_not_shift_the_others():
    corpus = read_corpus(FIXTURES / "header-one-short.csv")
    assert corpus.table.columns["日期"][0] == "2025-04-01"
    assert has_note(corpus, "5 names, but every record has 6 cells")


def test_appended_wider_rows_are_named_as_a_range():
    with pytest.raises(InputError, match="Records 13–24 all have 5 cells"):
        read_corpus(FIXTURES / "appended-wider-rows.csv")


@pytest.mark.parametrize("name", ["docx-folder", "mixed-folder"])
def test_each_word_document_in_a_directory_is_a_record(name):
    corpus = read_corpus(FIXTURES / name)
    assert (len(corpus.texts), corpus.notes) == (6, ())
    assert all(text.startswith("本文调查了") for text in corpus.texts)


def test_unix_milliseconds_are_dates():
    pipeline = create_pipeline(Settings(date="create_time"))
    result = fit_result(pipeline, read_corpus(FIXTURES / "crawler-comments.json"))
    dates = {(cluster.first_date, cluster.last_date) for cluster in result.clusters}
    assert dates == {("2025-04-30", "2025-04-30")}


def test_the_messages_of_a_chat_export_form_one_cluster_for_each_topic():
    result = fit_result(create_pipeline(Settings()), read_corpus(FIXTURES / "wechat-export.csv"))
    pairs = set(zip(map(TOPIC_BY_TEXT.get, result.corpus.texts), result.labels, strict=True))
    assert (len(pairs), len(result.clusters), result.unassigned) == (4, 3, 11)
