"""Detect texts that decline to answer, such as 暂无, (跳过) and a shop's default review."""

import re
from functools import cache

from leiju.text.noise.lexicon import build_pattern, get_words

_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
_MAX_LENGTH = 60
_LISTS = (
    *("non_answers", "default_reviews", "reviewer_determiners", "reviewers"),
    *(f"answer_{part}" for part in ("adverbs", "denials", "modifiers", "objects", "particles")),
    *(f"review_{part}" for part in ("denials", "verbs", "objects")),
)


def erase_non_answers(normalized: str) -> str:
    """Empty each line of `normalized` that is a non-answer. NUL, between texts, ends a line too."""
    return _compile_candidate_pattern().sub(_erase_candidate, f"\n{normalized}")[1:]


def is_non_answer(normalized: str) -> bool:
    """Return whether `normalized` has a non-answer and no other letter or digit."""
    remainder = erase_non_answers(normalized)
    return remainder != normalized and not any(map(str.isalnum, remainder))


def _erase_candidate(match: re.Match[str]) -> str:
    letters = _NOT_LETTER_OR_DIGIT.sub("", match[0])
    return match[0][0] if _compile_grammar().fullmatch(letters) else match[0]


@cache
def _compile_candidate_pattern() -> re.Pattern[str]:
    """Return a pattern for a line break and a short line with only the grammar's characters."""
    characters = "".join(sorted(set("".join(get_words(*_LISTS)))))
    return re.compile(
        rf"[\n\0](?:[{characters}和或与及_]|[^\w\n\0]){{1,{_MAX_LENGTH}}}+(?![^\n\0])"
    )


@cache
def _compile_grammar() -> re.Pattern[str]:
    def build_repetition(name: str, minimum: int = 0) -> str:
        return f"{build_pattern(name)}{{{minimum},3}}"

    answer_object = build_pattern("answer_objects")
    denial = (
        f"{build_pattern('answer_denials')}"
        f"(?:{build_repetition('answer_modifiers')}{answer_object}(?:[和或与及]?{answer_object})?"
        # 没有好的 and 没什么特别的 are opinions.
        f"|(?:什么|啥)?(?:其他|其它|别的|更多)?)"
    )
    default_review = (
        f"(?:{build_repetition('reviewer_determiners')}{build_pattern('reviewers')}"
        f"{build_pattern('review_denials')}|未(?=填写|评))"
        f"{build_repetition('review_verbs')}{build_repetition('review_objects', 1)}"
    )
    phrase = f"(?:{default_review}|{build_pattern('non_answers', 'default_reviews')}|{denial})"
    adverbs, particles = build_repetition("answer_adverbs"), build_repetition("answer_particles")
    return re.compile(f"(?:{adverbs}{phrase}{particles}){{1,4}}")
