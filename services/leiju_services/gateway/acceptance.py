"""Accept a request that starts a job."""

from collections.abc import Callable

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.datastructures import FormData

from leiju_services.gateway.context import get_context
from leiju_services.gateway.submission import is_form_request
from leiju_services.jobs.status import Status


async def accept_job(
    request: Request,
    response: Response,
    idempotency_key: str | None,
    submit_form: Callable[[FormData], Status],
    submit_json: Callable[[bytes], Status],
) -> Status:
    """Check the queue's capacity, submit the body by its content type, and set `Location`."""
    gateway = get_context(request)
    await run_in_threadpool(gateway.job_service.check_queue_capacity, idempotency_key)
    if is_form_request(request):
        async with request.form(max_part_size=gateway.limits.file_bytes) as form:
            status = await gateway.run_upload(lambda: submit_form(form))
    else:
        body = await request.body()
        status = await gateway.run_upload(lambda: submit_json(body))
    response.headers["Location"] = f"/v1/jobs/{status.id}"
    return status
