"""Validate user input against a pydantic model."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from leiju.errors import InputError
from leiju.messages import Message, get_error_message

# By pydantic's error type, or by its first word. The parameters are the error's `ctx`.
_RULE_CODES = {
    "greater_than": "validation-greater-than",
    "greater_than_equal": "validation-at-least",
    "less_than": "validation-less-than",
    "less_than_equal": "validation-at-most",
    "too_long": "validation-too-many",
    "too_short": "validation-too-few",
    "string_too_long": "validation-too-long",
    "string_too_short": "validation-too-short",
    "string_pattern_mismatch": "validation-pattern",
    "literal_error": "validation-choice",
    "missing": "validation-missing",
    "extra_forbidden": "validation-unexpected",
    "int": "validation-integer",
    "float": "validation-number",
    "finite": "validation-number",
    "bool": "validation-boolean",
    "string": "validation-string",
    "list": "validation-list",
    "tuple": "validation-list",
    "dict": "validation-mapping",
    "model": "validation-mapping",
    "json": "validation-json",
}


def validate_model[M: BaseModel](
    model: type[M], values: dict[str, Any], method_name: str | None = None
) -> M:
    """Return `values` as a `model`, or raise `InputError` for the first invalid one.

    `method_name` is given if `model` holds that method's options.
    """
    try:
        return model.model_validate(values)
    except ValidationError as error:
        detail = error.errors()[0]
    name = str(detail["loc"][0]) if detail["loc"] else None
    if detail["type"] == "extra_forbidden":
        names = list(model.model_fields) or Message("core-none")
        raise InputError(Message("validation-unknown-option", name=name, names=names))
    value, rule = f"{detail['input']!r:.60}", describe_violation(detail)
    if name and method_name:
        message = Message(
            "validation-bad-option", value=value, name=name, method=method_name, rule=rule
        )
    else:
        message = Message("validation-bad-setting", value=value, name=name or "options", rule=rule)
    raise InputError(message)


def describe_violation(detail: Mapping[str, Any]) -> str:
    """Return the rule that one item of `ValidationError.errors()` reports as broken."""
    error_type, context = detail["type"], dict(detail.get("ctx", {}))
    if isinstance(context.get("error"), ValueError):
        return get_error_message(context["error"])
    if error_type == "literal_error":
        context["expected"] = context["expected"].replace(" or ", ", ").split(", ")
    code = _RULE_CODES.get(error_type) or _RULE_CODES.get(error_type.partition("_")[0])
    return Message(code, **context) if code else Message("validation-other", reason=detail["msg"])
