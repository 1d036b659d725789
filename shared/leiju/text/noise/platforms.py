"""Remove platforms' own wording: emoji codes, buttons, reposted text and system messages."""

import re
from functools import cache

from leiju.patterns import compile_lazily
from leiju.text.lexicon import HAN
from leiju.text.noise.lexicon import build_pattern, get_words

_BRACKET_CODE = compile_lazily(r"\[([^\[\]\s]{1,24})\](\[\1\])*")
# Xiaohongshu's [哭惹R], Bilibili's [tv_微笑], Weibo's [组图共3张] and QQ's [CQ:face,id=1].
_CODE_PATTERN = compile_lazily(rf"[{HAN}]{{1,6}}[RH]|\w+_[{HAN}]+|组图共\d+张")
_CHAT_CODE = compile_lazily(
    r"\[(?:CQ:\w+|(?:图片|表情|语音|文件|视频)[:：])[^\[\]]{0,500}\]|\[/?em\]"
)
# A whole text of codes, listed or not, with a recording's duration or a file's name.
_ONLY_CODES = compile_lazily(
    rf"""(?:\s*+\[[{HAN}]{{1,6}}\])++[\s\d:"″'秒]*|\s*+\[文件\].{{1,100}}\.[A-Za-z\d]{{2,4}}\s*"""
)
# A quoted reply or a shared link has its text in the title.
_XML_TITLE = compile_lazily(r"<appmsg\b[^<>]*>\s*<title>(?:<!\[CDATA\[)?([^<]*?)(?:\]\]>)?</title>")
_QUOTED_MESSAGE = compile_lazily(r"\A\s*「[^」]*」\s*(?:- ?){5,}")
_REPLY_PREFIX = compile_lazily(r"(?<!\w)回[复覆] ?@[\w-]{1,30} ?[:：]")
_REPOST_CHAIN = compile_lazily(r"(?<=[^\s/]) ?// ?@[\w-]{1,30} ?[:：].*")
_TEMPLATE_PARTS = {"*": "[^，。！？,!?]{0,60}", "#": r"[\d:]+"}
_QUOTES = str.maketrans("“”「」", '""""')
_MAX_SYSTEM_MESSAGE_LENGTH = 150


def list_trigger_strings() -> list[str]:
    """Return strings of which each text with platform wording has one, unless it has [, < or @."""
    templates = get_words("system_messages")
    return [
        *get_words("labels", "trailing_labels", "account_suffixes", "client_suffixes"),
        *get_words("comment_headings", "repost_headings"),
        # A message in English has spaces, which its template lacks.
        *(max(re.split('[*#"，]|amessage', template), key=len) for template in templates),
        "- - -",
    ]


def remove_platform_wording(text: str) -> str:
    """Return the part of `text` that its author wrote. Removed wording leaves a space."""
    if "<" in text and _compile_xml_pattern().match(text):
        title = _XML_TITLE.search(text)
        text = title[1] if title else ""
    if "[" in text:
        text = _remove_bracket_codes(text)
    if "@" in text:
        text = _REPLY_PREFIX.sub(" ", _REPOST_CHAIN.sub(" ", text))
    if _compile_trigger_pattern().search(text):
        text = _QUOTED_MESSAGE.sub(" ", text)
        for pattern in _compile_wording_patterns():
            text = pattern.sub(" ", text)
        if _is_system_message(text):
            return ""
    return text


def _remove_bracket_codes(text: str) -> str:
    if _ONLY_CODES.fullmatch(text):
        return ""

    def replace_code(match: re.Match[str]) -> str:
        is_code = (
            match[1].lower() in _load_bracket_codes()
            or _CODE_PATTERN.fullmatch(match[1])
            or (match[2] and not match[1].isascii())
        )
        return " " if is_code else match[0]

    return _BRACKET_CODE.sub(replace_code, _CHAT_CODE.sub(" ", text))


def _is_system_message(text: str) -> bool:
    if len(text) > _MAX_SYSTEM_MESSAGE_LENGTH:
        return False
    message = "".join(text.split()).translate(_QUOTES).rstrip("。.！!")
    return _compile_system_message_pattern().fullmatch(message) is not None


@cache
def _load_bracket_codes() -> frozenset[str]:
    return frozenset(get_words("bracket_codes"))


@cache
def _compile_trigger_pattern() -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, list_trigger_strings())))


@cache
def _compile_xml_pattern() -> re.Pattern[str]:
    # In a group chat, the sender's id precedes the document.
    return re.compile(
        rf"\s*+(?:[\w@-]{{1,64}}:\s*+)?(?:<\?xml[^<>]*>\s*+)?<{build_pattern('xml_roots')}[\s/>]"
    )


@cache
def _compile_system_message_pattern() -> re.Pattern[str]:
    templates = (
        "".join(_TEMPLATE_PARTS.get(character) or re.escape(character) for character in template)
        for template in get_words("system_messages")
    )
    return re.compile("|".join(templates))


@cache
def _compile_wording_patterns() -> list[re.Pattern[str]]:
    """Return the patterns of the wording to remove, in the order in which they apply."""
    label, comment_heading = build_pattern("labels"), build_pattern("comment_headings")
    # Weibo's icon font leaves a letter beside a label: O网页链接, 展开全文c.
    patterns = (
        rf"(?s)(?<=\s){build_pattern('repost_headings')} ?[:：].*",
        rf"(?<!\w){comment_heading} ?[:：]",
        rf"(?<![\w-])[\w-]{{1,30}}{build_pattern('account_suffixes')}(?![{HAN}])",
        rf"(?:\.{{3}}|…{{1,2}})? ?(?:(?:[OL¡]|(?<!\w)){label}[cd]?|{label} ?[cd])(?!\w)",
        rf"(?<!\S)来自 ?[\w .]{{1,20}}{build_pattern('client_suffixes')}(?!\S)",
        rf"(?m)(?:(?:\s|\.{{3}}|…){build_pattern('trailing_labels')}[cd]?\s{{0,4}}){{1,3}} *$",
    )
    return list(map(re.compile, patterns))
