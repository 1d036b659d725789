"""Resolve MediaWiki's `-{ }-` markup, which gives a passage in several variants of Chinese."""

import re

_INNERMOST_MARKUP = re.compile(r"-\{((?:(?!-\{|\}-).){0,2000}+)\}-", re.DOTALL)
_VARIANT = re.compile(r"(?:^|;)\s*(?:[^;]*?=>\s*)?(zh(?:-[a-z]{2,4})?)\s*:([^;]*)", re.IGNORECASE)
_FLAGS = re.compile(r"([A-Za-z;\s-]*)\|(.*)", re.DOTALL)
_HIDDEN_FLAGS = {"H", "T", "D", "N", "-"}
_PREFERRED_VARIANTS = ("zh-cn", "zh-hans", "zh-sg", "zh")
_MAX_NESTING = 5


def resolve_variants(text: str) -> str:
    """Return `text` with each `-{ }-` replaced by its mainland Chinese variant."""
    for _ in range(_MAX_NESTING):
        if "-{" not in text:
            break
        text = _INNERMOST_MARKUP.sub(_select_variant_text, text)
    return text


def _select_variant_text(markup: re.Match[str]) -> str:
    flags_match = _FLAGS.match(markup[1])
    flag_text, body = flags_match.groups() if flags_match else ("", markup[1])
    flags = {flag.strip() for flag in flag_text.split(";")}
    if flags & _HIDDEN_FLAGS:
        return ""
    if "R" in flags or not _VARIANT.match(body):
        return body
    variants = {code.lower(): value.strip() for code, value in _VARIANT.findall(body)}
    preferred = [variants[code] for code in _PREFERRED_VARIANTS if code in variants]
    return str([*preferred, *variants.values()][0])
