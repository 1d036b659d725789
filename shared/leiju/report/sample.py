"""Select the records that the report embeds, which bounds its size and rendering time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

import numpy as np

from leiju.algorithms.arrays import Labels
from leiju.domain.hierarchy import compute_index_paths
from leiju.domain.run import Run
from leiju.domain.tags import Tag
from leiju.report.redacted import RedactedResult, has_quotes
from leiju.report.style import get_report_style
from leiju.text.excerpts import truncate_text
from leiju.text.normalization import normalize_text

MAX_ROWS = 20_000
MAX_CHARACTERS = 2_000_000
# Attribution segments texts again. The report finds the other rows' words in `cluster_words`.
MAX_ATTRIBUTED_CHARACTERS = 15_000
_MIN_EXCERPT_CHARACTERS = 200
_BORDERLINE_COUNT = 3
_MAX_BORDERLINE_CANDIDATES = 50
_MAX_BORDERLINE_SCORE = 0.95
_MAX_UNASSIGNED_ROWS = 100
_MAX_TAGGED_ROWS = 200
_QUOTE_KINDS = ("typical", "borderline", "affirmed", "negated")
HIDDEN_CLUSTER_INDEX = -100
"""The cluster index of a record whose cluster the report omits."""


@dataclass(frozen=True)
class Sample:
    """Records are given by their index in the result."""

    records: Labels
    """In input order."""
    attributed_records: Labels
    """Those that get deciding words."""
    max_text_characters: int
    """The length at which texts are truncated."""
    quotes: dict[str, list[list[int]]]
    """For each of `_QUOTE_KINDS`, each cluster's quoted records."""
    tagged_records: list[list[int]]
    """For each tag, its first rows."""

    def find_positions(self, records: Sequence[int] | Labels) -> list[int]:
        """Return the index in the sample of each of `records`."""
        return list(self.records.searchsorted(records).tolist())


def draw_sample(result: Run) -> Sample:
    """Take each cluster's typical and borderline records, then others at random."""
    if not has_quotes(result):
        no_records, empty = np.zeros(0, np.intp), [list[int]() for _ in result.clusters]
        return Sample(
            no_records, no_records, 0, dict.fromkeys(_QUOTE_KINDS, empty), [[] for _ in result.tags]
        )
    typical = _find_quoted_records(result, [cluster.examples for cluster in result.clusters])
    affirmed, negated = (
        _find_quoted_records(
            result,
            [cluster.mentions[key] if cluster.mentions else () for cluster in result.clusters],
        )
        for key in ("affirmed_quotes", "negated_quotes")
    )
    tagged = [_select_tagged_records(result, tag) for tag in result.tags]
    borderline = _select_borderline_records(result, typical)
    quoted = [
        *_interleave_records(result, affirmed, negated),
        *_interleave_records(result, typical, borderline),
    ]
    quoted = list(dict.fromkeys(chain(quoted, *tagged)))
    is_visible = result.cluster_indices != HIDDEN_CLUSTER_INDEX
    unassigned = np.flatnonzero(is_visible & (result.cluster_indices < 0))[
        :_MAX_UNASSIGNED_ROWS
    ].tolist()
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(is_visible))
    if get_report_style(result).samples_assigned_first:
        shuffled = shuffled[np.argsort(result.cluster_indices[shuffled] < 0, kind="stable")]
    random_records = shuffled[:MAX_ROWS].tolist()
    ranked = np.array(list(dict.fromkeys([*quoted, *unassigned, *random_records])), np.intp)
    ranked = ranked[: max(MAX_ROWS, len(quoted))]
    lengths = np.array([len(result.corpus.texts[record]) for record in ranked.tolist()])
    is_short = lengths <= MAX_ATTRIBUTED_CHARACTERS / 2
    attributed_records = ranked[is_short][np.cumsum(lengths[is_short]) <= MAX_ATTRIBUTED_CHARACTERS]
    max_length = _compute_excerpt_length(lengths)
    keep_mask = np.cumsum(lengths.clip(max=max_length)) <= MAX_CHARACTERS
    keep_mask[: len(quoted)] = True
    records = np.union1d(ranked[keep_mask], attributed_records)
    if isinstance(result, RedactedResult):
        # The run's vocabulary is not masked, so a copy for sharing has no `cluster_words`.
        attributed_records = records
    quotes = dict(zip(_QUOTE_KINDS, (typical, borderline, affirmed, negated), strict=True))
    return Sample(records, attributed_records, max_length, quotes, tagged)


