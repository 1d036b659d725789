"""Prometheus metrics."""

import time
from collections import Counter
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from leiju.pipeline.step import STAGES
from leiju_services.jobs.service import JobService

_HTTP_METHODS = ("GET", "POST", "DELETE")


class Metrics(Collector):
    """Reads job counts from the store, so that all gateways report the same values."""

    def __init__(self, job_service: JobService) -> None:
        self._job_service = job_service
        self._terminal_states: dict[str, str] = {}
        self._registry = CollectorRegistry()
        self._registry.register(self)
        self.request_histogram = Histogram(
            "leiju_http_request_seconds",
            "Request latency.",
            ["method", "route", "status"],
            buckets=(0.005, 0.02, 0.05, 0.2, 1, 5, 30),
            registry=self._registry,
        )

    def render_metrics(self) -> bytes:
        """Return the metrics in Prometheus's text format."""
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        open_job_ids = set(self._job_service.repository.list_open_job_ids())
        try:
            self._job_service.dispatcher.list_active_job_ids()
            progress_by_job = self._job_service.dispatcher.get_progress(list(open_job_ids))
            is_broker_up = True
        except OSError:
            progress_by_job, is_broker_up = {}, False
        stage_counts = Counter(progress.stage for progress in progress_by_job.values())
        state_counts = {
            "queued": len(open_job_ids) - stage_counts.total(),
            "running": stage_counts.total(),
        }
        state_counts |= dict.fromkeys(["succeeded", "failed", "cancelled"], 0)
        state_counts |= self._count_terminal_states(open_job_ids)
        yield _build_gauge("leiju_jobs", "Stored jobs.", "state", state_counts)
        by_stage = {stage: stage_counts[stage] for stage in STAGES}
        yield _build_gauge("leiju_running_jobs", "Running jobs.", "stage", by_stage)
        yield GaugeMetricFamily("leiju_broker_up", "Whether the broker is reachable.", is_broker_up)

    def _count_terminal_states(self, open_job_ids: set[str]) -> Counter[str]:
        """Count ended jobs by state. An outcome is immutable, so each is read only once."""
        states = {}
        for job_id in set(self._job_service.repository.list_job_ids()) - open_job_ids:
            if job_id in self._terminal_states:
                states[job_id] = self._terminal_states[job_id]
            elif outcome := self._job_service.repository.read_outcome(job_id):
                states[job_id] = outcome.state
        self._terminal_states = states
        return Counter(states.values())


class TimingMiddleware:
    """Records latency by route pattern, so that no job id or user text becomes a label."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._request_histogram = app, metrics.request_histogram

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start_time, status = time.perf_counter(), 500

        async def record_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, record_status)
        finally:
            if scope["type"] == "http":
                method = scope["method"] if scope["method"] in _HTTP_METHODS else "other"
                route = getattr(scope.get("route"), "path", "other")
                self._request_histogram.labels(method, route, status).observe(
                    time.perf_counter() - start_time
                )


def _build_gauge(name: str, description: str, label: str, values: dict[str, int]) -> Metric:
    gauge = GaugeMetricFamily(name, description, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
