"""Find people's names and door numbers."""

from collections.abc import Iterator
from itertools import accumulate

from leiju.patterns import compile_lazily
from leiju.text.lexicon import HAN
from leiju.text.masking.lexicon import build_pattern, get_words
from leiju.text.masking.spans import Span
from leiju.text.normalization import normalize_text
from leiju.text.tagging import get_pos_tag, tag_words

_SURNAME = build_pattern("distinctive_surnames", "other_surnames")
_DISTINCTIVE_SURNAMES = frozenset(get_words("distinctive_surnames"))
_NOT_NAMES = frozenset(get_words("not_names"))
_TITLE = compile_lazily(build_pattern("titles"))
_FULL_NAME = compile_lazily(rf"{_SURNAME}[{HAN}]{{0,2}}")
_NICKNAME = compile_lazily(rf"[老小阿]{build_pattern('distinctive_surnames')}|[老小]周")
_INTRODUCED = compile_lazily(
    rf"{build_pattern('name_cues')}[是为]?[: ]{{0,2}}({_SURNAME}[{HAN}]{{1,2}})"
)
# 7栋2单元301室. A building alone says where a problem is, and not who lives there.
_DOOR_NUMBER = compile_lazily(
    r"[\d一二三四五六七八九十]{1,3}(?:(?:栋|幢|号楼|座)(?:[\d一二三四五六七八九]{1,2}单元)?|单元)"
    r"[ -]?(?:\d{1,2}[楼层])?\d{3,4}"
    rf"(?![\d多余户人年米平]|\.\d|{build_pattern('measures')})[室房]?"
)
_SURNAME_AND_TITLE = compile_lazily(rf"{_SURNAME}{_TITLE.pattern}")
# A capitalized word that starts no sentence, or two in a row.
_LATIN_NAME = compile_lazily(
    rf"(?:[A-Z][a-z]+ )+[A-Z][a-z]+|(?:(?<=[a-z,] )|(?<=[{HAN}])|(?<=M[rs]\. ))[A-Z][a-z]+"
)
_GIVEN_NAME_LENGTH = 2


def find_stated_identities(normalized: str) -> Iterator[Span]:
    """Yield the names that follow a cue such as 我叫 or 联系人, and the door numbers of homes."""
    yield from (match.span(1) for match in _INTRODUCED.finditer(normalized))
    yield from (match.span() for match in _DOOR_NUMBER.finditer(normalized))


def find_person_names(text: str) -> Iterator[Span]:
    """Yield the spans of `text` that may name a person, preferring recall to precision."""
    yield from (match.span() for match in _LATIN_NAME.finditer(text))
    normalized = normalize_text(text)
    yield from (match.span() for match in _NICKNAME.finditer(normalized))
    yield from find_stated_identities(normalized)
    tokens = tag_words(normalized, guess=True)
    starts = accumulate((len(word) for word, _ in tokens), initial=0)
    for index, ((word, tag), start) in enumerate(zip(tokens, starts, strict=False)):
        end = start + len(word)
        next_word = tokens[index + 1][0] if index + 1 < len(tokens) else ""
        if word in _NOT_NAMES:
            continue
        if word in _DISTINCTIVE_SURNAMES:
            yield start, end + min(len(next_word), _GIVEN_NAME_LENGTH)
        elif tag == "nrt" or _SURNAME_AND_TITLE.fullmatch(word):
            yield start, end
        elif _FULL_NAME.fullmatch(word):
            if len(word) == 1:
                if _TITLE.fullmatch(next_word) or get_pos_tag(next_word, guess=True) == "nr":
                    yield start, end + len(next_word)
            elif tag.startswith("nr") or get_pos_tag(word) == "x":
                # The segmenter may cut off the last character of a given name.
                yield (
                    start,
                    end + (len(word) == 2 and len(next_word) == 1 and _is_name_tail(next_word)),
                )


def _is_name_tail(character: str) -> bool:
    return character.isalpha() and get_pos_tag(character)[0] in "nax"
