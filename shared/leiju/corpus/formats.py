"""Detect the format of a file and dispatch to its reader."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from leiju.corpus.bibliography import detect_export_format, read_bibliography
from leiju.corpus.chat_log import detect_chat_layout, read_chat_log
from leiju.corpus.columns import to_table
from leiju.corpus.compression import decompress_gzip
from leiju.corpus.delimited import read_delimited, starts_with_header
from leiju.corpus.directory import read_directory
from leiju.corpus.json_records import convert_python_literals, is_json, read_json
from leiju.corpus.limits import DEFAULT_LIMITS, Limits
from leiju.corpus.markup import is_markup, read_markup
from leiju.corpus.parquet import is_parquet, read_parquet
from leiju.corpus.pdf import is_pdf, read_pdf
from leiju.corpus.sheets import Sheets, combine_sheets, select_largest_sheet
from leiju.corpus.source import Source, Upload, decode, load_source, prefix_errors
from leiju.corpus.table import Grid, Table
from leiju.corpus.word import is_word_document, read_word_document
from leiju.corpus.workbook import is_workbook, read_workbook
from leiju.errors import InputError
from leiju.messages import Message


def read_table(
    source: Source,
    *,
    sheets: Sequence[str] = (),
    per_line: bool | None = None,
    limits: Limits = DEFAULT_LIMITS,
    expected_names: Collection[str] = (),
) -> Table:
    """Read the records of `source`, a file or a directory of documents.

    `sheets` selects a workbook's sheets. `per_line` says whether a directory has a record for each
    line or for each file; None detects it. A row that contains one of `expected_names` is the
    header, even if it resembles a record.
    """
    sheets = [sheets] if isinstance(sheets, str) else sheets
    is_directory = isinstance(source, Path) and os.path.isdir(source)  # noqa: PTH112 - never raises
    if isinstance(source, Path) and is_directory and not sheets:
        return read_directory(source, limits, per_line)
    with prefix_errors(source):
        if is_directory:
            raise InputError(Message("corpus-no-sheets"))
        check_no_per_line(per_line)
        content = _read_by_format(
            load_source(source, limits), limits, expected_names, sheets, split_inline_fields=True
        )
        if isinstance(content, Sheets):
            content = combine_sheets(content, sheets, limits, expected_names)
        elif sheets:
            raise InputError(Message("corpus-no-sheets"))
        table = content if isinstance(content, Table) else to_table(content, limits, expected_names)
        if not table:
            raise InputError(Message("corpus-empty-file"))
        return table


def check_no_per_line(per_line: bool | None) -> None:
    """Raise InputError if `per_line` is set for an input that is not a directory."""
    if per_line is not None:
        raise InputError(Message("corpus-per-line-needs-directory"))


def read_grid(source: Source, *, limits: Limits = DEFAULT_LIMITS) -> Grid:
    """Read the non-empty rows of `source`, including titles and header. JSON keys are row 0."""
    with prefix_errors(source):
        content = _read_by_format(load_source(source, limits), limits)
        if isinstance(content, Sheets):
            content = select_largest_sheet(content)
        if isinstance(content, Grid):
            limits.check_shape(len(content.rows) - 1, max(map(len, content.rows), default=0))
            return content
    records = zip(*content.columns.values(), strict=True)
    return Grid([tuple(content.columns), *records] if content else [], notes=content.notes)


def decode_plain_text(data: bytes) -> str:
    """Decode `data`, and raise InputError if it is HTML, XML or RTF."""
    text = _strip_markdown_fence(decode(data))
    if is_markup(text):
        raise InputError(Message("corpus-markup"))
    return text


def _read_by_format(
    file: Upload,
    limits: Limits,
    expected_names: Collection[str] = (),
    sheets: Sequence[str] = (),
    *,
    split_inline_fields: bool = False,
) -> Grid | Table | Sheets:
    file = decompress_gzip(file, limits)
    if is_word_document(file.data):
        return read_word_document(file.data, limits)
    if is_workbook(file.data):
        return read_workbook(file.data, limits, sheets)
    if is_parquet(file.data):
        return read_parquet(file.data, limits)
    if is_pdf(file.data):
        return read_pdf(file.data, limits)
    text = convert_python_literals(_strip_markdown_fence(decode(file.data)))
    if is_markup(text, file.suffix):
        return read_markup(text, limits)
    if is_json(text, file.suffix):
        return read_json(text, file.suffix, limits)
    # A table's cells may contain whole conversations or references.
    if file.suffix not in (".csv", ".tsv") and not starts_with_header(text):
        if export_format := detect_export_format(text):
            return read_bibliography(text, export_format, limits)
        if layout := detect_chat_layout(text):
            return read_chat_log(text, layout, limits)
    return read_delimited(
        text, file.suffix, limits, expected_names, split_inline_fields=split_inline_fields
    )


def _strip_markdown_fence(text: str) -> str:
    """Remove a Markdown code fence around `text`, as in a table pasted from a chat or web page."""
    if text.startswith("```") and text.count("```") == 2 and text.rstrip().endswith("\n```"):
        return text[text.index("\n") : text.rindex("```")]
    return text
