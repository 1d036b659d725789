"""Parse a value that arrives as text, from a `--set` flag or a form field."""

import contextlib
import json
from typing import Any


def parse_option_value(text: str) -> Any:
    """Parse a list or an object as JSON, and leave other `text` to the options model."""
    if text[:1] in ("[", "{"):
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(text)
    return text
