"""Represent texts for classifying: the run's features, and blocks to compare with descriptions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Matrix
from leiju.algorithms.features import Features, combine_views
from leiju.interfaces.task import Task
from leiju.interfaces.view import SemanticBlock, Shard, View
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.definition import Pipeline
from leiju.text.documents import Documents
from leiju.text.tokens import concatenate_tokens

_ENCODER_KIND = "encoder"
# The first line of a longer text is usually its title or its summary.
_LEAD_LENGTH, _MIN_LEAD_LENGTH = 40, 8


@dataclass(frozen=True)
class TextVectors:
    """Selected rows of some texts' matrices."""

    matrices: Mapping[str, Matrix]
    """By view name."""
    blocks: Sequence[SemanticBlock]
    rows: Labels
    """The selected rows of `matrices` and `blocks`."""
    texts: Sequence[str]
    """The text of every row, selected or not."""

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: Labels | slice) -> Self:
        return type(self)(self.matrices, self.blocks, self.rows[rows], self.texts)


@dataclass(frozen=True)
class TextVectorizer:
    """Gives any texts the columns of one run."""

    pipeline: Pipeline
    view_states: Mapping[str, Any]
    boilerplate: list[list[str]]
    damping: Mapping[str, Floats]
    dense_factors: Mapping[str, Floats]

    @classmethod
    def from_task(cls, pipeline: Pipeline, representation: Representation, task: Task[Any]) -> Self:
        """Return the vectorizer of a run that is being fitted."""
        boilerplate = representation.documents.boilerplate
        return cls(pipeline, task.view_states, boilerplate, task.damping, task.dense_factors)

    def is_encoder(self, view_name: str) -> bool:
        return _ENCODER_KIND in self.pipeline.views[view_name].needs

    def wrap_representation(self, representation: Representation, rows: Labels) -> TextVectors:
        """Return the vectors of the texts `rows` of `representation`."""
        blocks = self._build_blocks(representation.documents)
        return TextVectors(representation.matrices, blocks, rows, representation.texts)

    def vectorize_texts(self, texts: Sequence[str], *, use_encoder: bool = True) -> TextVectors:
        """Return the vectors of `texts`. Without an encoder for them, its columns are zero."""
        job, counts = self.pipeline.job, np.ones(len(texts), np.int64)
        tokens = concatenate_tokens([job.tokenizer(texts)])
        documents = job.unit.build_documents(
            tokens, counts, job.settings.stop_words, self.boilerplate
        )
        # Precomputed vectors exist only for the rows of the input.
        use_encoder &= not getattr(job.knowledge.get(_ENCODER_KIND), "is_row_aligned", False)

        def transform_view(view: View) -> Matrix:
            lookup_result, is_skipped = None, self.is_encoder(view.name) and not use_encoder
            if view.has_sharded_work:
                [work] = view.partition_work(texts, counts, 1, job, is_fitting=False)
                shard = Shard(texts, tokens, [] if is_skipped else work)
                lookup_result = view.join_shards([view.resolve_shard(shard, job)], documents, job)
            return view.transform(documents, lookup_result, self.view_states[view.name], job)

        matrices = {name: transform_view(view) for name, view in self.pipeline.views.items()}
        return TextVectors(matrices, self._build_blocks(documents), np.arange(len(texts)), texts)

    def vectorize_leads(self, vectors: TextVectors) -> tuple[Labels, TextVectors | None]:
        """Return the indices of the long texts in `vectors`, and the vectors of their leads."""
        texts = [vectors.texts[row] for row in vectors.rows.tolist()]
        indices = [index for index, text in enumerate(texts) if len(text) > 2 * _LEAD_LENGTH]
        if not indices:
            return np.zeros(0, np.intp), None
        leads = [_extract_lead(texts[index]) for index in indices]
        return np.array(indices), self.vectorize_texts(leads, use_encoder=False)

    def build_features(self, vectors: TextVectors) -> Features:
        views = {name: matrix[vectors.rows] for name, matrix in vectors.matrices.items()}
        weights = {name: view.weight for name, view in self.pipeline.views.items()}
        return combine_views(views, weights, self.damping, self.dense_factors)

    def _build_blocks(self, documents: Documents) -> list[SemanticBlock]:
        return [
            block
            for name, view in self.pipeline.views.items()
            for block in view.build_semantic_blocks(documents, self.view_states[name])
        ]


def _extract_lead(text: str) -> str:
    line_end = text.find("\n", _MIN_LEAD_LENGTH, _LEAD_LENGTH)
    return text[: line_end if line_end >= 0 else _LEAD_LENGTH]
