"""Read the built-in thesaurus, and add a user's file to it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from leiju.corpus.cells import format_excerpt
from leiju.corpus.named_lists import read_named_lists
from leiju.corpus.source import prefix_errors
from leiju.errors import InputError
from leiju.interfaces.context import Knowledge
from leiju.interfaces.method import NO_KNOWLEDGE
from leiju.knowledge.thesaurus.model import GENERAL_CONCEPT, MAX_CHARACTERS, Thesaurus
from leiju.messages import Message
from leiju.text.normalization import normalize_text, normalize_texts

_MAX_CONCEPTS = 20_000
_MAX_WORD_LENGTH = 100
_PATH_SEPARATOR = re.compile(r"\s*[/／]\s*")


@cache
def load_builtin_thesaurus() -> Thesaurus:
    """Return the thesaurus in the directory `data`, whose lines are `domain/concept: words`."""
    entries = [
        line.split(": ", 1)
        for path in sorted(Path(__file__).with_name("data").glob("*.txt"))
        for line in path.read_text("utf-8").split("\n")
        if line and not line.startswith("#")
    ]
    return Thesaurus([path for path, _ in entries], [words.lower() for _, words in entries])


def open_thesaurus(location: str) -> Knowledge:
    """Return the built-in thesaurus with the file at `location` added, or `NO_KNOWLEDGE`."""
    if location == NO_KNOWLEDGE.fingerprint:
        return NO_KNOWLEDGE
    word_lists = read_named_lists(path := Path(location))
    with prefix_errors(path):
        return extend_thesaurus(load_builtin_thesaurus(), word_lists)


def extend_thesaurus(base: Thesaurus, word_lists: Mapping[str, Sequence[str]]) -> Thesaurus:
    """Return `base` with `word_lists` added. Their words lose the senses that `base` gives them."""
    paths = _PathResolver(base)
    additions: dict[str, list[str]] = {}
    for name, terms in word_lists.items():
        if words := [word for term in normalize_texts(terms) for word in _list_spellings(term)]:
            additions.setdefault(paths.resolve_name(name), []).extend(words)
    if not additions:
        raise InputError(Message("thesaurus-empty"))
    if len(additions) > _MAX_CONCEPTS:
        raise InputError(
            Message("thesaurus-too-many-concepts", count=len(additions), limit=_MAX_CONCEPTS)
        )
    added_words = set().union(*additions.values())
    concepts = {
        path: [word for word in line.split() if word not in added_words]
        for path, line in zip(base.paths, base.word_lines, strict=True)
    }
    for path in sorted(additions):
        concepts.setdefault(path, []).extend(sorted(set(additions[path])))
    word_lines = list(map(" ".join, concepts.values()))
    if sum(len(line) + 1 for line in (*concepts, *word_lines)) > MAX_CHARACTERS:
        raise InputError(Message("thesaurus-too-large", limit=MAX_CHARACTERS))
    return Thesaurus(list(concepts), word_lines)


def _list_spellings(term: str) -> list[str]:
    """Return `term` without spaces, and its parts, since spaces may also separate words."""
    parts = term.split()
    if (longest := max(parts, key=len, default=""))[_MAX_WORD_LENGTH:]:
        raise InputError(
            Message("thesaurus-long-word", word=format_excerpt(longest), limit=_MAX_WORD_LENGTH)
        )
    return [word for word in ("".join(parts), *parts) if 0 < len(word) <= _MAX_WORD_LENGTH]


class _PathResolver:
    """Maps a user's name to `domain/concept`, in the spelling of `base` if it has that name."""

    def __init__(self, base: Thesaurus) -> None:
        self._domains = {normalize_text(name): name for name in base.domain_names}
        self._paths = {normalize_text(path): path for path in base.paths}
        name_counts = Counter(base.concept_names)
        for name, path in zip(base.concept_names, base.paths, strict=True):
            if name_counts[name] == 1:
                self._paths[normalize_text(name)] = path
        self._paths |= {key: f"{name}/{GENERAL_CONCEPT}" for key, name in self._domains.items()}

    def resolve_name(self, name: str) -> str:
        parts = list(filter(None, _PATH_SEPARATOR.split(" ".join(name.split()))))
        if not parts:
            raise InputError(Message("thesaurus-invalid-name", name=format_excerpt(name)))
        domain = self._domains.get(normalize_text(parts[0]), parts[0])
        concept = "/".join(parts[1:]) or GENERAL_CONCEPT
        if normalize_text(concept) == GENERAL_CONCEPT:
            concept = GENERAL_CONCEPT
        return self._paths.get(normalize_text("/".join(parts)), f"{domain}/{concept}")
