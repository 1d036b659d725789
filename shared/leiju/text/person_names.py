"""Decide whether a short string is a Chinese person's name."""

from pathlib import Path

from leiju.text.lexicon import Lexicon
from leiju.text.tagging import get_pos_tag

# Read by path, because the masking package imports `normalization`, which needs this module.
_LEXICON = Lexicon(Path(__file__).with_name("masking") / "lexicon.toml")
_NAME_TAGS = ("nr", "x")
_MAX_GIVEN_NAME_LENGTH = 2


def is_person_name(name: str, *, has_cue: bool) -> bool:
    """Return whether `name` is a surname and a given name of up to two characters.

    Without a cue such as 先生, the surname must be one that is seldom a word by itself.
    """
    surnames = _LEXICON.get_words("distinctive_surnames", *["other_surnames"] * has_cue)
    surname = max(filter(name.startswith, surnames), key=len, default="")
    if not surname or len(name) > len(surname) + _MAX_GIVEN_NAME_LENGTH or not name.isalpha():
        return False
    if name.startswith(tuple(_LEXICON.get_words("not_names"))):
        return False
    # 高层 and 路面差 start with a surname, but also with an ordinary word.
    prefixes = {name, name[: len(surname) + 1]} - {surname}
    return all(get_pos_tag(prefix).startswith(_NAME_TAGS) for prefix in prefixes)
