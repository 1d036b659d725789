"""A cluster, before and after it is named."""

from dataclasses import dataclass, field
from typing import Any, Literal

from leiju.algorithms.arrays import Floats, Labels

Trend = Literal["new", "increasing", "decreasing"]
LOCATION_COLUMN = "issue_location"
"""If a method adds this output column, a cluster's most frequent cell is its `location`."""


@dataclass(frozen=True)
class ClusterNode:
    """A node of the cluster tree, before naming. Its arrays have a value for each member."""

    id: str
    text_indices: Labels
    """Indices into the distinct texts."""
    scores: Floats
    centroid_similarities: Floats
    user_name: str | None
    """The name of the seed or known class that it grew from."""

    @property
    def parent(self) -> str | None:
        return get_parent_id(self.id)


@dataclass(frozen=True)
class Cluster:
    """A named group. `size` counts rows, including duplicates, and each row once."""

    id: str
    parent: str | None
    name: str
    size: int
    keywords: tuple[str, ...]
    examples: tuple[str, ...]
    details: dict[str, str] = field(default_factory=dict)
    named_by_user: bool = False
    senders: int | None = None
    """The number of distinct values that its rows have in the `count_by` column."""
    first_date: str | None = None
    last_date: str | None = None
    mentions: dict[str, Any] | None = None
    """In a run on clauses: the row counts `affirmed`, `negated`, `complaint` and `praise`, which
    may overlap; `unjudged`, the rows that are neither a complaint nor praise; and the lists
    `affirmed_quotes` and `negated_quotes`."""
    batch_sizes: tuple[int, ...] | None = None
    """In a run that was appended to: its number of rows in each batch."""
    trend: Trend | None = None
    """How its share of the last batch differs significantly from that of the batches before."""
    weight: float | None = None
    """The total of `weight_column` over its rows."""
    location: str | None = None
    """The location that most of its texts name, if the method finds locations."""
    origin: Literal["category", "candidate"] | None = None
    """In a run that classifies: a category of the user's, or a cluster of rows that fit none."""
    terms: tuple[str, ...] | None = None
    """The words that describe a category beside its name."""

    @property
    def is_category(self) -> bool:
        """A category remains when it is empty, and may hold rows beside its children."""
        return self.origin == "category"

    @property
    def depth(self) -> int:
        """1 at the first level."""
        return self.id.count(".") + 1

    @property
    def path_ids(self) -> list[str]:
        """The ids from its first-level ancestor down to itself."""
        parts = self.id.split(".")
        return [".".join(parts[: depth + 1]) for depth in range(len(parts))]

    def is_in_subtree(self, root_id: str) -> bool:
        """Return whether this is the cluster `root_id` or one of its descendants."""
        return f"{self.id}.".startswith(f"{root_id}.")


def get_parent_id(cluster_id: str) -> str | None:
    """Return `C1` for `C1.2`, and None for a first-level id."""
    return cluster_id.rpartition(".")[0] or None


def parse_cluster_id(cluster_id: str) -> list[int]:
    """Return [1, 2] for `C1.2`. As a sort key, it puts each parent before its children."""
    return [int(number) for number in cluster_id[1:].split(".")]
