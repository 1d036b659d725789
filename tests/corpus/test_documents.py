import gzip
import io
import random
import sys
import tarfile
from datetime import datetime

import pyarrow
import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from leiju.corpus import Limits, read_corpus
from leiju.corpus.compression import build_zip, extract_zip_members
from leiju.errors import InputError, LimitError
from tests.corpus.documents import build_docx, build_parquet, build_pdf
from tests.corpus.files import COLUMNS, HEADER, RECORDS, TEXTS, build_csv, has_note, read_content

PARAGRAPH = "小区地下车库的照明已经坏了两个多月，物业一直没有安排维修，" * 3 + "请尽快处理。"


def build_html(rows) -> str:
    table = etree.Element("table")
    for row in rows:
        row_element = etree.SubElement(table, "tr")
        for cell in row:
            etree.SubElement(row_element, "td").text = cell
    return etree.tostring(table, encoding="unicode")


FILES = {
    "gzip": gzip.compress(build_csv([HEADER, *RECORDS]).encode("gbk"), mtime=0),
    "parquet": build_parquet(COLUMNS),
    "docx": build_docx(rows=[HEADER, *RECORDS]),
    "html": build_html([HEADER, *RECORDS]).encode(),
    "pdf": build_pdf([TEXTS[:3], TEXTS[3:]]),
}


@pytest.mark.parametrize("name", FILES)
def test_the_format_is_detected_without_a_suffix(name):
    corpus = read_content(FILES[name], "upload")
    assert corpus.texts == TEXTS
    assert name == "pdf" or corpus.table.columns == COLUMNS


@pytest.mark.parametrize("name", FILES)
def test_a_corrupt_file_raises_only_input_error(name):
    data, rng = FILES[name], random.Random(0)
    messages = []
    for offset in rng.sample(range(len(data)), 30):
        for content in (data[:offset], data[:offset] + rng.randbytes(1) + data[offset + 1 :]):
            try:
                read_content(content, "upload")
            except InputError as error:
                messages.append(str(error))
    assert {message.partition(": ")[0] for message in messages} == {"upload"}


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        *((name, {"rows": 5}) for name in FILES),
        *((name, {"unpacked_bytes": 100}) for name in ("gzip", "parquet", "docx", "pdf")),
        *((name, {"document_bytes": 100}) for name in ("docx", "html", "pdf")),
        *((name, {"markup_tags": 10}) for name in ("docx", "html")),
        ("pdf", {"pages": 1}),
        ("pdf", {"pdf_operators": 10}),
    ],
)
def test_each_limit_is_enforced(name, limit):
    with pytest.raises(LimitError, match=f"limit of {next(iter(limit.values()))} "):
        read_content(FILES[name], limits=Limits(**limit))


def test_the_expansion_of_gzip_is_limited():
    with pytest.raises(LimitError, match="200 times"):
        read_content(gzip.compress(b"0" * 2**20) * 40)


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_parquet_dictionary_entry_counts_once_for_each_use(is_nested):
    column = pyarrow.DictionaryArray.from_arrays([0] * 1000, ["长" * 100_000])
    if is_nested:
        column = pyarrow.ListArray.from_arrays(range(1001), column)
    with pytest.raises(LimitError, match="200 times"):
        read_content(build_parquet({"text": column}, store_schema=False))


def test_html_spans_count_as_cells():
    with pytest.raises(LimitError, match="columns"):
        read_content('<table><tr><td colspan="999999999">a</td></tr></table>')


def test_a_tar_archive_is_rejected():
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    with pytest.raises(InputError, match="tar archive"):
        read_content(buffer.getvalue())


def test_parquet_values_become_cells():
    columns = {
        "text": [TEXTS[0].encode(), None, TEXTS[1].encode()],
        "user": [{"id": 2**60 + 1}, None, None],
        "time": [datetime(2024, 3, 1, 9, 30), None, None],
        "stars": [5.0, None, float("nan")],
        "tags": [["甲", "乙"], None, []],
    }
    assert read_content(build_parquet(columns)).table.columns == {
        "text": TEXTS[:2],
        "user.id": [str(2**60 + 1), ""],
        "time": ["2024-03-01 09:30:00", ""],
        "stars": ["5", ""],
        "tags": ["甲\n乙", ""],
    }


@pytest.mark.parametrize(
    "options",
    [
        {"row_group_size": 4},
        {"dictionary_pagesize_limit": 1, "write_batch_size": 1},
        {"use_dictionary": False, "column_encoding": {"text": "DELTA_BYTE_ARRAY"}},
        {"use_dictionary": False, "column_encoding": {"text": "DELTA_LENGTH_BYTE_ARRAY"}},
    ],
)
def test_parquet_encodings_give_the_same_cells(options):
    columns = {"text": TEXTS, "tags": [[text] for text in TEXTS], "user": [{"a": t} for t in TEXTS]}
    table = read_content(build_parquet(columns, **options), text=["text"]).table
    assert table.columns == dict.fromkeys(["text", "tags", "user.a"], TEXTS)


