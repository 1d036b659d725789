"""The output of every reader: a file's statements, before validation and indexing."""

from collections.abc import Hashable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Item:
    """A concept, an individual or a property."""

    name: str
    id: str = ""
    labels: list[str] = field(default_factory=list)
    parents: list[Hashable] = field(default_factory=list)
    """Concept keys: a concept's parents, an individual's classes, or a property's domain."""


@dataclass
class ParsedOntology:
    """The items of one file, under keys that are specific to its reader."""

    format_name: str
    concepts: dict[Hashable, Item] = field(default_factory=dict)
    individuals: dict[Hashable, Item] = field(default_factory=dict)
    properties: list[Item] = field(default_factory=list)
    relations: list[tuple[Hashable, Hashable]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
