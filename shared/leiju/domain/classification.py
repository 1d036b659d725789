"""The user's categories, and what a run records about classifying into them."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from leiju.algorithms.arrays import Labels

MAX_CATEGORIES = 2000


@dataclass(frozen=True)
class Category:
    """A node of a taxonomy."""

    name: str
    parent: int = -1
    """An index into the same sequence of categories, or -1 at the first level."""
    terms: tuple[str, ...] = ()
    """Synonyms, and the names of what belongs to it without being a category."""
    code: str = ""


@dataclass(frozen=True)
class Taxonomy:
    """The knowledge of the kind `taxonomy`."""

    fingerprint: str
    categories: tuple[Category, ...]
    """Each parent before its children."""
    notes: tuple[str, ...] = ()


class ConfusedPair(NamedTuple):
    """The number of rows with the label `expected` that cross-validation put under `predicted`."""

    expected: str
    predicted: str
    row_count: int


@dataclass(frozen=True, eq=False)
class Classification:
    """The training labels of the latest classification or refit, and its evaluation."""

    labelled_records: Labels
    """The records that it learned from. A record's label is a cluster on its current path."""
    label_depths: Labels
    """The depth of that cluster, for each of `labelled_records`."""
    accuracy: float | None = None
    """Cross-validated, at the first level. None if there are too few labels."""
    confused_pairs: tuple[ConfusedPair, ...] = ()
    """The most frequent first."""
    rows_to_label: tuple[int, ...] = ()
    """The row numbers whose labels would teach the most, the best first."""
    calibration: dict[str, list[float]] = field(default_factory=dict)
    """The fitted weights of the evidence for the children of a cluster, by its id or ''."""

    @property
    def labelled_rows(self) -> int:
        return len(self.labelled_records)

    def to_summary(self) -> dict[str, Any]:
        """Return what `clusters.json` and the report show."""
        return {
            "labelled_rows": self.labelled_rows,
            "accuracy": self.accuracy,
            "confused_pairs": [
                {"expected": expected, "predicted": predicted, "count": count}
                for expected, predicted, count in self.confused_pairs
            ],
            "rows_to_label": self.rows_to_label,
        }

    def remove_outdated(self, cluster_ids: Container[str], is_moved: Callable[[int], bool]) -> Self:
        """Drop the pairs that are not in `cluster_ids`, and the rows for which `is_moved`."""
        return replace(
            self,
            confused_pairs=tuple(
                pair
                for pair in self.confused_pairs
                if pair.expected in cluster_ids and pair.predicted in cluster_ids
            ),
            rows_to_label=tuple(row for row in self.rows_to_label if not is_moved(row)),
        )
