"""Tokenize raw texts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from leiju.text.noise.non_answers import erase_non_answers
from leiju.text.normalization import normalize_term, normalize_text, strip_markup_from_texts
from leiju.text.segmenter import Segmenter
from leiju.text.terms import TermMatcher
from leiju.text.tokens import BREAK, BREAK_TEXT, Tokens

# Chinese segmenters split accented, Greek, Cyrillic, Katakana and Hangul words into letters.
_LETTERS = "\u00df-\u00f6\u00f8-\u024f\u0370-\u052f\u30a1-\u30fa\u30fc\uac00-\ud7a3"
_FOREIGN_LETTER = re.compile(f"[{_LETTERS}]")
_FOREIGN_WORD = re.compile(f"(?<![a-z])[a-z]*[{_LETTERS}][a-z{_LETTERS}]*")


class Tokenizer:
    """Cleans, normalizes and segments texts, without splitting the terms in `dictionary`."""

    def __init__(self, segmenter: Segmenter, dictionary: Iterable[str] = ()) -> None:
        self._segmenter = segmenter
        terms = sorted({normalize_term(term) for term in dictionary} - {""})
        self._matcher = TermMatcher(terms) if terms else None

    def __call__(self, texts: Sequence[str]) -> Tokens:
        # One call on the concatenation is much faster than one call per text.
        normalized = normalize_text(BREAK_TEXT.join([*strip_markup_from_texts(texts), ""]))
        normalized = erase_non_answers(normalized)
        tokens: list[str] = []
        position = 0
        for start, end in self._find_protected_spans(normalized):
            if start >= position:
                tokens += self._segmenter.cut(normalized[position:start], True)
                tokens.append(normalized[start:end])
                position = end
        tokens += self._segmenter.cut(normalized[position:], True)
        token_ids: defaultdict[str, int] = defaultdict(count(1).__next__, {BREAK_TEXT: BREAK})
        ids = np.fromiter(map(token_ids.__getitem__, tokens), np.int32, len(tokens))
        return Tokens(list(token_ids), ids, np.concatenate([[0], np.flatnonzero(ids == BREAK) + 1]))

    def _find_protected_spans(self, normalized: str) -> list[tuple[int, int]]:
        spans = []
        if _FOREIGN_LETTER.search(normalized):
            spans += [word.span() for word in _FOREIGN_WORD.finditer(normalized)]
        if self._matcher:
            spans += [match[1:] for match in self._matcher.find_terms(normalized, self._segmenter)]
        return sorted(spans, key=lambda span: (span[0], -span[1]))
