"""The input and output of `Method.cluster`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING, Any, Self, cast
from zlib import crc32

from leiju.interfaces.context import JobContext, Options

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from leiju.algorithms.arrays import Floats, Labels, Matrix, Sparse
    from leiju.algorithms.features import Features
    from leiju.algorithms.ragged import Ragged


@dataclass(frozen=True, kw_only=True)
class Task[OptionsT: Options]:
    """One set of distinct texts to cluster: the whole corpus, or the members of one parent."""

    job: JobContext
    views: dict[str, Matrix]
    """Each view's matrix, with a row for each text."""
    view_weights: Mapping[str, float]
    view_states: Mapping[str, Any]
    """What each view's `fit` returned."""
    text_indices: Labels
    """Each row's index among all the distinct texts."""
    copies: NDArray[np.int64]
    """The number of records that have each text."""
    count: int | None = None
    """The number of clusters, from 2 to the number of texts, or None to determine it."""
    level: int = 0
    columns: Mapping[str, list[list[str]]] = field(default_factory=dict)
    """For each column of `Method.reads`, the sorted cells of each distinct text's records."""
    ranking_ids: Sequence[Ragged] = ()
    """Each distinct text's sender ids or row numbers, whose distinct counts rank clusters."""
    weighted_rows: tuple[Ragged, NDArray[np.float64]] | None = None
    """With `weight_column`: each distinct text's row indices, and each row's weight."""
    texts: Sequence[str] = ()
    """All the distinct texts, which `text_indices` index. Empty to assign or to split."""

    def __len__(self) -> int:
        return len(self.text_indices)

    @property
    def options(self) -> OptionsT:
        return cast("OptionsT", self.job.options)

    @property
    def seed(self) -> int:
        return self.job.settings.seed

    @cached_property
    def matrix(self) -> Sparse:
        """The sparse views, weighted and concatenated, with rows of unit length."""
        from scipy.sparse import issparse

        from leiju.algorithms.weighting import concatenate_views

        views = {name: matrix for name, matrix in self.views.items() if issparse(matrix)}
        return concatenate_views(list(views.values()), [self.view_weights[name] for name in views])

    @cached_property
    def weights(self) -> Floats:
        """1 + ln(copies), so that a text with 200 duplicates does not outweigh 50 other texts."""
        import numpy as np

        return np.asarray(1 + np.log(self.copies), np.float32)

    @cached_property
    def row_keys(self) -> Labels | None:
        """A hash of each row's text, for random choices that do not depend on the other rows."""
        import numpy as np

        if not self.texts:
            return None
        texts = map(self.texts.__getitem__, self.text_indices.tolist())
        return np.fromiter(map(crc32, map(str.encode, texts)), np.intp, len(self))

    @cached_property
    def damping(self) -> dict[str, Floats]:
        """The column factors that reduce each sparse view's IDF weighting in `features`."""
        from leiju.algorithms.features import fit_damping

        return fit_damping(self.views, self.weights)

    @property
    def _component_scales(self) -> dict[str, Floats]:
        return {
            name: state["component_scales"]
            for name, state in self.view_states.items()
            if name in self.views and isinstance(state, dict) and "component_scales" in state
        }

    @cached_property
    def dense_factors(self) -> dict[str, Floats]:
        """The matrix that adapts an encoder's view to these texts in `features`, by view name.

        A view is eligible if its state has `component_scales`, which revert its whitening.
        """
        from leiju.algorithms.features import fit_dense_factors

        return fit_dense_factors(
            self.views, self.view_weights, self._component_scales, self.weights
        )

    @cached_property
    def features(self) -> Features:
        """All the views, in the form that `leiju.algorithms.mixture` takes."""
        return self.build_features(self.damping, self.dense_factors)

    def build_features(
        self, damping: Mapping[str, Floats], dense_factors: Mapping[str, Floats] | None = None
    ) -> Features:
        """Return `features` under other column factors, such as those of a stored run."""
        from leiju.algorithms.features import combine_views

        return combine_views(self.views, self.view_weights, damping, dense_factors or {})

    def with_column_factors(
        self, damping: Mapping[str, Floats], dense_factors: Mapping[str, Floats]
    ) -> Self:
        """Return this task with the `features` that `build_features` gives for these factors."""
        task = replace(self)
        vars(task).update(damping=damping, dense_factors=dense_factors)
        return task

    def draw_sampling_order(self, rng: np.random.Generator) -> Labels:
        """Return a random order of the rows, those that an encoder has encoded first."""
        import numpy as np

        from leiju.algorithms.sampling import draw_sampling_order

        is_encoded = np.zeros(len(self), np.bool_)
        for name in self._component_scales:
            is_encoded |= self.views[name].any(1)
        return draw_sampling_order(self.features, self.weights, rng, self.row_keys, is_encoded)

    def compute_rank_key(self, rows: Labels) -> list[float]:
        """Return the totals that order a cluster of `rows` among its siblings, largest first."""
        text_indices, totals = self.text_indices[rows], []
        if self.weighted_rows:
            row_indices, weights = self.weighted_rows
            totals = [fsum(weights[list(set(row_indices.select_rows(text_indices).values))])]
        id_lists = (ids.select_rows(text_indices).values for ids in self.ranking_ids)
        counts = [len(set(ids.tolist())) for ids in id_lists]
        return [*totals, *counts, int(self.copies[rows].sum())]

    def create_subtask(self, rows: Labels, count: int | None) -> Self:
        """Return the task of dividing `rows` into `count` clusters at the next level."""
        return replace(
            self,
            views={name: matrix[rows] for name, matrix in self.views.items()},
            text_indices=self.text_indices[rows],
            copies=self.copies[rows],
            count=count,
            level=self.level + 1,
        )


@dataclass(frozen=True)
class Clustering:
    """A method's result for one task."""

    labels: Labels
    """An integer for each text. A negative one leaves the text unassigned."""
    scores: Floats | None = None
    """From 0 to 1. The default is the cosine similarity to the cluster's centroid."""
    names: Mapping[int, str] = field(default_factory=dict)
    """Names that the user supplied, by label."""
