"""Encode an input file as a multipart request body."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from leiju.corpus import Source, Upload, read_table
from leiju.corpus.formats import check_no_per_line
from leiju.corpus.limits import DEFAULT_LIMITS
from leiju.corpus.source import load_source, prefix_errors, replace_surrogates
from leiju.corpus.table import Table

ColumnNames = Sequence[str]
Conditions = Sequence[tuple[str, str]]


def build_file_form(
    source: Source | str,
    text: ColumnNames = (),
    where: Conditions = (),
    sheets: Sequence[str] = (),
    per_line: bool | None = None,
) -> dict[str, Any]:
    """Return httpx's `data` and `files` for a file or a directory of documents."""
    upload = _to_upload(Path(source) if isinstance(source, str) else source, per_line)
    fields = {
        "text": [text] if isinstance(text, str) else list(text),
        "where": [f"{column}={value}" for column, value in where],
        "sheet": [sheets] if isinstance(sheets, str) else list(sheets),
    }
    return {"data": fields, "files": {"file": (replace_surrogates(upload.name), upload.data)}}


def build_table_upload(name: str, table: Table) -> Upload:
    """Return `table` as a JSON file of records."""
    rows = zip(*table.columns.values(), strict=True)
    records = [dict(zip(table.columns, row, strict=True)) for row in rows]
    return Upload(name, json.dumps(records, ensure_ascii=False).encode())


def _to_upload(source: Source, per_line: bool | None) -> Upload:
    if isinstance(source, Path) and source.is_dir():
        return build_table_upload("folder.json", read_table(source, per_line=per_line))
    with prefix_errors(source):
        check_no_per_line(per_line)
        return load_source(source, DEFAULT_LIMITS)
