"""The Wikipedia link-based relatedness measure (Milne and Witten, 2008)."""

from itertools import pairwise

import numpy as np

from leiju.algorithms.arrays import Floats
from leiju.algorithms.ragged import (
    Integers,
    Ragged,
    compute_offsets,
    concatenate_ranges,
    find_run_starts,
)

_MIN_HUB_LINKS = 500
# A block of this many links fits in the CPU cache.
_BLOCK_LINKS = 100_000


def compute_relatedness(
    in_links: Ragged, article_count: int, first_pages: Integers, second_pages: Integers
) -> Floats:
    """Return the relatedness, in [0, 1], of each pair of pages; 0 if they share no in-link."""
    shared_counts = count_shared_in_links(in_links, first_pages, second_pages)
    return compute_relatedness_from_counts(
        shared_counts,
        in_links.get_row_lengths(first_pages),
        in_links.get_row_lengths(second_pages),
        article_count,
    )


def compute_relatedness_from_counts(
    shared_counts: Integers, first_counts: Integers, second_counts: Integers, article_count: int
) -> Floats:
    """Return `1 - ln(larger / shared_counts) / ln(article_count / smaller)`, clipped to [0, 1].

    `larger` and `smaller` are the in-link counts of the two pages.
    """
    larger, smaller = (
        np.maximum(first_counts, second_counts),
        np.minimum(first_counts, second_counts),
    )
    distance = np.log(np.maximum(larger, 1) / np.maximum(shared_counts, 1))
    normalizer = np.log(article_count / np.maximum(smaller, 1))
    relatedness: Floats = np.clip(1 - distance / np.maximum(normalizer, 1e-9), 0, 1)
    return np.where(shared_counts > 0, relatedness, 0)


def count_shared_in_links(
    in_links: Ragged, first_pages: Integers, second_pages: Integers
) -> Integers:
    """Count the pages that link to both pages of each pair. Duplicate pairs are computed once."""
    pairs = np.minimum(first_pages, second_pages).astype(np.int64) << 32 | np.maximum(
        first_pages, second_pages
    )
    order = np.argsort(pairs)
    starts = find_run_starts(pairs[order])
    counts = _count_intersections(in_links, first_pages[order[starts]], second_pages[order[starts]])
    shared_counts = np.empty(len(pairs), np.int64)
    shared_counts[order] = np.repeat(counts, np.diff(starts, append=len(pairs)))
    return shared_counts


def _count_intersections(
    in_links: Ragged, first_pages: Integers, second_pages: Integers
) -> Integers:
    """Intersect in-link sets: build a bitmap for one page, and probe it for all its partners.

    The bitmap is built for the hub of a pair, so a hub's in-links are read once for all its pairs.
    """
    first_sizes, second_sizes = (
        in_links.get_row_lengths(first_pages),
        in_links.get_row_lengths(second_pages),
    )
    swap_mask = second_sizes > np.maximum(first_sizes, _MIN_HUB_LINKS)
    bitmap_pages, partners = (
        np.where(swap_mask, second_pages, first_pages),
        np.where(swap_mask, first_pages, second_pages),
    )
    order = np.flatnonzero((first_sizes > 0) & (second_sizes > 0))
    order = order[np.argsort(bitmap_pages[order])]
    bitmap_pages, partners = bitmap_pages[order], partners[order]
    partner_offsets, partner_sizes = in_links.offsets[partners], in_links.get_row_lengths(partners)
    output_offsets = compute_offsets(partner_sizes)[:-1]

    counts, bitmap = np.zeros(len(first_pages), np.int64), np.zeros(len(in_links), bool)
    page, links = -1, in_links.values[:0]
    for start, end in pairwise(
        [*find_run_starts(bitmap_pages, output_offsets // _BLOCK_LINKS).tolist(), len(order)]
    ):
        if bitmap_pages[start] != page:
            bitmap[links] = False
            page = bitmap_pages[start]
            links = in_links[page].astype(np.intp)
            bitmap[links] = True
        hits = bitmap.take(
            in_links.values.take(
                concatenate_ranges(partner_offsets[start:end], partner_sizes[start:end])
            )
        )
        block_offsets = output_offsets[start:end] - output_offsets[start]
        counts[order[start:end]] = np.add.reduceat(hits, block_offsets, dtype=np.int32)
    return counts
