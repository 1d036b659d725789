"""Named word lists that count matching rows regardless of their cluster."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from leiju.corpus.table import Corpus
from leiju.domain.assignments import find_row_starts
from leiju.text.negation import is_denied
from leiju.text.normalization import normalize_term, normalize_text, strip_markup

type WordLists = Mapping[str, Sequence[str]]
_TWO_LATIN_LETTERS = re.compile(r"[a-z]{2}")


@dataclass(frozen=True)
class Tag:
    """The rows that contain one of a list's words."""

    name: str
    words: tuple[str, ...]
    found: dict[int, tuple[str, ...]]
    """The matched words, by row number."""

    @property
    def size(self) -> int:
        return len(self.found)


def find_tags(
    word_lists: WordLists, corpus: Corpus, tag_cells: Sequence[str] | None = None
) -> tuple[Tag, ...]:
    """Match whole rows, in any script or case. 虫 matches in 虫草, unless -虫草 is listed.

    A denied defect (没有头发) is no match, unless the row's cell in a stored column `tag_cells`
    names the tag: a run keeps the counts that it was saved with.
    """
    if not word_lists:
        return ()
    row_starts = find_row_starts(corpus).tolist()
    columns = [corpus.table.columns[name] for name in corpus.text_columns]
    texts = [
        strip_markup("\n".join(cells[record] for cells in columns)) + "\n" for record in row_starts
    ]
    joined_text, text_ends = normalize_text("".join(texts)), list(accumulate(map(len, texts)))
    tags = []
    for name, words in word_lists.items():
        words_by_row: dict[int, dict[str, None]] = {}
        defects = _select_defects(words or [name])
        denied_by_row: dict[int, dict[str, None]] = {}
        for offset, word in _find_matches(words or [name], joined_text):
            record = row_starts[bisect_right(text_ends, offset)]
            row = corpus.table.rows[record]
            if word not in defects or not is_denied(joined_text, offset):
                words_by_row.setdefault(row, {})[word] = None
            elif tag_cells and f"; {name}; " in f"; {tag_cells[record]}; ":
                denied_by_row.setdefault(row, {})[word] = None
        words_by_row = denied_by_row | words_by_row
        matches = {row: tuple(words_by_row[row]) for row in sorted(words_by_row)}
        tags.append(Tag(name, tuple(words), matches))
    return tuple(tags)


def build_tag_column(word_lists: WordLists, corpus: Corpus) -> dict[str, list[str]]:
    """Return the output column `tags`, or no column if `word_lists` is empty."""
    if not word_lists:
        return {}
    names_by_row: dict[int, list[str]] = {}
    for tag in find_tags(word_lists, corpus):
        for row in tag.found:
            names_by_row.setdefault(row, []).append(tag.name)
    return {"tags": ["; ".join(names_by_row.get(row, ())) for row in corpus.table.rows]}


def _select_defects(words: Sequence[str]) -> set[str]:
    """Return the `words` whose absence is good news, unlike that of 筷子 or 退款.

    A word that the lexicon lacks is a defect if at least half of the list is.
    """
    from leiju.text.sentiment_rules import is_expected_item, judge_clause

    terms = {word.strip(): normalize_term(word) for word in words}
    terms = {word: term for word, term in terms.items() if not term.startswith("-")}
    defects = {word for word, term in terms.items() if judge_clause(term) < 0}
    candidates = terms.keys() if 2 * len(defects) >= len(terms) else defects
    return {word for word in candidates if not is_expected_item(terms[word])}


def _find_matches(words: Sequence[str], text: str) -> list[tuple[int, str]]:
    """Return each match's offset and word, except within an exclusion or a longer Latin word."""
    from ahocorasick_rs import AhoCorasick

    spelling_by_pattern = {normalize_term(word).removeprefix("-"): word.strip() for word in words}
    spelling_by_pattern.pop("", None)
    spellings = list(spelling_by_pattern.values())
    matches = AhoCorasick(list(spelling_by_pattern)).find_matches_as_indexes(text, overlapping=True)
    excluded_offsets = {
        offset
        for pattern, start, end in matches
        if spellings[pattern][0] in "-－"
        for offset in range(start, end)
    }
    return [
        (start, spellings[pattern])
        for pattern, start, end in matches
        if not excluded_offsets.issuperset(range(start, end))
        and not any(_TWO_LATIN_LETTERS.match(text, edge - 1) for edge in (start, end) if edge)
    ]
