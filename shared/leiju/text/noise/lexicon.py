"""The word lists of `lexicon.toml`."""

from pathlib import Path

from leiju.text.lexicon import Lexicon

_LEXICON = Lexicon(Path(__file__).with_name("lexicon.toml"))
get_words, build_pattern = _LEXICON.get_words, _LEXICON.build_pattern
