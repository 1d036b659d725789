"""Find a wiki's names in texts."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from leiju.algorithms.ragged import Integers, Ragged, compute_offsets, find_run_starts
from leiju.knowledge.wiki.keys import Keys, RollingHash, find_key_indices
from leiju.text.normalization import normalize_term, normalize_text, strip_markup, to_code_points
from leiju.text.roles import TokenRole, compute_roles
from leiju.text.segmenter import Segmenter
from leiju.text.terms import filter_whole_words
from leiju.text.tokens import BREAK_TEXT

MAX_CHARACTERS = 500
MAX_MENTIONS = 40
"""Disambiguation is quadratic in the mention count, so only the start of a long text is used."""
_MAX_NAME_CHARACTERS = 40


@dataclass(frozen=True)
class Mentions:
    """The unique names in each text, in text order."""

    text_indices: Integers
    keys: Keys
    words: list[str]
    """The original spelling of each name."""


def find_mentions(
    texts: Sequence[str],
    table: Keys,
    filter_names: Callable[[Keys], Integers],
    segmenter: Segmenter,
    stop_words: Collection[str] = (),
) -> Mentions:
    """Find the whole-word occurrences in `texts` of the names whose keys are in `table`.

    `table` is sorted. `filter_names` takes keys and returns the indices of those to keep.
    """
    openings = [strip_markup(text)[:MAX_CHARACTERS] + BREAK_TEXT for text in texts]
    stripped = "".join(openings)
    normalized = normalize_text(stripped)
    keys, starts, ends = map(np.concatenate, zip(*_iter_name_spans(normalized, table), strict=True))
    unique_keys, inverse = np.unique(keys, return_inverse=True)
    candidate_indices = np.flatnonzero(np.isin(inverse, filter_names(unique_keys)))
    candidates = zip(
        candidate_indices.tolist(),
        starts[candidate_indices].tolist(),
        ends[candidate_indices].tolist(),
        strict=True,
    )
    matches = filter_whole_words(candidates, normalized, segmenter)

    normalized_stop_words = {normalize_term(word) for word in stop_words}
    roles = compute_roles(
        [normalized[match.start : match.end] for match in matches], normalized_stop_words
    )
    span_indices = np.array([match.term for match in matches], np.intp)[roles == TokenRole.WORD]
    text_indices = (
        np.searchsorted(
            compute_offsets(list(map(len, openings))), starts[span_indices], side="right"
        )
        - 1
    )
    first_indices = _select_first_mentions(text_indices, keys[span_indices], len(texts))
    span_indices = span_indices[first_indices]
    spans = zip(starts[span_indices].tolist(), ends[span_indices].tolist(), strict=True)
    return Mentions(
        text_indices[first_indices],
        keys[span_indices],
        [stripped[start:end] for start, end in spans],
    )


def _iter_name_spans(normalized: str, table: Keys) -> Iterator[tuple[Keys, Integers, Integers]]:
    """For each span length, yield the keys, starts and ends of the spans that are in `table`."""
    code_points = to_code_points(normalized)
    rolling_hash = RollingHash(code_points)
    is_terminator = np.isin(code_points, to_code_points(BREAK_TEXT + "\n。"))
    is_latin = (code_points >= ord("a")) & (code_points <= ord("z"))
    is_boundary = np.concatenate([[True], ~(is_latin[:-1] & is_latin[1:]), [True]])
    active_starts = np.flatnonzero(is_boundary[:-1] & (code_points != ord(" ")))
    for length in range(1, _MAX_NAME_CHARACTERS + 1):
        active_starts = active_starts[~is_terminator[active_starts + length - 1]]
        starts = active_starts[is_boundary[active_starts + length]]
        keys = rolling_hash.hash_spans(starts, starts + length)
        is_name = find_key_indices(keys, table) >= 0
        yield keys[is_name], starts[is_name], starts[is_name] + length


def _select_first_mentions(text_indices: Integers, keys: Keys, text_count: int) -> Integers:
    order = np.lexsort((keys, text_indices))
    first_indices = np.sort(order[find_run_starts(text_indices[order], keys[order])])
    return (
        Ragged.from_pairs(text_indices[first_indices], first_indices, text_count)
        .truncate_rows(MAX_MENTIONS)
        .values
    )
