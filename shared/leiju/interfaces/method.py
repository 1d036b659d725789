"""The interface of a clustering method, with the default naming and prediction."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, cast

from leiju.domain.reasons import FITS_NO_CLUSTER, NO_USABLE_WORDS
from leiju.errors import InputError
from leiju.interfaces.context import JobContext, Options
from leiju.interfaces.task import Clustering, Task
from leiju.interfaces.unit import TextUnit
from leiju.interfaces.view import Explanation, ExplanationContext, View
from leiju.messages import Message, format_help, localize_schema

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from leiju.algorithms.arrays import Floats, Labels
    from leiju.corpus.table import Corpus
    from leiju.domain.cluster import Cluster, ClusterNode
    from leiju.domain.run import Run
    from leiju.domain.settings import Settings
    from leiju.domain.state import ClusterStatistics, Statistics
    from leiju.interfaces.batch import BatchRecords
    from leiju.naming.clusters import NamingInput
    from leiju.prediction.predictor import Prediction
    from leiju.text.documents import Documents

type Predictor = Callable[[Task[Any], Floats], Prediction]
"""Takes new texts and their coverage (`View.compute_coverage`), and assigns them."""


@dataclass(frozen=True)
class KnowledgePlaceholder:
    """Takes the place of a knowledge source that is not opened."""

    fingerprint: str


NO_KNOWLEDGE = KnowledgePlaceholder("none")
"""What a source opens for the value `none`, which turns a method's default knowledge off."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Job(JobContext):
    """The context of a method, which also chooses the views."""

    unit: TextUnit
    available_views: Mapping[str, View]
    """The views of all installed plugins and of `unit`, by name."""

    @property
    def disabled_kinds(self) -> set[str]:
        """The kinds of knowledge that the user turned off with `none`."""
        return {kind for kind, source in self.knowledge.items() if source is NO_KNOWLEDGE}


