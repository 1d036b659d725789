"""The parsed pages of one dump chunk, stored in temporary files until all titles are indexed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import cast

import numpy as np

from leiju.toolkit.algorithms import Integers, Ragged
from leiju.toolkit.files import deserialize_value, register_serializable, serialize_value
from leiju.toolkit.knowledge import Keys
from leiju_plugins.sources.wikipedia.page import Page
from leiju_plugins.sources.wikipedia.titles import hash_display_names, hash_titles

_MAX_LEAD_CHARACTERS = 2000


@register_serializable
@dataclass(frozen=True)
class PageMetadata:
    """A chunk's pages, without their links. A "record" is a page's index within the chunk."""

    titles: list[str]
    title_keys: Keys
    name_keys: Keys
    redirect_indices: Integers
    """The records that are redirects."""
    redirect_keys: Keys
    lead_offsets: Integers
    categories: list[str]
    category_counts: Integers
    templates: list[tuple[str, str]]
    """(name, alias target) of each template that may mark disambiguation pages."""


@register_serializable
@dataclass(frozen=True)
class PageLinks:
    """A chunk's links, in record order."""

    counts: Integers
    target_keys: Keys
    anchor_keys: Keys
    """0 for a link without anchor text."""


@register_serializable
@dataclass(frozen=True)
class PageSenses:
    """A chunk's hatnotes and its candidate disambiguation pages."""

    hatnotes: list[tuple[int, str, str]]
    """(record, name, target title) of each hatnote sense."""
    disambiguation_candidates: list[tuple[int, Sequence[str], Sequence[str]]]
    """(record, template names, target titles) of each candidate disambiguation page."""
    capitalises: bool


@dataclass(frozen=True)
class Batch:
    """The temporary files of one chunk."""

    stem: Path

    def write_pages(self, all_pages: Sequence[Page], capitalises: bool) -> None:
        pages = [page for page in all_pages if not page.is_template]
        leads = Ragged.from_texts([page.lead[:_MAX_LEAD_CHARACTERS] for page in pages])
        templates = [(page.title, page.templates[0]) for page in all_pages if page.is_template]
        contents = {
            ".leads": leads.values.tobytes(),
            ".metadata": serialize_value(_collect_metadata(pages, leads, templates, capitalises)),
            ".links": serialize_value(_collect_links(pages, capitalises)),
            ".senses": serialize_value(_collect_senses(pages, capitalises)),
        }
        for suffix, content in contents.items():
            self.stem.with_suffix(suffix).write_bytes(content)

    def pop_leads(self) -> bytes:
        return self._pop_file(".leads")

    def pop_metadata(self) -> PageMetadata:
        return cast("PageMetadata", deserialize_value(self._pop_file(".metadata")))

    def pop_links(self) -> PageLinks:
        return cast("PageLinks", deserialize_value(self._pop_file(".links")))

    def pop_senses(self) -> PageSenses:
        return cast("PageSenses", deserialize_value(self._pop_file(".senses")))

    def _pop_file(self, suffix: str) -> bytes:
        """Return the content of the file with `suffix`, and delete the file to free disk space."""
        path = self.stem.with_suffix(suffix)
        content = path.read_bytes()
        path.unlink()
        return content


def _collect_metadata(
    pages: Sequence[Page], leads: Ragged, templates: list[tuple[str, str]], capitalises: bool
) -> PageMetadata:
    titles = [page.title for page in pages]
    redirects = [record for record, page in enumerate(pages) if page.redirect]
    return PageMetadata(
        titles=titles,
        title_keys=hash_titles(titles, capitalises),
        name_keys=hash_display_names(titles),
        redirect_indices=np.array(redirects, np.intp),
        redirect_keys=hash_titles([pages[record].redirect for record in redirects], capitalises),
        lead_offsets=leads.offsets,
        categories=[category for page in pages for category in page.categories],
        category_counts=np.array([len(page.categories) for page in pages], np.int32),
        templates=templates,
    )


def _collect_links(pages: Sequence[Page], capitalises: bool) -> PageLinks:
    fields = list(chain.from_iterable(chain.from_iterable(page.links for page in pages)))
    targets, anchors = fields[::2], fields[1::2]
    anchor_keys = np.zeros(len(anchors), np.uint64)
    anchor_keys[np.fromiter(map(bool, anchors), bool)] = hash_display_names(
        list(filter(None, anchors))
    )
    counts = np.array([len(page.links) for page in pages], np.int32)
    return PageLinks(counts, hash_titles(targets, capitalises), anchor_keys)


def _collect_senses(pages: Sequence[Page], capitalises: bool) -> PageSenses:
    indexed_pages = list(enumerate(pages))
    return PageSenses(
        [(record, *sense) for record, page in indexed_pages for sense in page.hatnotes],
        [
            (record, page.templates, page.listed_senses)
            for record, page in indexed_pages
            if page.templates
        ],
        capitalises,
    )
