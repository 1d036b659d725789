"""Errors as RFC 9457 problem documents."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from leiju.corpus.source import replace_surrogates
from leiju.domain.validation import describe_violation
from leiju.errors import InputError, LimitError, LocalizedError
from leiju.http_retry import TransientError
from leiju.messages import (
    Message,
    format_message,
    get_error_message,
    get_message_code,
    use_audience,
)
from leiju_services.errors import ConflictError, NotFoundError, QueueFullError
from leiju_services.store import is_storage_full
from leiju_services.wording import negotiate_audience

MEDIA_TYPE = "application/problem+json"
_log = logging.getLogger(__name__)
_RETRY_HEADERS = {"Retry-After": "5"}
_STATUS_BY_ERROR_TYPE = {NotFoundError: 404, ConflictError: 409, LimitError: 413, InputError: 422}
_STATUS_DESCRIPTIONS = {
    400: "The body is malformed.",
    401: "The API key is missing or wrong.",
    403: "The Host or Origin is not this server's.",
    404: "There is no such job, revision, file or upload.",
    409: "The request conflicts with the state of the job or upload.",
    413: "The input exceeds a limit.",
    415: "The body's media type is not supported.",
    422: "The input is invalid. The detail names the cause and the remedy.",
    429: "The queue is full.",
    503: "The store cannot be reached.",
    507: "The disk is full.",
}


class Problem(BaseModel):
    """An RFC 9457 problem document."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="The cause and the remedy, in the language of the request.")
    code: str = Field(description="Identifies the cause in every language and release.")


def create_problem_response(
    status: int, detail: str, headers: Mapping[str, str] | None = None
) -> Response:
    """Return a problem document with the HTTP `status` and `detail`."""
    default_code = InputError.default_code if status < 500 else LocalizedError.default_code
    document = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        detail=replace_surrogates(format_message(detail)),
        code=get_message_code(detail) or default_code,
    )
    return Response(document.model_dump_json(), status, headers, MEDIA_TYPE)


def describe_error_responses(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """Return the OpenAPI `responses` for the HTTP error `statuses`."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {
        status: {"description": _STATUS_DESCRIPTIONS[status], "content": content}
        for status in statuses
    }


def register_error_handlers(app: FastAPI) -> None:
    """Convert every exception raised in `app` to a problem document."""
    expected_types = HTTPException, RequestValidationError, ClientDisconnect, InputError, OSError
    for error_type in (*expected_types, Exception):
        app.add_exception_handler(error_type, _handle_error)


async def _handle_error(request: Request, error: Exception) -> Response:
    # The handler of unexpected exceptions runs outside `AudienceMiddleware`.
    with use_audience(negotiate_audience(request.headers)):
        return create_problem_response(*_describe_error(error))


def _describe_error(error: Exception) -> tuple[int, str, Mapping[str, str] | None]:
    """Return the status, the message and the headers of the response to `error`."""
    match error:
        case InputError():
            status = next(
                code
                for error_type, code in _STATUS_BY_ERROR_TYPE.items()
                if isinstance(error, error_type)
            )
            return status, get_error_message(error), None
        case HTTPException(detail=Message()):
            return error.status_code, error.detail, error.headers
        case HTTPException():
            message = Message("gateway-refused", status=error.status_code, reason=error.detail)
            return error.status_code, message, error.headers
        case RequestValidationError():
            detail = error.errors()[0]
            name, rule = str(detail["loc"][-1]), describe_violation(detail)
            return 422, Message("validation-bad-field", name=name, rule=rule), None
        case ClientDisconnect():
            return 400, Message("gateway-incomplete-body"), None
        case QueueFullError():
            return 429, get_error_message(error), _RETRY_HEADERS
        case OSError() if is_storage_full(error):
            _log.error("The disk is full")
            return 507, Message("gateway-disk-full"), None
        case TransientError():
            return 503, get_error_message(error), _RETRY_HEADERS
        case OSError():
            _log.error("The store failed", exc_info=error)
            return 503, Message("gateway-store-unreachable"), _RETRY_HEADERS
    return 500, Message("gateway-internal-error"), None
