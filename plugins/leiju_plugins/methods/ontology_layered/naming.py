"""Name each cluster by the concepts that most of its texts are about, and give each text a path."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from leiju import Explanation, ExplanationContext
from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.toolkit.algorithms import replace_values
from leiju.toolkit.knowledge import ROOT, Ontology
from leiju.toolkit.ontology import ConceptEvidence

PATH_COLUMN = "concept_path"
CONCEPT_DETAIL = "concept"

# A name must be a subject of more than this fraction of a cluster's records.
_MIN_PRECISION = 0.5
# The mean confidence of the records rules out passing mentions. Deeper levels need more, because
# they are formed from the same subjects.
_MIN_FIRST_LEVEL_CONFIDENCE, _MIN_SUBLEVEL_CONFIDENCE = 0.4, 0.55
# The least ratio of that fraction to the one among the cluster's siblings.
_MIN_LIFT = 1.3
# Favour a deeper concept that fits nearly as well.
_BONUS_PER_LEVEL = 1.08
_MIN_SECOND_FIT_RATIO = 0.8
_MAX_NAME_CHARACTERS = 24
# How much a concept's precision in a text's cluster raises the text's evidence for it.
_CONTEXT_WEIGHT = 2
_RESIDUAL_NAME = re.compile(r"其[他它].*|others?|misc(ellaneous)?", re.IGNORECASE)


@dataclass(frozen=True)
class ClusterSubjects:
    """The evidence of each distinct text, and the subjects of the clusters in `context`."""

    ontology: Ontology
    evidence: ConceptEvidence
    selected_nodes: Labels
    """If there are any, only they name first-level clusters."""
    context: ExplanationContext

    def explain_clusters(self) -> Explanation:
        """Return the names, each named cluster's `CONCEPT_DETAIL`, and `PATH_COLUMN`."""
        selections = self._select_concepts()
        names = {
            cluster_id: " + ".join(self.ontology.names[node] for node in nodes)
            for cluster_id, nodes in selections.items()
        }
        return Explanation(
            columns={PATH_COLUMN: self._format_paths(selections)},
            names=names | self._name_remainders(selections),
            details={
                cluster_id: {CONCEPT_DETAIL: self._format_detail(cluster_id, nodes)}
                for cluster_id, nodes in selections.items()
            },
        )

    @cached_property
    def _subjects(self) -> Sparse:
        return self.evidence.find_subjects()

    @cached_property
    def _nodes(self) -> Labels:
        return np.unique(self._subjects.indices)

    @cached_property
    def _record_counts(self) -> dict[str, Floats]:
        """For each cluster, the number of its records that are about each of `_nodes`."""
        return self._sum_by_cluster(self._subjects.sign())

    @cached_property
    def _confidence_sums(self) -> dict[str, Floats]:
        return self._sum_by_cluster(self._subjects)

    def _sum_by_cluster(self, subjects: Sparse) -> dict[str, Floats]:
        subjects, weights = subjects[:, self._nodes], self.context.documents.duplicate_counts
        return {
            cluster_id: weights[members] @ subjects[members]
            for cluster_id, members in self.context.members.items()
        }

    @cached_property
    def _sizes(self) -> dict[str, int]:
        weights = self.context.documents.duplicate_counts
        return {id_: int(weights[members].sum()) for id_, members in self.context.members.items()}

    @cached_property
    def _sibling_groups(self) -> dict[str, list[str]]:
        """The cluster ids under each parent id, which is empty for the first level."""
        groups = defaultdict(list)
        for cluster_id in self.context.members:
            groups[cluster_id.rpartition(".")[0]].append(cluster_id)
        return groups

    def _name_remainders(self, selections: Mapping[str, list[int]]) -> dict[str, str]:
        """Name the only child without a concept after its parent's, if that is true of it."""
        names = {}
        for parent_id, siblings in self._sibling_groups.items():
            unnamed_ids = [cluster_id for cluster_id in siblings if cluster_id not in selections]
            if parent_id not in selections or len(unnamed_ids) != 1 or len(siblings) == 1:
                continue
            cluster_id, node = unnamed_ids[0], selections[parent_id][0]
            count = self._record_counts[cluster_id][np.searchsorted(self._nodes, node)]
            if count > _MIN_PRECISION * self._sizes[cluster_id]:
                name = self.ontology.names[node]
                names[cluster_id] = f"{name} (other)" if name.isascii() else f"{name}（其他）"
        return names

    def _select_concepts(self) -> dict[str, list[int]]:
        """Return the one or two nodes that name each cluster, for the clusters that have any."""
        selections: dict[str, list[int]] = {}
        # A name is used once in the tree. Each level chooses before the next.
        used_names: set[str] = set()
        for depth in sorted({cluster_id.count(".") for cluster_id in self.context.members}):
            candidates = [
                candidate
                for siblings in self._sibling_groups.values()
                if siblings[0].count(".") == depth
                for candidate in self._iter_candidates(siblings, selections)
            ]
            candidates.sort(key=lambda candidate: -candidate[0])
            first_fits: dict[str, float] = {}
            for fit, cluster_id, node in candidates:
                if cluster_id not in selections and self.ontology.names[node] not in used_names:
                    selections[cluster_id], first_fits[cluster_id] = [node], fit
                    used_names.add(self.ontology.names[node])
            for fit, cluster_id, node in candidates:
                if (
                    fit >= _MIN_SECOND_FIT_RATIO * first_fits.get(cluster_id, np.inf)
                    and self.ontology.names[node] not in used_names
                    and self._can_join(selections[cluster_id], node)
                ):
                    selections[cluster_id].append(node)
                    used_names.add(self.ontology.names[node])
        return selections

    def _iter_candidates(
        self, siblings: list[str], selections: Mapping[str, list[int]]
    ) -> Iterator[tuple[float, str, int]]:
        """Yield `(fit, cluster id, node)`. The fit is the F1 score of the node's records."""
        parent_id = siblings[0].rpartition(".")[0]
        inherited_nodes = {
            ancestor
            for cluster_id, nodes in selections.items()
            if f"{parent_id}.".startswith(f"{cluster_id}.")
            for node in nodes
            for ancestor in self._list_ancestors(node)
        }
        min_confidence = _MIN_SUBLEVEL_CONFIDENCE if parent_id else _MIN_FIRST_LEVEL_CONFIDENCE
        totals = sum(self._record_counts[cluster_id] for cluster_id in siblings)
        total_size = sum(self._sizes[cluster_id] for cluster_id in siblings)
        for cluster_id in siblings:
            counts, size = self._record_counts[cluster_id], self._sizes[cluster_id]
            sibling_precisions = (totals - counts) / max(total_size - size, 1)
            fits = 2 * counts / (size + totals)
            is_true = counts / size > np.maximum(_MIN_LIFT * sibling_precisions, _MIN_PRECISION)
            is_true &= self._confidence_sums[cluster_id] / size >= min_confidence
            for column in np.flatnonzero(is_true).tolist():
                node = int(self._nodes[column])
                is_allowed = (
                    parent_id or not len(self.selected_nodes) or node in self.selected_nodes
                )
                if (
                    is_allowed
                    and node not in inherited_nodes
                    and not _RESIDUAL_NAME.fullmatch(self.ontology.names[node])
                ):
                    bonus = _BONUS_PER_LEVEL ** len(self._list_ancestors(node))
                    yield float(fits[column] * bonus), cluster_id, node

    def _can_join(self, nodes: list[int], second: int) -> bool:
        first, names = nodes[0], self.ontology.names
        return (
            len(nodes) == 1
            and first not in self._list_ancestors(second)
            and second not in self._list_ancestors(first)
            and len(f"{names[first]} + {names[second]}") <= _MAX_NAME_CHARACTERS
        )

    def _list_ancestors(self, node: int) -> list[int]:
        """Return `node` and its ancestors, without the root."""
        parent = int(self.ontology.primary_parents[node])
        return [node] if parent == ROOT else [node, *self._list_ancestors(parent)]

    def _format_detail(self, cluster_id: str, nodes: list[int]) -> str:
        counts = self._record_counts[cluster_id][np.searchsorted(self._nodes, nodes)]
        return " + ".join(
            f"{self.ontology.format_path(node)} ({count / self._sizes[cluster_id]:.0%})"
            for node, count in zip(nodes, counts.tolist(), strict=True)
        )

    def _format_paths(self, selections: Mapping[str, list[int]]) -> list[str]:
        """Return each text's path. Its cluster resolves ambiguous, weak or missing evidence."""
        evidence = self.evidence.scores
        precisions = np.zeros(evidence.nnz, np.float32)
        entry_indices = replace_values(evidence, np.arange(evidence.nnz))
        cluster_nodes = np.full(evidence.shape[0], ROOT)
        node_precisions = np.zeros(evidence.shape[1], np.float32)
        for cluster_id, members in self.context.members.items():
            entries = entry_indices[members]
            node_precisions[self._nodes] = self._record_counts[cluster_id] / self._sizes[cluster_id]
            precisions[entries.data] = np.maximum(
                precisions[entries.data], node_precisions[entries.indices]
            )
            if cluster_id in selections and "." not in cluster_id:
                cluster_nodes[members] = selections[cluster_id][0]
        nodes = self.evidence.find_main_subjects(1 + _CONTEXT_WEIGHT * precisions)
        nodes = np.where(nodes == ROOT, cluster_nodes, nodes).tolist()
        paths = {node: self.ontology.format_path(node) for node in set(nodes)} | {ROOT: ""}
        return [paths[node] for node in nodes]
