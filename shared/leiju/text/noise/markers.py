"""Find markers: hashtags, bracketed codes and names, which are noise in some corpora only."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np

from leiju.text.noise.lexicon import build_pattern
from leiju.text.person_names import is_person_name
from leiju.text.tokens import Tokens

type Marker = tuple[int, ...]
"""A sequence of token ids."""

# 3#楼 and c# are not hashtags. A bracket at the start labels a headline, as in [问卦].
_DECORATION = re.compile(
    r"#(?<![a-z\d]#)(?:\w[^#\s]{0,29} ?#(?<! #(?=\w))|[^\W\d_]\w{1,29})|\[(?<=..)[^\W\d]\w{0,7}\]"
)
# A name at either end of a text is its author's or caller's only if many texts have such a name.
_MIN_NAME_COVERAGE = 0.25
_EDGE_TOKENS = 3
_MAX_LABEL_LENGTH = 12


def find_marker_candidates(
    sample: Tokens, min_count: float
) -> Iterator[tuple[list[Marker], float]]:
    """Yield each kind's markers in `min_count` texts, and the share of texts they must cover."""
    label = re.compile(rf"{build_pattern('labels')}(?=\W*$)")
    decoration_counts: Counter[Marker] = Counter()
    edge_counts: Counter[Marker] = Counter()
    all_ids = tuple(sample.ids.tolist())
    frequent_ids = set(np.flatnonzero(np.bincount(sample.ids) >= min_count).tolist())
    for start, end in pairwise(sample.offsets.tolist()):
        ids = all_ids[start : end - 1]
        words = list(map(sample.vocabulary.__getitem__, ids))
        decoration_counts.update({ids[span] for span in _find_decorations(words, label)})
        edge_counts.update({ids[span] for span in _find_edge_spans(words, ids, frequent_ids)})

    def spell_marker(marker: Marker) -> str:
        return "".join(sample.vocabulary[token] for token in marker)

    yield sorted(marker for marker, count in decoration_counts.items() if count >= min_count), 0
    recurring = sorted(marker for marker, count in edge_counts.items() if count >= min_count)
    names = [marker for marker in recurring if _is_name(spell_marker(marker))]
    yield names, _MIN_NAME_COVERAGE


def _find_decorations(words: list[str], label: re.Pattern[str]) -> Iterator[slice]:
    """Yield the token spans of the hashtags, the codes and a final `label` in `words`."""
    text = "".join(words)
    matches = [*label.finditer(text, max(len(text) - _MAX_LABEL_LENGTH, 0))]
    matches += _DECORATION.finditer(text) if "#" in text or "[" in text else ()
    offsets = list(accumulate(map(len, words), initial=0)) if matches else []
    for match in matches:
        yield slice(bisect_right(offsets, match.start()) - 1, bisect_left(offsets, match.end()))


def _find_edge_spans(words: list[str], ids: Marker, frequent_ids: set[int]) -> Iterator[slice]:
    """Yield the spans of one or two tokens, near either end of `words`, that may be a name."""
    for start in {*range(len(words))[:_EDGE_TOKENS], *range(len(words))[-_EDGE_TOKENS:]}:
        if ids[start] not in frequent_ids:
            continue
        # The segmenter often splits a name after its surname, or before its last character.
        for end in (start + 1, start + 2)[: len(words) - start]:
            if end == start + 1 or 1 in (len(words[start]), len(words[start + 1])):
                yield slice(start, end)


def _is_name(text: str) -> bool:
    name = re.sub(f"{build_pattern('caller_titles')}$", "", text)
    return len(text) > 1 and is_person_name(name, has_cue=name != text or len(name) > 2)
