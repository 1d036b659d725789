"""Builders of small in-memory files, and the records that they contain."""

import csv
import io
from collections.abc import Iterable, Sequence

import openpyxl
import xlwt

from leiju.corpus import Corpus, Upload, read_corpus

TEXTS = [
    "配送太慢了，等了两个小时",
    "包装破了,汤洒了一袋子",
    "味道不错;下次再来",
    '客服说"马上处理"就没下文了',
    "优惠券到结账的时候用不了",
    "App 一打开就闪退",
]
HEADER = ["id", "date", "comment", "stars"]
RECORDS = [[f"{i:03}", f"2024-03-1{i}", text, str(i % 5)] for i, text in enumerate(TEXTS, 1)]
COLUMNS = {name: [record[i] for record in RECORDS] for i, name in enumerate(HEADER)}

Rows = Iterable[Sequence[object]]


def read_content(content: str | bytes, name: str = "in.csv", **options) -> Corpus:
    data = content.encode("utf-8") if isinstance(content, str) else content
    return read_corpus(Upload(name, data), **options)


def build_csv(rows: Rows, delimiter: str = ",", **options) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator="\n", **options).writerows(rows)
    return buffer.getvalue()


def build_workbook(**sheets: Rows) -> openpyxl.Workbook:
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(list(row))
    return workbook


def save_workbook(workbook) -> bytes:
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def build_xlsx(rows: Rows) -> bytes:
    return save_workbook(build_workbook(Sheet1=rows))


def build_xls(rows: Rows) -> bytes:
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Sheet1")
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    return save_workbook(workbook)


def has_note(corpus: Corpus, substring: str) -> bool:
    return any(substring in note for note in corpus.notes)
