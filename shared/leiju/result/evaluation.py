"""Score a run against a column of known classes."""

from collections.abc import Iterable

from leiju.algorithms.metrics import compute_agreement_metrics
from leiju.domain.run import Run
from leiju.errors import InputError
from leiju.messages import Message


def evaluate_run(run: Run, label_column: str, level: int | None = None) -> dict[str, float]:
    """Compare the leaves, or one `level`, with the rows that have a class in `label_column`.

    Unassigned rows count as one more cluster, so leaving hard texts out gains nothing. A row of
    several records counts under the cluster that most of them are in.
    """
    table = run.corpus.table
    if label_column not in table.columns:
        raise InputError(
            Message(
                "run-unknown-label-column", name=repr(label_column), columns=list(table.columns)
            )
        )
    ids_by_row: dict[tuple[int, str], list[str]] = {}
    for row, cell, label in zip(table.rows, table.columns[label_column], run.labels, strict=True):
        ids = ids_by_row.setdefault((row, cell.strip()), [])
        ids += [".".join(label.split(".")[:level])] if label else []
    pairs = [
        (class_name, max(ids, key=ids.count, default=""))
        for (_, class_name), ids in ids_by_row.items()
        if class_name
    ]
    if not pairs:
        raise InputError(Message("run-empty-label-column", name=repr(label_column)))
    class_labels, cluster_labels = map(_encode_labels, zip(*pairs, strict=True))
    return {
        "records": len(pairs),
        "classes": max(class_labels) + 1,
        "clusters": len({cluster_id for _, cluster_id in pairs if cluster_id}),
        **compute_agreement_metrics(class_labels, cluster_labels),
    }


def _encode_labels(names: Iterable[str]) -> list[int]:
    labels: dict[str, int] = {}
    return [labels.setdefault(name, len(labels)) for name in names]
