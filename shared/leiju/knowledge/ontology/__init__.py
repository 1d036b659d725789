"""A compiled ontology: its concept hierarchy, and the terms that denote its nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse, build_indicator_matrix
from leiju.algorithms.weighting import scale_rows
from leiju.corpus.cells import format_excerpt
from leiju.errors import InputError
from leiju.messages import Message
from leiju.serialization import register_serializable
from leiju.text.normalization import normalize_text, normalize_texts
from leiju.text.terms import TermMatcher

ROOT = 0
VIRTUAL_ROOT = "(root)"
"""The name of the root that is added above several top-level concepts."""
THESAURUS_FORMAT = "thesaurus"
_MAX_LISTED_PATHS = 5
_BLOCK_CELLS = 5_000_000


class TermKind(IntEnum):
    """How a term denotes a node, most direct first. The values are stored."""

    CLASS = 1
    PROPERTY = 2
    INDIVIDUAL = 3
    LABEL = 4
    PART = 5
    """Taken from a longer name, as 板栗 is from 栗子（熟）[板栗]."""


@register_serializable
@dataclass(frozen=True, eq=False, repr=False)
class Ontology:
    """Nodes are numbered: the root, the other concepts by name, then the individuals by name.

    Saved runs store these indices, so the numbering of a file must be stable across releases.
    """

    fingerprint: str
    names: list[str]
    ids: list[str]
    """Each concept's identifier in the file: the local name of its IRI, or its code."""
    parents: Sparse
    """The adjacency matrix of the acyclic hierarchy: 1 at (node, parent)."""
    depths: NDArray[np.int32]
    """The depth of each concept, by its shortest path to the root. The root has depth 1."""
    relations: NDArray[np.int32]
    """Pairs of concepts that an object property joins."""
    terms: list[str]
    """Normalized and sorted."""
    senses: Sparse
    """A term-by-node matrix that holds the `TermKind` of each sense."""
    statistics: dict[str, str | int]
    notes: list[str]
    """Warnings for the user about how the file was parsed."""

    @property
    def concept_count(self) -> int:
        return len(self.depths)

    @cached_property
    def branches(self) -> Labels:
        """The children of the root, or the root itself if it is the only concept."""
        return np.flatnonzero(self.depths == min(2, self.depths.max()))

    @cached_property
    def matcher(self) -> tuple[TermMatcher, Labels]:
        """A matcher of all terms, and the index in `terms` of each of its patterns."""
        return TermMatcher(self.terms), np.arange(len(self.terms))

    @cached_property
    def exact_matcher(self) -> tuple[TermMatcher, Labels]:
        """Like `matcher`, without the terms whose only kind is `TermKind.PART`."""
        senses = self.senses.tocoo()
        term_indices = np.unique(senses.row[senses.data != TermKind.PART])
        return TermMatcher([self.terms[term] for term in term_indices.tolist()]), term_indices

    @cached_property
    def primary_parents(self) -> Labels:
        """Each node's parent on its shortest path to the root. The root's is itself."""
        nodes, parents = self.parents.nonzero()
        order = np.lexsort((parents, self.depths[parents]))[::-1]
        primary_parents = np.full(len(self.names), ROOT)
        primary_parents[nodes[order]] = parents[order]
        return primary_parents

    def get_parents(self, node: int) -> list[int]:
        start, end = self.parents.indptr[node : node + 2]
        return list(self.parents.indices[start:end].tolist())

    def format_path(self, node: int) -> str:
        """Return the shortest path to `node`, without the root, such as 食材/肉食/禽肉."""
        path = [node]
        while (parent := int(self.primary_parents[path[-1]])) != ROOT:
            path.append(parent)
        return "/".join(self.names[path_node] for path_node in reversed(path))

    def build_ancestor_matrix(self, nodes: Labels) -> Sparse:
        """Return a binary row for each of `nodes` that marks the node and its ancestors."""
        ancestors = frontier = build_indicator_matrix(nodes, len(self.names))
        while frontier.nnz:
            frontier = (frontier @ self.parents).sign()
            ancestors = ancestors.maximum(frontier)
        return ancestors.sorted_indices()

    def roll_up_nodes(self, nodes: Labels, high_level_nodes: Labels) -> Sparse:
        """Distribute each node equally over the nearest `high_level_nodes` at or above it."""
        ancestors = self.build_ancestor_matrix(nodes)[:, high_level_nodes]
        # A high-level ancestor of another high-level ancestor is counted more than once.
        is_shadowed = (
            ancestors @ self.build_ancestor_matrix(high_level_nodes)[:, high_level_nodes]
        ) > 1
        nearest = ancestors - is_shadowed.astype(np.float32)
        return scale_rows(nearest, 1 / np.maximum(nearest.sum(1), 1))

    def find_concept(self, name: str) -> int:
        """Return the concept with this name, id, synonym or path; for an individual, its class."""
        query = normalize_text(name).strip()
        nodes = self._find_nodes_by_name(query) or [
            node
            for node in self._find_nodes_by_name(query.rpartition("/")[2])
            if f"/{normalize_text(self.format_path(node))}".endswith(f"/{query}")
        ]
        if not nodes:
            raise InputError(Message("ontology-unknown-concept", name=format_excerpt(name)))
        nodes = sorted(
            {node if node < self.concept_count else self.get_parents(node)[0] for node in nodes}
        )
        shallowest = [node for node in nodes if self.depths[node] == self.depths[nodes].min()]
        if len(shallowest) > 1:
            paths = list(map(self.format_path, shallowest[:_MAX_LISTED_PATHS]))
            raise InputError(
                Message("ontology-ambiguous-concept", name=format_excerpt(name), paths=paths)
            )
        return shallowest[0]

    def compute_similarity(self, concepts: Sequence[int] | Labels) -> Floats:
        """Return `1 - shortest_path / (2 * (max_depth - 1))` for each pair of `concepts`."""
        from scipy.sparse.csgraph import dijkstra

        # A shortest path leaves the ancestors of `concepts` only through a relation or a node with
        # several parents, so search that subgraph.
        multi_parent_nodes = np.flatnonzero(np.diff(self.parents.indptr)[: self.concept_count] > 1)
        endpoints = np.concatenate([concepts, multi_parent_nodes, self.relations.ravel()]).astype(
            np.intp
        )
        subgraph_nodes = np.unique(self.build_ancestor_matrix(np.unique(endpoints)).indices)
        graph, positions = (
            self._build_edge_matrix()[subgraph_nodes][:, subgraph_nodes],
            np.searchsorted(subgraph_nodes, concepts),
        )
        distances = np.empty((len(positions), len(positions)))
        block_size = max(1, _BLOCK_CELLS // max(len(subgraph_nodes), 1))
        for start in range(0, len(positions), block_size):
            block = dijkstra(graph, directed=False, indices=positions[start : start + block_size])
            distances[start : start + block_size] = block[:, positions]
        distances /= -2 * max(int(self.depths.max()) - 1, 1)
        return np.add(distances, 1, out=distances)

    def _build_edge_matrix(self) -> Sparse:
        """Return edge weights: `1 / depth(parent)` for a subclass edge, and 1 for a relation."""
        children, parents = self.parents[: self.concept_count].nonzero()
        shape = (self.concept_count, self.concept_count)
        inverse_weights = sparse.csr_array(
            (self.depths[parents].astype(float), (children, parents)), shape
        )
        relation_edges = sparse.csr_array(
            (np.ones(len(self.relations)), tuple(self.relations.T)), shape
        )
        edges = inverse_weights.maximum(relation_edges)
        edges.data = 1 / edges.data
        return edges

    def _find_nodes_by_name(self, normalized_name: str) -> list[int]:
        for spellings in (self.names[: self.concept_count], self.ids):
            if nodes := [
                node
                for node, spelling in enumerate(normalize_texts(spellings))
                if spelling == normalized_name
            ]:
                return nodes
        if normalized_name not in self.terms:
            return []
        return list(self.senses[[self.terms.index(normalized_name)]].indices.tolist())
