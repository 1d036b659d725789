"""Disambiguate each mention by the in-links that it shares with the text's other mentions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats
from leiju.algorithms.ragged import Integers, Ragged, concatenate_ranges, find_run_starts
from leiju.algorithms.relatedness import (
    compute_relatedness,
    compute_relatedness_from_counts,
    count_shared_in_links,
)
from leiju.knowledge.wiki import NameOrigin, Wiki
from leiju.knowledge.wiki.keys import Keys
from leiju.knowledge.wiki.mentions import Mentions

_MIN_ANCHOR_COUNT = 2
_MAX_CANDIDATES = 10
_MIN_ANCHOR_FRACTION = 0.02
_MIN_CONTEXT_PRIOR = 0.25
_MIN_UNAMBIGUOUS_PRIOR = 0.75
_MIN_SUPPORTING_RELATEDNESS = 0.3
_SMOOTHING_LINKS = 10
_MAX_RELATEDNESS_WEIGHT = 4


class Selection(NamedTuple):
    """The resolved mentions."""

    mention_indices: Integers
    pages: Integers
    is_prior_only: NDArray[np.bool_]
    """Whether the page was selected for its prior, without a related page in the text."""


@dataclass(frozen=True)
class _Candidates:
    """The candidate articles of mentions, grouped by mention."""

    mention_indices: Integers
    pages: Integers
    origins: Integers
    counts: Integers

    def __getitem__(self, rows: Integers | NDArray[np.bool_]) -> _Candidates:
        return _Candidates(*(column[rows] for column in vars(self).values()))

    def has_origin(self, origin: NameOrigin) -> NDArray[np.bool_]:
        return np.asarray(self.origins & origin.value != 0)

    def sum_by_mention(self, values: Floats | Integers | NDArray[np.bool_]) -> Floats:
        """Return, for each candidate, the sum of `values` over the candidates of its mention."""
        return np.asarray(np.bincount(self.mention_indices, values)[self.mention_indices])


def filter_published_names(wiki: Wiki, keys: Keys) -> Integers:
    """Return the indices of `keys` that come from a title, disambiguation page or hatnote."""
    candidates = _find_candidates(wiki, keys)
    return _list_mention_indices(
        candidates[candidates.has_origin(NameOrigin.TITLE | NameOrigin.LISTED | NameOrigin.HATNOTE)]
    )


def filter_attested_names(wiki: Wiki, keys: Keys) -> Integers:
    """Return the indices of `keys`, except those that occur only as a rare anchor text."""
    return _list_mention_indices(_filter_attested_candidates(_find_candidates(wiki, keys)))


def select_most_related_senses(wiki: Wiki, mentions: Mentions) -> Selection:
    """Select each ambiguous mention's sense by its maximum relatedness to another mention.

    This is the published variant, which has no prior.
    """
    candidates = _find_candidates(wiki, mentions.keys)
    is_title, is_listed = (
        candidates.has_origin(NameOrigin.TITLE),
        candidates.has_origin(NameOrigin.LISTED),
    )
    is_alternative = np.where(
        candidates.sum_by_mention(is_listed) > 0,
        is_listed,
        candidates.has_origin(NameOrigin.HATNOTE),
    )
    senses = candidates[
        (is_title | is_alternative) & (candidates.sum_by_mention(is_alternative) > 0)
    ]
    context = candidates[
        np.where(candidates.sum_by_mention(is_title) > 0, is_title, is_alternative)
    ]

    rows, partners = _build_context_pairs(senses, context, mentions)
    relatedness = compute_relatedness(
        wiki.in_links, wiki.articles, senses.pages[rows], context.pages[partners]
    )
    selected = senses[
        _select_best_candidates(
            senses,
            _compute_max_per_candidate(relatedness, rows, senses),
            senses.has_origin(NameOrigin.TITLE),
        )
    ]
    return Selection(selected.mention_indices, selected.pages, np.zeros(len(selected.pages), bool))


def select_most_probable_senses(wiki: Wiki, mentions: Mentions) -> Selection:
    """Select each mention's sense by its anchor-text prior and the context's likelihood.

    A mention with neither a dominant prior nor a related context stays unresolved.
    """
    candidates, priors = _select_likely_candidates(
        _filter_attested_candidates(_find_candidates(wiki, mentions.keys))
    )
    # A single Chinese character nearly always matches the title of an irrelevant article.
    is_informative = np.array([len(word) > 1 for word in mentions.words], bool)[
        candidates.mention_indices
    ]
    # A qualifier implies other senses, even if the wiki lacks them: 詹姆斯 (塞文子爵) is not the
    # usual meaning of 詹姆斯 unless links call it so.
    is_usual_name = candidates.has_origin(NameOrigin.TITLE) | (
        candidates.has_origin(~NameOrigin.ANCHOR) & (candidates.counts >= _MIN_ANCHOR_COUNT)
    )
    is_confident = is_informative & is_usual_name & (priors >= _MIN_UNAMBIGUOUS_PRIOR)
    ambiguous = np.flatnonzero(~is_confident | (priors < 1))
    context = np.flatnonzero(is_informative & (priors >= _MIN_CONTEXT_PRIOR))

    rows, partners = _build_context_pairs(candidates[ambiguous], candidates[context], mentions)
    rows, partners = ambiguous[rows], context[partners]
    log_ratios, relatedness = _compute_log_likelihood_ratios(
        wiki, candidates.pages[rows], candidates.pages[partners]
    )
    evidence = np.bincount(rows, log_ratios * priors[partners], len(priors))
    # Mentions are correlated, so divide their summed evidence by the square root of their count.
    mention_counts = np.bincount(mentions.text_indices)[
        mentions.text_indices[candidates.mention_indices]
    ]
    max_relatedness = _compute_max_per_candidate(relatedness, rows, candidates)
    scores = (
        np.log(priors)
        + evidence / np.sqrt(mention_counts)
        + _MAX_RELATEDNESS_WEIGHT * max_relatedness
    )
    best = _select_best_candidates(candidates, scores, priors)
    is_supported = max_relatedness >= _MIN_SUPPORTING_RELATEDNESS
    best = best[(is_confident | is_supported)[best]]
    return Selection(candidates.mention_indices[best], candidates.pages[best], ~is_supported[best])


def _compute_log_likelihood_ratios(
    wiki: Wiki, senses: Integers, others: Integers
) -> tuple[Floats, Floats]:
    """Return the smoothed `ln(P(other | sense) / P(other))` over in-links, and the relatedness.

    In both, a direct link between the two pages counts as a shared in-link.
    """
    shared_counts = count_shared_in_links(wiki.in_links, senses, others)
    in_link_counts = wiki.in_links.get_row_lengths(senses)
    other_counts = wiki.in_links.get_row_lengths(others)
    direct_links = wiki.in_links.contains_values(
        senses, others
    ) * 1 + wiki.in_links.contains_values(others, senses)
    shared_counts = np.minimum(
        shared_counts + direct_links, np.maximum(np.minimum(in_link_counts, other_counts), 1)
    )
    base_rate = (other_counts + 1) / (wiki.articles + 1)
    log_ratios = np.log(
        (shared_counts / base_rate + _SMOOTHING_LINKS) / (in_link_counts + _SMOOTHING_LINKS)
    )
    return log_ratios, compute_relatedness_from_counts(
        shared_counts, in_link_counts, other_counts, wiki.articles
    )


def _find_candidates(wiki: Wiki, keys: Keys) -> _Candidates:
    names = wiki.names
    entries, mentions = names.find_entries(keys)
    columns = names.pages, names.namings, names.counts
    return _Candidates(mentions, *(column[entries] for column in columns))


def _filter_attested_candidates(candidates: _Candidates) -> _Candidates:
    min_counts = np.maximum(
        _MIN_ANCHOR_COUNT, _MIN_ANCHOR_FRACTION * candidates.sum_by_mention(candidates.counts)
    )
    return candidates[candidates.has_origin(~NameOrigin.ANCHOR) | (candidates.counts >= min_counts)]


def _select_likely_candidates(candidates: _Candidates) -> tuple[_Candidates, Floats]:
    """Return each mention's top candidates by anchor count, and their prior probabilities."""
    smoothed_counts = candidates.counts + np.where(candidates.has_origin(NameOrigin.TITLE), 2, 0.5)
    order = np.lexsort((-smoothed_counts, candidates.mention_indices))
    top_indices = (
        Ragged.from_pairs(candidates.mention_indices, order, 0)
        .truncate_rows(_MAX_CANDIDATES)
        .values
    )
    return candidates[top_indices], smoothed_counts[top_indices] / candidates[
        top_indices
    ].sum_by_mention(smoothed_counts[top_indices])


