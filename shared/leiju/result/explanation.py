"""Explain one row's assignment, from the run alone and without its knowledge sources."""

from dataclasses import dataclass

import numpy as np

from leiju.domain.run import Run
from leiju.pipeline.attribution import attribute_words


@dataclass(frozen=True)
class RowExplanation:
    """Plain data: `dataclasses.asdict` gives its JSON form."""

    row: int
    text: str
    cluster: str | None
    cluster_name: str | None
    score: float | None
    runner_up: str | None
    """The id of the second-best first-level cluster."""
    runner_up_name: str | None
    words: tuple[str, ...]
    """The words that point to its cluster, in their original spelling, the strongest first."""
    runner_up_words: tuple[str, ...]
    evidence: dict[str, str]
    """The cells that the method added for it, such as concepts or senses."""
    moved: bool
    """Whether a `move` edit assigned it."""
    labelled: bool
    """Whether its cell in the label column assigned it."""
    reason: str | None
    """Why it has no cluster."""


def explain_row(run: Run, row: int, clause: int | None = None) -> RowExplanation:
    """Explain the record with the number `row` in `assignments.csv`."""
    record = run.find_record_index(row, clause)
    index, runner_up_index = int(run.cluster_indices[record]), int(run.runner_up_indices[record])
    cluster = run.clusters[index] if index >= 0 else None
    runner_up = run.clusters[runner_up_index] if runner_up_index >= 0 else None
    text = run.corpus.texts[record]
    [attribution] = attribute_words(run, np.array([record]))
    is_labelled = run.classification is not None and record in run.classification.labelled_records
    return RowExplanation(
        row=int(row),
        text=text,
        cluster=cluster.id if cluster else None,
        cluster_name=cluster.name if cluster else None,
        score=float(run.scores[record]) if cluster else None,
        runner_up=runner_up.id if runner_up else None,
        runner_up_name=runner_up.name if runner_up else None,
        words=tuple(attribution.cluster_words),
        runner_up_words=tuple(attribution.runner_up_words),
        evidence={name: cells[record] for name, cells in run.columns.items() if cells[record]},
        moved=text in run.moved_texts,
        labelled=is_labelled and text not in run.corrected_texts,
        reason=run.reason_table.get(index),
    )
