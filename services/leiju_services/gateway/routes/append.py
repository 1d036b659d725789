"""Append a batch of rows to a finished job, as a new job."""

import hashlib
import json
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from fastapi.datastructures import FormData
from pydantic import BaseModel, ConfigDict, Field

from leiju.corpus import Corpus, from_texts
from leiju.domain.run import Run
from leiju.domain.settings import Period
from leiju.domain.validation import validate_model
from leiju.result.assign import read_new_corpus
from leiju_services.gateway.acceptance import accept_job
from leiju_services.gateway.context import JobId, SubmissionKey, get_context
from leiju_services.gateway.openapi import describe_request_body
from leiju_services.gateway.problems import describe_error_responses
from leiju_services.gateway.submission import (
    FileFields,
    TextsField,
    parse_form_fields,
    parse_texts,
    read_upload,
)
from leiju_services.jobs.appending import AppendRequest, submit_append_job
from leiju_services.jobs.status import Status

router = APIRouter(prefix="/v1/jobs/{id}/append", tags=["jobs"])


class _AppendFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    period: Period | None = Field(None, description="The time unit for the job's `by` dates.")
    revision: int | None = Field(None, description="The revision that the job must be at.")


class TextsToAppend(TextsField, _AppendFields):
    """A batch in the request."""


class FileToAppend(FileFields, _AppendFields):
    """A batch in a file. By default, its texts are read from the job's own text columns."""


@router.post(
    "",
    status_code=202,
    responses=describe_error_responses(400, 401, 403, 404, 409, 413, 415, 422, 429, 503, 507),
    openapi_extra=describe_request_body(json=TextsToAppend, form=FileToAppend),
)
async def append_records(
    request: Request,
    response: Response,
    id: JobId,
    idempotency_key: SubmissionKey = None,
) -> Status:
    """Start a job whose result is this job's rows and a new batch. This job does not change."""
    gateway = get_context(request)
    service, limits = gateway.job_service, gateway.limits

    def submit_batch(
        fields: _AppendFields, read_batch: Callable[[Run], Corpus], content: bytes, name: str | None
    ) -> Status:
        digest = hashlib.sha256(id.encode() + content).hexdigest()
        append = AppendRequest(id, fields.revision, fields.period, read_batch, digest, name)
        return submit_append_job(service, append, limits, idempotency_key)

    def handle_form(form: FormData) -> Status:
        file, values = read_upload(form), parse_form_fields(form)
        fields = validate_model(FileToAppend, values | {"file": file.name})
        where = fields.parse_conditions()
        return submit_batch(
            fields,
            lambda run: read_new_corpus(
                run, file, text=fields.text, where=where, sheets=fields.sheet, limits=limits
            ),
            json.dumps([file.name, values], sort_keys=True).encode() + file.data,
            file.name,
        )

    def handle_json(body: bytes) -> Status:
        fields = validate_model(TextsToAppend, parse_texts(body))
        return submit_batch(fields, lambda run: from_texts(fields.texts, limits=limits), body, None)

    return await accept_job(request, response, idempotency_key, handle_form, handle_json)
