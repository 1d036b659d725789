"""The fitted state that a run keeps in order to assign new texts.

Statistics have a row for each *profile*: a leaf of the original run or of a later split. Profiles
are only appended, and `Run.profile_indices` lists those of each cluster, so merging and undoing
change no statistic.
"""

from dataclasses import dataclass, field
from typing import Any

from leiju.algorithms.arrays import Floats, Sparse


@dataclass(frozen=True)
class ClusterStatistics:
    """The sufficient statistics of a mixture over the clusters of a `Method`."""

    counts: Sparse
    """The weighted sum of each profile's sparse features."""
    vectors: Floats
    """The weighted sum of each profile's dense features."""
    sizes: Floats
    feature_weights: Floats
    smoothing: Floats
    damping: dict[str, Floats]
    """The column factors of each sparse view, in the order of the columns of `counts`."""
    novelty_threshold: float
    """A new text whose similarity to its cluster is at most this is flagged as novel."""
    dense_factors: dict[str, Floats] = field(default_factory=dict)
    """The matrix or column factors that multiply a dense view (`Task.dense_factors`)."""
    dense_offsets: list[int] = field(default_factory=list)
    """The first column in `vectors` of each view in `dense_weights` after the first."""
    dense_weights: list[float] = field(default_factory=list)
    """The fitted weight of each dense view. If empty, they are one view of the default weight."""


@dataclass(frozen=True)
class GroupStatistics:
    """The summed view matrices and the text count of each group of a `SelectiveMethod`."""

    sums: dict[str, Sparse]
    sizes: Floats


type Statistics = ClusterStatistics | GroupStatistics


@dataclass(frozen=True)
class RunState:
    """What transforms new texts into a run's features, and the statistics that assign them."""

    passages: list[str]
    """The form headings and footers at which the text unit split the rows."""
    boilerplate: list[list[str]]
    """The token sequences that are removed from every text."""
    view_states: dict[str, Any]
    """What each view's `fit` returned, by view name."""
    statistics: Statistics
    unit_state: Any = None
    """What `TextUnit.fit_state` returned."""
