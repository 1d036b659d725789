"""Show how a file would be read. Nothing is stored."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from leiju.corpus import Limits, Table, Upload, read_named_lists, read_table, read_words
from leiju.corpus.text_column import select_text_columns
from leiju.domain.settings import Settings
from leiju.domain.validation import validate_model
from leiju.errors import InputError
from leiju.interfaces.registry import get_registry
from leiju.text.excerpts import truncate_text
from leiju_services.gateway.context import get_context
from leiju_services.gateway.openapi import describe_request_body
from leiju_services.gateway.problems import describe_error_responses
from leiju_services.gateway.submission import read_upload
from leiju_services.wording import LocalizedText

router = APIRouter(
    prefix="/v1/preview",
    tags=["previews"],
    responses=describe_error_responses(400, 401, 403, 413, 422),
)

_PREVIEW_ROW_COUNT, _MAX_LISTED_VALUES = 8, 30


class OneFile(BaseModel):
    """A file to read."""

    file: str = Field(json_schema_extra={"format": "binary"})


class TableFile(OneFile):
    """A file of records to read."""

    sheet: list[str] = Field([], description="A workbook's sheet to read; repeat for more.")


class TypedCounts(BaseModel):
    """Cluster counts to read."""

    clusters: str = Field(max_length=100, examples=["8,3"])


class ColumnPreview(BaseModel):
    """A column's first cells and distinct values."""

    name: str
    cells: list[str] = Field(description="The first cells; long ones are truncated.")
    values: list[str] = Field(description="Its distinct values if they are few, for `where`.")


class SheetPreview(BaseModel):
    """A non-empty sheet of a workbook."""

    name: str
    selected: bool = Field(description="Whether its records were read.")


class Preview(BaseModel):
    """A table as a job would read it."""

    records: int
    columns: list[ColumnPreview]
    text_columns: list[str] = Field(description="The detected ones; empty if they are ambiguous.")
    preferred: dict[str, str] = Field(description="By method, the column that it reads instead.")
    notes: list[LocalizedText]
    sheets: list[SheetPreview] = Field(description="A workbook's; with `sheet`, only those named.")
    last_row: int = Field(description="The number of the last record.")


_REQUEST_BODY = describe_request_body(form=OneFile)


@router.post("", openapi_extra=describe_request_body(form=TableFile))
async def preview_table(request: Request) -> Preview:
    """Show a file's columns and first rows, and which columns hold the text."""
    async with request.form() as form:
        sheets = [str(value) for value in form.getlist("sheet")]
        return await _read_form_file(request, partial(_preview_file, sheets=sheets))


@router.post("/words", openapi_extra=_REQUEST_BODY)
async def preview_words(request: Request) -> list[str]:
    """Read a word list, as the settings `stop_words` and `dictionary` take it."""
    return await _read_form_file(request, read_words)


@router.post("/lists", openapi_extra=_REQUEST_BODY)
async def preview_lists(request: Request) -> dict[str, list[str]]:
    """Read named word lists, as the setting `seeds` takes them."""
    return await _read_form_file(request, read_named_lists)


@router.post("/clusters")
def preview_cluster_counts(body: TypedCounts) -> list[int]:
    """Read a count for each level, as the setting `clusters` takes it."""
    return list(validate_model(Settings, {"clusters": body.clusters}).clusters)


async def _read_form_file[T](request: Request, reader: Callable[..., T]) -> T:
    gateway = get_context(request)
    async with request.form() as form:
        return await gateway.run_upload(lambda: reader(read_upload(form), limits=gateway.limits))


def _preview_file(file: Upload, *, sheets: Sequence[str], limits: Limits) -> Preview:
    return build_preview(read_table(file, sheets=sheets, limits=limits))


def build_preview(table: Table) -> Preview:
    """Describe the columns and first rows of `table`."""
    text_columns: tuple[str, ...] = ()
    with contextlib.suppress(InputError):
        text_columns, _ = select_text_columns(table)
    return Preview(
        records=len(table),
        columns=[_build_column_preview(name, cells) for name, cells in table.columns.items()],
        text_columns=list(text_columns),
        preferred=_find_preferred_columns(table),
        notes=list(table.notes),
        sheets=[
            SheetPreview(name=name, selected=is_read) for name, is_read in table.sheets.items()
        ],
        last_row=table.rows[-1],
    )


def _build_column_preview(name: str, cells: list[str]) -> ColumnPreview:
    values = set(cells)
    is_categorical = len(values) <= min(_MAX_LISTED_VALUES, len(cells) / 2)
    listed_values = (
        {value.strip() for value in values if value == truncate_text(value)}
        if is_categorical
        else set()
    )
    first_cells = [truncate_text(cell) for cell in cells[:_PREVIEW_ROW_COUNT]]
    return ColumnPreview(name=name, cells=first_cells, values=sorted(listed_values - {""}))


def _find_preferred_columns(table: Table) -> dict[str, str]:
    columns_by_key = {name.casefold(): name for name in table.columns}
    return {
        method.name: columns_by_key[name.casefold()]
        for method in get_registry().methods.values()
        for name in reversed(method.text_columns)
        if name.casefold() in columns_by_key
    }
