"""Assign new texts to the clusters of a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from leiju.corpus import Corpus, Limits, Source, from_texts, read_corpus
from leiju.corpus.limits import DEFAULT_LIMITS
from leiju.domain.assignments import Assignments
from leiju.domain.reasons import get_method_reason
from leiju.domain.run import Run
from leiju.domain.tags import build_tag_column
from leiju.errors import InputError
from leiju.interfaces.registry import KnowledgeLocations, Registry, get_installed_item, get_registry
from leiju.messages import Message
from leiju.pipeline.artifacts import Representation, apply_row_split
from leiju.pipeline.restore import restore_pipeline
from leiju.pipeline.runner import transform_corpus
from leiju.pipeline.tasks import compute_reason_codes, create_task
from leiju.prediction.predictor import Prediction, TreePredictor
from leiju.prediction.probabilities import Probabilities, compute_joint_probabilities
from leiju.report.tables import build_data_frame

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Predictions(Assignments):
    """New texts, each in its nearest cluster."""

    novel: list[bool]
    """Whether each text fits no cluster well, and no other clause of its row does either."""
    _assigner: Assigner

    @property
    def novel_row_count(self) -> int:
        """The number of rows that fit no cluster well."""
        return len(set(compress(self.corpus.table.rows, self.novel)))

    def compute_probabilities(self) -> Probabilities:
        """Return each text's probability for each of `clusters`, as `Result` does."""
        return self._assigner.compute_probabilities(self)

    def to_pandas(self) -> pandas.DataFrame:
        """Return the table that `leiju assign` writes, with exact cells."""
        return build_data_frame(self)


def read_new_corpus(
    run: Run,
    source: Source,
    *,
    text: Sequence[str] = (),
    where: Sequence[tuple[str, str]] = (),
    sheets: Sequence[str] = (),
    per_line: bool | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Corpus:
    """Read a file of new texts, from the text columns of `run` if it has them."""
    method = get_installed_item(get_registry().methods, run.settings.method, "method")
    return read_corpus(
        source,
        text=text,
        where=where,
        sheets=sheets,
        per_line=per_line,
        prefer=method.text_columns,
        reference=run.corpus,
        limits=limits,
    )


class Assigner:
    """Keep one for repeated calls: creating it costs more than assigning a text."""

    def __init__(
        self,
        result: Run,
        knowledge: KnowledgeLocations | None = None,
        registry: Registry | None = None,
    ) -> None:
        self._run, self._knowledge, self._registry = result, knowledge, registry
        self.pipeline = restore_pipeline(result, knowledge or {}, registry)
        self._predictor = self.pipeline.method.create_predictor(result, self.pipeline.job)
        self._classifier = None
        if result.classification and (statistics := result.cluster_statistics):
            from leiju.pipeline.classification.predictor import RunClassifier

            self._classifier = RunClassifier(
                result, result.classification, statistics, self.pipeline
            )
        self._record_by_text = {text: record for record, text in enumerate(result.corpus.texts)}

    def __reduce__(self) -> tuple[Any, ...]:
        # `Predictions` refer to their assigner, whose pipeline and predictor cannot be pickled.
        return type(self), (self._run, self._knowledge, self._registry)

    def assign(self, corpus: Corpus, *, lookup: bool = True) -> Predictions:
        """Assign each text unit of `corpus`.

        With `lookup`, a text that the run holds gets the cluster that it has there, edits included.
        """
        run, job = self._run, self.pipeline.job
        corpus, _ = apply_row_split(corpus, job.unit.split_rows(corpus, job, run.state.passages))
        record_by_text = self._record_by_text if lookup else {}
        records = np.array([record_by_text.get(text, -1) for text in corpus.texts], np.intp)
        cluster_indices, scores = run.cluster_indices[records], run.scores[records]
        is_novel = np.zeros(len(records), np.bool_)
        columns = {
            name: [run.columns[name][record] for record in records.tolist()]
            for name in job.unit.column_names
        }
        if new_records := np.flatnonzero(records < 0).tolist():
            new_corpus = from_texts([corpus.texts[record] for record in new_records])
            representation = transform_corpus(self.pipeline, run.state, new_corpus)
            index = representation.index
            cluster_indices[new_records], scores[new_records], is_novel[new_records] = (
                values[index.record_to_text_index] for values in self._predict_texts(representation)
            )
            new_columns = job.unit.build_columns(
                representation.texts, representation.documents, run.state.unit_state
            )
            for name, cells in new_columns.items():
                for record, cell in zip(new_records, index.expand_cells(cells), strict=True):
                    columns[name][record] = cell
        is_novel &= ~_has_fitting_sibling(corpus, (cluster_indices >= 0) & ~is_novel)
        columns |= build_tag_column(run.settings.tags, corpus)
        columns["novel"] = ["yes" if flag else "" for flag in is_novel.tolist()]
        return Predictions(
            settings=run.settings,
            clusters=run.clusters,
            corpus=corpus,
            cluster_indices=cluster_indices,
            scores=scores,
            columns=columns,
            method_reason=get_method_reason(self.pipeline.method.unusable_reason),
            novel=is_novel.tolist(),
            _assigner=self,
        )

    def compute_probabilities(self, assignments: Assignments) -> Probabilities:
        """Return a record-by-cluster matrix for `assignments`: the run, or a result of `assign`."""
        run = self._run
        if (statistics := run.cluster_statistics) is None:
            raise InputError(Message("assign-no-probabilities", method=run.settings.method))
        corpus = from_texts(assignments.corpus.texts)
        representation = transform_corpus(self.pipeline, run.state, corpus)
        task = create_task(self.pipeline, representation)
        conditionals = np.zeros((len(representation.texts), len(run.clusters)))
        if len(task) and self._classifier:
            conditionals[task.text_indices] = self._classifier.predict_conditionals(
                representation, task
            )
        elif len(task) and run.clusters:
            features = task.build_features(statistics.damping, statistics.dense_factors)
            predictor = TreePredictor(run, statistics, min_score=0)
            conditionals[task.text_indices] = predictor.predict_conditionals(features)
        conditionals = conditionals[representation.index.record_to_text_index]
        return compute_joint_probabilities(run, assignments, conditionals)

    def _predict_texts(self, representation: Representation) -> Prediction:
        """Return a prediction for each distinct text, with a reason code if it is unassigned."""
        task = create_task(self.pipeline, representation)
        indices = compute_reason_codes(self.pipeline, representation, task)
        scores, is_novel = np.zeros(len(indices)), np.zeros(len(indices), np.bool_)
        usable = task.text_indices
        is_novel[usable] = True
        if len(usable) and self._run.clusters:
            coverage = representation.compute_coverage(self.pipeline.views)[usable]
            leaves, scores[usable], is_novel[usable] = (
                self._classifier.predict(representation, task, coverage)
                if self._classifier
                else self._predictor(task, coverage)
            )
            indices[usable[leaves >= 0]] = leaves[leaves >= 0]
        return Prediction(indices, scores.round(3), is_novel)


def _has_fitting_sibling(corpus: Corpus, is_fitting: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return a mask of the records whose row has a record in `is_fitting`."""
    rows = np.array(corpus.table.rows, np.intp)
    return np.isin(rows, rows[is_fitting])
