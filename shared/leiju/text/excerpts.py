"""Shorten texts for display."""

from leiju.text.normalization import strip_markup

_DEFAULT_MAX_LENGTH = 200


def truncate_text(text: str, max_length: int = _DEFAULT_MAX_LENGTH) -> str:
    """Return `text`, cut to `max_length` characters with a final ellipsis if it is longer."""
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def format_headline(text: str, max_length: int) -> str:
    """Return the start of `text` on one line, without markup."""
    return truncate_text(" ".join(strip_markup(text).split()), max_length)