class Method[OptionsT: Options](ABC):
    """A clustering method. Only `name`, `summary` and `cluster` are required."""

    name: str
    summary: str
    options: type[Options] = Options
    needs: tuple[str, ...] = ()
    """The kinds of knowledge that it cannot run without."""
    default_knowledge: tuple[str, ...] = ()
    """The kinds of knowledge whose built-in content it uses, unless the user passes `none`."""
    optional_knowledge: tuple[str, ...] | None = None
    """The other kinds that it can use, for forms. None stands for all that some view reads."""
    needs_one_of: tuple[str, ...] = ()
    """Kinds of knowledge of which it needs at least one, for forms."""
    text_columns: tuple[str, ...] = ()
    """The input columns to prefer when the user names none."""
    unusable_reason = NO_USABLE_WORDS
    """The `unassigned_reason` of a text that `usable` excludes."""
    unassigned_reason = FITS_NO_CLUSTER
    """That of a usable text without a cluster: one of `leiju.domain.reasons`."""

    def get_description(self) -> dict[str, Any]:
        """Return what help texts and forms show, with the options as a JSON Schema."""
        return {
            "name": self.name,
            "summary": format_help(self.summary),
            "needs": self.needs,
            "default_knowledge": self.default_knowledge,
            "optional_knowledge": self.optional_knowledge,
            "needs_one_of": self.needs_one_of,
            "options": localize_schema(self.options.model_json_schema()),
        }

    # Configuration

    def validate_job(self, job: Job) -> None:
        """Raise `InputError` if `job` cannot run. Called before any text is read."""
        for kind in self.needs:
            if kind not in job.knowledge:
                raise InputError(Message("run-knowledge-missing", method=self.name, kind=kind))
        if unused_kinds := job.knowledge.keys() - {*self.needs, *job.disabled_kinds}:
            unused_kinds -= {kind for view in self.views(job) for kind in view.needs}
        if unused_kinds:
            raise InputError(
                Message("run-knowledge-unused", method=self.name, kind=min(unused_kinds))
            )

    def complete_settings(self, job: Job, corpus: Corpus) -> tuple[Settings, Sequence[str]]:
        """Return the settings with defaults that depend on `corpus`, and notes on those."""
        return job.settings, ()

    def reads(self, job: Job) -> Sequence[str]:
        """Return the input columns that its options name. It receives no others."""
        return ()

    def views(self, job: Job) -> Sequence[View]:
        """Return the views to compute: by default, all whose knowledge is available."""
        kinds = {*job.knowledge, *self.default_knowledge} - job.disabled_kinds
        return [view for view in job.available_views.values() if kinds.issuperset(view.needs)]

    def levels(self, job: Job) -> Sequence[int | None]:
        """Return the cluster count for each level of the tree."""
        return job.settings.clusters or [None]

    # Clustering

    def usable(self, documents: Documents, lookup_results: Mapping[str, Any]) -> NDArray[np.bool_]:
        """Return a mask of the texts that can be clustered."""
        return documents.get_usable_mask()

    @abstractmethod
    def cluster(self, task: Task[OptionsT]) -> Clustering:
        """Cluster two or more texts. For a tree, it is called again on each cluster."""

    def solve_task(self, task: Task[OptionsT]) -> Clustering:
        """Call `cluster`, unless `task` can only have one cluster."""
        import numpy as np

        if len(task) == 1 or task.count == 1:
            return Clustering(np.zeros(len(task), np.intp))
        return self.cluster(task)

    # Naming

    def compute_centroid_similarities(
        self, task: Task[OptionsT], clustering: Clustering, labels: Labels
    ) -> Floats:
        """Return what ranks each text as an example. `labels` are renumbered from 0."""
        from leiju.algorithms.centroids import compute_centroid_similarity

        matrix = task.matrix if clustering.scores is None else task.features.sparse
        return compute_centroid_similarity(matrix, labels, task.weights)

    def explain(self, context: ExplanationContext, job: Job) -> Sequence[Explanation]:
        """Return additions to the result: by default, those of the views."""
        return [view.explain(context, job) for view in context.views]

    def name_clusters(self, naming: NamingInput) -> tuple[Cluster, ...]:
        """Return a cluster, with its name, keywords and examples, for each of `naming.nodes`."""
        from leiju.naming.clusters import describe_clusters

        return describe_clusters(naming)

    def generate_notes(self, run: Run, job: Job) -> Sequence[str]:
        """Return advice on a finished run."""
        return job.unit.generate_notes(run)

    def files(self, result: Run) -> dict[str, str]:
        """Return text files for the run directory, by name. Called again after each edit."""
        return {}

    # Prediction

    def fit_statistics(
        self, task: Task[OptionsT], nodes: Sequence[ClusterNode], labels: Labels, coverage: Floats
    ) -> tuple[Statistics, Labels]:
        """Return statistics with a profile for each of `nodes`, and each text's runner-up node.

        `labels` holds the index of each text's leaf in `nodes`, or -1.
        """
        from leiju.prediction.predictor import compute_root_labels, predict_runners_up
        from leiju.prediction.statistics import fit_statistics

        features, root_labels = task.features, compute_root_labels(nodes)[labels]
        statistics = fit_statistics(
            features, task.weights, task.damping, coverage, labels, root_labels, len(nodes)
        )
        statistics = replace(statistics, dense_factors=task.dense_factors)
        return statistics, predict_runners_up(statistics, nodes, features, labels)

    def extend_statistics(
        self, statistics: Statistics, task: Task[OptionsT], labels: Labels, count: int
    ) -> Statistics:
        """Return `statistics` followed by a profile for each of the `count` parts of a split."""
        from leiju.prediction.statistics import append_profiles

        statistics = cast("ClusterStatistics", statistics)
        features = task.build_features(statistics.damping, statistics.dense_factors)
        return append_profiles(statistics, features, task.weights, labels, count)

    def find_new_clusters(self, task: Task[OptionsT], records: BatchRecords) -> Clustering:
        """Label each of `records` with the new cluster that an appended batch forms, or -1."""
        from leiju.algorithms.emergence import find_emerging_clusters

        labels, scores = find_emerging_clusters(
            task.features[records.task_rows],
            task.matrix[records.task_rows],
            records.labels,
            records.row_numbers,
            records.is_new,
            records.is_movable,
            task.seed,
        )
        return Clustering(labels, scores)

    def create_predictor(self, run: Run, job: Job) -> Predictor:
        """Return the function that assigns new texts to the clusters of `run`."""
        from leiju.prediction.predictor import TreePredictor

        statistics = cast("ClusterStatistics", run.state.statistics)
        min_score = job.settings.min_score or job.unit.default_min_score
        tree = TreePredictor(run, statistics, min_score)
        return lambda task, coverage: tree.predict(
            task.build_features(statistics.damping, statistics.dense_factors), coverage
        )
