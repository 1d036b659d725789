"""A finished run: everything that a run directory stores."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.domain.assignments import Assignments
from leiju.domain.classification import Classification
from leiju.domain.cluster import Cluster
from leiju.domain.state import ClusterStatistics, RunState
from leiju.domain.tags import Tag, find_tags


@dataclass(frozen=True)
class UndoRecord:
    """What an edit replaced. The arrays after `record_indices` have a value for each."""

    edit: str
    """The edit as a command: `rename ID`, `merge ID ID`, `split ID K` or `move ROW[/CLAUSE] ID`."""
    clusters: tuple[Cluster, ...]
    profile_indices: dict[str, list[int]]
    record_indices: Labels
    cluster_indices: NDArray[np.int32]
    scores: NDArray[np.float64]
    runner_up_indices: NDArray[np.int32]
    moved_records: Labels | None = None
    """The records that a move of several named. `edit` lists only the first few."""
    classification: Classification | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run(Assignments):
    """The data of a run. `leiju.Result` adds the operations."""

    versions: dict[str, str]
    runner_up_indices: NDArray[np.int32]
    """Each record's second-best first-level cluster as an index into `clusters`, or -1."""
    notes: tuple[str, ...]
    files: dict[str, str]
    """The text files that the method and its views add to the run directory, by name."""
    state: RunState
    profile_indices: dict[str, list[int]]
    """The rows of `state.statistics` that belong to each cluster itself, not to its children."""
    history: tuple[UndoRecord, ...] = ()
    """The latest edit last."""
    classification: Classification | None = None
    """Set by classifying, and by a refit."""
    inputs: frozenset[str] = frozenset()
    """Fingerprints of the files that it was made from, which no output may replace."""

    def __repr__(self) -> str:
        heading = f"Result of {self.settings.method} on {self.row_count} records"
        lines = [f"{cluster.id} {cluster.name} ({cluster.size})" for cluster in self.clusters]
        return "\n  ".join([heading, *lines])

    @cached_property
    def tags(self) -> tuple[Tag, ...]:
        """The rows that each word list of `settings.tags` matches."""
        return find_tags(self.settings.tags, self.corpus, self.columns.get("tags"))

    @property
    def cluster_statistics(self) -> ClusterStatistics | None:
        """The statistics that attribution and the report's map need. A run of groups has none."""
        statistics = self.state.statistics
        return statistics if isinstance(statistics, ClusterStatistics) else None

    @cached_property
    def corrected_texts(self) -> set[str]:
        """The texts that any `move` assigned, which a refit learns from."""
        return {text for record in self.history for text in self._list_moved_texts(record)}

    @cached_property
    def moved_texts(self) -> set[str]:
        """The `corrected_texts` that no later `split` has reassigned."""
        target_ids: dict[str, str] = {}
        for record in self.history:
            action, *arguments = record.edit.split()
            if action == "move":
                target_ids |= dict.fromkeys(self._list_moved_texts(record), arguments[-1])
            elif action == "split" and target_ids:
                changed = {self.corpus.texts[index] for index in record.record_indices.tolist()}
                target_ids = {
                    text: target_id
                    for text, target_id in target_ids.items()
                    if text not in changed and not f"{target_id}.".startswith(f"{arguments[0]}.")
                }
        return set(target_ids)

    def _list_moved_texts(self, record: UndoRecord) -> list[str]:
        if record.moved_records is not None:
            return [self.corpus.texts[index] for index in record.moved_records.tolist()]
        if not record.edit.startswith("move "):
            return []
        row, _, clause = record.edit.split()[1].partition("/")
        return [self.corpus.texts[self.find_record_index(int(row), int(clause or 1))]]
