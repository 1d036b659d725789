"""Build the index of normalized search terms from names and labels."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Sparse
from leiju.toolkit.knowledge import TermKind
from leiju.toolkit.text import normalize_texts, strip_term_markup
from leiju_plugins.sources.ontology.parsed import Item

_MAX_TERM_CHARACTERS = 100
_LETTER = re.compile(r"[^\W\d_]")
_COMPOUND_NAME = re.compile(r"[(\[【「《、,;/\s]|\A[\d.-]+[^\d.-]")
_PARENTHETICAL = re.compile(r"\([^()]*\)?")
_SEPARATOR = re.compile(r"[\[\]【】「」《》、,;/)]")
_NUMBERING = re.compile(r"\A(?:\d+(?:\.\d+)*[.\s-]+|\d+(?:\.\d+)+|[一二三四五六七八九十]+、)(?=\D)")
_SPACE_IN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])")


def index_terms(
    nodes: Sequence[Item],
    first_node: int,
    concept_count: int,
    properties: Sequence[tuple[Item, list[int]]],
) -> tuple[list[str], Sparse]:
    """Return the sorted terms and a term-by-node matrix of `TermKind` values.

    Nodes before `first_node` are skipped. A property's terms map to the concepts of its domain.
    """
    entries: list[tuple[str, int, int]] = []
    for node, item in enumerate(nodes[first_node:], first_node):
        name_kind, label_kind = (
            (TermKind.CLASS,) * 2 if node < concept_count else (TermKind.INDIVIDUAL, TermKind.LABEL)
        )
        entries.append((item.name, node, name_kind))
        entries += [(text, node, label_kind) for text in item.labels]
    for item, domain in properties:
        entries += [
            (text, concept, TermKind.PROPERTY)
            for text in (item.name, *item.labels)
            for concept in domain
        ]
    kinds: dict[tuple[str, int], int] = {}
    normalized_texts = normalize_texts([strip_term_markup(text).strip() for text, _, _ in entries])
    for text, (_, node, kind) in zip(normalized_texts, entries, strict=True):
        for term, term_kind in [
            (text, kind),
            *((part, TermKind.PART) for part in _split_name(text)),
        ]:
            if _is_searchable(term) and term_kind < kinds.get((term, node), TermKind.PART + 1):
                kinds[term, node] = term_kind
    terms = sorted({term for term, _ in kinds})
    term_to_row = {term: row for row, term in enumerate(terms)}
    coordinates = np.array([(term_to_row[term], node) for term, node in kinds], np.int32).reshape(
        -1, 2
    )
    values = np.fromiter(kinds.values(), np.int8)
    return terms, sparse.csr_array((values, tuple(coordinates.T)), shape=(len(terms), len(nodes)))


def _split_name(name: str) -> Iterator[str]:
    """Yield the plain parts of a compound name: 栗子 and 板栗 for `3.1 栗子 (熟)[板栗]`."""
    if _COMPOUND_NAME.search(name):
        plain_name = _SPACE_IN_CHINESE.sub("", _PARENTHETICAL.sub("", _NUMBERING.sub("", name)))
        yield from map(str.strip, _SEPARATOR.split(plain_name))


def _is_searchable(term: str) -> bool:
    is_single_letter = len(term) == 1 and term.isascii()
    return (
        len(term) <= _MAX_TERM_CHARACTERS
        and not is_single_letter
        and _LETTER.search(term) is not None
    )
