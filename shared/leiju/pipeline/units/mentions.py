"""Count each theme's rows by polarity and sentiment, and quote its clauses."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from leiju.domain.assignments import Assignments
from leiju.domain.counting import count_distinct_values, list_distinct_values
from leiju.text.excerpts import truncate_text
from leiju.text.normalization import normalize_text

_COUNTED_VALUES = {"polarity": ("affirmed", "negated"), "tone": ("complaint", "praise")}
_MAX_QUOTES = 4
_MAX_CANDIDATES = 300
_MAX_KEYWORDS = 5
_PREFERRED_QUOTE_LENGTH = 12
_MAX_QUOTE_JACCARD = 0.5


def count_mentions(assignments: Assignments) -> list[dict[str, Any]]:
    """Return `Cluster.mentions` for each cluster."""
    rows, texts = np.array(assignments.corpus.table.rows), assignments.corpus.texts
    columns = {name: np.array(assignments.columns[name]) for name in _COUNTED_VALUES}
    fields: dict[str, Sequence[Any]] = {
        value: count_distinct_values(assignments, rows, columns[name] == value)
        for name, values in _COUNTED_VALUES.items()
        for value in values
    }
    judged_counts = count_distinct_values(assignments, rows, columns["tone"] != "")
    fields["unjudged"] = np.subtract(
        count_distinct_values(assignments, rows), judged_counts
    ).tolist()
    for polarity in _COUNTED_VALUES["polarity"]:
        record_mask = columns["polarity"] == polarity
        members = list_distinct_values(assignments, np.arange(len(assignments)), record_mask)
        fields[f"{polarity}_quotes"] = [
            _select_quotes(Counter(texts[record] for record in records.tolist()), cluster.keywords)
            for cluster, records in zip(assignments.clusters, members, strict=True)
        ]
    return [dict(zip(fields, values, strict=True)) for values in zip(*fields.values(), strict=True)]


def _select_quotes(counts: Counter[str], keywords: Sequence[str]) -> list[str]:
    """Return frequent clauses that contain `keywords` and differ from each other."""
    candidates = sorted(
        counts, key=lambda text: (-counts[text], abs(len(text) - _PREFERRED_QUOTE_LENGTH), text)
    )

    def score_quote(text: str) -> float:
        ranked_keywords = enumerate(keywords[:_MAX_KEYWORDS])
        relevance = sum(1 / (rank + 2) for rank, word in ranked_keywords if word in text)
        length = min(len(text), _PREFERRED_QUOTE_LENGTH)
        return float((0.1 + relevance) * counts[text] ** 0.3 * length**0.5)

    characters_by_quote: dict[str, set[str]] = {}
    for text in sorted(candidates[:_MAX_CANDIDATES], key=score_quote, reverse=True):
        characters = set(normalize_text(text))
        if all(
            len(characters & others) < _MAX_QUOTE_JACCARD * len(characters | others)
            for others in characters_by_quote.values()
        ):
            characters_by_quote[truncate_text(text)] = characters
        if len(characters_by_quote) == _MAX_QUOTES:
            break
    return list(characters_by_quote)
