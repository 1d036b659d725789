"""`leiju worker`."""

import os
import sys
from typing import Any

import click

from leiju.errors import InputError
from leiju.messages import Message
from leiju.pipeline.step import STAGES
from leiju_services.cli.params import PATH_TYPE
from leiju_services.cli.service_params import POSITIVE_INT, create_option, lease_option


@click.command(help="cli-worker-help")
@create_option("--store", "cli-worker-store-help", metavar="PATH_OR_URL", required=True)
@create_option("--broker", "cli-worker-broker-help", metavar="URL", required=True)
@create_option("--stage", "cli-worker-stage-help", type=click.Choice(STAGES), multiple=True)
@create_option("--concurrency", "cli-worker-concurrency-help", type=POSITIVE_INT)
@lease_option
@create_option("--task-seconds", "cli-worker-timeout-help", type=POSITIVE_INT, default=6 * 3600)
@create_option("--alive-file", "cli-worker-alive-help", type=PATH_TYPE)
def command(stage: tuple[str, ...], **flags: Any) -> None:

    if os.name != "posix":
        raise InputError(Message("operator-worker-platform"))
    from leiju_services.logs import configure_logging
    from leiju_services.workers.worker import run_worker

    configure_logging()
    sys.exit(run_worker(stages=stage or STAGES, **flags))
