"""Messages in Chinese and English, from the Fluent catalogue in `en/` and `zh/`."""

from leiju.messages.audience import (
    LANGUAGES,
    Audience,
    Interface,
    Language,
    get_audience,
    use_audience,
)
from leiju.messages.labels import (
    describe_reason,
    format_help,
    format_reason,
    format_stage,
    localize_schema,
)
from leiju.messages.message import (
    Message,
    decode_message,
    decode_messages,
    encode_message,
    encode_messages,
    format_code,
    format_message,
    format_stored_text,
    get_error_message,
    get_message_code,
    join_messages,
    replace_in_message,
    translate_message,
)

__all__ = [
    "LANGUAGES",
    "Audience",
    "Interface",
    "Language",
    "Message",
    "decode_message",
    "decode_messages",
    "describe_reason",
    "encode_message",
    "encode_messages",
    "format_code",
    "format_help",
    "format_message",
    "format_reason",
    "format_stage",
    "format_stored_text",
    "get_audience",
    "get_error_message",
    "get_message_code",
    "join_messages",
    "localize_schema",
    "replace_in_message",
    "translate_message",
    "use_audience",
]
