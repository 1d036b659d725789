"""Compile a `ParsedOntology` into an indexed, acyclic `Ontology` with a single root."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from leiju import LimitError, Message
from leiju.algorithms.arrays import Sparse
from leiju.toolkit.files import format_value_list
from leiju.toolkit.knowledge import ROOT, Ontology
from leiju.toolkit.ontology import VIRTUAL_ROOT
from leiju_plugins.sources.ontology.parsed import Item, ParsedOntology
from leiju_plugins.sources.ontology.terms import index_terms

MAX_DEPTH = 100
MAX_LISTED_NAMES = 5
_Links = NDArray[np.int32]


def compile_ontology(parsed: ParsedOntology, fingerprint: str) -> Ontology:
    """Compile `parsed`. Items are sorted by name, so file syntax and order have no effect."""
    keys = _sort_keys(parsed.concepts)
    top_level = [key for key in keys if not set(parsed.concepts[key].parents) - {key}]
    if len(top_level) == 1 and _reaches_all_concepts(parsed, keys, top_level[0]):
        keys.sort(key=lambda key: key != top_level[0])
        concepts = [parsed.concepts[key] for key in keys]
    else:
        concepts = [Item(VIRTUAL_ROOT), *(parsed.concepts[key] for key in keys)]
    key_to_index = {key: index for index, key in enumerate(keys, len(concepts) - len(keys))}
    links, depths, cyclic_concepts = _build_hierarchy(
        _build_parent_links(concepts, key_to_index), len(concepts)
    )
    individuals = [parsed.individuals[key] for key in _sort_keys(parsed.individuals)]
    typed_individuals = [item for item in individuals if item.parents]
    nodes = [*concepts, *typed_individuals]
    memberships = _build_parent_links(typed_individuals, key_to_index) + np.array(
        [len(concepts), 0], np.int32
    )
    properties = [(item, [key_to_index[key] for key in item.parents]) for item in parsed.properties]
    first_named_index = len(concepts) - len(keys)
    terms, senses = index_terms(nodes, first_named_index, len(concepts), properties)
    relations = {
        (*sorted((key_to_index[source], key_to_index[target])),)
        for source, target in parsed.relations
        if source != target
    }
    notes = list(parsed.notes)
    if cyclic_concepts:
        names = format_value_list(
            [concepts[node].name for node in cyclic_concepts], MAX_LISTED_NAMES
        )
        notes.append(Message("ontology-cycles", names=names))
    if len(typed_individuals) < len(individuals):
        names = format_value_list(
            [item.name for item in individuals if not item.parents], MAX_LISTED_NAMES
        )
        notes.append(Message("ontology-untyped-individuals", names=names))
    ontology = Ontology(
        fingerprint=fingerprint,
        names=[item.name for item in nodes],
        ids=[item.id for item in concepts],
        parents=_build_adjacency_matrix(np.concatenate([links, memberships]), len(nodes)),
        depths=depths,
        relations=np.array(sorted(relations), np.int32).reshape(-1, 2),
        terms=terms,
        senses=senses,
        statistics={
            "format": parsed.format_name,
            "concepts": len(keys),
            "individuals": len(individuals),
            "properties": len(properties),
            "relations": len(relations),
            "terms": len(terms),
            "depth": int(depths.max()),
        },
        notes=notes,
    )
    return _keep_most_specific_classes(ontology)


def _sort_keys(items: Mapping[Hashable, Item]) -> list[Hashable]:
    return sorted(items, key=lambda key: (items[key].name, str(key)))


def _build_parent_links(items: Sequence[Item], key_to_index: Mapping[Hashable, int]) -> _Links:
    pairs = [
        (index, key_to_index[parent]) for index, item in enumerate(items) for parent in item.parents
    ]
    return np.array(pairs, np.int32).reshape(-1, 2)


def _build_adjacency_matrix(links: _Links, node_count: int) -> Sparse:
    ones = np.ones(len(links), np.float32)
    return sparse.csr_array((ones, tuple(links.T)), shape=(node_count, node_count)).sign()


def _reaches_all_concepts(parsed: ParsedOntology, keys: list[Hashable], root_key: Hashable) -> bool:
    key_to_index = {key: index for index, key in enumerate(keys)}
    child_matrix = _build_adjacency_matrix(
        _build_parent_links([parsed.concepts[key] for key in keys], key_to_index), len(keys)
    ).T
    return len(csgraph.breadth_first_order(child_matrix, key_to_index[root_key])[0]) == len(keys)


def _build_hierarchy(links: _Links, node_count: int) -> tuple[_Links, NDArray[np.int32], list[int]]:
    """Break cycles and connect every concept to the root.

    Return the (child, parent) links, each concept's depth, and the concepts that were in a cycle.
    """
    links = links[links[:, 0] != links[:, 1]]
    adjacency = _build_adjacency_matrix(links, node_count)
    _, components = csgraph.connected_components(adjacency, connection="strong")
    in_cycle = components[links[:, 0]] == components[links[:, 1]]
    cyclic_concepts = np.unique(links[in_cycle]).tolist()
    representatives = np.unique(components, return_index=True)[1]
    top_level = representatives[
        ~np.isin(components[representatives], components[links[~in_cycle, 0]])
        & (representatives != ROOT)
    ]
    root_links = np.column_stack([top_level, np.full(len(top_level), ROOT)]).astype(np.int32)
    child_matrix = _build_adjacency_matrix(np.concatenate([links, root_links]), node_count).T
    depths = csgraph.dijkstra(child_matrix, indices=ROOT, unweighted=True).astype(np.int32) + 1
    # Within a cycle, keep only the links whose parent is closer to the root.
    links = np.concatenate(
        [links[~in_cycle | (depths[links[:, 0]] > depths[links[:, 1]])], root_links]
    )
    _check_depth(_build_adjacency_matrix(links, node_count))
    return links, depths, cyclic_concepts


def _check_depth(parents: Sparse) -> None:
    has_chain = np.ones(parents.shape[0], np.float32)
    for _ in range(MAX_DEPTH):
        if not (has_chain := np.sign(parents @ has_chain)).any():
            return
    raise LimitError(Message("ontology-too-deep", limit=MAX_DEPTH))


def _keep_most_specific_classes(ontology: Ontology) -> Ontology:
    """Drop each individual's implied classes: of 菜肴 and its subclass 川菜, keep 川菜."""
    multi_class_nodes = np.flatnonzero(np.diff(ontology.parents.indptr) > 1)
    multi_class_nodes = multi_class_nodes[multi_class_nodes >= ontology.concept_count]
    declared = ontology.parents[multi_class_nodes]
    classes = np.unique(declared.indices)
    # Each declared class counts itself once; a count above 1 means a subclass is declared
    # too.
    implied = declared.multiply(declared[:, classes] @ ontology.build_ancestor_matrix(classes)) > 1
    rows, columns = implied.nonzero()
    implied_links = _build_adjacency_matrix(
        np.column_stack([multi_class_nodes[rows], columns]), len(ontology.names)
    )
    return replace(ontology, parents=ontology.parents - implied_links)
