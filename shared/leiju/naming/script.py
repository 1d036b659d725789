"""Write built-in headings, which are in Simplified Chinese, in the script of a corpus."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from leiju.text.normalization import normalize_text

_MAX_SAMPLE_TEXTS, _MAX_SAMPLE_TEXT_LENGTH = 100, 60
_HAN_CHARACTER = re.compile("[\u3400-\u9fff]")
# A Chinese character says about as much as three Latin letters.
_MIN_HAN_SHARE = 0.25
# About a third of the characters of Traditional text differ from their Simplified forms.
_MIN_TRADITIONAL_SHARE = 0.15


def localize_headings(headings: Mapping[str, str], texts: Sequence[str]) -> dict[str, str]:
    """Return `headings` in the script that most of `texts` use: none unless that is Chinese."""
    stride = len(texts) // _MAX_SAMPLE_TEXTS + 1
    sample = "".join(text[:_MAX_SAMPLE_TEXT_LENGTH] for text in texts[::stride])
    characters = "".join(_HAN_CHARACTER.findall(sample))
    if len(characters) <= _MIN_HAN_SHARE * sum(map(str.isalpha, sample)):
        return {}
    traditional_count = sum(map(str.__ne__, characters, normalize_text(characters), strict=True))
    if traditional_count < _MIN_TRADITIONAL_SHARE * len(characters):
        return dict(headings)
    converter = _load_traditional_converter()
    return {cluster_id: converter.convert(heading) for cluster_id, heading in headings.items()}


@cache
def _load_traditional_converter() -> Any:
    import opencc

    # This also substitutes the terms of Taiwan: 軟體 for 软件.
    return opencc.OpenCC("s2twp")
