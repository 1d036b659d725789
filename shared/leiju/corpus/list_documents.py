"""Parse the JSON, YAML and Python literals in which other tools keep word lists."""

import json
import re
from collections.abc import Iterator
from typing import Any

from leiju.corpus.list_files import NAME_HEADING, WORDS_HEADING, ListFile
from leiju.corpus.source import replace_surrogates
from leiju.errors import InputError
from leiju.messages import Message
from leiju.patterns import compile_lazily

type RawEntry = tuple[str, str | list[str]]
"""A name, which is empty if the file gives none, and its words as a list or as one string."""

_LITERAL = compile_lazily(r"""\s*+(?:[A-Za-z_]\w*\s*=\s*)?(?=\{\s*["'}]|\[\s*[{\["'])""")
_NESTED_KEY = compile_lazily(
    r"^\S[^:\n]*:[ \t]*\n +[^\s#-][^:\n]*:(?:\s|\Z)|^- +\w+: ", re.MULTILINE
)
_METADATA_KEY = compile_lazily(
    r"name|title|desc(?:ription)?|refer(?:ence)?|categor(?:y|ies)|author|version|url|lang(?:uage)?"
    r"|licen[cs]e|date|名称|描述|说明|版本|作者|来源",
    re.IGNORECASE,
)
_NUMBER = compile_lazily(r"-?[\d.]+")
_MAX_DEPTH = 20


def parse_document(file: ListFile) -> dict[str, Any] | list[Any] | None:
    """Return the document in `file`, with every scalar as a string, or None if it holds lines."""
    text = "\n".join(file.lines)
    if literal := _LITERAL.match(text):
        text = text[literal.end() :]
        try:
            document = json.loads(text, parse_int=str, parse_float=str)
        except ValueError, RecursionError:
            # YAML's flow style also has Python's single quotes and trailing commas.
            document = parse_yaml(text)
    elif file.suffix in (".yaml", ".yml") and _NESTED_KEY.search(file.text):
        document = parse_yaml(file.text)
    else:
        return None
    return document if isinstance(document, dict | list) else None


def parse_yaml(text: str) -> Any:
    """Return the YAML document in `text`, with every scalar as a string."""
    import yaml

    try:
        # Aliases can expand a small file exponentially.
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.BaseLoader)):
            raise InputError(Message("corpus-yaml-alias"))
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        cause = getattr(error, "problem", None) or Message("corpus-malformed-yaml")
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            Message("corpus-invalid-yaml", reason=cause, line=mark.line + 1 if mark else 0)
        ) from None


def iter_entries(value: Any, name: str = "", depth: int = 0) -> Iterator[RawEntry]:
    """Yield the innermost word lists of a document, each under its nearest key."""
    if depth > _MAX_DEPTH:
        raise InputError(Message("corpus-deep-lists", depth=_MAX_DEPTH))
    if isinstance(value, dict):
        yield from _iter_mapping_entries(value, name, depth)
    elif not isinstance(value, list):
        yield name, _format_scalar(value)
    elif not any(map(_is_container, value)):
        yield name, list(map(_format_scalar, value))
    elif all(isinstance(item, list) and _is_weighted_word(item) for item in value):
        yield name, [_format_scalar(item[0]) for item in value]
    else:
        for item in value:
            yield from iter_entries(item, "", depth + 1)


def _iter_mapping_entries(mapping: dict[str, Any], name: str, depth: int) -> Iterator[RawEntry]:
    words_key = next(filter(WORDS_HEADING.fullmatch, mapping), None)
    name_key = next((key for key in mapping if key and NAME_HEADING.fullmatch(key)), None)
    has_name = name_key is not None and not _is_container(mapping[name_key])
    if words_key and (name or has_name or len(mapping) == 1):
        record_name = _format_scalar(mapping[name_key]) if name_key and has_name else name
        yield from iter_entries(mapping[words_key], record_name, depth + 1)
    elif mapping and all(_is_number(value) for value in mapping.values()):
        yield name, list(map(_format_scalar, mapping))
    else:
        is_envelope = any(map(_has_lists, mapping.values()))
        for key, value in mapping.items():
            if not (is_envelope and _METADATA_KEY.fullmatch(key)) or _has_lists(value):
                yield from iter_entries(value, _format_scalar(key), depth + 1)


def _is_container(value: Any) -> bool:
    return isinstance(value, dict | list)


def _has_lists(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_is_container, value)))


def _is_number(value: Any) -> bool:
    return isinstance(value, str) and _NUMBER.fullmatch(value) is not None


def _is_weighted_word(item: list[Any]) -> bool:
    return len(item) == 2 and isinstance(item[0], str) and _is_number(item[1])


def _format_scalar(value: Any) -> str:
    return replace_surrogates(value.strip()) if isinstance(value, str) else ""
