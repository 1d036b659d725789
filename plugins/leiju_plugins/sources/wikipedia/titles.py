"""Hash titles, and resolve link targets to page indices."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

import numpy as np

from leiju.toolkit.algorithms import Integers
from leiju.toolkit.knowledge import Keys, RollingHash, find_key_indices, hash_names
from leiju.toolkit.text import normalize_text, to_code_points
from leiju_plugins.sources.wikipedia.conversion import resolve_variants
from leiju_plugins.sources.wikipedia.wikitext import unescape_entities

_PERCENT_ENCODED = re.compile("%[2-9A-Fa-f][0-9A-Fa-f](?:%[2-9A-Fa-f][0-9A-Fa-f])*")
_FIRST_HAN = 0x3400


def hash_titles(titles: Sequence[str], capitalise: bool) -> Keys:
    """Return two rows of keys: for `titles` as written, and in Simplified characters."""
    text = _normalize_title_spacing(
        _PERCENT_ENCODED.sub(lambda match: unquote(match[0]), "\n".join([*titles, ""]))
    )
    code_points = to_code_points(text).copy()
    ends = np.flatnonzero(code_points == ord("\n"))
    starts = np.concatenate([[0], ends + 1])[:-1]
    if capitalise:
        initials, initial_indices = np.unique(code_points[starts], return_inverse=True)
        capitals = [ord(chr(code_point).upper()[0]) for code_point in initials.tolist()]
        code_points[starts] = np.array(capitals, np.uint32)[initial_indices]
    simplified = np.where(
        code_points >= _FIRST_HAN, to_code_points(normalize_text(text)), code_points
    )
    return np.stack(
        [RollingHash(row).hash_spans(starts, ends) for row in (code_points, simplified)]
    )


def hash_display_names(names: Sequence[str]) -> Keys:
    """Return the keys under which titles and anchor texts are looked up in users' texts."""
    lines = [resolve_variants(name) if "-{" in name else name for name in names]
    text = "\0".join([*lines, ""]).replace("\n", " ")
    text = text.replace("\0", "\n").replace("'''", "").replace("''", "")
    return hash_names(_normalize_title_spacing(text).split("\n")[:-1])


class TitleIndex:
    """Looks up the exact title first and then its Simplified form, as MediaWiki does."""

    def __init__(self, keys: Keys) -> None:
        self._pages = np.argsort(keys, axis=1, kind="stable").astype(np.int32)
        self._tables = np.take_along_axis(keys, self._pages, axis=1)

    def find_pages(self, keys: Keys) -> Integers:
        """Return the page index for each column of `keys` (from `hash_titles`), or -1."""
        page_indices = np.full(keys.shape[1], -1, np.int32)
        for query_keys, table, pages in zip(keys, self._tables, self._pages, strict=True):
            missing = np.flatnonzero(page_indices < 0)
            key_indices = find_key_indices(query_keys[missing], table)
            page_indices[missing] = np.where(key_indices >= 0, pages[key_indices], -1)
        return page_indices


def _normalize_title_spacing(lines: str) -> str:
    """Apply MediaWiki's title spacing to each line. One long string is faster than many."""
    lines = unescape_entities(lines).replace("\u200e", "").replace("\u200f", "")
    for space in "_\t\xa0\u3000":
        lines = lines.replace(space, " ")
    while "  " in lines:
        lines = lines.replace("  ", " ")
    return lines.replace(" \n", "\n").replace("\n ", "\n").removeprefix(" ")
