"""`leiju cluster --server`."""

import contextlib
from collections.abc import Mapping
from typing import Any

from leiju.corpus import Source
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.pipeline.runner import ProgressCallback
from leiju_services.client import Client


def run_on_server(
    url: str,
    settings: Settings,
    knowledge: Mapping[str, str],
    source: Source,
    progress: ProgressCallback,
    **input_options: Any,
) -> dict[str, bytes]:
    """Run a job on the gateway at `url` and return its files. Ctrl-C cancels the job."""
    with Client(url) as client:
        progress("upload", 0)
        job_id = client.submit_file(source, knowledge=knowledge, **input_options, **dict(settings))
        try:
            client.wait(job_id, progress)
        except KeyboardInterrupt:
            with (
                contextlib.suppress(InputError, OSError),
                Client(url, patience=0) as no_retry_client,
            ):
                no_retry_client.cancel(job_id)
            raise
        progress("download", 0.95)
        return client.files(job_id)
