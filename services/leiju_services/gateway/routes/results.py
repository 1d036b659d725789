"""Read, edit and export a finished job's clusters."""

from typing import Annotated, Literal

from fastapi import APIRouter, Header, HTTPException, Path, Query, Request, Response

from leiju.messages import Message
from leiju.report.export import render_export
from leiju.report.sharing import redact_result
from leiju.report.workbook import MEDIA_TYPE, render_workbook
from leiju_services.gateway.context import JobId, get_context
from leiju_services.gateway.downloads import create_download_response
from leiju_services.gateway.openapi import describe_request_body
from leiju_services.gateway.problems import describe_error_responses
from leiju_services.gateway.submission import get_media_type, parse_object
from leiju_services.results.edits import AnyEdit, parse_edit
from leiju_services.results.rows import RowQuery, build_row_detail, find_rows
from leiju_services.results.schemas import RowDetail, Rows, Summary

router = APIRouter(
    prefix="/v1/jobs/{id}",
    tags=["results"],
    responses=describe_error_responses(401, 403, 404, 409, 422, 503),
)


@router.get("/clusters")
def list_clusters(request: Request, id: JobId) -> Summary:
    """Show the current revision's clusters, and the edits that can be undone."""
    return get_context(request).result_service.read_summary(id)


@router.get("/rows")
async def list_rows(request: Request, id: JobId, query: Annotated[RowQuery, Query()]) -> Rows:
    """List or search the rows, of one cluster or of all."""
    gateway = get_context(request)
    return await gateway.run_query(lambda: find_rows(gateway.result_service.open_result(id), query))


@router.get("/rows/{row}")
async def explain_row(
    request: Request,
    id: JobId,
    row: Annotated[int, Path(ge=1, lt=10**9, description="The record's number, from 1.")],
    clause: Annotated[
        int | None, Query(ge=1, description="The clause number, if the row has several.")
    ] = None,
) -> RowDetail:
    """Show one row in full, and why it is in its cluster."""
    gateway = get_context(request)
    return await gateway.run_query(
        lambda: build_row_detail(gateway.result_service.open_result(id), row, clause)
    )


@router.post(
    "/edits",
    responses=describe_error_responses(400, 413, 415, 507),
    openapi_extra=describe_request_body(json=AnyEdit),
)
async def edit_clusters(
    request: Request,
    id: JobId,
    idempotency_key: Annotated[
        str | None, Header(max_length=255, description="The same key applies an edit only once.")
    ] = None,
) -> Summary:
    """Rename, merge, split, move, describe or undo, atomically, as a new revision."""
    if get_media_type(request) != "application/json":
        raise HTTPException(415, Message("results-json-required"))
    gateway, body = get_context(request), await request.body()
    return await gateway.run_computation(
        lambda: gateway.result_service.edit_result(
            id, parse_edit(parse_object(body)), idempotency_key
        )
    )


@router.get(
    "/workbook",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: {}}}} | describe_error_responses(413),
)
async def get_workbook(request: Request, id: JobId) -> Response:
    """Render the workbook of `leiju export` from the current revision."""
    gateway = get_context(request)

    def build_response() -> Response:
        content = render_workbook(gateway.result_service.open_result(id).result)
        return create_download_response(
            content, MEDIA_TYPE, gateway.job_service.get_status(id).name, "clusters.xlsx"
        )

    return await gateway.run_computation(build_response)


@router.get(
    "/shareable",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: {}, "text/html": {}}}} | describe_error_responses(413),
)
async def get_shareable(
    request: Request,
    id: JobId,
    format: Annotated[Literal["xlsx", "html"], Query(description="Workbook or report.")] = "xlsx",
    column: Annotated[tuple[str, ...], Query(description="A column to keep; repeat it.")] = (),
    quotes: Annotated[bool, Query(description="Whether to keep the texts.")] = True,
) -> Response:
    """Export only the selected columns, with contact details masked. Names may remain."""
    gateway = get_context(request)

    def build_response() -> Response:
        redacted = redact_result(
            gateway.result_service.open_result(id).result, column, include_quotes=quotes
        )
        media_type = "text/html" if format == "html" else MEDIA_TYPE
        # Omit the upload's file name, which may be confidential.
        return create_download_response(
            render_export(redacted, f".{format}"), media_type, None, f"shareable.{format}"
        )

    return await gateway.run_computation(build_response)
