"""Strip markup from texts, and normalize script, width and case."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leiju.text.noise import callers, encodings, platforms
from leiju.text.noise.prefilter import find_texts_to_clean, needs_cleaning

_URL_BODY = r"[A-Za-z0-9\-._~:/?#@!$&*+;=%]+"
_MARKUP = re.compile(
    rf"(?:https?://|www\.){_URL_BODY}"
    r"|(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
    # Only a space or punctuation delimits a Chinese @mention, so a long run is not matched.
    r"|[@＠](?:[A-Za-z0-9_-]+(?![\w-])|[\w-]{1,15}(?=[\s:：,，@＠])|[\w-]{1,8}$|[A-Za-z0-9_-]+)"
    r"|</?(?:a|b|br|div|em|font|i|img|li|p|span|strong|td|tr|ul)(?:\s[^<>]{0,500})?/?>",
    re.IGNORECASE,
)
_MARKUP_PREFILTER = re.compile(r"[@＠<]|://|www\.", re.IGNORECASE)
_INVISIBLE = re.compile("[\x00\u200b-\u200f\u2060\ufe0f\ufeff\ud800-\udfff]")
_MIN_VECTORIZED_LENGTH = 200


def strip_markup(text: str) -> str:
    """Return what the author of `text` wrote, in NFC.

    This removes URLs, email addresses, @mentions, HTML, invisible marks, platforms' wording, POS
    tags and callers' introductions, and decodes escapes.
    """
    return _clean_text(text) if needs_cleaning(text) else text


def strip_markup_from_texts(texts: Sequence[str]) -> list[str]:
    """Apply `strip_markup` to `texts` in one batch, which is faster than a loop."""
    stripped = list(texts)
    for index in find_texts_to_clean(texts):
        stripped[index] = _clean_text(texts[index])
    return stripped


def strip_term_markup(term: str) -> str:
    """Return `term` as `strip_markup` would, but with any wording that a platform also uses."""
    if not needs_cleaning(term):
        return term
    decoded = encodings.fold_radicals(encodings.decode_escapes(term))
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _remove_markup(decoded)))


def has_platform_wording(text: str) -> bool:
    """Return whether `strip_markup` removes a platform's wording from `text`."""
    decoded = _decode_text(text)
    return platforms.remove_platform_wording(decoded) != decoded


def _clean_text(text: str) -> str:
    text = platforms.remove_platform_wording(_decode_text(text))
    return unicodedata.normalize("NFC", callers.remove_caller_introductions(_remove_markup(text)))


def _decode_text(text: str) -> str:
    visible = _INVISIBLE.sub("", encodings.decode_escapes(text))
    return encodings.restore_running_text(encodings.fold_radicals(visible))


def _remove_markup(text: str) -> str:
    return _MARKUP.sub(" ", text) if _MARKUP_PREFILTER.search(text) else text


def normalize_text(text: str) -> str:
    """Return `text` in Simplified Chinese, half-width and lower case.

    The mapping is one character to one character, so offsets are preserved.
    """
    if len(text) < _MIN_VECTORIZED_LENGTH:
        return "".join(map(_normalize_character, text))
    code_points = to_code_points(text).astype(np.intp)
    unique_points = np.flatnonzero(np.bincount(code_points))
    table = np.zeros(unique_points[-1] + 1, dtype="<u4")
    table[unique_points] = [
        ord(_normalize_character(chr(point))) for point in unique_points.tolist()
    ]
    return str(table.take(code_points).data, "utf-32-le")


def normalize_term(term: str) -> str:
    """Return a user-supplied `term`, normalized in the same way as tokens."""
    return normalize_text(strip_term_markup(term)).strip()


def normalize_texts(texts: Sequence[str]) -> list[str]:
    """Apply `normalize_text` to `texts` in one batch, which is much faster than a loop."""
    normalized = normalize_text("".join(texts))
    ends = np.cumsum([0, *map(len, texts)]).tolist()
    return [normalized[start:end] for start, end in pairwise(ends)]


def to_code_points(text: str) -> NDArray[np.uint32]:
    """Return the text as an array of code points."""
    return np.frombuffer(text.encode("utf-32-le", "replace"), dtype="<u4")


@cache
def _normalize_character(character: str) -> str:
    half_width = unicodedata.normalize("NFKC", encodings.fold_radicals(character))
    if len(half_width) != 1:
        half_width = character
    if half_width.isalpha() and half_width >= "\u3400":
        return str(_load_simplified_converter().convert(half_width))[0]
    return half_width.lower()[0]


@cache
def _load_simplified_converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
