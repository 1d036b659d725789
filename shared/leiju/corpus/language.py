"""Measure how much varied natural language the cells of a column contain."""

import re
from collections.abc import Collection, Iterable

from leiju.corpus.cells import is_data_value, load_name_roles
from leiju.patterns import compile_lazily

# A JSON or Python literal, as crawlers write for nested records.
_OBJECT_LITERAL = compile_lazily(r"""\s*(?:\[?\s*\{\s*(?:u?["']|\})|\[\]\s*$)""")
_LIST_LITERAL = compile_lazily(r"""\s*\[+\s*u?["']""")
_IP_ADDRESS = compile_lazily(
    r"\s*(?:(?:[\d*]{1,3}\.){3}|[\da-f]{1,4}(?::[\da-f]{0,4}){3})\S{1,45}\s*"
)
# Tags, URLs, and ASCII tokens that contain a digit or an underscore.
_MACHINE_TEXT = compile_lazily(
    r"<[/?!a-zA-Z][^<>]*>|https?://[!-~]+|\b[a-zA-Z]*+[\d_]\w*+", re.ASCII
)
_PHRASE = compile_lazily(r"[^\W\d_]+(?:[ '’][^\W\d_]+)*")
_PLACE_SUFFIXES = "省市区县镇乡村路街道區縣鎮鄉"
_PLACE_NAME = compile_lazily(rf"(?:[^{_PLACE_SUFFIXES}]{{1,8}}+[{_PLACE_SUFFIXES}]++){{2,6}}")
_FUNCTION_WORD = compile_lazily(r"[的了不没沒很太是在有还還也就都要能吗嗎呢吧啊我你请請再又让讓]")
_PERSON_NAME = compile_lazily(r"[^\W\da-zA-Z_](?:[^\W\da-zA-Z_]|[*＊]){1,3}")
_MAX_MEASURED_CHARACTERS = 2000
# Without a function word, a shorter phrase is a name, a keyword or an option.
_MIN_CLAUSE_CHARACTERS = 6
_TERM_WEIGHT = 0.2
_LIST_LITERAL_WEIGHT = 0.05
_MIN_PERSON_NAME_FRACTION = 0.8
_MIN_DISTINCT_NAMES = 3


def is_machine_value(cell: str) -> bool:
    """Return whether `cell` is a data value, an IP address or a serialized object."""
    return is_data_value(cell) or bool(_OBJECT_LITERAL.match(cell) or _IP_ADDRESS.fullmatch(cell))


def measure_language(cells: Iterable[str]) -> float:
    """Return the weighted length of the distinct phrases in `cells`.

    A repeated phrase counts once, so templates and combinations of fixed options score little.
    """
    weights: dict[str, float] = {}
    for cell in sorted(set(cells)):
        prefix = cell[:_MAX_MEASURED_CHARACTERS]
        scale = len(cell) / len(prefix) * (_LIST_LITERAL_WEIGHT if _LIST_LITERAL.match(cell) else 1)
        for phrase in _PHRASE.findall(_MACHINE_TEXT.sub("\n", prefix)):
            if phrase not in weights:
                weights[phrase] = scale * (1 if is_clause(phrase) else _TERM_WEIGHT)
    return sum(len(phrase) * weight for phrase, weight in weights.items())


def is_clause(phrase: str) -> bool:
    """Return whether `phrase` resembles part of a sentence rather than a name or a term."""
    if phrase.isascii():
        return phrase.count(" ") > 1
    return bool(_FUNCTION_WORD.search(phrase)) or (
        len(phrase) >= _MIN_CLAUSE_CHARACTERS and not _PLACE_NAME.fullmatch(phrase)
    )


def are_person_names(distinct_cells: Collection[str]) -> bool:
    """Return whether most of `distinct_cells` are a Chinese surname and a few more characters."""
    names = [cell for cell in map(str.strip, distinct_cells) if _PERSON_NAME.fullmatch(cell)]
    min_count = max(_MIN_DISTINCT_NAMES, _MIN_PERSON_NAME_FRACTION * len(distinct_cells))
    if len(names) < min_count:
        return False
    surnames = load_name_roles("surnames.txt")
    return sum(name[0] in surnames for name in names) >= min_count
