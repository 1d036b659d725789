"""Word texts that are declared or stored as a bare name: help texts, reasons and stages."""

import re
from typing import Any

from leiju.messages.audience import Audience, Language, get_audience, use_audience
from leiju.messages.catalogue import has_message
from leiju.messages.message import Message, format_code, format_message


def format_help(text: str) -> str:
    """Word `text` if it is a code. A plugin's own text is returned as it is."""
    return format_code(text) if has_message(text) else format_message(text)


def localize_schema(schema: Any) -> Any:
    """Return a JSON Schema or an OpenAPI document with each `description` worded."""
    if isinstance(schema, list):
        return list(map(localize_schema, schema))
    if not isinstance(schema, dict):
        return schema
    return {
        key: format_help(value)
        if key == "description" and isinstance(value, str)
        else localize_schema(value)
        for key, value in schema.items()
    }


def format_reason(reason: str, language: Language | None = None) -> str:
    """Word an `unassigned_reason`. A plugin's own reason is returned as it is."""
    return _format_label("reason", reason, language)


def describe_reason(reason: str) -> str:
    """Return an `unassigned_reason` as a parameter of another message."""
    code = _get_label_code("reason", reason)
    return Message(code) if has_message(code) else reason


def format_field(name: str) -> str:
    """Word the name of a column that a method or a view adds."""
    return _format_label("field", name, None)


def format_field_value(name: str, value: str) -> str:
    """Word a `value` of the enumerated column `name`. Any other value is returned as it is."""
    code = _get_label_code(f"field-{name}", value)
    return format_code(code) if has_message(code) else value


def format_stage(stage: str, language: Language | None = None) -> str:
    """Word the name of a stage that a progress callback receives."""
    return _format_label("stage", stage, language)


def _get_label_code(area: str, name: str) -> str:
    return f"{area}-{re.sub('[ _]', '-', name)}"


def _format_label(area: str, name: str, language: Language | None) -> str:
    if not has_message(code := _get_label_code(area, name)):
        return name
    current = get_audience()
    with use_audience(Audience(language or current.language, current.interface)):
        return format_code(code)
