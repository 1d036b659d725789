"""Remove the introduction of a caller in a hotline's record: 市民王先生来电反映."""

import re
from functools import cache

from leiju.text.lexicon import HAN
from leiju.text.noise.lexicon import build_pattern, get_words
from leiju.text.person_names import is_person_name


def list_trigger_strings() -> list[str]:
    """Return strings of which each text with an introduction has one."""
    words = get_words("caller_titles", "caller_channels", "caller_verbs")
    return [word for word in words if len(word) > 1]


def remove_caller_introductions(text: str) -> str:
    """Remove a person's name and the verb after it from the start of each line of `text`."""
    return _compile_introduction_pattern().sub(_replace_introduction, text)


def _replace_introduction(match: re.Match[str]) -> str:
    is_certain = bool(match["title"] or match["channel"] or match["verb"] == "反映")
    # A headline such as 张三投诉 or 李小姐说 is about the person.
    has_cue = (
        match["channel"]
        or match["verb"] == "反映"
        or sum(bool(match[group]) for group in ("role", "title", "verb")) > 1
    )
    name = match["name"]
    is_caller = (
        has_cue and (match["title"] or len(name) > 1) and is_person_name(name, has_cue=is_certain)
    )
    return "" if is_caller else match[0]


@cache
def _compile_introduction_pattern() -> re.Pattern[str]:
    channel, verb = build_pattern("caller_channels"), build_pattern("caller_verbs")
    return re.compile(
        rf"(?m)^ *(?P<role>{build_pattern('caller_roles')}[:： ]?)?(?P<name>[{HAN}]{{1,4}}?)"
        rf"(?P<title>{build_pattern('caller_titles')})?(?:[(（][^()（）\n]{{1,30}}[)）])?[ ，,]?"
        rf"(?P<channel>{channel})?(?:(?P<verb>{verb})称?|{build_pattern('reporting_verbs')}"
        r"|(?(channel)(?=[:：，,])|(?!)))[:：，,]? *"
    )
