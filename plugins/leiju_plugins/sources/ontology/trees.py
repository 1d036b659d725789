"""Read a taxonomy that is nested JSON or YAML, or a Markdown outline."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from leiju import InputError, LimitError, Message
from leiju.corpus import Limits
from leiju.toolkit.files import format_excerpt, parse_yaml
from leiju_plugins.sources.ontology.compiler import MAX_DEPTH
from leiju_plugins.sources.ontology.layout import infer_column_role
from leiju_plugins.sources.ontology.parsed import Item, ParsedOntology
from leiju_plugins.sources.ontology.sheets import split_list

_CHILDREN_KEY = re.compile(r"(?i)child|sub|items|nodes|list|options|^[子下]")
_NAME_KEY = re.compile(r"(?i)name$|^(?:title|text|topic|标题)$|名称$")
_OUTLINE_LINE = re.compile(r"(?:(?P<heading>#{1,6})|(?P<indent>\s*)[-*+•])\s+(?P<name>\S.*)")
_COMMENT_LINE = re.compile(r"^[ \t]*//.*", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class _Node:
    name: str
    labels: list[str] = field(default_factory=list)
    children: list[_Node] = field(default_factory=list)


def read_tree(text: str, suffix: str, limits: Limits) -> ParsedOntology | None:
    """Return the categories in `text`, or None if it is not a tree. Flat records are a table."""
    if suffix in (".yaml", ".yml"):
        format_name, roots = "YAML tree", _parse_nodes(parse_yaml(text), 0)
    elif (json_text := _COMMENT_LINE.sub("", text)).lstrip().startswith(("{", "[")):
        format_name, roots = "JSON tree", _parse_json(json_text)
    else:
        format_name, roots = "outline", _parse_outline(text)
    if not any(root.children for root in roots):
        return None
    entries = list(_iter_paths(roots, ()))
    limits.check_limit("rows", len(entries))
    level_count = max(len(path) for path, _ in entries)
    parsed = ParsedOntology(format_name)
    for path, node in entries:
        # As in level columns, the last level holds individuals.
        items = parsed.individuals if len(path) == level_count else parsed.concepts
        item = items.setdefault(path, Item(node.name, parents=[path[:-1]] if path[1:] else []))
        item.labels += node.labels
    return parsed


def _parse_json(text: str) -> list[_Node]:
    try:
        document = json.loads(text, parse_int=str, parse_float=str)
    except ValueError, RecursionError:
        # The table reader reads JSON Lines, and reports syntax errors.
        return []
    return _parse_nodes(document, 0)


def _parse_nodes(value: Any, depth: int) -> list[_Node]:
    _check_depth(depth // 2)
    if isinstance(value, str):
        return [_Node(name) for name in split_list(_clean_name(value))]
    if isinstance(value, list):
        if depth == 0 and all(isinstance(item, list) for item in value):
            return []
        return [node for item in value for node in _parse_nodes(item, depth + 1)]
    return _parse_mapping(value, depth) if isinstance(value, dict) else []


def _parse_mapping(mapping: dict[str, Any], depth: int) -> list[_Node]:
    """Parse a record with a name, or a mapping from names to their children."""
    roles = {key: infer_column_role(key) for key in mapping}
    scalar_keys = [key for key, value in mapping.items() if isinstance(value, str) and value]
    name_keys = [key for key in scalar_keys if roles[key] == "name" or _NAME_KEY.search(key)]
    name_keys += [key for key in scalar_keys if roles[key] == "level"]
    containers = {key: value for key, value in mapping.items() if isinstance(value, dict | list)}
    synonym_keys = [key for key in mapping if roles[key] == "synonyms"]
    labels = [node.name for key in synonym_keys for node in _parse_nodes(mapping[key], depth + 1)]
    children = [
        value
        for key, value in containers.items()
        if key not in synonym_keys
        and (_CHILDREN_KEY.search(key) or _is_record_list(value) or key == "data")
    ]
    if name_keys:
        return [
            _Node(_clean_name(mapping[name_keys[0]]), labels, _parse_nodes(children, depth + 1))
        ]
    if depth and children and (id_key := next((k for k in scalar_keys if roles[k] == "id"), None)):
        raise InputError(
            Message("ontology-unnamed-category", category=format_excerpt(mapping[id_key]))
        )
    is_envelope = len(children) == 1 and all(
        key.isascii() or roles[key] or _CHILDREN_KEY.search(key) for key in mapping
    )
    if is_envelope:
        return _parse_nodes(children[0], depth + 1)
    # Known headings as keys: a table's record, or its columns.
    if any(roles.values()) and depth < 2 and 2 * sum(map(bool, roles.values())) >= len(roles):
        return []
    return [
        _Node(_clean_name(key), children=_parse_nodes(value, depth + 2))
        for key, value in mapping.items()
        if key.strip() and (containers or depth != 1)
    ]


def _is_record_list(value: Any) -> bool:
    return isinstance(value, list) and any(
        isinstance(item, dict) and any(map(infer_column_role, item)) for item in value
    )


def _parse_outline(text: str) -> list[_Node]:
    """Parse Markdown headings and bullets. Return no node if `text` has any other line."""
    root = _Node("")
    ancestors = [(0, root)]
    for line in filter(str.strip, text.splitlines()):
        if not (match := _OUTLINE_LINE.fullmatch(line)):
            return []
        # A bullet is below every heading.
        rank = len(match["heading"]) if match["heading"] else 7 + len(match["indent"])
        while ancestors[-1][0] >= rank:
            ancestors.pop()
        _check_depth(len(ancestors))
        node = _Node(_clean_name(match["name"]).strip("*:："))
        ancestors[-1][1].children.append(node)
        ancestors.append((rank, node))
    return root.children


def _iter_paths(
    nodes: list[_Node], parent: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], _Node]]:
    for node in nodes:
        yield (path := (*parent, node.name)), node
        yield from _iter_paths(node.children, path)


def _clean_name(name: str) -> str:
    return " ".join(_SURROGATE.sub("\ufffd", name).replace("\0", "").split())


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(Message("ontology-too-deep", limit=MAX_DEPTH))