def _build_context_pairs(
    senses: _Candidates, context: _Candidates, mentions: Mentions
) -> tuple[Integers, Integers]:
    """Pair each sense with the context candidates of the other mentions in its text."""
    texts = mentions.text_indices[senses.mention_indices]
    context_texts = mentions.text_indices[context.mention_indices]
    starts = np.searchsorted(context_texts, texts)
    lengths = np.searchsorted(context_texts, texts, side="right") - starts
    rows, partners = np.repeat(np.arange(len(texts)), lengths), concatenate_ranges(starts, lengths)
    is_other_mention = senses.mention_indices[rows] != context.mention_indices[partners]
    return rows[is_other_mention], partners[is_other_mention]


def _compute_max_per_candidate(values: Floats, rows: Integers, candidates: _Candidates) -> Floats:
    maxima = np.zeros(len(candidates.pages))
    np.maximum.at(maxima, rows, values)
    return maxima


def _select_best_candidates(
    candidates: _Candidates, scores: Floats, tie_breakers: Floats | NDArray[np.bool_]
) -> Integers:
    """Return each mention's best candidate index, by `scores`, `tie_breakers` and then title."""
    order = np.lexsort(
        (candidates.pages, -tie_breakers.astype(float), -scores, candidates.mention_indices)
    )
    return order[find_run_starts(candidates.mention_indices[order])]


def _list_mention_indices(candidates: _Candidates) -> Integers:
    return candidates.mention_indices[find_run_starts(candidates.mention_indices)]
