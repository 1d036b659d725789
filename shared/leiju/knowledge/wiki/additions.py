"""Text expansion: select the related pages to add for each sense."""

import numpy as np

from leiju.algorithms.ragged import Integers, Ragged, compute_offsets, find_run_starts
from leiju.algorithms.relatedness import compute_relatedness
from leiju.knowledge.wiki import Wiki

_MAX_UNFILTERED_IN_LINKS = 30
_BLOCK_PAIRS = 2_000_000


def find_linking_pages(wiki: Wiki, senses: Integers, max_count: int) -> Ragged:
    """Return the `max_count` most related pages that link to each sense (published variant).

    Redirects come first: a redirect shares its target's in-links, so it has relatedness 1, which no
    other linking page can.
    """
    redirects = wiki.redirects.select_rows(senses).truncate_rows(max_count)
    incomplete_rows = np.flatnonzero(np.diff(redirects.offsets) < max_count)
    rows, pages = _select_most_related(wiki, wiki.in_links, senses, incomplete_rows, max_count)
    rows, pages = (
        np.hstack([redirects.compute_row_indices(), rows]),
        np.hstack([redirects.values, pages]),
    )
    return Ragged.from_pairs(rows, pages, len(senses)).truncate_rows(max_count)


def find_related_articles(wiki: Wiki, senses: Integers, max_count: int) -> Ragged:
    """Return the `max_count` most related articles that link to each of `senses`.

    For a sense with more than `_MAX_UNFILTERED_IN_LINKS` in-links, only mutual links qualify.
    """
    has_few_links = wiki.in_links.get_row_lengths(senses) <= _MAX_UNFILTERED_IN_LINKS
    small = _select_most_related(
        wiki, wiki.in_links, senses, np.flatnonzero(has_few_links), max_count
    )
    large = _select_most_related(
        wiki, wiki.mutual_links, senses, np.flatnonzero(~has_few_links), max_count
    )
    rows, pages = map(np.hstack, zip(small, large, strict=True))
    return Ragged.from_pairs(rows, pages, len(senses))


def _select_most_related(
    wiki: Wiki, candidate_links: Ragged, senses: Integers, rows: Integers, max_count: int
) -> tuple[Integers, Integers]:
    """Return (row, page) arrays of the top `max_count` candidates of `rows`. Ties go by title."""
    row_indices, pages = [], []
    blocks = compute_offsets(candidate_links.get_row_lengths(senses[rows]))[:-1] // _BLOCK_PAIRS
    for block in np.split(rows, find_run_starts(blocks)[1:]):
        candidates = candidate_links.select_rows(senses[block])
        candidate_rows = candidates.compute_row_indices()
        relatedness = compute_relatedness(
            wiki.in_links, wiki.articles, senses[block][candidate_rows], candidates.values
        )
        nonzero_indices = np.flatnonzero(relatedness)
        order = nonzero_indices[
            np.lexsort((-relatedness[nonzero_indices], candidate_rows[nonzero_indices]))
        ]
        best = (
            Ragged.from_pairs(candidate_rows[order], order, len(block))
            .truncate_rows(max_count)
            .values
        )
        row_indices.append(block[candidate_rows[best]])
        pages.append(candidates.values[best])
    return np.hstack(row_indices), np.hstack(pages)