def _select_tagged_records(result: Run, tag: Tag) -> list[int]:
    """Return a tag's first rows, each by the clause that holds the word if one does."""

    def find_tagged_record(row: int, word: str) -> int:
        return max(
            result.get_record_range(row),
            key=lambda record: word in normalize_text(result.corpus.texts[record]),
        )

    rows = islice(tag.found.items(), min(_MAX_TAGGED_ROWS, MAX_ROWS // 4 // len(result.tags) + 1))
    records = [find_tagged_record(row, normalize_text(words[0])) for row, words in rows]
    return [record for record in records if result.cluster_indices[record] != HIDDEN_CLUSTER_INDEX]


def _find_quoted_records(result: Run, quotes: Sequence[Sequence[str]]) -> list[list[int]]:
    """Find the records that each cluster's quotes were taken from."""
    if not (quoted_texts := set(chain(*quotes))):
        return [[] for _ in quotes]
    paths, record_by_quote = compute_index_paths(result.clusters), dict[tuple[int, str], int]()
    records = [
        record
        for record, text in enumerate(result.corpus.texts)
        if truncate_text(text) in quoted_texts
    ]
    for record, leaf in zip(records, result.cluster_indices[records].tolist(), strict=True):
        for index in paths[leaf] if leaf >= 0 else ():
            record_by_quote.setdefault((index, truncate_text(result.corpus.texts[record])), record)
    return [
        [
            record_by_quote[index, text]
            for text in dict.fromkeys(texts)
            if (index, text) in record_by_quote
        ]
        for index, texts in enumerate(quotes)
    ]


def _select_borderline_records(result: Run, typical: list[list[int]]) -> list[list[int]]:
    """Return each cluster's lowest-scoring distinct texts, apart from its examples."""
    low_records = np.flatnonzero(
        (result.cluster_indices >= 0) & (result.scores < _MAX_BORDERLINE_SCORE)
    )
    low_records = low_records[
        np.argsort(result.cluster_indices[low_records] + result.scores[low_records], kind="stable")
    ]
    starts = np.searchsorted(
        result.cluster_indices[low_records], np.arange(len(result.clusters) + 1)
    )
    candidates: list[list[int]] = [[] for _ in result.clusters]
    for leaf, path in enumerate(compute_index_paths(result.clusters)):
        lowest = low_records[starts[leaf] : starts[leaf + 1]][:_MAX_BORDERLINE_CANDIDATES].tolist()
        for index in path:
            candidates[index] += lowest
    texts, selections = result.corpus.texts, []
    for records, examples in zip(candidates, typical, strict=True):
        example_texts = {texts[record] for record in examples}
        ordered = np.array(records, np.intp)[np.argsort(result.scores[records], kind="stable")]
        distinct = {
            texts[record]: record
            for record in ordered.tolist()
            if texts[record] not in example_texts
        }
        selections.append(list(distinct.values())[:_BORDERLINE_COUNT])
    return selections


def _interleave_records(result: Run, first: list[list[int]], second: list[list[int]]) -> list[int]:
    """Order the quoted records in reading order: level by level, each cluster in turn."""
    ordered: list[int | None] = []
    for depth in sorted({cluster.depth for cluster in result.clusters}):
        level = [index for index, cluster in enumerate(result.clusters) if cluster.depth == depth]
        lists = [record_lists[index] for record_lists in (second, first) for index in level]
        ordered += chain.from_iterable(zip_longest(*lists))
    return [record for record in dict.fromkeys(ordered) if record is not None]


def _compute_excerpt_length(lengths: Labels) -> int:
    """Return a truncation length, halved until the texts fit in `MAX_CHARACTERS`."""
    max_length = max(int(lengths.max()), _MIN_EXCERPT_CHARACTERS)
    while (
        max_length > _MIN_EXCERPT_CHARACTERS and lengths.clip(max=max_length).sum() > MAX_CHARACTERS
    ):
        max_length = max(max_length // 200 * 100, _MIN_EXCERPT_CHARACTERS)
    return max_length
