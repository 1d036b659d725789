"""Interpret the keyword arguments that name knowledge in Python calls."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from leiju.corpus.pandas_index import align_to_index
from leiju.corpus.table import Corpus
from leiju.errors import InputError
from leiju.interfaces.registry import KnowledgeLocations
from leiju.knowledge.encoder import PrecomputedVectors
from leiju.messages import Message


def parse_knowledge_arguments(corpus: Corpus, arguments: Mapping[str, Any]) -> KnowledgeLocations:
    """Return the `arguments` that are not None, with an array of vectors bound to `corpus`."""
    locations = {kind: value for kind, value in arguments.items() if value is not None}
    for kind, value in locations.items():
        if isinstance(value, str | Path) or hasattr(value, "fingerprint"):
            continue
        if kind != "encoder":
            raise InputError(
                Message("run-unknown-argument", name=repr(kind), type=type(value).__name__)
            )
        locations[kind] = PrecomputedVectors(corpus.texts, align_to_index(value, corpus, kind))
    return locations
