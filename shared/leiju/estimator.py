"""Leiju as a scikit-learn estimator."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from leiju.api import Words, cluster
from leiju.domain.assignments import Assignments
from leiju.prediction.predictor import compute_root_labels

try:
    from sklearn.base import BaseEstimator, ClusterMixin
    from sklearn.utils.validation import check_is_fitted
except ImportError as error:
    raise ImportError('TextClusterer needs scikit-learn: pip install ".[sklearn]"') from error


class TextClusterer(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Cluster raw texts, and label them 0, 1, … by first-level cluster; -1 is unassigned.

    `knowledge` maps kinds to paths, as in `{"ontology": "food.ttl"}`. The other parameters are
    those of `leiju.cluster`. After `fit`, `result_` is the whole result and `names_[label]` is a
    label's name.
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        method: str = "fusion",
        options: Mapping[str, Any] | None = None,
        knowledge: Mapping[str, Any] | None = None,
        seeds: Mapping[str, Sequence[str]] | None = None,
        stop_words: Words = (),
        dictionary: Words = (),
        min_score: float = 0,
        random_state: int | None = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.method = method
        self.options = options
        self.knowledge = knowledge
        self.seeds = seeds
        self.stop_words = stop_words
        self.dictionary = dictionary
        self.min_score = min_score
        self.random_state = random_state

    def fit(self, X: Iterable[str | None], y: object = None) -> Self:
        """Cluster the texts. `y` is ignored."""
        settings = self.get_params(deep=False)
        cluster_count, seed = settings.pop("n_clusters"), settings.pop("random_state") or 0
        knowledge = settings.pop("knowledge") or {}
        self.result_ = cluster(_unwrap_column(X), cluster_count, seed=seed, **settings, **knowledge)
        self.names_ = [node.name for node in self.result_.clusters if node.parent is None]
        self.labels_ = _label_records(self.result_)
        return self

    def predict(self, X: Iterable[str | None]) -> NDArray[np.intp]:
        """Return the label of each text in `X`."""
        check_is_fitted(self)
        return _label_records(self.result_.assign(_unwrap_column(X), **(self.knowledge or {})))

    def predict_proba(self, X: Iterable[str | None]) -> NDArray[np.float64]:
        """Return each text's probability for each label; zeros if it has no usable words."""
        check_is_fitted(self)
        predictions = self.result_.assign(_unwrap_column(X), **(self.knowledge or {}))
        is_root = [node.parent is None for node in predictions.clusters]
        return predictions.compute_probabilities()[:, is_root]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _unwrap_column(X: Any) -> Any:
    """Return the only column of a 2-D `X`, as transformers output it, or else `X` itself."""
    if getattr(X, "shape", ())[1:] != (1,):
        return X
    return X.iloc[:, 0] if hasattr(X, "iloc") else np.asarray(X, object)[:, 0]


def _label_records(assignments: Assignments) -> NDArray[np.intp]:
    return compute_root_labels(assignments.clusters)[assignments.cluster_indices.clip(-1)]
