"""Logging that omits exception messages, which may contain a user's text."""

import logging
import os
import traceback
from typing import Any


class _RedactingFormatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        _, error, frames = ei
        return "".join([*traceback.format_tb(frames), summarize_error(error)])


def summarize_error(error: BaseException) -> str:
    """Return the type names of `error` and its causes, without their messages."""
    error_type = type(error)
    name = f"{error_type.__module__}.{error_type.__name__}".removeprefix("builtins.")
    if isinstance(error, OSError) and error.errno:
        name += f" ({os.strerror(error.errno)})"
    return f"{name} from {summarize_error(error.__cause__)}" if error.__cause__ else name


def configure_logging() -> None:
    """Log to standard error: this package from INFO, and other packages from WARNING."""
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter("%(asctime)s %(levelname)s [%(process)d] %(message)s"))
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("leiju_services").setLevel(logging.INFO)
