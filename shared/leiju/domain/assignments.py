"""Records, and the cluster that each is assigned to."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.corpus.table import Corpus
from leiju.domain.cluster import Cluster
from leiju.domain.reasons import build_reason_table
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.messages import Message
from leiju.text.excerpts import truncate_text

_MAX_LISTED_CLAUSES = 30
_LISTED_CLAUSE_LENGTH = 20


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Assignments:
    """Per-record values are in input order.

    A record is one text unit: a row, or a clause that has the number and cells of its row.
    """

    settings: Settings
    clusters: tuple[Cluster, ...]
    """Each parent before its children."""
    corpus: Corpus
    cluster_indices: NDArray[np.int32]
    """Each record's leaf as an index into `clusters`, or a negative code of `reason_table`."""
    scores: NDArray[np.float64]
    columns: dict[str, list[str]]
    """The output columns that the method, its views and the text unit add."""
    method_reason: str | None
    """The reason that the method defines for a text that it cannot use, if it defines one."""

    @cached_property
    def row_starts(self) -> Labels:
        """The index of each row's first record."""
        return find_row_starts(self.corpus)

    @property
    def row_count(self) -> int:
        """The number of input rows, which is the denominator of every share."""
        return len(self.row_starts)

    @property
    def themes(self) -> list[list[str]]:
        """Each row's cluster ids: none, one, or with clauses several."""
        labels_by_row: dict[int, dict[str | None, None]] = {}
        for row, label in zip(self.corpus.table.rows, self.labels, strict=True):
            labels_by_row.setdefault(row, {})[label] = None
        return [list(filter(None, labels)) for labels in labels_by_row.values()]

    @property
    def labels(self) -> list[str | None]:
        """Each record's cluster id, or None."""
        ids = [cluster.id for cluster in self.clusters]
        return [ids[index] if index >= 0 else None for index in self.cluster_indices.tolist()]

    @cached_property
    def reason_table(self) -> dict[int, str]:
        """The reason that each negative value of `cluster_indices` stands for."""
        return build_reason_table(self.method_reason)

    @property
    def reasons(self) -> list[str | None]:
        """Why each record has no cluster, or None where it has one."""
        return list(map(self.reason_table.get, self.cluster_indices.tolist()))

    @property
    def unassigned(self) -> int:
        """The number of rows without a cluster."""
        return self.unassigned_counts.total()

    @cached_property
    def unassigned_counts(self) -> Counter[str]:
        """The number of rows without a cluster, by reason: the highest code of their records."""
        codes = np.maximum.reduceat(self.cluster_indices, self.row_starts)
        table = self.reason_table
        return +Counter({table[code]: int(np.count_nonzero(codes == code)) for code in table})

    def get_record_range(self, row: int) -> range:
        """Return the indices of the records that have the row number `row`."""
        rows = self.corpus.table.rows
        return range(bisect_left(rows, row), bisect_left(rows, row + 1))

    def find_record_index(self, row: int, clause: int | None) -> int:
        """Return the index of a row's record. `clause`, from 1, chooses among several."""
        if not (records := self.get_record_range(row)):
            raise InputError(Message("run-unknown-row", row=str(row)))
        if clause is None and len(records) == 1:
            return records[0]
        if clause is not None and 1 <= clause <= len(records):
            return records[clause - 1]
        clause_list = "; ".join(
            f"{number} {truncate_text(self.corpus.texts[record], _LISTED_CLAUSE_LENGTH)}"
            for number, record in enumerate(records[:_MAX_LISTED_CLAUSES], 1)
        )
        raise InputError(Message("run-choose-clause", clauses=clause_list, row=str(row)))

    def __getitem__(self, cluster_id: str) -> Cluster:
        return {cluster.id: cluster for cluster in self.clusters}[cluster_id]

    def __len__(self) -> int:
        return len(self.cluster_indices)


def find_row_starts(corpus: Corpus) -> Labels:
    """Return the index of each row's first record. Row numbers ascend from 1."""
    return np.flatnonzero(np.diff(np.array(corpus.table.rows, np.intp), prepend=0))
