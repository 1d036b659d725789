"""Index the pages of all batches, and resolve their redirects."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from leiju import InputError, Message
from leiju.toolkit.algorithms import Integers, Ragged, compute_offsets
from leiju.toolkit.knowledge import Keys
from leiju.toolkit.text import normalize_texts
from leiju_plugins.sources.wikipedia.batch import Batch, PageMetadata
from leiju_plugins.sources.wikipedia.titles import TitleIndex

_REDIRECT_DOUBLINGS = 3


class PageIndex:
    """Pages indexed in title order, so that the order of a dump's parts has no effect."""

    def __init__(self, batches: Sequence[Batch]) -> None:
        batch_metadata = [batch.pop_metadata() for batch in batches]
        titles = [title for metadata in batch_metadata for title in metadata.titles]
        if not titles:
            raise InputError(Message("wiki-no-articles"))
        self._batches = batches
        self._records = _find_last_records(titles)
        self._record_to_page_index = np.full(len(titles), -1, np.int32)
        self._record_to_page_index[self._records] = np.arange(len(self._records))
        self._batch_offsets = compute_offsets([len(metadata.titles) for metadata in batch_metadata])
        self._lead_offsets = [metadata.lead_offsets for metadata in batch_metadata]
        self.titles = [titles[record] for record in self._records.tolist()]
        self.name_keys = np.hstack([metadata.name_keys for metadata in batch_metadata])[
            self._records
        ]
        self.title_index = TitleIndex(
            np.hstack([metadata.title_keys for metadata in batch_metadata])[:, self._records]
        )
        self.templates = dict(pair for metadata in batch_metadata for pair in metadata.templates)
        self.redirect_targets = self._follow_redirects(batch_metadata)
        """Each page's article after redirects, or -1. A final -1 serves the page index -1."""
        self.categories, self.category_titles = self._build_categories(batch_metadata)

    def __len__(self) -> int:
        return len(self.titles)

    def iter_batches(self) -> Iterator[tuple[Batch, Integers]]:
        """Yield each batch and its records' page indices (-1 if a later record has the title)."""
        for batch, (start, end) in zip(self._batches, pairwise(self._batch_offsets), strict=True):
            yield batch, self._record_to_page_index[start:end]

    def find_articles(self, title_keys: Keys) -> Integers:
        """Return the article index for each of `title_keys`, after redirects, or -1."""
        return self.redirect_targets[self.title_index.find_pages(title_keys)]

    def build_redirects(self) -> Ragged:
        articles = self.redirect_targets[:-1]
        pages = np.flatnonzero((articles >= 0) & (articles != np.arange(len(self)))).astype(
            np.int32
        )
        return Ragged.from_pairs(articles[pages], pages, len(self))

    def build_leads(self) -> Ragged:
        lengths = np.concatenate([np.diff(offsets) for offsets in self._lead_offsets])
        offsets = compute_offsets(lengths[self._records])
        values = np.empty(offsets[-1], np.uint8)
        for (batch, pages), lead_offsets in zip(
            self.iter_batches(), self._lead_offsets, strict=True
        ):
            leads = np.frombuffer(batch.pop_leads(), np.uint8)
            for page, (start, end) in zip(
                pages.tolist(), pairwise(lead_offsets.tolist()), strict=True
            ):
                if page >= 0 and end > start:
                    values[offsets[page] : offsets[page + 1]] = leads[start:end]
        return Ragged(offsets, values)

    def _follow_redirects(self, batch_metadata: Sequence[PageMetadata]) -> Integers:
        records = [
            self._batch_offsets[index] + metadata.redirect_indices
            for index, metadata in enumerate(batch_metadata)
        ]
        pages = self._record_to_page_index[np.concatenate(records)]
        targets = self.title_index.find_pages(
            np.hstack([metadata.redirect_keys for metadata in batch_metadata])
        )
        articles = np.append(np.arange(len(self)), -1).astype(np.int32)
        articles[pages[pages >= 0]] = targets[pages >= 0]
        for _ in range(_REDIRECT_DOUBLINGS):
            articles = articles[articles]
        # A chain that still ends at a redirect is cyclic or too long.
        articles[np.isin(articles, pages)] = -1
        return articles

    def _build_categories(self, batch_metadata: Sequence[PageMetadata]) -> tuple[Ragged, list[str]]:
        """Return each page's categories, and their titles. Script and case variants are merged."""
        raw_titles = [category for metadata in batch_metadata for category in metadata.categories]
        spellings = sorted(set(raw_titles))
        spaced_titles = [" ".join(spelling.replace("_", " ").split()) for spelling in spellings]
        normalized_to_title: dict[str, str] = {}
        canonical_titles = list(
            map(
                normalized_to_title.setdefault,
                normalize_texts(spaced_titles),
                spaced_titles,
                strict=True,
            )
        )
        titles = sorted(set(canonical_titles) - {""})
        title_to_index = {title: index for index, title in enumerate(titles)}
        spelling_to_index = {
            spelling: title_to_index.get(title, -1)
            for spelling, title in zip(spellings, canonical_titles, strict=True)
        }
        categories = np.fromiter(
            map(spelling_to_index.__getitem__, raw_titles), np.int32, len(raw_titles)
        )
        counts = np.concatenate([metadata.category_counts for metadata in batch_metadata])
        pages = np.repeat(self._record_to_page_index, counts)
        keep_mask = (pages >= 0) & (categories >= 0)
        return Ragged.from_unique_pairs(pages[keep_mask], categories[keep_mask], len(self)), titles


def _find_last_records(titles: Sequence[str]) -> Integers:
    """Return the index of the last record with each title, sorted by title."""
    title_to_record = dict(zip(titles, range(len(titles)), strict=True))
    return np.fromiter(
        map(title_to_record.__getitem__, sorted(title_to_record)), np.intp, len(title_to_record)
    )
