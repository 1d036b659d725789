"""Flags that `leiju serve` and `leiju worker` share."""

from collections.abc import Callable
from typing import Any

import click

from leiju_services.gateway.config import Config

POSITIVE_INT = click.IntRange(1)
POSITIVE_FLOAT = click.FloatRange(0, min_open=True)


def create_option[F: Callable[..., Any]](
    name: str, help: str, **attributes: Any
) -> Callable[[F], F]:
    """Return an option that a `LEIJU_*` variable can set too."""
    variable = "LEIJU_" + name.removeprefix("--").replace("-", "_").upper()
    return click.option(
        name, envvar=variable, show_envvar=True, show_default=True, help=help, **attributes
    )


lease_option = create_option(
    "--lease-seconds",
    "cli-lease-help",
    type=POSITIVE_FLOAT,
    default=Config.lease_seconds,
)
