"""Health and metrics routes for the operator."""

from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel, Field

from leiju_services.gateway.context import get_context
from leiju_services.gateway.problems import describe_error_responses

router = APIRouter(tags=["operations"], responses=describe_error_responses(403, 503))


class Health(BaseModel):
    """The health of a gateway that accepts jobs."""

    status: Literal["ok", "degraded"] = Field(
        description="Degraded: jobs wait, as the broker is unreachable or a stage has no worker."
    )
    stages_without_worker: list[str] = []


@router.get("/healthz", openapi_extra={"security": []}, response_model_exclude_defaults=True)
def get_health(request: Request) -> Health:
    """Report whether the store, the broker and the workers are up. This requires no API key."""
    job_service = get_context(request).job_service
    job_service.repository.list_open_job_ids()
    try:
        stages = job_service.dispatcher.list_stages_without_worker()
    except OSError:
        return Health(status="degraded")
    return Health(status="degraded" if stages else "ok", stages_without_worker=stages)


@router.get("/metrics", response_class=PlainTextResponse, responses=describe_error_responses(401))
def get_metrics(request: Request) -> PlainTextResponse:
    """Report job counts and request latencies to Prometheus."""
    return PlainTextResponse(
        get_context(request).metrics.render_metrics(), media_type=CONTENT_TYPE_LATEST
    )
