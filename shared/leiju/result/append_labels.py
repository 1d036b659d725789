"""Apply the label column of a batch that is appended to a classified run."""

from dataclasses import replace

import numpy as np

from leiju.corpus.cells import format_value_list
from leiju.domain.run import Run
from leiju.messages import Message
from leiju.pipeline.classification.labels import match_labels
from leiju.pipeline.classification.tree import CategoryTree


def apply_batch_labels[R: Run](run: R, old_count: int) -> R:
    """Put each labelled record from `old_count` on in its category, for a refit to learn from."""
    if not (column := run.settings.label_column) or run.classification is None:
        return run
    tree, cells = CategoryTree.from_clusters(run.clusters), run.corpus.table.columns[column]
    nodes = match_labels(tree, cells[old_count:])
    unknown_labels = {cells[old_count + index].strip() for index in np.flatnonzero(nodes < 0)}
    records, nodes = old_count + np.flatnonzero(nodes >= 0), nodes[nodes >= 0]
    cluster_indices, scores = run.cluster_indices.copy(), run.scores.copy()
    cluster_indices[records], scores[records] = nodes, 1
    classification = replace(
        run.classification,
        labelled_records=np.append(run.classification.labelled_records, records),
        label_depths=np.append(run.classification.label_depths, tree.depths[nodes]),
    )
    notes = run.notes
    if labels := sorted(unknown_labels - {""}):
        notes += (Message("classify-batch-labels-unused", labels=format_value_list(labels)),)
    return replace(
        run,
        cluster_indices=cluster_indices,
        scores=scores,
        classification=classification,
        notes=notes,
    )
