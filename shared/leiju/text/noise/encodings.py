"""Undo what other tools did to a text: escapes, radicals, POS tags and spaced characters."""

import html
import re
import unicodedata
from functools import cache

from leiju.patterns import compile_lazily
from leiju.text.lexicon import HAN
from leiju.text.noise.lexicon import build_pattern, get_words

SPACED_PAIR = compile_lazily(rf"[ \u3000](?<=[{HAN}].)(?<![{HAN}]..)[ \u3000]?[{HAN}](?![{HAN}])")
"""Matches in every text that has a space after each character."""

_ENTITY = compile_lazily(r"&(?:amp;)*(#?\w{1,32};|nbsp)")
# \t in \theta and \n in C:\new are not escapes.
_ESCAPE = compile_lazily(
    r"(?P<utf16>(?:\\{1,2}u[0-9a-fA-F]{4})+)|\\{1,2}U(?P<utf32>000[0-9a-fA-F]{5})"
    r"|(?P<utf8>(?:\\{1,2}x[0-9a-fA-F]{2})+)"
    r"|(?:\\{1,2}r\\{1,2}n|\\{1,2}[nr](?![a-z])|_x000[ADad]_)|(?P<tab>\\{1,2}t(?![a-z]))"
)
_ESCAPE_PREFIX = compile_lazily(r"\\+[ux]")
# PDF text has CJK and Kangxi radicals in place of characters.
_RADICAL = compile_lazily("[\u2e80-\u2fd5]")
_HAN_CHARACTER = compile_lazily(f"[{HAN}]")
_HAN_PAIR = compile_lazily(f"[{HAN}]{{2}}")
_TAGGED_HAN = compile_lazily(rf"[/_](?<=[{HAN}].)[A-Za-z]")
_SPACE_BESIDE_NON_ASCII = compile_lazily(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f])")
_MIN_TAGGED_SHARE = 0.8
_MIN_SPACED_CHARACTERS = 3
_MIN_SPACED_SHARE = 0.7


def decode_escapes(text: str) -> str:
    r"""Decode HTML entities, even if escaped repeatedly, and literal escapes such as `\u3000`."""
    if "\\" in text or "_x000" in text:
        text = _ESCAPE.sub(_decode_escape, text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)
    return text


def fold_radicals(text: str) -> str:
    """Replace each radical with the character that it looks like: U+2ECB with 车."""
    return _RADICAL.sub(lambda radical: _fold_radical(radical[0]), text)


def restore_running_text(text: str) -> str:
    """Remove the tags of `发票/n 抬头/n` and the spaces of `发 票 抬 头`, in a text written so."""
    if _TAGGED_HAN.search(text):
        untagged, tag_count = _compile_tag_pattern().subn("", text)
        if tag_count >= _MIN_TAGGED_SHARE * len(text.split()):
            return "\n".join(_join_words(line.split()) for line in untagged.split("\n"))
    if (
        SPACED_PAIR.search(text)
        and not _HAN_PAIR.search(text)
        and len(_HAN_CHARACTER.findall(text)) >= _MIN_SPACED_CHARACTERS
        and sum(len(word) == 1 for word in text.split()) >= _MIN_SPACED_SHARE * len(text.split())
    ):
        return "\n".join(_join_words(line.split()) for line in text.split("\n"))
    return text


def _join_words(words: list[str]) -> str:
    """Join `words`, with a space only between ASCII words that are not spelled letter by letter."""
    if all(len(word) == 1 for word in words):
        return "".join(words)
    return _SPACE_BESIDE_NON_ASCII.sub("", " ".join(words))


def _decode_escape(match: re.Match[str]) -> str:
    if match["utf32"]:
        return chr(int(match["utf32"], 16))
    if digits := _ESCAPE_PREFIX.sub("", match["utf16"] or match["utf8"] or ""):
        # A lone byte such as \xa0 is not UTF-8, and becomes a space.
        encoding = "utf-16-be" if match["utf16"] else "utf-8"
        return bytes.fromhex(digits).decode(encoding, "replace").replace("\ufffd", " ")
    return " " if match["tab"] else "\n"


@cache
def _fold_radical(radical: str) -> str:
    characters = {pair[0]: pair[1] for pair in get_words("radicals")}
    return characters.get(radical) or unicodedata.normalize("NFKC", radical)


@cache
def _compile_tag_pattern() -> re.Pattern[str]:
    # The People's Daily corpus tags a compound too: [中央/n 电台/n]nt.
    return re.compile(rf"[/_](?<=\S.)(?:{build_pattern('pos_tags')}|[a-z])(?:\][a-z]+)?(?!\S)")
