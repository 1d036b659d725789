"""The base of methods that find many small groups and leave the other texts unassigned."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast, override

from leiju.domain.reasons import NOT_REPEATED
from leiju.errors import InputError
from leiju.interfaces.context import Options
from leiju.interfaces.method import Job, Method, Predictor
from leiju.interfaces.task import Clustering, Task
from leiju.messages import Message

if TYPE_CHECKING:
    from leiju.algorithms.arrays import Floats, Labels, Sparse
    from leiju.corpus.table import Corpus
    from leiju.domain.cluster import Cluster, ClusterNode
    from leiju.domain.run import Run
    from leiju.domain.settings import Settings
    from leiju.domain.state import GroupStatistics, Statistics
    from leiju.interfaces.batch import BatchRecords
    from leiju.naming.clusters import NamingInput


class SelectiveMethod[OptionsT: Options](Method[OptionsT]):
    """`cluster` is called even for a single text, may find no group, and must return scores.

    A group is named by its highest-scoring text. A run stores the sum of each group's views,
    which must be sparse, and `match` assigns new texts by those.
    """

    unassigned_reason = NOT_REPEATED

    @abstractmethod
    def match(self, task: Task[OptionsT], sums: dict[str, Sparse], sizes: Floats) -> Clustering:
        """Label each new text with a row of the groups' `sums`, or -1, and score it."""

    @override
    def validate_job(self, job: Job) -> None:
        super().validate_job(job)
        if job.settings.clusters or job.settings.seeds:
            setting_name = "clusters" if job.settings.clusters else "seeds"
            raise InputError(Message("run-setting-unused", method=self.name, name=setting_name))

    @override
    def complete_settings(self, job: Job, corpus: Corpus) -> tuple[Settings, Sequence[str]]:
        from leiju.corpus.date_column import select_date_column

        if job.settings.date:
            return job.settings, ()
        date_column, notes = select_date_column(corpus)
        return job.settings.model_copy(update={"date": date_column}), notes

    @override
    def solve_task(self, task: Task[OptionsT]) -> Clustering:
        return self.cluster(task)

    @override
    def compute_centroid_similarities(
        self, task: Task[OptionsT], clustering: Clustering, labels: Labels
    ) -> Floats:
        if clustering.scores is None:
            return super().compute_centroid_similarities(task, clustering, labels)
        return clustering.scores

    @override
    def name_clusters(self, naming: NamingInput) -> tuple[Cluster, ...]:
        from leiju.naming.groups import describe_groups

        return describe_groups(naming)

    @override
    def generate_notes(self, run: Run, job: Job) -> Sequence[str]:
        return [] if run.clusters else [Message("run-nothing-repeated")]

    @override
    def fit_statistics(
        self, task: Task[OptionsT], nodes: Sequence[ClusterNode], labels: Labels, coverage: Floats
    ) -> tuple[Statistics, Labels]:
        import numpy as np

        from leiju.prediction.groups import sum_groups

        return sum_groups(task.views, labels, len(nodes)), np.full(len(task), -1)

    @override
    def extend_statistics(
        self, statistics: Statistics, task: Task[OptionsT], labels: Labels, count: int
    ) -> Statistics:
        from leiju.prediction.groups import concatenate_groups, sum_groups

        new_groups = sum_groups(task.views, labels, count)
        return concatenate_groups(cast("GroupStatistics", statistics), new_groups)

    @override
    def find_new_clusters(self, task: Task[OptionsT], records: BatchRecords) -> Clustering:
        """Group the new records that match no old group."""
        import numpy as np

        unmatched = np.flatnonzero(records.is_movable & (records.labels < 0))
        labels, scores = np.full(len(records.labels), -1), np.zeros(len(records.labels))
        rows, indices, copies = np.unique(
            records.task_rows[unmatched], return_inverse=True, return_counts=True
        )
        if len(rows):
            groups = self.cluster(replace(task.create_subtask(rows, None), copies=copies, level=0))
            scores[unmatched] = 1 if groups.scores is None else groups.scores[indices]
            labels[unmatched] = groups.labels[indices]
        return Clustering(np.where(scores >= task.job.settings.min_score, labels, -1), scores)

    @override
    def create_predictor(self, run: Run, job: Job) -> Predictor:
        import numpy as np

        from leiju.prediction.groups import select_current_groups
        from leiju.prediction.predictor import Prediction

        groups, indices = select_current_groups(run, cast("GroupStatistics", run.state.statistics))
        cluster_indices = np.append(indices, -1)

        def predict_groups(task: Task[OptionsT], coverage: Floats) -> Prediction:
            matches = self.match(task, groups.sums, groups.sizes)
            scores = np.clip(1.0 if matches.scores is None else matches.scores, 0, 1)
            is_match = (matches.labels >= 0) & (scores >= job.settings.min_score)
            labels = np.where(is_match, matches.labels, -1)
            return Prediction(cluster_indices[labels], scores * is_match, ~is_match)

        return predict_groups
