"""`leiju serve`."""

import os
from typing import Any

import click
from platformdirs import user_data_path

from leiju.messages import format_code
from leiju_services.cli.service_params import (
    POSITIVE_FLOAT,
    POSITIVE_INT,
    create_option,
    lease_option,
)
from leiju_services.gateway.config import Config


class _KnowledgeSourceType(click.ParamType[tuple[str, str, str]]):
    name = "offer"
    envvar_list_splitter = ";"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, str, str]:
        label, _, location = value.strip().partition("=")
        kind, _, name = label.partition(":")
        if not (kind and name and location):
            self.fail(format_code("cli-invalid-offer", value=repr(value)), param, ctx)
        return kind, name, location


@click.command(help="cli-serve-help")
@create_option("--host", "cli-serve-host-help", default=Config.host)
@create_option("--port", "cli-serve-port-help", type=click.IntRange(0, 65535), default=Config.port)
@create_option(
    "--store",
    "cli-serve-store-help",
    metavar="PATH_OR_URL",
    default=str(user_data_path("leiju") / "store"),
)
@create_option("--broker", "cli-serve-broker-help", metavar="URL")
@create_option(
    "--offer",
    "cli-serve-offer-help",
    type=_KnowledgeSourceType(),
    multiple=True,
    metavar="KIND:NAME=LOCATION",
)
@create_option("--allow-host", "cli-serve-allow-host-help", multiple=True, metavar="NAME")
@create_option(
    "--concurrency",
    "cli-serve-concurrency-help",
    type=POSITIVE_INT,
    default=Config.concurrency,
)
@create_option("--retention-days", "cli-serve-retention-help", type=POSITIVE_FLOAT)
@lease_option
@create_option("--shard-characters", "cli-serve-shard-help", type=POSITIVE_INT)
@create_option(
    "--max-upload-mb", "cli-serve-max-upload-help", type=POSITIVE_INT, default=Config.max_upload_mb
)
@create_option(
    "--max-unpacked-mb",
    "cli-serve-max-unpacked-help",
    type=POSITIVE_INT,
    default=Config.max_unpacked_mb,
)
@create_option("--max-rows", "cli-serve-max-rows-help", type=POSITIVE_INT, default=Config.max_rows)
@create_option(
    "--max-text-length",
    "cli-serve-max-text-help",
    type=POSITIVE_INT,
    default=Config.max_text_length,
)
@create_option(
    "--max-queue", "cli-serve-max-queue-help", type=POSITIVE_INT, default=Config.max_queue
)
def command(**flags: Any) -> None:

    from leiju_services.gateway.app import run_gateway
    from leiju_services.logs import configure_logging

    configure_logging()
    run_gateway(Config(api_key=os.environ.get("LEIJU_API_KEY", "").strip() or None, **flags))
