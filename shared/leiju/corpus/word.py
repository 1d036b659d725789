"""Read Word documents in docx format."""

import io
from collections.abc import Iterator
from typing import Any

from leiju.corpus.cells import filter_nonblank
from leiju.corpus.compression import ZIP_ERRORS, build_zip, extract_zip_members, list_zip_members
from leiju.corpus.limits import Limits
from leiju.corpus.sheets import Sheets, count_characters
from leiju.corpus.table import Grid, Row
from leiju.errors import InputError
from leiju.messages import Message

_NAMESPACE = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PARAGRAPH, _RUN, _TABLE, _ROW, _CELL = (_NAMESPACE + tag for tag in ("p", "r", "tbl", "tr", "tc"))
# Deleted revisions, and the second copy of a text box that Word writes for older versions.
_IGNORED_TAGS = (
    _NAMESPACE + "del",
    _NAMESPACE + "moveFrom",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)


def is_word_document(data: bytes) -> bool:
    """Return whether `data` is a zip archive with the main part of a docx."""
    return any(name.startswith("word/document") for name in list_zip_members(data))


def read_word_text(data: bytes, limits: Limits) -> str:
    """Return all paragraphs of `data`, those in tables included, joined by line breaks."""
    return "\n".join(_list_paragraphs(_load_body(data, limits)))


def read_word_document(data: bytes, limits: Limits) -> Grid | Sheets:
    """Return the tables of `data` if they hold most of its text, and otherwise its paragraphs."""
    body = _load_body(data, limits)
    paragraphs = _list_paragraphs(body)
    tables = {
        f"table {number}": list(_iter_rows(table, limits))
        for number, table in enumerate(body.iterchildren(_TABLE), 1)
    }
    if 2 * sum(map(count_characters, tables.values())) > sum(map(len, paragraphs)):
        return Sheets(tables, (Message("corpus-read-word-tables"),))
    note = Message("corpus-read-paragraphs")
    return Grid(list(zip(paragraphs)), notes=(note,))


def _load_body(data: bytes, limits: Limits) -> Any:
    import docx
    from lxml import etree

    sizes = list_zip_members(data)
    xml_size = sum(size for name, size in sizes.items() if name.endswith((".xml", ".rels")))
    limits.check_limit("document_bytes", xml_size)
    limits.check_unpacked_size(sum(sizes.values()), len(data))
    try:
        members = extract_zip_members(data, limits)
        tag_counts = (xml.count(b"<") for name, xml in members.items() if name.endswith(".xml"))
        limits.check_limit("markup_tags", sum(tag_counts))
        # python-docx does not bound its reads, so it receives members of verified size.
        body = docx.Document(io.BytesIO(build_zip(members))).element.body
        etree.strip_elements(body, *_IGNORED_TAGS)
    except InputError:
        raise
    except (*ZIP_ERRORS, etree.LxmlError, LookupError, AttributeError, TypeError):
        raise InputError(Message("corpus-damaged-docx")) from None
    return body


def _list_paragraphs(element: Any) -> list[str]:
    # `Paragraph.text` omits the runs in tracked insertions, fields and content controls.
    texts = [
        "".join(
            run.text
            for run in paragraph.iter(_RUN)
            if next(run.iterancestors(_PARAGRAPH)) is paragraph
        )
        for paragraph in element.iter(_PARAGRAPH)
    ]
    return filter_nonblank(texts)


def _iter_rows(table: Any, limits: Limits) -> Iterator[Row]:
    cell_count = 0
    for row in table.iterchildren(_ROW):
        cells: list[str] = []
        for cell in row.iterchildren(_CELL):
            span = cell.find(f"{_NAMESPACE}tcPr/{_NAMESPACE}gridSpan")
            width = "" if span is None else span.get(f"{_NAMESPACE}val", "")
            padding = int(width[:9]) - 1 if width.isdecimal() else 0
            limits.check_limit("columns", len(cells) + padding + 1)
            cells += ["\n".join(_list_paragraphs(cell)), *[""] * padding]
        limits.check_limit("cells", cell_count := cell_count + len(cells))
        if any(cells):
            yield cells
