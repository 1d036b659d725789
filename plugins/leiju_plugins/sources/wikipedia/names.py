"""Build the index from each name to the articles that it may refer to."""

from collections.abc import Sequence

import numpy as np

from leiju.knowledge.wiki import NameIndex, NameOrigin
from leiju.toolkit.algorithms import Integers, find_run_starts
from leiju.toolkit.knowledge import Keys
from leiju.toolkit.text import normalize_text
from leiju_plugins.sources.wikipedia.page import DISAMBIGUATION
from leiju_plugins.sources.wikipedia.page_index import PageIndex
from leiju_plugins.sources.wikipedia.senses import strip_qualifier
from leiju_plugins.sources.wikipedia.templates import KNOWN_TEMPLATES
from leiju_plugins.sources.wikipedia.titles import hash_display_names, hash_titles

_MIN_PENDING_ENTRIES = 8_000_000


class NameIndexBuilder:
    """Merges entries incrementally, so that memory is proportional to the distinct entries."""

    def __init__(self) -> None:
        self._parts: list[NameIndex] = []
        self._merged_count = self._pending_count = 0

    def add_entries(
        self, keys: Keys, pages: Integers, origin: NameOrigin, counts: Integers | int = 0
    ) -> None:
        keep_mask = (pages >= 0) & (keys != 0)
        origins = np.full(np.count_nonzero(keep_mask), origin, np.uint8)
        link_counts = np.broadcast_to(counts, keep_mask.shape)[keep_mask].astype(np.int32)
        self._parts.append(
            NameIndex(keys[keep_mask], pages[keep_mask].astype(np.int32), origins, link_counts)
        )
        self._pending_count += len(origins)
        if self._pending_count > max(self._merged_count, _MIN_PENDING_ENTRIES):
            self._merge_parts()

    def build_excluding_pages(self, pages: Integers) -> NameIndex:
        """Return the merged index, without the entries that refer to `pages`."""
        names = self._merge_parts()
        keep_mask = ~np.isin(names.pages, pages, kind="table")
        return NameIndex(*(column[keep_mask] for column in vars(names).values()))

    def _merge_parts(self) -> NameIndex:
        columns = zip(*(vars(part).values() for part in self._parts), strict=True)
        keys, pages, origins, counts = map(np.concatenate, columns)
        self._parts.clear()
        order = np.lexsort((pages, keys))
        keys, pages = keys[order], pages[order]
        starts = find_run_starts(keys, pages)
        origins = np.bitwise_or.reduceat(origins[order], starts)
        counts = np.add.reduceat(counts[order], starts, dtype=np.int32)
        self._parts.append(NameIndex(keys[starts], pages[starts], origins, counts))
        self._merged_count, self._pending_count = len(starts), 0
        return self._parts[0]


def add_titles(builder: NameIndexBuilder, page_index: PageIndex) -> None:
    """Add every title to `builder`, with and without its parenthesized qualifier."""
    builder.add_entries(page_index.name_keys, page_index.redirect_targets[:-1], NameOrigin.TITLE)
    pages = [
        page for page, title in enumerate(page_index.titles) if strip_qualifier(title) != title
    ]
    keys = hash_display_names([strip_qualifier(page_index.titles[page]) for page in pages])
    builder.add_entries(keys, page_index.redirect_targets[pages], NameOrigin.QUALIFIED)


def add_senses(builder: NameIndexBuilder, page_index: PageIndex) -> Integers:
    """Add the senses from disambiguation pages and hatnotes. Return the disambiguation pages."""
    marker_templates = _find_disambiguation_templates(page_index.templates)
    redirects, titles = page_index.build_redirects(), page_index.titles
    disambiguation_pages = []

    def add_entries(
        senses: Sequence[tuple[str, str]], origin: NameOrigin, capitalises: bool
    ) -> None:
        pages = page_index.find_articles(hash_titles([target for _, target in senses], capitalises))
        builder.add_entries(hash_display_names([name for name, _ in senses]), pages, origin)

    for batch, pages in page_index.iter_batches():
        senses = batch.pop_senses()
        listed_senses, hatnote_senses = [], []
        for record, templates, targets in senses.disambiguation_candidates:
            if (page := int(pages[record])) >= 0 and not marker_templates.isdisjoint(templates):
                disambiguation_pages.append(page)
                names = {
                    strip_qualifier(titles[alias]) for alias in [page, *redirects[page].tolist()]
                }
                listed_senses += [(name, target) for name in names for target in targets]
        for record, name, target in senses.hatnotes:
            if (page := int(pages[record])) >= 0:
                # A redirect inherits a sense only if the target contains the redirect's
                # title. 小米 (a redirect to 粟) inherits 小米科技, but
                # 苹果电脑 does not inherit the other senses of 苹果公司.
                aliases = [titles[alias] for alias in redirects[page].tolist()]
                names = {name} | {
                    alias for alias in aliases if normalize_text(alias) in normalize_text(target)
                }
                hatnote_senses += [(name, target) for name in names]
        add_entries(listed_senses, NameOrigin.LISTED, senses.capitalises)
        add_entries(hatnote_senses, NameOrigin.HATNOTE, senses.capitalises)
    return np.array(disambiguation_pages, np.int32)


def _find_disambiguation_templates(alias_targets: dict[str, str]) -> set[str]:
    marker_templates = {DISAMBIGUATION, *KNOWN_TEMPLATES["disambiguation"]}
    while (
        new_aliases := {
            name for name, target in alias_targets.items() if target in marker_templates
        }
        - marker_templates
    ):
        marker_templates |= new_aliases
    return marker_templates
