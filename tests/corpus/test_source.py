import gzip
import random

import pytest

from leiju.corpus import Limits, Upload, decode, read_corpus, read_table
from leiju.errors import InputError, LimitError
from tests.corpus.files import (
    COLUMNS,
    HEADER,
    RECORDS,
    TEXTS,
    build_csv,
    build_xls,
    build_xlsx,
    read_content,
)

VALID_CSV = build_csv([HEADER, *RECORDS])


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "gbk", "gb18030", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_do_not_matter(encoding, line_end):
    assert read_content(VALID_CSV.replace("\n", line_end).encode(encoding)) == read_content(
        VALID_CSV
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("手機電池不耐用\n客服態度很好\n", "big5"),
        ("这家𠮷野家的饭很好吃😀\n", "gb18030"),
        ("的\n了\n是\n", "gbk"),
    ],
)
def test_short_texts_are_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("line_count", [1_000, 2_000, 30_000])
@pytest.mark.parametrize(
    ("encoding", "last_line"),
    [("utf-8", TEXTS[0]), ("gbk", "快递太慢，等了三天"), ("big5", "手機電池很耐用，螢幕也清楚")],
)
def test_chinese_after_a_long_run_of_ascii_is_decoded(line_count, encoding, last_line):
    text = "1,arrived on time\n" * line_count + last_line
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["I don’t like it", "It’s great", "naïve résumé", "Größe paßt"])
@pytest.mark.parametrize("row_count", [0, 500])
def test_windows_1252_is_not_decoded_as_chinese(text, row_count):
    content = "id,text\n" + "1,arrived on time\n" * row_count + f"2,{text}\n"
    with pytest.raises(InputError, match="save it as UTF-8"):
        decode(content.encode("cp1252"))


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-16-le", "utf-16-be"])
def test_sparse_chinese_among_ascii_is_decoded(encoding):
    text = ("1,https://example.com/item,arrived on time\n" * 30 + "2,,服務很好\n3,,太慢了\n") * 2
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no records"),
        (b" \r\n\r\n", "no records"),
        (b"id,comment\n", "no records"),
        (random.Random(0).randbytes(4000), "not a text file"),
        (b"%PDF-1.4\n1 0 obj", "PDF is damaged"),
        (gzip.compress(VALID_CSV.encode("utf-8"), mtime=0)[:-9], "gzip file is damaged"),
        (VALID_CSV.encode("utf-8") * 9 + VALID_CSV.encode("gbk"), "mixes encodings"),
        ((VALID_CSV + "好").encode("utf-8")[:-1], "cut off"),
        (b"<html><p>article</p><table><tr><td>a</td></tr></table></html>", "HTML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_with_its_cause(data, cause):
    with pytest.raises(InputError, match=rf"^in\.csv: .*{cause}"):
        read_content(data)


@pytest.mark.parametrize("name", ["absent.csv", "x" * 300])
def test_a_missing_file_is_rejected(tmp_path, name):
    with pytest.raises(InputError, match="Check the path"):
        read_table(tmp_path / name)


@pytest.mark.parametrize(
    "build_file", [build_csv, build_xlsx, build_xls, lambda rows: build_csv(rows, "\t")]
)
@pytest.mark.parametrize("name", ["stdin", "IN.XLS", "in.csv"])
def test_the_format_is_detected_from_the_content(build_file, name):
    assert read_content(build_file([HEADER, *RECORDS]), name).table.columns == COLUMNS


def test_a_path_reads_as_an_upload_does(tmp_path):
    (path := tmp_path / "评论.csv").write_text(VALID_CSV, encoding="gbk")
    assert read_corpus(path) == read_content(VALID_CSV)


def test_a_directory_gives_a_record_for_each_text_file(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "b.TXT").write_text(TEXTS[0], encoding="gbk")
    (tmp_path / "a.txt").write_text("第一行\n第二行\n", encoding="utf-16")
    (tmp_path / ".DS_Store").write_bytes(b"\0\0\0\1")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    corpus = read_corpus(tmp_path)
    assert corpus.table.columns["file"] == ["a.txt", "sub/b.TXT"]
    assert corpus.texts == ["第一行\n第二行", TEXTS[0]]
    assert "photo.png" in corpus.notes[0]
    with pytest.raises(LimitError):
        read_corpus(tmp_path, limits=Limits(rows=1))


def test_an_empty_directory_is_rejected(tmp_path):
    with pytest.raises(InputError, match=r"no \.txt"):
        read_table(tmp_path)


@pytest.mark.parametrize(
    "limit", [{"file_bytes": 99}, {"rows": 5}, {"columns": 3}, {"cells": 23}, {"text_length": 9}]
)
def test_each_limit_is_enforced(limit):
    with pytest.raises(LimitError, match=f"limit of {next(iter(limit.values()))} "):
        read_content(VALID_CSV, limits=Limits(**limit))


def test_headers_and_empty_rows_count_towards_no_limit():
    upload = Upload("in.csv", (VALID_CSV + ",,,\n" * 500).encode("utf-8"))
    assert len(read_table(upload, limits=Limits(rows=6, columns=4, cells=24))) == 6


def test_the_default_limits_admit_large_corpora():
    Limits().check_shape(1_000_000, 30)
    Limits().check_limit("file_bytes", 100_000 * 5_000 * 3)
