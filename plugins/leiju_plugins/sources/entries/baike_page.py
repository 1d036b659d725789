"""A Baidu Baike page that someone saved from a browser."""

import re

from lxml import html

from leiju_plugins.sources.entries.record import Record, split_aliases

_SITE_TITLE_SUFFIX = re.compile(r"(?<!\s)\s*+[_-]\s*百度百科\s*$")
_ALIAS_LABELS = {"别名", "别称", "又名", "又称", "简称", "俗称", "中文别名"}


def _build_class_predicate(*names: str) -> str:
    return " or ".join(f"contains(concat(' ', @class, ' '), ' {name} ')" for name in names)


_BODY_CLASSES = ("J-summary", "J-lemma-content", "lemma-summary", "main-content")
_BODY = f"//*[{_build_class_predicate(*_BODY_CLASSES)}]"
# Only paragraphs are prose: buttons, captions and the table of contents are not among them.
_PARAGRAPHS = f"{_BODY}//*[{_build_class_predicate('para')} or starts-with(@class, 'para_')]"
_NOT_PROSE = "//sup | //script | //style | //*[contains(@class, 'lemmaPicture')]"


def read_page(markup: str, file_title: str) -> Record:
    """Return the page's entry. A captcha or a page without a body has no text."""
    page = html.fromstring(f"<html>{markup}</html>".encode(), parser=_create_parser())
    for element in _select_elements(page, _NOT_PROSE):
        element.drop_tree()
    for line_break in page.iter("br"):
        line_break.tail = f"\n{line_break.tail or ''}"
    paragraphs = (element.text_content().strip() for element in _select_elements(page, _PARAGRAPHS))
    text = "\n".join(dict.fromkeys(filter(None, paragraphs)))
    title, has_site_suffix = _SITE_TITLE_SUFFIX.subn("", (page.findtext(".//title") or "").strip())
    aliases = [
        alias
        for label in _select_elements(page, "//dt[contains(@class, 'basicInfo')]")
        if "".join(label.text_content().split()) in _ALIAS_LABELS
        for value in _select_elements(label, "following-sibling::dd[1]")
        for alias in split_aliases(value.text_content().strip().removesuffix("等"))
    ]
    return Record(title if has_site_suffix else file_title, text, (file_title, *aliases))


def _create_parser() -> html.HTMLParser:
    # The text is already decoded, whatever charset the page declares.
    return html.HTMLParser(encoding="utf-8", no_network=True)


def _select_elements(element: html.HtmlElement, path: str) -> list[html.HtmlElement]:
    return list(element.xpath(path))
