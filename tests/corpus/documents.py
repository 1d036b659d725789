"""Builders of small in-memory Word, PDF and Parquet files."""

import io
import zlib

import docx
import pyarrow
import pyarrow.parquet

from tests.corpus.files import save_workbook


def build_docx(paragraphs=(), rows=()) -> bytes:
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    if rows:
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    return save_workbook(document)


def build_parquet(columns, **options) -> bytes:
    pyarrow.parquet.write_table(pyarrow.table(columns), buffer := io.BytesIO(), **options)
    return buffer.getvalue()


def build_pdf(pages) -> bytes:
    """Return a PDF with the given lines on each page, in a standard Chinese font."""
    contents = [
        b"BT /F1 12 Tf 14 TL 72 760 Td %b ET"
        % b" ".join(b"<%b> Tj T*" % line.encode("utf-16-be").hex().encode() for line in lines)
        for lines in pages
    ]
    return build_pdf_from_contents(contents)


def build_pdf_from_contents(contents) -> bytes:
    page_references = b" ".join(b"%d 0 R" % (4 + 2 * index) for index in range(len(contents)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(contents), page_references),
        b"<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UTF16-H"
        b"/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light>>]>>",
    ]
    for stream in map(zlib.compress, contents):
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]"
            b"/Resources<</Font<</F1 3 0 R>>>>/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Length %d/Filter/FlateDecode>>\nstream\n%b\nendstream" % (len(stream), stream),
        ]
    data, entries = bytearray(b"%PDF-1.4\n"), [b"0000000000 65535 f \n"]
    for number, content in enumerate(objects, 1):
        entries.append(b"%010d 00000 n \n" % len(data))
        data += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (
        len(entries),
        len(data),
    )
    return bytes(data) + b"xref\n0 %d\n" % len(entries) + b"".join(entries) + trailer
