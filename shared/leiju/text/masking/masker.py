"""Mask the texts of a corpus, and the clauses, names and keywords that were taken from them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from ahocorasick_rs import AhoCorasick

from leiju.text.masking.detection import detect_contact_details
from leiju.text.masking.spans import Span, flag_spans, merge_spans, replace_spans
from leiju.text.normalization import normalize_text, normalize_texts, strip_markup

_IDENTIFIER = re.compile(r"[a-z\d_]+(?:[.-][a-z\d_]+)*")
# An id that could be an ordinary word or an amount is masked only where it was detected.
_DISTINCTIVE_ID = re.compile(r"(?=.*[a-z])(?=.*[\d_.]).{5,}")


def clean_text(text: str) -> str:
    """Return `text` in the form that clauses and names are cut from."""
    return " ".join(strip_markup(text).split())


class Masker:
    """Masks contact details. An account id in one of `texts` is masked wherever it recurs."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        unique_texts = list(dict.fromkeys(texts))
        normalized_texts = normalize_texts(unique_texts)
        detections = list(map(detect_contact_details, normalized_texts))
        account_ids = chain.from_iterable(detection.account_ids for detection in detections)
        self._account_ids = set(filter(_DISTINCTIVE_ID.fullmatch, account_ids))
        self._spans = {
            text: self._add_known_ids(normalized, detection.spans)
            for text, normalized, detection in zip(
                unique_texts, normalized_texts, detections, strict=True
            )
        }

    def find_spans(self, text: str) -> list[Span]:
        """Return the spans of `text` that are masked, in order."""
        if (spans := self._spans.get(text)) is None:
            normalized = normalize_text(text)
            spans = self._add_known_ids(normalized, detect_contact_details(normalized).spans)
        return spans

    def mask_text(self, text: str) -> str:
        """Mask a whole text."""
        spans = self.find_spans(text)
        return replace_spans(text, spans) if spans else text

    def mask_column(self, name: str, cells: Sequence[str]) -> list[str]:
        """Mask `cells`. The column's `name` is their cue, as 微信号 or 金额 is in a text."""
        prefix = f"{name}:"

        def mask_cell(cell: str) -> str:
            spans = self.find_spans(prefix + cell)
            shifted = ((max(start - len(prefix), 0), end - len(prefix)) for start, end in spans)
            return replace_spans(cell, (span for span in shifted if span[1] > 0))

        masked = {cell: mask_cell(cell) for cell in set(cells)}
        return [masked[cell] for cell in cells]

    def mask_clauses(self, text: str, clauses: Sequence[str]) -> list[str]:
        """Mask the `clauses` of `text`, in order. A contact detail may span several of them."""
        if not self.find_spans(text) and not self.find_spans(clean_text(text)):
            return list(clauses)
        normalized, flags = self._flag_normalized(text)
        masked, offset = [], 0
        for clause in clauses:
            if (start := normalized.find(clause, offset)) < 0:
                # A text without clauses stands for itself, and is not normalized.
                masked.append(self.mask_text(clause))
            else:
                offset = start + len(clause)
                masked.append(_replace_flagged(clause, flags[start:offset]))
        return masked

    def mask_fragments(self, fragments: Iterable[str]) -> dict[str, str]:
        """Map each of `fragments`, such as a keyword or a truncated text, to its masked form.

        A fragment may be too short to detect, so it is looked up in the texts. It is masked where
        it overlaps a contact detail, unless the masked texts show it elsewhere.
        """
        keys = {fragment: normalize_text(fragment) for fragment in fragments}
        text, flags = self._private_texts
        overlaps: dict[str, bytearray] = {}
        for key, start, end in find_occurrences(keys.values(), text):
            if key not in overlaps and 1 in flags[start:end]:
                overlaps[key] = flags[start:end]
        if overlaps:
            visible = normalize_text("\n".join(map(self.mask_text, self._spans)))
            for key, start, end in find_occurrences(list(overlaps), visible):
                if not any(_is_inside_token(visible, offset) for offset in (start, end)):
                    overlaps.pop(key, None)
        return {
            fragment: self.mask_text(_replace_flagged(fragment, overlaps.get(key, bytearray())))
            for fragment, key in keys.items()
        }

    @cached_property
    def _private_texts(self) -> tuple[str, bytearray]:
        """The cleaned, normalized texts that have a contact detail, and a flag per character."""
        pairs = [self._flag_normalized(text) for text, spans in self._spans.items() if spans]
        joined_flags = bytearray(b"\0").join(flags for _, flags in pairs)
        return normalize_text("\n".join(text for text, _ in pairs)), joined_flags

    def _flag_normalized(self, text: str) -> tuple[str, bytearray]:
        """Return `clean_text(text)`, and flags for what it retains of the contact details."""
        normalized, spans = clean_text(text), self.find_spans(text)
        if normalized != text:
            # Cleaning removes the @ and the domain, and what remains cannot be detected again.
            details = {clean_text(text[start:end]) for start, end in spans}
            occurrences = list(find_occurrences(details, normalized))
            missing = details - {detail for detail, _, _ in occurrences}
            occurrences += find_occurrences(" ".join(missing).split(), normalized)
            spans = [*self.find_spans(normalized), *((start, end) for _, start, end in occurrences)]
        return normalized, flag_spans(len(normalized), merge_spans(spans))

    def _add_known_ids(self, normalized: str, spans: list[Span]) -> list[Span]:
        if not self._account_ids:
            return spans
        matches = _IDENTIFIER.finditer(normalized)
        return merge_spans([*spans, *(m.span() for m in matches if m[0] in self._account_ids)])


def find_occurrences(terms: Iterable[str], text: str) -> Iterator[tuple[str, int, int]]:
    """Yield the term, start and end of every occurrence of `terms` in `text`."""
    if patterns := sorted(set(terms) - {""}):
        matches = AhoCorasick(patterns).find_matches_as_indexes(text, overlapping=True)
        yield from ((patterns[index], start, end) for index, start, end in matches)


def _replace_flagged(text: str, flags: bytearray) -> str:
    return replace_spans(text, (match.span() for match in re.finditer(b"\1+", flags)))


def _is_inside_token(text: str, offset: int) -> bool:
    return offset > 0 and re.fullmatch(r"[a-z\d]{2}", text[offset - 1 : offset + 1]) is not None
