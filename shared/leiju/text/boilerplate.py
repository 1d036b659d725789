"""Detect and remove boilerplate: form headings, footers and markers that recur in many texts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.weighting import compute_tfidf, fit_idf
from leiju.text.noise.markers import find_marker_candidates
from leiju.text.roles import TokenRole
from leiju.text.tokens import BREAK, Tokens

Passage = tuple[int, ...]

_MAX_SAMPLE_TEXTS = 2000
_MIN_SAMPLE_TEXTS = 200
_SAMPLE_TOKENS = 200_000
_MIN_TEXTS = 4
_MIN_HEADING_FRACTION = 0.04
_MAX_HEADING_TOKENS = 4
_MIN_SINGLE_HEADING_FRACTION = 0.6
_MIN_FOOTER_FRACTION = 0.15
_MIN_FOOTER_LETTERS = 7
_MIN_SIMILARITY_RATIO = 0.6
_MIN_MARKER_TEXTS = 2
_MIN_MARKER_FRACTION = 0.01


def find_boilerplate(tokens: Tokens, roles: NDArray[np.int8]) -> list[list[str]]:
    """Return the form headings and footers in a sample of `tokens`, each as a list of tokens."""
    sample = _sample_texts(tokens)
    headings = _find_headings(sample, roles)
    passages = [*headings, *_find_footers(_erase_passages(sample, headings), roles)]
    return [[tokens.vocabulary[token] for token in passage] for passage in passages]


def find_markers(tokens: Tokens, roles: NDArray[np.int8]) -> list[list[str]]:
    """Return the recurring hashtags, codes and names that say nothing about their texts."""
    sample = _sample_texts(tokens)
    min_count = max(_MIN_MARKER_TEXTS, _MIN_MARKER_FRACTION * len(sample))
    markers: list[Passage] = []
    for candidates, min_coverage in find_marker_candidates(sample, min_count):
        if not candidates:
            continue
        texts_by_marker = _select_unrelated(sample, roles, candidates)
        covered_count = np.any([*texts_by_marker.values()], axis=0).sum()
        markers += texts_by_marker if covered_count >= min_coverage * len(sample) else ()
    return [[tokens.vocabulary[token] for token in marker] for marker in markers]


def _sample_texts(tokens: Tokens) -> Tokens:
    sample_size = min(
        _MAX_SAMPLE_TEXTS,
        max(_MIN_SAMPLE_TEXTS, _SAMPLE_TOKENS * len(tokens) // max(len(tokens.ids), 1)),
    )
    return tokens.select_texts(
        np.sort(np.random.default_rng(0).permutation(len(tokens))[:sample_size])
    )


def remove_boilerplate(tokens: Tokens, passages: Sequence[Sequence[str]]) -> Tokens:
    """Return `tokens` with every occurrence of `passages` replaced by `BREAK` tokens."""
    if not passages:
        return tokens
    token_ids = {token: token_id for token_id, token in enumerate(tokens.vocabulary)}
    known_passages = [
        passage for passage in passages if all(token in token_ids for token in passage)
    ]
    return _erase_passages(
        tokens, [tuple(token_ids[token] for token in passage) for passage in known_passages]
    )


def _erase_passages(tokens: Tokens, passages: Sequence[Passage]) -> Tokens:
    ids = tokens.ids.copy()
    for passage in passages:
        ids[_find_occurrences(tokens, passage)[:, None] + np.arange(len(passage))] = BREAK
    return replace(tokens, ids=ids)


def _find_occurrences(tokens: Tokens, passage: Passage) -> NDArray[np.intp]:
    starts = np.flatnonzero(tokens.ids == passage[0])
    for offset, token in enumerate(passage[1:], 1):
        starts = starts[tokens.ids[starts + offset] == token]
    return starts


def _find_headings(sample: Tokens, roles: NDArray[np.int8]) -> list[Passage]:
    """Return the frequent passages that end in a colon and co-occur with other such passages."""
    if ":" not in sample.vocabulary:
        return []
    colons = np.flatnonzero(sample.ids == sample.vocabulary.index(":"))
    candidate_lists = [
        _find_passages_before_colon(sample, roles, colon) for colon in colons.tolist()
    ]
    counts = Counter(heading for candidates in candidate_lists for heading in candidates)
    min_count = max(_MIN_TEXTS, _MIN_HEADING_FRACTION * len(sample))
    passage_to_texts: dict[Passage, set[int]] = {}
    for text, candidates in zip(
        sample.find_text_indices(colons).tolist(), candidate_lists, strict=True
    ):
        frequent = [
            candidate
            for candidate in candidates
            if counts[candidate] >= max(min_count, counts[candidates[0]] / 4)
        ]
        if frequent and TokenRole.WORD in roles[list(frequent[-1])]:
            passage_to_texts.setdefault(frequent[-1], set()).add(text)
    recurring = {
        heading: texts for heading, texts in passage_to_texts.items() if len(texts) >= min_count
    }
    heading_counts = Counter(text for texts in recurring.values() for text in texts)
    # A single heading such as 快讯: or 物流: is content, unless most texts contain it.
    return [
        heading
        for heading, texts in recurring.items()
        if 2 * sum(heading_counts[text] > 1 for text in texts) >= len(texts)
        or len(texts) >= _MIN_SINGLE_HEADING_FRACTION * len(sample)
    ]


def _find_passages_before_colon(
    sample: Tokens, roles: NDArray[np.int8], colon: int
) -> list[Passage]:
    """Return the token sequences that end at position `colon`, shortest first."""
    passages: list[Passage] = []
    for start in range(colon - 1, max(colon - 1 - _MAX_HEADING_TOKENS, -1), -1):
        if roles[sample.ids[start]] <= TokenRole.PUNCTUATION:
            break
        passages.append(tuple(sample.ids[start : colon + 1].tolist()))
    return passages


def _find_footers(sample: Tokens, roles: NDArray[np.int8]) -> list[Passage]:
    passages = _find_repeated_passages(sample, roles)
    footers = []
    for passage in _select_unrelated(sample, roles, passages) if passages else ():
        # Without adjacent punctuation, the segmenter may merge a footer's first or last word
        # with its neighbour, so add those variants.
        footers += [passage, passage[1:], passage[:-1]] if len(passage) > 3 else [passage]
    return footers


def _select_unrelated(
    sample: Tokens, roles: NDArray[np.int8], passages: Sequence[Passage]
) -> dict[Passage, NDArray[np.bool_]]:
    """Return the `passages` that say nothing about their texts, each with a mask of those texts."""
    remainder = _erase_passages(sample, passages)
    word_counts = remainder.count_by_column(
        np.where(roles == TokenRole.WORD, np.arange(len(roles)), -1), len(roles)
    )
    vectors = compute_tfidf(word_counts, fit_idf(word_counts, np.ones(len(remainder), np.float32)))
    unrelated = {}
    for passage in passages:
        has_passage = np.zeros(len(sample), bool)
        has_passage[sample.find_text_indices(_find_occurrences(sample, passage))] = True
        # A passage is content if its texts have fewer than 2 other words (median).
        if np.median(np.diff(word_counts.indptr)[has_passage]) >= 2 and _resembles_other_texts(
            vectors, has_passage
        ):
            unrelated[passage] = has_passage
    return unrelated


def _find_repeated_passages(sample: Tokens, roles: NDArray[np.int8]) -> list[Passage]:
    """Return the long runs of frequent token trigrams, without outer punctuation."""
    min_count = max(_MIN_TEXTS, _MIN_FOOTER_FRACTION * len(sample))
    ids, vocabulary_size = sample.ids.astype(np.int64), len(roles)
    is_frequent = np.bincount(ids, minlength=vocabulary_size) >= min_count
    is_frequent[BREAK] = False
    starts = np.flatnonzero(is_frequent[ids[:-2]] & is_frequent[ids[1:-1]] & is_frequent[ids[2:]])
    rank = np.cumsum(is_frequent)
    trigrams = (rank[ids[starts]] << 42) + (rank[ids[starts + 1]] << 21) + rank[ids[starts + 2]]
    _, trigram_indices, counts = np.unique(trigrams, return_inverse=True, return_counts=True)
    starts = starts[counts[trigram_indices] >= min_count]
    passage_to_texts: dict[Passage, set[int]] = {}
    for run in np.split(starts, np.flatnonzero(np.diff(starts) > 1) + 1) if len(starts) else ():
        span = ids[run[0] : run[-1] + 3]
        if len(word_positions := np.flatnonzero(roles[span] > TokenRole.PUNCTUATION)):
            passage = tuple(span[word_positions[0] : word_positions[-1] + 1].tolist())
            passage_to_texts.setdefault(passage, set()).add(
                int(sample.find_text_indices(run[:1])[0])
            )
    return [
        passage
        for passage, texts in passage_to_texts.items()
        if len(texts) >= max(_MIN_TEXTS, min_count / 2)
        and sum(map(str.isalpha, "".join(sample.vocabulary[token] for token in passage)))
        >= _MIN_FOOTER_LETTERS
    ]


def _resembles_other_texts(vectors: sparse.csr_array, has_passage: NDArray[np.bool_]) -> bool:
    """Return whether texts in `has_passage` resemble the rest about as much as each other."""
    text_count = int(has_passage.sum())
    if len(has_passage) - text_count < max(_MIN_TEXTS, text_count / 10):
        return True
    inside_sum, outside_sum = has_passage @ vectors, ~has_passage @ vectors
    self_similarity = np.count_nonzero(np.diff(vectors.indptr)[has_passage])
    within_similarity = (inside_sum @ inside_sum - self_similarity) / (
        text_count * (text_count - 1)
    )
    between_similarity = inside_sum @ outside_sum / (text_count * (len(has_passage) - text_count))
    return bool(between_similarity >= _MIN_SIMILARITY_RATIO * within_similarity)
