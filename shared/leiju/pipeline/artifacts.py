"""The artifacts that steps exchange. Those marked as sharded have one value for each shard."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from leiju.algorithms.arrays import Floats, Matrix
from leiju.corpus.table import Corpus
from leiju.domain.run import Run
from leiju.interfaces.unit import RowSplit
from leiju.interfaces.view import View
from leiju.pipeline.deduplication import DeduplicationIndex
from leiju.pipeline.step import INDEX, Artifact, ArtifactReader
from leiju.text.documents import Documents
from leiju.text.tokens import Tokens

CORPUS = Artifact[Corpus]("corpus")
"""The input of every plan."""
ROW_SPLIT = Artifact[RowSplit | None]("row-split")
TEXTS = Artifact[list[str]]("texts")
"""Sharded."""
TOKENS = Artifact[Tokens]("tokens")
"""Sharded."""
DOCUMENTS = Artifact[Documents]("documents")
MATRICES = Artifact[dict[str, Matrix]]("matrices")
VIEW_STATES = Artifact[dict[str, Any]]("view-states")
LOOKUP_RESULTS = Artifact[dict[str, Any]]("lookup-results")
RUN = Artifact[Run]("run")
"""The output of the fitting plan. It is stored as a run directory, not as an artifact."""

REPRESENTATION_ARTIFACTS = (TEXTS, DOCUMENTS, MATRICES, VIEW_STATES, LOOKUP_RESULTS)


def get_work_artifact(view_index: int) -> Artifact[Any]:
    """Return the sharded artifact that holds the result of a view's `partition_work`."""
    return Artifact(f"work-{view_index}")


def get_lookup_artifact(view_index: int) -> Artifact[Any]:
    """Return the sharded artifact that holds the result of a view's `resolve_shard`."""
    return Artifact(f"lookup-{view_index}")


@dataclass(frozen=True)
class Representation:
    """The distinct texts of a corpus as features, whether fitted or transformed."""

    index: DeduplicationIndex
    texts: list[str]
    documents: Documents
    matrices: dict[str, Matrix]
    view_states: dict[str, Any]
    lookup_results: dict[str, Any]

    def compute_coverage(self, views: Mapping[str, View]) -> Floats:
        """Return the product of the `View.compute_coverage` of `views`, for each text."""
        coverage = np.ones(len(self.texts))
        for name, view in views.items():
            coverage *= view.compute_coverage(self.documents, self.matrices[name])
        return coverage


def read_representation(reader: ArtifactReader) -> Representation:
    """Assemble `REPRESENTATION_ARTIFACTS`."""
    return Representation(
        reader.read_value(INDEX),
        [text for shard in reader.read_all_shards(TEXTS) for text in shard],
        reader.read_value(DOCUMENTS),
        reader.read_value(MATRICES),
        reader.read_value(VIEW_STATES),
        reader.read_value(LOOKUP_RESULTS),
    )


def apply_row_split(corpus: Corpus, row_split: RowSplit | None) -> tuple[Corpus, list[str]]:
    """Return `corpus` with a record for each part of a row, and the passages that split them."""
    if row_split is None:
        return corpus, []
    # Serialization turns the named tuple into a list.
    texts, row_indices, passages = row_split
    table = corpus.table.select_records(row_indices.tolist())
    return replace(corpus, table=table, texts=texts), passages
