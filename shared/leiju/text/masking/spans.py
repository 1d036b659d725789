"""Half-open ranges of character offsets."""

from collections.abc import Iterable

MASK = "***"

type Span = tuple[int, int]


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    """Return `spans` in order, with overlapping and adjacent ones joined."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def replace_spans(text: str, spans: Iterable[Span]) -> str:
    """Return `text` with `MASK` in place of each span."""
    parts, offset = [], 0
    for start, end in merge_spans(spans):
        parts += [text[offset:start], MASK]
        offset = end
    return "".join(parts) + text[offset:]


def flag_spans(length: int, spans: Iterable[Span]) -> bytearray:
    """Return `length` bytes, which are 1 inside `spans` and 0 elsewhere."""
    flags = bytearray(length)
    for start, end in spans:
        flags[start:end] = b"\1" * (end - start)
    return flags
