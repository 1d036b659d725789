"""The public face of a run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from leiju.corpus.frames import create_corpus
from leiju.domain.run import Run
from leiju.interfaces.language_model import LanguageModel
from leiju.knowledge.arguments import parse_knowledge_arguments
from leiju.prediction.probabilities import Probabilities
from leiju.report.notebook import render_notebook_table
from leiju.report.tables import build_data_frame
from leiju.result.assign import Assigner, Predictions
from leiju.result.builder import undo_edit
from leiju.result.edits import (
    RowReference,
    describe_clusters,
    merge_clusters,
    move_records,
    rename_cluster,
)
from leiju.result.explanation import RowExplanation, explain_row
from leiju.result.split import split_cluster

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result(Run):
    """A run and its operations. It is immutable: an edit returns a new result."""

    @classmethod
    def from_run(cls, run: Run) -> Self:
        return cls(**{field.name: getattr(run, field.name) for field in fields(Run)})

    def _repr_html_(self) -> str:
        return render_notebook_table(self)

    def to_pandas(self) -> pandas.DataFrame:
        """Return the table of `assignments.csv`, with exact cells."""
        return build_data_frame(self)

    def save(self, folder: str | Path, *, force: bool = False) -> None:
        """Write a run directory at `folder`, atomically. `force` replaces an earlier run."""
        from leiju.storage.run_directory import save_run

        save_run(self, Path(folder), force=force)

    def export(
        self,
        path: str | Path,
        *,
        share: bool = False,
        columns: Sequence[str] = (),
        quotes: bool = True,
        force: bool = False,
    ) -> None:
        """Write an Excel workbook of the clusters and rows, or the report if `path` is `.html`.

        With `share`, it holds only the texts and `columns`, with contact details masked; personal
        names may remain. `quotes=False` also omits the texts.
        """
        from leiju.report.export import export_result

        export_result(self, Path(path), share=share, columns=columns, quotes=quotes, force=force)

    def why(self, row: int, clause: int | None = None) -> RowExplanation:
        """Explain the assignment of a `row`, or of one `clause` of it. Both count from 1."""
        return explain_row(self, row, clause)

    def assign(
        self, texts: Iterable[Any], *, text_columns: Sequence[str] = (), **knowledge: Any
    ) -> Predictions:
        """Assign new `texts`. Pass the `knowledge` that the run used, as in `leiju.cluster`.

        For a DataFrame, `text_columns` defaults to those of the run.
        """
        corpus = create_corpus(texts, text_columns, reference=self.corpus)
        return Assigner(self, parse_knowledge_arguments(corpus, knowledge)).assign(corpus)

    def append_records(
        self,
        texts: Iterable[Any],
        *,
        text_columns: Sequence[str] = (),
        period: str | None = None,
        **arguments: Any,
    ) -> Self:
        """Return a result of the old rows and then `texts`, in which clusters have a `trend`.

        New rows join old clusters or form new ones. `arguments` are the knowledge that the run
        used, and the new rows' values for `by`, `date` and the like, as in `leiju.cluster`.
        """
        from leiju.result.append_arguments import append_texts

        return append_texts(self, texts, text_columns, period, arguments)

    def compute_probabilities(self, **knowledge: Any) -> Probabilities:
        """Return each record's probability (row) for each of `clusters` (column).

        The first-level columns sum to 1, and children sum to their parent. A text without usable
        words has a zero row. Pass the `knowledge` that the run used.
        """
        locations = parse_knowledge_arguments(self.corpus, knowledge)
        return Assigner(self, locations).compute_probabilities(self)

    def rename(self, cluster_id: str, name: str) -> Self:
        """Name a cluster. Later edits keep the name."""
        return rename_cluster(self, cluster_id, name)

    def merge(self, *cluster_ids: str) -> Self:
        """Merge clusters into the first."""
        return merge_clusters(self, cluster_ids)

    def split(self, cluster_id: str, count: int, **knowledge: Any) -> Self:
        """Divide a cluster into `count` children. Pass the `knowledge` that the run used."""
        locations = parse_knowledge_arguments(self.corpus, knowledge)
        return split_cluster(self, cluster_id, count, locations)

    def move(
        self, row: int | Iterable[RowReference], cluster_id: str, clause: int | None = None
    ) -> Self:
        """Move a `row`, or one `clause` of it, with its duplicates. Both count from 1.

        To move several as one edit, pass a list of row numbers or of (row, clause) pairs.
        """
        return move_records(self, row if isinstance(row, Iterable) else [(row, clause)], cluster_id)

    def refit(self, **knowledge: Any) -> Self:
        """Learn from the moved and labelled rows, and reassign the others. Names and moves stay.

        Pass the `knowledge` that the run used.
        """
        from leiju.result.refit import refit_run

        return refit_run(self, parse_knowledge_arguments(self.corpus, knowledge))

    def describe_clusters(self, llm: str | LanguageModel) -> Self:
        """Have `llm`, such as `openai:URL#MODEL`, write names and summaries. Your names stay."""
        return describe_clusters(self, llm)

    def undo(self) -> Self:
        """Revert the latest edit."""
        return undo_edit(self)
