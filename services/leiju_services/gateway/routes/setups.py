"""Show what a job was submitted with, give it a title, and run its input with other settings."""

import hashlib
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field

from leiju.corpus import Corpus
from leiju.corpus.texts import select_corpus
from leiju.domain.settings import MAX_NAME_LENGTH
from leiju.domain.validation import validate_model
from leiju.messages import Message
from leiju.pipeline.definition import Pipeline
from leiju_services.errors import ConflictError
from leiju_services.gateway.context import JobId, SubmissionKey, get_context
from leiju_services.gateway.openapi import describe_request_body
from leiju_services.gateway.problems import describe_error_responses
from leiju_services.gateway.routes.previews import Preview, build_preview
from leiju_services.gateway.submission import (
    JobRequest,
    get_media_type,
    parse_condition,
    parse_object,
)
from leiju_services.jobs.repository import JobRepository
from leiju_services.jobs.service import Submission
from leiju_services.jobs.status import Status
from leiju_services.results.titles import read_title, write_title

router = APIRouter(
    prefix="/v1/jobs/{id}",
    tags=["jobs"],
    responses=describe_error_responses(401, 403, 404, 422, 503),
)


class Title(BaseModel):
    """A name that tells a job from others on the same file."""

    title: str = Field(max_length=MAX_NAME_LENGTH, description="Empty to remove it.")


class Setup(BaseModel):
    """A job's title, and what it was submitted with."""

    title: str | None
    settings: dict[str, Any] = Field(description="Those that differ from their defaults.")
    knowledge: dict[str, str] = Field(description="The name of each kind's knowledge.")


class RerunRequest(JobRequest):
    """A job whose records are those of an earlier job. No setting is inherited."""

    text: list[str] = Field([], description="The text columns; by default, the earlier job's.")
    where: list[str] = Field([], description="Each COLUMN=VALUE selects rows.")


@router.get("/setup")
def get_setup(request: Request, id: JobId) -> Setup:
    """Show a job's title, settings and knowledge."""
    repository = get_context(request).job_service.repository
    references = repository.read_manifest(id).knowledge
    return Setup(
        title=read_title(repository, id),
        settings=repository.read_settings(id).model_dump(mode="json", exclude_defaults=True),
        knowledge={reference.kind: reference.name for reference in references},
    )


@router.put("/title", status_code=204, responses=describe_error_responses(400, 507))
def set_title(request: Request, id: JobId, body: Title) -> None:
    """Give a job a title."""
    write_title(get_context(request).job_service.repository, id, " ".join(body.title.split()))


@router.get("/preview", responses=describe_error_responses(409))
async def preview_input(request: Request, id: JobId) -> Preview:
    """Show the columns and first rows that a job has stored, and its text columns."""
    gateway = get_context(request)

    def preview_corpus() -> Preview:
        corpus = _read_whole_input(gateway.job_service.repository, id)
        preview = build_preview(corpus.table)
        return preview.model_copy(update={"text_columns": list(corpus.text_columns)})

    return await gateway.run_upload(preview_corpus)


@router.post(
    "/reruns",
    status_code=202,
    responses=describe_error_responses(400, 409, 413, 415, 429, 507),
    openapi_extra=describe_request_body(json=RerunRequest),
)
async def rerun_job(
    request: Request,
    response: Response,
    id: JobId,
    idempotency_key: SubmissionKey = None,
) -> Status:
    """Submit a job's stored records as a new job, without another upload."""
    if get_media_type(request) != "application/json":
        raise HTTPException(415, Message("results-json-required"))
    gateway, body = get_context(request), await request.body()
    job_service = gateway.job_service

    def submit_rerun() -> Status:
        job_service.check_queue_capacity(idempotency_key)
        fields = validate_model(RerunRequest, parse_object(body))

        def load_corpus(_: Pipeline) -> Corpus:
            corpus = _read_whole_input(job_service.repository, id)
            if tuple(fields.text) in ((), corpus.text_columns) and not fields.where:
                return corpus
            return select_corpus(
                replace(corpus.table, notes=corpus.notes),
                text=fields.text or corpus.text_columns,
                where=list(map(parse_condition, fields.where)),
                prefer=(),
                reference=None,
                limits=gateway.limits,
            )

        digest = hashlib.sha256(id.encode() + body).hexdigest()
        name = job_service.repository.read_manifest(id).name
        submission = Submission(fields.to_settings(), fields.knowledge, load_corpus, digest, name)
        return job_service.submit_job(submission, idempotency_key)

    status = await gateway.run_upload(submit_rerun)
    response.headers["Location"] = f"/v1/jobs/{status.id}"
    return status


def _read_whole_input(repository: JobRepository, job_id: str) -> Corpus:
    if base_job_id := repository.read_manifest(job_id).base_job_id:
        raise ConflictError(Message("results-input-is-batch", base=base_job_id))
    return repository.read_corpus(job_id)
