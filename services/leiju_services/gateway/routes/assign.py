"""Assign new texts to a finished job's clusters."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict

from leiju.corpus import Corpus, from_texts
from leiju.csv_writer import render_csv
from leiju.domain.run import Run
from leiju.domain.validation import validate_model
from leiju.report.tables import build_assignment_table
from leiju.result.assign import read_new_corpus
from leiju_services.caches import use_job_cache
from leiju_services.gateway.context import JobId, get_context
from leiju_services.gateway.downloads import create_download_response
from leiju_services.gateway.openapi import describe_request_body
from leiju_services.gateway.problems import describe_error_responses
from leiju_services.gateway.submission import (
    FileFields,
    TextsField,
    is_form_request,
    parse_form_fields,
    parse_texts,
    read_upload,
)
from leiju_services.results.rows import build_assignments
from leiju_services.results.schemas import Assignments

router = APIRouter(prefix="/v1/jobs/{id}/assign", tags=["results"])

_MAX_SMALL_BODY_BYTES = 32 * 2**10


class TextsToAssign(TextsField):
    """New texts in the request."""

    model_config = ConfigDict(extra="forbid")


class FileToAssign(FileFields):
    """New texts in a file. By default, they are read from the job's own text columns."""

    model_config = ConfigDict(extra="forbid")


@router.post(
    "",
    response_model=Assignments,
    responses={200: {"content": {"text/csv": {}}}}
    | describe_error_responses(400, 401, 403, 404, 409, 413, 415, 422, 503),
    openapi_extra=describe_request_body(json=TextsToAssign, form=FileToAssign),
)
async def assign_texts(
    request: Request,
    id: JobId,
    format: Annotated[
        Literal["json", "csv"] | None,
        Query(description="By default JSON, or CSV if the Accept header starts with text/csv."),
    ] = None,
) -> Response:
    """Assign texts to the current revision's clusters, and flag those that fit none."""
    gateway = get_context(request)
    accepts_csv = request.headers.get("accept", "").startswith("text/csv")
    as_csv = format == "csv" or (format is None and accepts_csv)

    def build_response(
        read_corpus: Callable[[Run], Corpus], file_name: str | None = None
    ) -> Response:
        loaded = gateway.result_service.open_result(id)
        with use_job_cache(gateway.job_service.repository.store, id):
            predictions = loaded.get_assigner().assign(read_corpus(loaded.result))
        if as_csv:
            table = render_csv(build_assignment_table(predictions))
            return create_download_response(table, "text/csv", file_name, "assigned.csv")
        return _create_json_response(build_assignments(predictions, loaded.revision))

    def read_body(_: Run) -> Corpus:
        return from_texts(
            validate_model(TextsToAssign, parse_texts(body)).texts, limits=gateway.limits
        )

    def handle_form() -> Response:
        file = read_upload(form)
        fields = validate_model(FileToAssign, parse_form_fields(form) | {"file": file.name})
        text, where, limits = fields.text, fields.parse_conditions(), gateway.limits
        return build_response(
            lambda run: read_new_corpus(
                run, file, text=text, where=where, sheets=fields.sheet, limits=limits
            ),
            file.name,
        )

    if is_form_request(request):
        async with request.form() as form:
            return await gateway.run_computation(handle_form)
    body = await request.body()
    is_small = len(body) <= _MAX_SMALL_BODY_BYTES
    run_in_thread = gateway.run_query if is_small else gateway.run_computation
    return await run_in_thread(lambda: build_response(read_body))


def _create_json_response(model: BaseModel) -> Response:
    """Serialize `model` in the calling thread; FastAPI would block the event loop with it."""
    return Response(model.model_dump_json(), media_type="application/json")