def test_the_longest_line_of_a_list_in_a_pdf_is_not_joined():
    lines = [*TEXTS[:3], PARAGRAPH[:28], *TEXTS[3:]]
    assert read_content(build_pdf([lines])).texts == lines


def test_a_missing_extra_is_named_with_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r'pip install "\.\[parquet\]"'):
        read_content(FILES["parquet"])


def test_tracked_changes_in_a_word_document_are_accepted():
    members = extract_zip_members(build_docx(["配送太慢", "", "包装破了"]), Limits())
    changes = "<w:ins><w:r><w:t>了</w:t></w:r></w:ins><w:del><w:r><w:t>吧</w:t></w:r></w:del></w:p>"
    xml = members["word/document.xml"].replace(b"</w:p>", changes.encode(), 1)
    data = build_zip(members | {"word/document.xml": xml})
    assert read_content(data).texts == ["配送太慢了", "包装破了"]


def test_wrapped_pdf_lines_are_joined_across_pages():
    lines = [PARAGRAPH[start : start + 35] for start in range(0, len(PARAGRAPH), 35)]
    corpus = read_content(
        build_pdf([["通知", *lines[:2], "1"], [*lines[2:], TEXTS[0], "第 2 页"], []])
    )
    assert corpus.table.columns == {"page": ["1", "1", "2"], "text": ["通知", PARAGRAPH, TEXTS[0]]}
    assert has_note(corpus, "1 page(s) without a text layer")


def test_a_scanned_or_encrypted_pdf_is_rejected():
    with pytest.raises(InputError, match="OCR"):
        read_content(build_pdf([[]]))
    writer = pypdf.PdfWriter(io.BytesIO(FILES["pdf"]))
    writer.encrypt("password", algorithm="RC4-128")
    writer.write(buffer := io.BytesIO())
    with pytest.raises(InputError, match="encrypted"):
        read_content(buffer.getvalue())


def test_merged_html_cells_keep_the_other_columns_aligned():
    html = """<table><tr><th>渠道<th>内容<th>评分
        <tr><td rowspan=2>App<td>配送<br>太慢<td>1<tr><td>包装 &amp; <b>餐具</b><td>2</table>"""
    assert read_content(html).table.columns == {
        "渠道": ["App", ""],
        "内容": ["配送\n太慢", "包装 & 餐具"],
        "评分": ["1", "2"],
    }


def test_an_xml_spreadsheet_is_read():
    namespace = "urn:schemas-microsoft-com:office:spreadsheet"
    xml = f"""<?xml version="1.0"?><Workbook xmlns="{namespace}" xmlns:ss="{namespace}">
        <Worksheet ss:Name="a"><Table>
        <Row><Cell><Data>id</Data></Cell><Cell><Data>text</Data></Cell></Row>
        <Row><Cell ss:Index="2"><Data>配送太慢</Data></Cell></Row></Table></Worksheet></Workbook>"""
    assert read_content(xml, "a.xls").table.columns == {"id": [""], "text": ["配送太慢"]}


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.text("好差ab<>&\"',0", min_size=1), min_size=1, max_size=8))
def test_texts_survive_a_round_trip(texts):
    ids = list(map(str, range(len(texts))))
    html = build_html([["id", "text"], *zip(ids, texts, strict=True)])
    for content in (html, build_parquet({"id": ids, "text": texts})):
        assert read_content(content, text=["text"]).texts == texts


def test_an_unreadable_document_in_a_directory_is_skipped_with_its_cause(tmp_path):
    (tmp_path / "scan.pdf").write_bytes(build_pdf([[]]))
    with pytest.raises(InputError, match=r"scan\.pdf: .*OCR"):
        read_corpus(tmp_path)
    (tmp_path / "notice.pdf").write_bytes(FILES["pdf"])
    (tmp_path / "~$notice.docx").write_bytes(b"lock")
    corpus = read_corpus(tmp_path, per_line=False)
    assert corpus.texts == ["\n".join(TEXTS)]
    assert has_note(corpus, "'scan.pdf'. scan.pdf: The PDF has no text layer")


def test_a_few_articles_are_not_split_into_lines_unless_requested(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("\n".join(["通知", *[PARAGRAPH] * 6]), "utf-8")
    corpus = read_corpus(tmp_path)
    assert len(corpus.texts) == 2
    assert has_note(corpus, "per_line=True")
    assert (
        read_corpus(tmp_path, per_line=True).table.columns["file"] == ["a.txt"] * 7 + ["b.txt"] * 7
    )
