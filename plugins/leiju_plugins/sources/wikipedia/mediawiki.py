"""Read MediaWiki's XML export format in chunks of complete pages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from lxml import etree

from leiju import InputError, Message
from leiju_plugins.sources.wikipedia.page import Page
from leiju_plugins.sources.wikipedia.streams import split_after_delimiter
from leiju_plugins.sources.wikipedia.wikitext import WikitextReader, parse_template_page

_ROOT = re.compile(rb"<mediawiki\b[^<>]*>")
_FIRST_PAGE = re.compile(rb"<page>|</mediawiki>")
_MAIN_NAMESPACE, _FILE_NAMESPACE, _TEMPLATE_NAMESPACE, _CATEGORY_NAMESPACE = "0", "6", "10", "14"


@dataclass(frozen=True)
class XmlChunk:
    """Consecutive `<page>` elements, with the wiki's settings from the dump header."""

    data: bytes
    namespaces: dict[str, str]
    capitalises: bool
    """Whether the first letter of a link target is converted to upper case."""

    def iter_pages(self) -> Iterator[Page]:
        names = self.namespaces
        reader = WikitextReader(
            names.get(_CATEGORY_NAMESPACE, "Category"), names.get(_FILE_NAMESPACE, "File")
        )
        prefix_to_namespace = {f"{name}:": key for key, name in names.items()}
        for element in _parse_xml(self.data).iterchildren("page"):
            # If a page has several revisions, the last (newest) one overwrites the others.
            fields = {child.tag: child for child in element}
            title = " ".join(_get_text(fields.get("title")).split())
            prefix = title[: title.find(":") + 1]
            namespace = _get_text(fields.get("ns")).strip() or prefix_to_namespace.get(
                prefix, _MAIN_NAMESPACE
            )
            if not title or namespace not in (_MAIN_NAMESPACE, _TEMPLATE_NAMESPACE):
                continue
            redirect = fields["redirect"].get("title", "") if "redirect" in fields else ""
            redirect = " ".join(redirect.split())
            revision = fields["revision"].iterchildren("text") if "revision" in fields else ()
            text = _get_text(next(iter(revision), None))
            if namespace == _MAIN_NAMESPACE:
                yield Page(title, redirect) if redirect else reader.parse_article(title, text)
            elif template := parse_template_page(title, text, redirect):
                yield template


def iter_xml_chunks(blocks: Iterable[bytes]) -> Iterator[XmlChunk]:
    """Split `blocks` into chunks at page boundaries. Raise `InputError` if truncated."""
    segments = split_after_delimiter(blocks, b"</page>")
    first_segment = next(segments)
    if not (root := _ROOT.search(first_segment)):
        raise InputError(Message("wiki-not-mediawiki"))
    if not (start := _FIRST_PAGE.search(first_segment, root.end())):
        raise InputError(Message("wiki-truncated-xml"))
    header = _parse_xml(first_segment[root.end() : start.start()])
    namespaces = {
        element.get("key", ""): element.text for element in header.iter("namespace") if element.text
    }
    capitalises = header.findtext("siteinfo/case") != "case-sensitive"
    trailer = b""
    for segment in chain([first_segment[start.start() :]], segments):
        if segment.endswith(b"</page>"):
            yield XmlChunk(segment, namespaces, capitalises)
        else:
            trailer = segment
    if not trailer.rstrip().endswith(b"</mediawiki>"):
        raise InputError(Message("wiki-truncated-xml"))


def _parse_xml(elements: bytes) -> etree._Element:
    # The synthetic root element has no DOCTYPE, so no entity can be declared.
    parser = etree.XMLParser(huge_tree=True, resolve_entities=False, collect_ids=False)
    try:
        return etree.fromstring(b"".join([b"<pages>", elements, b"</pages>"]), parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0].strip()
        raise InputError(Message("wiki-damaged-xml", detail=cause[:100])) from None


def _get_text(element: etree._Element | None) -> str:
    return "" if element is None else element.text or ""
