"""Messages in REST requests and responses, shared by the gateway and the client."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import PlainSerializer, ValidatorFunctionWrapHandler, WrapValidator

from leiju.messages import LANGUAGES, Audience, Language, Message, format_message, get_audience
from leiju.messages.audience import INTERFACES

INTERFACE_HEADER = "Leiju-Interface"
_LANGUAGE_RANGE = re.compile(
    r"\s*([a-z]+)[a-z0-9-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*", re.IGNORECASE
)


def _keep_message(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    return value if isinstance(value, Message) else validate(value)


LocalizedText = Annotated[
    str, WrapValidator(_keep_message), PlainSerializer(format_message, return_type=str)
]
"""A response field that holds a `Message`, and is worded for the request when it is serialized."""


def negotiate_audience(headers: Mapping[str, str]) -> Audience:
    """Return the audience that `Accept-Language` and `Leiju-Interface` select."""
    ranges = map(_LANGUAGE_RANGE.fullmatch, headers.get("accept-language", "").split(","))
    weighted_languages: list[tuple[float, Language]] = [
        (float(match[2] or 1), language)
        for match in filter(None, ranges)
        for language in LANGUAGES
        if match[1].lower() == language and float(match[2] or 1)
    ]
    _, language = max(weighted_languages, key=lambda pair: pair[0], default=(1, LANGUAGES[0]))
    requested = headers.get(INTERFACE_HEADER.lower())
    return Audience(language, next((name for name in INTERFACES if name == requested), "rest"))


def build_audience_headers() -> dict[str, str]:
    """Return the request headers that select the current audience."""
    audience = get_audience()
    return {"Accept-Language": audience.language, INTERFACE_HEADER: audience.interface}
