"""The files of a job's run directory."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel

from leiju_services.gateway.context import JobId, get_context
from leiju_services.gateway.problems import describe_error_responses

router = APIRouter(
    prefix="/v1/jobs/{id}/files",
    tags=["files"],
    responses=describe_error_responses(401, 403, 404, 409, 422, 503),
)

_BINARY = "application/octet-stream"
_MEDIA_TYPES = {".csv": "text/csv", ".html": "text/html", ".json": "application/json"}
# A report contains user text. The sandbox gives it an opaque origin, with no access to this API.
_HEADERS = {
    "Content-Security-Policy": "sandbox allow-scripts allow-downloads allow-modals",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


class Listing(BaseModel):
    """The files of a job's current revision."""

    revision: int
    files: list[str]


@router.get("")
def list_files(request: Request, id: JobId) -> Listing:
    """List the files of a job that has succeeded."""
    revisions = get_context(request).job_service.get_revisions(id)
    revision = revisions.get_current_number()
    return Listing(revision=revision, files=revisions.list_files(revision))


@router.get(
    "/{name}",
    response_class=Response,
    responses={
        200: {"content": {media_type: {} for media_type in [*_MEDIA_TYPES.values(), _BINARY]}}
    },
)
def get_file(
    request: Request,
    id: JobId,
    name: Annotated[str, Path(description="Such as assignments.csv or report.html.")],
    revision: Annotated[
        int | None, Query(ge=1, lt=10**8, description="By default, the current one.")
    ] = None,
) -> Response:
    """Download one file."""
    revisions = get_context(request).job_service.get_revisions(id)
    content = revisions.read_file(revision or revisions.get_current_number(), name)
    return Response(content, 200, _HEADERS, _MEDIA_TYPES.get(PurePath(name).suffix, _BINARY))
