"""A message as a stable code with parameters: creating, wording and storing it."""

import numbers
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any, Self

from leiju.messages.audience import LANGUAGES, Audience, Interface, Language, get_audience
from leiju.messages.catalogue import has_message

type Parameter = str | int | float | tuple[Parameter, ...]
type StoredMessage = dict[str, Any]

_SENTENCES_CODE = "core-sentences"


class Message(str):
    """An error or a note. As a string, it is worded for the audience that created or loaded it.

    A parameter is a string, a number, a path, another message, an exception, or a list of these.
    """

    code: str
    parameters: dict[str, Parameter]

    def __new__(cls, code: str, /, **parameters: object) -> Self:
        values = {name: _normalize_parameter(value) for name, value in parameters.items()}
        message = super().__new__(cls, _format_parameters(code, values, get_audience()))
        message.code, message.parameters = code, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.code, **self.parameters), ()


def join_messages(sentences: Iterable[str]) -> Message:
    """Return the non-empty `sentences` as one message, which has the stable code of the first."""
    return Message(_SENTENCES_CODE, sentences=list(filter(None, sentences)))


def format_message(
    message: str, language: Language | None = None, interface: Interface | None = None
) -> str:
    """Word `message`, by default for the current audience. A plain string is returned as it is."""
    if not isinstance(message, Message):
        return message
    current = get_audience()
    audience = Audience(language or current.language, interface or current.interface)
    return _format_parameters(message.code, message.parameters, audience)


def format_stored_text(message: str) -> str:
    """Return the text that files hold beside the code. It is the same for every audience."""
    return format_message(message, "en", "cli")


def format_code(code: str, /, **parameters: object) -> str:
    """Word `code` for the current audience, for output that is shown at once and never stored."""
    values = {name: _normalize_parameter(value) for name, value in parameters.items()}
    return _format_parameters(code, values, get_audience())


def translate_message(message: str) -> dict[Language, str]:
    """Return `message` in each language, as the page words it."""
    return {language: format_message(message, language, "page") for language in LANGUAGES}


def get_error_message(error: BaseException) -> str:
    """Return the `Message` that `error` was raised with, or else its text."""
    match error.args:
        case [Message() as message]:
            return message
    return str(error)


def get_message_code(message: str) -> str | None:
    """Return the stable code of `message`: that of its parameter `cause`, if that has one."""
    if not isinstance(message, Message):
        return None
    match message.parameters:
        case {"cause": Message() as cause} | {"sentences": [Message() as cause, *_]}:
            return get_message_code(cause)
    return message.code


def replace_in_message(message: str, old: str, new: str) -> str:
    """Replace `old` in a plain string, or in each string parameter of a `Message`."""
    if not isinstance(message, Message):
        return message.replace(old, new)
    parameters = {
        name: replace_in_message(value, old, new) if isinstance(value, str) else value
        for name, value in message.parameters.items()
    }
    return Message(message.code, **parameters)


def encode_message(message: str) -> StoredMessage | None:
    """Return the code and parameters as JSON values, or None for a plain string."""
    if not isinstance(message, Message):
        return None
    parameters = {name: _encode_parameter(value) for name, value in message.parameters.items()}
    return {"code": message.code, "parameters": parameters}


def decode_message(text: str, stored: StoredMessage | None) -> str:
    """Invert `encode_message`. Return `text` if this release cannot word `stored`."""
    try:
        return _decode_stored_message(stored) if stored else text
    except KeyError:
        return text


def encode_messages(messages: Iterable[str]) -> list[StoredMessage | None]:
    """Return what to store beside the texts of `messages`."""
    return list(map(encode_message, messages))


def decode_messages(
    texts: Sequence[str], stored: Sequence[StoredMessage | None] | None
) -> tuple[str, ...]:
    """Invert `encode_messages`. `stored` is None in data from before messages had codes."""
    return tuple(map(decode_message, texts, stored, strict=True) if stored else texts)


def _normalize_parameter(value: object) -> Parameter:
    match value:
        case str():
            return value
        case bool():
            return str(value).lower()
        case numbers.Integral():
            return int(value)
        case numbers.Real():
            return float(value)
        case BaseException():
            return get_error_message(value)
        case Iterable() if not isinstance(value, PurePath | bytes):
            return tuple(map(_normalize_parameter, value))
    return "" if value is None else str(value)


def _format_parameters(code: str, parameters: Mapping[str, Parameter], audience: Audience) -> str:
    from leiju.messages.patterns import Scalar, format_pattern

    def format_parameter(value: Parameter) -> Scalar:
        if isinstance(value, Message):
            return _format_parameters(value.code, value.parameters, audience)
        if not isinstance(value, tuple):
            return value
        separator_code = "core-sentence-separator" if code == _SENTENCES_CODE else "core-separator"
        separator = format_pattern(separator_code, {}, audience)
        return separator.join(str(format_parameter(item)) for item in value)

    values = {name: format_parameter(value) for name, value in parameters.items()}
    return format_pattern(code, values, audience)


def _encode_parameter(value: Parameter) -> object:
    if isinstance(value, tuple):
        return list(map(_encode_parameter, value))
    return encode_message(value) if isinstance(value, Message) else value


def _decode_stored_message(stored: StoredMessage) -> Message:
    if not has_message(stored["code"]):
        raise KeyError(stored["code"])
    parameters = {name: _decode_parameter(value) for name, value in stored["parameters"].items()}
    return Message(stored["code"], **parameters)


def _decode_parameter(value: object) -> object:
    if isinstance(value, list):
        return list(map(_decode_parameter, value))
    return _decode_stored_message(value) if isinstance(value, dict) else value
