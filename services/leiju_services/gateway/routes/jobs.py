"""Submit, poll, cancel and delete jobs."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from leiju_services.gateway.acceptance import accept_job
from leiju_services.gateway.context import JobId, SubmissionKey, get_context
from leiju_services.gateway.openapi import describe_request_body
from leiju_services.gateway.problems import describe_error_responses
from leiju_services.gateway.submission import (
    FileRequest,
    TextsRequest,
    parse_form_submission,
    parse_json_submission,
)
from leiju_services.jobs.model import ID_PATTERN
from leiju_services.jobs.status import Status

router = APIRouter(
    prefix="/v1/jobs", tags=["jobs"], responses=describe_error_responses(401, 403, 422, 503)
)


class Page(BaseModel):
    """One page of jobs, newest first."""

    jobs: list[Status]
    next: str | None = Field(description="Pass it as `before` to get the next page.")


@router.post(
    "",
    status_code=202,
    responses=describe_error_responses(400, 409, 413, 415, 429, 507),
    openapi_extra=describe_request_body(json=TextsRequest, form=FileRequest),
)
async def submit_job(
    request: Request,
    response: Response,
    idempotency_key: SubmissionKey = None,
) -> Status:
    """Submit texts as JSON, or a file as a form. Responds once the job is stored."""
    gateway = get_context(request)
    job_service, limits = gateway.job_service, gateway.limits
    return await accept_job(
        request,
        response,
        idempotency_key,
        lambda form: job_service.submit_job(parse_form_submission(form, limits), idempotency_key),
        lambda body: job_service.submit_job(parse_json_submission(body, limits), idempotency_key),
    )


@router.get("")
def list_jobs(
    request: Request,
    limit: Annotated[int, Query(ge=1, le=500, description="The size of a page.")] = 50,
    before: Annotated[
        str | None, Query(pattern=ID_PATTERN, description="The previous page's `next`.")
    ] = None,
) -> Page:
    """List the jobs, newest first."""
    jobs = get_context(request).job_service.list_jobs(limit + 1, before)
    return Page(jobs=jobs[:limit], next=jobs[limit - 1].id if len(jobs) > limit else None)


@router.get("/{id}", responses=describe_error_responses(404))
async def get_job(request: Request, id: JobId) -> Status:
    """Show a job's state and progress."""
    return await get_context(request).status_batcher.get_status(id)


@router.post("/{id}/cancel", responses=describe_error_responses(404, 409))
def cancel_job(request: Request, id: JobId) -> Status:
    """Stop a queued or running job. It stays listed as cancelled."""
    return get_context(request).job_service.cancel_job(id)


@router.delete("/{id}", status_code=204, responses=describe_error_responses(404))
def delete_job(request: Request, id: JobId) -> None:
    """Stop a job, and remove its input, result and cached data."""
    get_context(request).job_service.delete_job(id)
    get_context(request).purge_caches()
