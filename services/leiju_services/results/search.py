"""Find the records whose rows contain some words, and excerpt the matches."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.domain.assignments import Assignments
from leiju.pipeline.units import get_text_unit
from leiju.text.masking.spans import merge_spans
from leiju.text.normalization import normalize_text, normalize_texts
from leiju_services.results.schemas import Excerpt

type Mask = NDArray[np.bool_]

_WORD_SEPARATOR = re.compile(r"[\s,、;]+")
_ROW_REFERENCE = re.compile(r"#([0-9]{1,9})")
_MIN_IDENTIFIER_DISTINCT_SHARE = 0.9
_MAX_IDENTIFIER_LENGTH = 100
_EXCERPT_LENGTH = 200


def split_query(query: str) -> list[str]:
    """Return the distinct normalized words of `query`, which spaces or commas separate."""
    return list(dict.fromkeys(filter(None, _WORD_SEPARATOR.split(normalize_text(query)))))


class SearchIndex:
    """The lookup structures of one corpus, each built on first use."""

    def __init__(self, assignments: Assignments) -> None:
        self.corpus, self._row_starts = assignments.corpus, assignments.row_starts
        self._unit = get_text_unit(assignments.settings)
        self.row_numbers = np.array(self.corpus.table.rows, np.intp)
        self._record_to_row_index = np.cumsum(np.diff(self.row_numbers, prepend=0) > 0) - 1

    @cached_property
    def first_copy_indices(self) -> Labels:
        """For each record, the index of the first record with the same text."""
        first_indices: dict[str, int] = {}
        texts = enumerate(self.corpus.texts)
        return np.array([first_indices.setdefault(text, index) for index, text in texts], np.intp)

    @cached_property
    def copy_counts(self) -> Labels:
        """For each record, the number of records with the same text, including itself."""
        return np.bincount(self.first_copy_indices)[self.first_copy_indices]

    def count_with_copies(self, record_indices: Labels) -> int:
        """Return the number of records that have the text of one of `record_indices`."""
        is_selected = np.zeros(len(self.row_numbers), np.bool_)
        is_selected[self.first_copy_indices[record_indices]] = True
        return int(self.copy_counts[is_selected].sum())

    def get_row_text(self, record_index: int) -> str:
        """Return the whole text of a record's row."""
        return self._row_texts[self._record_to_row_index[record_index]]

    def find_words(self, words: Sequence[str]) -> Mask:
        """Return a mask of the records whose row has all `words`, in its text or as its id."""
        row_mask = np.ones(len(self._row_starts), np.bool_)
        for word in words:
            word_mask = _find_substring(self._normalized_row_texts, word)
            word_mask[self._find_identified_rows(word)] = True
            row_mask &= word_mask
        return self._select_records(row_mask, words)

    def find_rows(self, row_numbers: Iterable[int], words: Sequence[str] = ()) -> Mask:
        """Return a mask of the records of `row_numbers`, narrowed to those with one of `words`."""
        row_mask = np.isin(self.row_numbers[self._row_starts], list(row_numbers))
        return self._select_records(row_mask, words)

    def get_matching_identifiers(self, record_index: int, words: Sequence[str]) -> dict[str, str]:
        """Return a record's identifier cells that equal one of `words`, by column."""
        columns = self.corpus.table.columns
        cells = {name: columns[name][record_index].strip() for name in self._identifier_cells}
        return {name: cell for name, cell in cells.items() if normalize_text(cell) in words}

    @cached_property
    def _row_texts(self) -> list[str]:
        row_texts = self._unit.get_row_texts(self.corpus)
        return [row_texts[index] for index in self._row_starts.tolist()]

    @cached_property
    def _normalized_row_texts(self) -> list[str]:
        return normalize_texts(self._row_texts)

    @cached_property
    def _normalized_texts(self) -> list[str]:
        return normalize_texts(self.corpus.texts)

    @cached_property
    def _identifier_cells(self) -> dict[str, list[str]]:
        """Each row's normalized cell, for the columns of short values that nearly all differ."""
        cells_by_column = {}
        for name, record_cells in self.corpus.table.columns.items():
            if name in self.corpus.text_columns:
                continue
            cells = [record_cells[index].strip() for index in self._row_starts.tolist()]
            if (
                len(set(cells)) >= _MIN_IDENTIFIER_DISTINCT_SHARE * len(cells)
                and max(map(len, cells)) <= _MAX_IDENTIFIER_LENGTH
            ):
                cells_by_column[name] = normalize_texts(cells)
        return cells_by_column

    def _find_identified_rows(self, word: str) -> list[int]:
        if reference := _ROW_REFERENCE.fullmatch(word):
            is_referenced = self.row_numbers[self._row_starts] == int(reference[1])
            if is_referenced.any():
                return [int(is_referenced.argmax())]
        columns = [cells for cells in self._identifier_cells.values() if word in cells]
        return [index for cells in columns for index, cell in enumerate(cells) if cell == word]

    def _select_records(self, row_mask: Mask, words: Sequence[str]) -> Mask:
        """Select each row's records that contain one of `words`, or all if none of them does."""
        record_mask = row_mask[self._record_to_row_index]
        if len(record_mask) == len(row_mask) or not words:
            return record_mask
        indices = np.flatnonzero(record_mask)
        texts = [self._normalized_texts[index] for index in indices.tolist()]
        has_word = np.zeros(len(record_mask), np.bool_)
        for word in words:
            has_word[indices] |= _find_substring(texts, word)
        row_has_word = np.logical_or.reduceat(has_word, self._row_starts)
        return record_mask & (has_word | ~row_has_word[self._record_to_row_index])


def build_excerpt(text: str, words: Sequence[str]) -> Excerpt:
    """Shorten `text` to the passages around the first match of each normalized word."""
    normalized = normalize_text(text)
    if len(text) > _EXCERPT_LENGTH:
        matches = [(normalized.find(word), len(word)) for word in words if word in normalized]
        spans = _select_passages(matches, len(text))
        text, normalized = _join_passages(text, spans), _join_passages(normalized, spans)
    highlights = merge_spans(
        match.span() for word in words for match in re.finditer(re.escape(word), normalized)
    )
    return Excerpt(text=text, highlights=highlights)


def _select_passages(matches: Sequence[tuple[int, int]], text_length: int) -> list[tuple[int, int]]:
    """Return spans that cover each (offset, length) of `matches`, and share the excerpt length."""
    spans = []
    for offset, length in matches or [(0, 0)]:
        width = max(_EXCERPT_LENGTH // max(len(matches), 1), length)
        start = max(0, min(offset - (width - length) // 3, text_length - width))
        spans.append((start, start + width))
    return merge_spans(spans)


def _join_passages(text: str, spans: Sequence[tuple[int, int]]) -> str:
    prefix, suffix = "…" * (spans[0][0] > 0), "…" * (spans[-1][1] < len(text))
    return prefix + "…".join(text[start:end] for start, end in spans) + suffix


def _find_substring(texts: Sequence[str], word: str) -> Mask:
    return np.fromiter((word in text for text in texts), np.bool_, len(texts))
