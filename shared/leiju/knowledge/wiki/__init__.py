"""The interface of a wiki's link graph: `job.knowledge["wiki"]` is a `Wiki`."""

from dataclasses import dataclass
from enum import IntFlag
from typing import NamedTuple

import numpy as np

from leiju.algorithms.ragged import Integers, Ragged, concatenate_ranges
from leiju.knowledge.wiki.keys import Keys, hash_names


class NameOrigin(IntFlag):
    """The source of a mapping from a name to an article. Packs store these values."""

    TITLE = 1
    """It is the article's title, or that of a redirect to it."""
    LISTED = 2
    """The name's disambiguation page lists the article."""
    HATNOTE = 4
    """A hatnote names the article as another use."""
    QUALIFIED = 8
    """The title is the name with a parenthesized qualifier, as in 苹果 (电影)."""
    ANCHOR = 16
    """The name is the anchor text of links to the article."""


class Article(NamedTuple):
    """A page that a term may mean."""

    title: str
    lead: str
    """The text before the first heading, without markup. It may be empty."""


@dataclass(frozen=True)
class NameIndex:
    """One entry per (name, candidate article) pair, sorted by key and then by page."""

    keys: Keys
    pages: Integers
    namings: Integers
    counts: Integers
    """The number of links to the article whose anchor text is the name."""

    def find_entries(self, keys: Keys) -> tuple[Integers, Integers]:
        """Return the indices of the entries that match `keys`, and each one's index in `keys`."""
        unique_keys, inverse = np.unique(keys, return_inverse=True)
        starts = np.searchsorted(self.keys, unique_keys)[inverse]
        lengths = np.searchsorted(self.keys, unique_keys, side="right")[inverse] - starts
        return concatenate_ranges(starts, lengths), np.repeat(np.arange(len(keys)), lengths)


@dataclass(frozen=True)
class Wiki:
    """A link graph. Pages, including redirects, are indexed in title order."""

    fingerprint: str
    articles: int
    """The number of pages that are not redirects."""
    names: NameIndex
    titles: Ragged
    leads: Ragged
    in_links: Ragged
    """For each page, the sorted other pages that link to it or to its redirects."""
    mutual_links: Ragged
    """For each page, the in-links that it also links to."""
    redirects: Ragged
    """For each page, the sorted redirects that resolve to it."""
    categories: Ragged
    category_titles: Ragged

    def meanings(self, term: str) -> list[Article]:
        """Return the candidate articles for `term`, ignoring script and case.

        Title and redirect matches come first, then articles by descending link count.
        """
        entries, _ = self.names.find_entries(hash_names([" ".join(term.replace("_", " ").split())]))
        entries = entries[self.names.namings[entries] != NameOrigin.ANCHOR]
        pages = self.names.pages[entries]
        is_title = self.names.namings[entries] & NameOrigin.TITLE.value
        order = np.lexsort(
            (self.in_links.get_row_lengths(pages), self.names.counts[entries], is_title)
        )
        return [
            Article(self.titles.get_text(page), self.leads.get_text(page))
            for page in pages[order[::-1]].tolist()
        ]
