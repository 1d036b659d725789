"""Recover the original spelling of a normalized word."""

from collections.abc import Sequence

from leiju.text.normalization import normalize_text, strip_markup


class SpellingIndex:
    """Looks normalized strings up in the original `texts`, which it normalizes on first use."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._forms: dict[int, tuple[str, str]] = {}

    def find_spelling(self, text_index: int, normalized: str) -> str:
        """Return `normalized` in the script and case that the text at `text_index` uses."""
        if not normalized.isascii() and normalized in self._texts[text_index]:
            return normalized
        if text_index not in self._forms:
            original_text = strip_markup(self._texts[text_index])
            self._forms[text_index] = original_text, normalize_text(original_text)
        return find_original_spelling(*self._forms[text_index], normalized)


def find_original_spelling(original_text: str, normalized_text: str, normalized: str) -> str:
    """Return the span of `original_text` at which `normalized_text` contains `normalized`."""
    start = normalized_text.find(normalized)
    return original_text[start : start + len(normalized)] if start >= 0 else normalized
