"""Read a page's links, categories and lead from its wikitext."""

import html
import re
from collections.abc import Iterable
from operator import itemgetter

from leiju_plugins.sources.wikipedia.conversion import resolve_variants
from leiju_plugins.sources.wikipedia.page import DISAMBIGUATION, Page, Sense
from leiju_plugins.sources.wikipedia.senses import LINK, parse_hatnote_senses, parse_listed_senses
from leiju_plugins.sources.wikipedia.templates import (
    KNOWN_TEMPLATES,
    TEMPLATE_OR_TABLE,
    build_balanced_pattern,
    extract_template_text,
    find_template_names,
    normalize_template_name,
)

# Namespace prefixes that every wiki, or every Chinese one, accepts besides those in its
# header.
_CATEGORY_PREFIXES = ("Category", "CAT", "分类", "分類")
_FILE_PREFIXES = ("File", "Image", "文件", "档案", "檔案", "图像", "圖像", "图片", "圖片")

_NOT_WIKITEXT = re.compile(
    r"<(?:!--.*?(?:-->|\Z)"
    r"|(nowiki|pre|math|chem|source|syntaxhighlight|score|timeline|includeonly)(?: [^<>]*)?(?<!/)>"
    r"(?:[^<]++|<(?!/?\1))*+</\1\s*>)",
    re.DOTALL | re.IGNORECASE,
)
_REDIRECT = re.compile(r"\s*#(?:REDIRECT|重定向|重新導向)\s*+:?\s*+(?=\[\[)", re.IGNORECASE)
_DISAMBIGUATION_MAGIC_WORD = re.compile("__(?:DISAMBIG|消除?歧[义義])__")
_DISAMBIGUATION_TITLE = re.compile(r" \((?:消歧[义義]|disambiguation)\)$")
_DISAMBIGUATION_TEMPLATES = frozenset(KNOWN_TEMPLATES["disambiguation"])
_NOT_TRANSCLUDED = re.compile(r"<(noinclude|nowiki)>.*?(?:</\1>|\Z)", re.DOTALL)
_FOOTNOTE = re.compile(
    r"<(ref|gallery|imagemap|table)\b[^<>]*(?:/>|>(?:[^<]++|<(?!/?\1))*+</\1\s*>)",
    re.IGNORECASE,
)
_INLINE_TEMPLATES = KNOWN_TEMPLATES["inline"] | KNOWN_TEMPLATES["linking"]
_LINK_TEXT = re.compile(r"\[\[(?:[^\[\]|]*+\||:)?([^\[\]]*+)\]\]")
_EXTERNAL_LINK_TEXT = re.compile(r"\[(?:https?:)?//[^\s\[\]]*+ ?([^\[\]]*+)\]")
_FORMATTING = re.compile(r"''+|</?[a-zA-Z][^<>]*+>|__[^\W_]++__|(?<=\n)[*#:;]+")
_EMPTY_BRACKETS = re.compile(r"[(（][\s,;，；、：]*+[)）]")
_ENTITY = re.compile(r"&#?\w{1,32};")
_MAX_LEAD_SOURCE_CHARACTERS = 50_000
# A shorter article without footnotes is kept as a candidate disambiguation page, because the
# template that marks it may be defined later in the dump.
_MAX_UNMARKED_LIST_CHARACTERS = 5_000


class WikitextReader:
    """Parses the pages of one wiki, given its names for the category and file namespaces."""

    def __init__(self, category: str, file: str) -> None:
        prefix = _build_alternation([category, *_CATEGORY_PREFIXES])
        self._category = re.compile(rf"\[\[ *+{prefix} *:([^\[\]|{{}}\n]++)[^\[\]\n]*+\]\]")
        hidden_prefix = _build_alternation([category, file, *_CATEGORY_PREFIXES, *_FILE_PREFIXES])
        language = "[a-z]{2,3}(?:-[a-z-]+)?(?=:[^|\\]]*+\\])"
        caption = build_balanced_pattern(r"\[", r"\]", 6)
        self._hidden_link = re.compile(rf"\[\[ *+(?:{hidden_prefix}|{language}) *:{caption}\]\]")

    def parse_article(self, title: str, text: str) -> Page:
        """Read a page of the main namespace."""
        if target := parse_redirect_target(text):
            return Page(title, redirect=target)
        text = _NOT_WIKITEXT.sub("", text)
        lead, hatnotes = self._extract_lead(title, text)
        page = Page(title, "", lead, LINK.findall(text), self._category.findall(text), hatnotes)
        is_marked = _is_disambiguation_page(title, text)
        if is_marked or (len(text) < _MAX_UNMARKED_LIST_CHARACTERS and "<ref" not in text):
            page.listed_senses = parse_listed_senses(title, text)
            page.templates = [DISAMBIGUATION] if is_marked else find_template_names(text)
        return page

    def _extract_lead(self, title: str, text: str) -> tuple[str, list[Sense]]:
        hatnotes: list[Sense] = []

        def render_template(match: re.Match[str]) -> str:
            name = normalize_template_name(match[1] or "")
            hatnotes.extend(parse_hatnote_senses(title, match[0], name))
            return TEMPLATE_OR_TABLE.sub(
                "", extract_template_text(match[0], name, _INLINE_TEMPLATES)
            )

        end = text.find("\n=", 0, _MAX_LEAD_SOURCE_CHARACTERS)
        lead = (
            "" if text.startswith("==") else text[: _MAX_LEAD_SOURCE_CHARACTERS if end < 0 else end]
        )
        lead = TEMPLATE_OR_TABLE.sub(render_template, _FOOTNOTE.sub("", lead)).partition("{{")[0]
        lead = _LINK_TEXT.sub(itemgetter(1), self._hidden_link.sub("", lead))
        lead = _EXTERNAL_LINK_TEXT.sub(itemgetter(1), resolve_variants(lead))
        lead = _EMPTY_BRACKETS.sub("", _FORMATTING.sub("", "\n" + lead))
        return " ".join(unescape_entities(lead).split()), hatnotes


def parse_template_page(title: str, text: str, redirect: str) -> Page | None:
    """Return a template if it may mark disambiguation pages, by itself or as a redirect."""
    if redirect := redirect or parse_redirect_target(text):
        return Page(
            normalize_template_name(title),
            templates=[normalize_template_name(redirect)],
            is_template=True,
        )
    if _DISAMBIGUATION_MAGIC_WORD.search(_NOT_TRANSCLUDED.sub("", text)):
        return Page(normalize_template_name(title), templates=[DISAMBIGUATION], is_template=True)
    return None


def parse_redirect_target(text: str) -> str:
    """Return the target title if `text` is a redirect, or '' otherwise."""
    keyword = _REDIRECT.match(text)
    link = LINK.match(text, keyword.end()) if keyword else None
    return link[1] if link else ""


def unescape_entities(text: str) -> str:
    """Decode HTML entities, replacing a decoded newline with a space."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), text)


def _is_disambiguation_page(title: str, text: str) -> bool:
    """Return whether the title, a magic word or a known template marks a disambiguation page."""
    # Scan only the start and end, where the template is: scanning whole articles is slow.
    names = find_template_names(text[:300] + text[-700:])
    is_marked = _DISAMBIGUATION_TITLE.search(title) or _DISAMBIGUATION_MAGIC_WORD.search(text)
    return bool(is_marked) or not _DISAMBIGUATION_TEMPLATES.isdisjoint(names)


def _build_alternation(names: Iterable[str]) -> str:
    return f"(?i:{'|'.join(map(re.escape, dict.fromkeys(names)))})"
