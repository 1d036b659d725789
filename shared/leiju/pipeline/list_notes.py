"""The notes that show how a run read its seeds, tags and word lists."""

from collections.abc import Mapping, Sequence

from leiju.domain.settings import SettingKind, Settings, list_setting_names
from leiju.messages import Message
from leiju.text.excerpts import truncate_text

_MAX_LISTS, _MAX_WORDS, _MAX_WORD_LENGTH = 5, 3, 20


def describe_list_settings(settings: Settings) -> list[str]:
    """Return a note with the size and first entries of each list setting that is not empty."""
    notes = []
    for name in list_setting_names(SettingKind.NAMED_LISTS):
        if lists := getattr(settings, name):
            notes.append(_describe_list(name, len(lists), _format_lists(lists)))
    for name in list_setting_names(SettingKind.WORD_LIST):
        if words := getattr(settings, name):
            notes.append(_describe_list(name, len(words), _format_words(words)))
    return notes


def _describe_list(name: str, count: int, entries: str) -> str:
    label = Message(f"setting-{name.replace('_', '-')}")
    name = name.replace("_", " ")
    return Message("run-read-list", name=name, label=label, count=count, entries=entries)


def _format_lists(lists: Mapping[str, Sequence[str]]) -> str:
    parts = [
        truncate_text(name, _MAX_WORD_LENGTH) + (f": {_format_words(words)}" if words else "")
        for name, words in list(lists.items())[:_MAX_LISTS]
    ]
    return "; ".join(parts + ["…"] * (len(lists) > _MAX_LISTS))


def _format_words(words: Sequence[str]) -> str:
    parts = [truncate_text(word, _MAX_WORD_LENGTH) for word in words[:_MAX_WORDS]]
    return ", ".join(parts + ["…"] * (len(words) > _MAX_WORDS))
