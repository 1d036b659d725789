"""The word lists of `lexicon.toml`."""

import re
from pathlib import Path

from leiju.text.lexicon import Lexicon

get_words = Lexicon(Path(__file__).with_name("lexicon.toml")).get_words


def build_pattern(*names: str) -> str:
    """Return a pattern for any entry of the lists `names`. Latin entries match as whole words."""
    words = sorted(get_words(*names), key=len, reverse=True)
    # The look-behind follows the word, so that `re` can skip ahead by first character.
    alternatives = (
        f"{word}(?<![a-z]{word})(?![a-z])" if word.isascii() and word.isalpha() else re.escape(word)
        for word in words
    )
    return f"(?:{'|'.join(alternatives)})"


def build_link_pattern() -> str:
    """Return a pattern for what separates a cue from its value, as in 微信号是：abc123."""
    return rf"(?:[^\w。!?;]|{build_pattern('connectives')}){{0,8}}+"
