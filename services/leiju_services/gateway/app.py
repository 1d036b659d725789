"""Create and serve the gateway application."""

import gc
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

import uvicorn
from anyio import CapacityLimiter
from fastapi import FastAPI

import leiju
from leiju.corpus import Limits
from leiju.errors import InputError
from leiju.messages import Message
from leiju.pipeline.deduplication import SHARD_CHARACTERS
from leiju_services.background import repeat_until_stopped, run_in_background
from leiju_services.caches import PURGE_INTERVAL_SECONDS
from leiju_services.gateway.access_control import AccessControlMiddleware, is_loopback
from leiju_services.gateway.audience import AudienceMiddleware
from leiju_services.gateway.config import Config
from leiju_services.gateway.context import Context
from leiju_services.gateway.metrics import Metrics, TimingMiddleware
from leiju_services.gateway.openapi import extend_openapi_schema
from leiju_services.gateway.problems import register_error_handlers
from leiju_services.gateway.routes import ROUTERS
from leiju_services.gateway.status_batcher import StatusBatcher
from leiju_services.jobs.dispatcher import Dispatcher
from leiju_services.jobs.local import LocalDispatcher
from leiju_services.jobs.reconciler import JobReconciler
from leiju_services.jobs.repository import JobRepository
from leiju_services.jobs.service import JobService
from leiju_services.results.service import ResultService
from leiju_services.store import check_store, open_store

_log = logging.getLogger(__name__)
_UPLOAD_THREAD_COUNT = 4
_RECONCILIATIONS_PER_LEASE = 5
_MAX_RECONCILE_INTERVAL_SECONDS = 2


def run_gateway(config: Config) -> None:
    """Serve requests until the process is stopped."""
    if not is_loopback(config.host) and not config.api_key:
        raise InputError(Message("operator-public-host", host=repr(config.host)))
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        listener = socket.create_server((config.host, config.port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(
            Message(
                "operator-cannot-listen",
                host=config.host,
                reason=error.strerror,
                port=str(config.port),
            )
        ) from None
    with listener:
        # Without TCP_NODELAY, a response sent in two writes waits 40 ms for a delayed ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = create_app(config)
        # Exclude imported modules from full garbage collections, which block all requests.
        gc.freeze()
        host = f"[{config.host}]" if ":" in config.host else config.host
        _log.info("Serving http://%s:%d from %s", host, listener.getsockname()[1], config.store)
        # Disable the access log, because a query string may contain user text.
        server_config = uvicorn.Config(
            app, log_config=None, access_log=False, timeout_graceful_shutdown=5
        )
        uvicorn.Server(server_config).run([listener])


def create_app(config: Config) -> FastAPI:
    """Return the application. It dispatches and reconciles jobs during its lifespan."""
    job_service = _create_job_service(config)
    retention = timedelta(days=config.retention_days) if config.retention_days else None
    reconciler = JobReconciler(job_service.repository, job_service.dispatcher, retention)
    reconcile_interval = min(
        config.lease_seconds / _RECONCILIATIONS_PER_LEASE, _MAX_RECONCILE_INTERVAL_SECONDS
    )

    @asynccontextmanager
    async def manage_lifespan(app: FastAPI) -> AsyncIterator[None]:
        job_service.dispatcher.start()
        purge = partial(
            repeat_until_stopped, app.state.context.purge_caches, PURGE_INTERVAL_SECONDS
        )
        try:
            with (
                reconciler.run_periodically(reconcile_interval),
                run_in_background(purge),
            ):
                yield
        finally:
            job_service.dispatcher.stop()

    app = FastAPI(
        title="Leiju",
        summary="Chinese text clustering that uses your knowledge and says why.",
        version=leiju.__version__,
        lifespan=manage_lifespan,
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's documentation pages load scripts from a CDN.
        docs_url=None,
        redoc_url=None,
    )
    metrics = Metrics(job_service)
    upload_limiter = CapacityLimiter(_UPLOAD_THREAD_COUNT)
    app.state.context = Context(
        job_service,
        _build_limits(config),
        metrics,
        StatusBatcher(job_service),
        upload_limiter,
        ResultService(job_service),
    )
    for router in ROUTERS:
        app.include_router(router)
    register_error_handlers(app)
    app.add_middleware(AccessControlMiddleware, config=config)
    app.add_middleware(AudienceMiddleware)
    app.add_middleware(TimingMiddleware, metrics=metrics)
    extend_openapi_schema(app, requires_api_key=bool(config.api_key))
    return app


def _create_job_service(config: Config) -> JobService:
    repository = JobRepository(open_store(config.store))
    check_store(repository.store)
    shard_characters = config.shard_characters or SHARD_CHARACTERS
    job_service = JobService(
        repository, _create_dispatcher(config, repository), config.max_queue, shard_characters
    )
    for kind, name, location in config.offer:
        _log.info("Registering %s source %s", kind, name)
        expanded_location = os.path.expanduser(location)  # noqa: PTH111 (may be a URL)
        job_service.knowledge_registry.register_source(kind, name, expanded_location)
    return job_service


def _create_dispatcher(config: Config, repository: JobRepository) -> Dispatcher:
    if not config.broker:
        return LocalDispatcher(repository, config.concurrency)
    from leiju_services.workers.celery_dispatcher import CeleryDispatcher

    return CeleryDispatcher(config.broker, config.lease_seconds)


def _build_limits(config: Config) -> Limits:
    return Limits(
        file_bytes=config.max_upload_mb * 2**20,
        unpacked_bytes=config.max_unpacked_mb * 2**20,
        rows=config.max_rows,
        text_length=config.max_text_length,
    )
