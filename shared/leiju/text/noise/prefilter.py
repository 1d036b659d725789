"""Find the texts that need cleaning. Few do, so this must be much faster than cleaning them."""

import re
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from leiju.text.noise import callers, encodings, platforms

# Common characters that NFC never changes, alone or in sequence. Invisible marks are not listed.
_STABLE = (
    "\x01-\u02ff\u0391-\u03ce\u0410-\u044f\u2010-\u205f\u2130-\u2328\u2400-\u27bf\u3000-\u3029"
    "\u3041-\u3096\u309b-\u9fff\uac00-\ud7a3\uff00-\uffef"
)
_SPECIAL_CHARACTER = re.compile(rf"[&@＠</_\[\\]|[^{_STABLE}]")
_TABLE_SIZE = 0x10000
_SPECIAL, _FIRST, _SECOND = 1, 2, 4


def needs_cleaning(text: str) -> bool:
    """Return False only if `text` has no markup or noise, and is in NFC."""
    patterns = (_SPECIAL_CHARACTER, _compile_trigger_pattern(), encodings.SPACED_PAIR)
    return any(pattern.search(text) for pattern in patterns)


def find_texts_to_clean(texts: Sequence[str]) -> list[int]:
    """Return the indices of `texts` that `needs_cleaning` accepts, and possibly a few others."""
    joined = "\n".join([*texts, ""])
    code_points = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), "<u4")
    # The table's last entry, which is special, stands for all higher code points.
    flags = _build_flag_table().take(code_points, mode="clip")
    pair_offsets = np.flatnonzero((flags[:-1] & (flags[1:] >> 1) & _FIRST) != 0)
    offsets = [
        *np.flatnonzero((flags & _SPECIAL) != 0).tolist(),
        *filter(partial(_compile_trigger_pattern().match, joined), pair_offsets.tolist()),
        *(match.start() for match in encodings.SPACED_PAIR.finditer(joined)),
    ]
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    return sorted(set(np.searchsorted(ends, offsets, side="right").tolist()))


def _list_trigger_strings() -> list[str]:
    return [*platforms.list_trigger_strings(), *callers.list_trigger_strings(), "ww.", "WW."]


@cache
def _compile_trigger_pattern() -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, _list_trigger_strings())))


@cache
def _build_flag_table() -> NDArray[np.uint8]:
    """Return, by code point, whether it is special, or is the first or second of a trigger."""
    characters = np.arange(_TABLE_SIZE, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    table = np.zeros(_TABLE_SIZE, np.uint8)
    for match in re.finditer(f"(?:{_SPECIAL_CHARACTER.pattern})+", characters):
        table[match.start() : match.end()] = _SPECIAL
    for string in _list_trigger_strings():
        table[ord(string[0])] |= _FIRST
        table[ord(string[1])] |= _SECOND
    return table
