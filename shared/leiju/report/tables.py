"""The tables of `assignments.csv` and `tags.csv`, as columns of text."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from leiju.corpus.pandas_index import get_record_index
from leiju.domain.assignments import Assignments
from leiju.domain.run import Run
from leiju.pipeline.units import get_text_unit

if TYPE_CHECKING:
    import pandas


def build_assignment_table(assignments: Assignments) -> dict[str, Sequence[str]]:
    """Return the cluster columns, then the input columns, then the explanatory columns."""
    clusters, indices = assignments.clusters, assignments.cluster_indices.clip(-1)
    thousandths = np.where(indices >= 0, np.rint(assignments.scores * 1000), -1).astype(np.intp)
    leading: dict[str, Sequence[str]] = {
        "row": list(map(str, assignments.corpus.table.rows)),
        "cluster": _take_cells([cluster.id for cluster in clusters], indices),
        "cluster_name": _take_cells([cluster.name for cluster in clusters], indices),
        "score": _take_cells([f"{score / 1000:.3f}" for score in range(1001)], thousandths),
    }
    depth = max((cluster.depth for cluster in clusters), default=1)
    names = {cluster.id: cluster.name for cluster in clusters}
    for level in range(1, depth + 1) if depth > 1 else ():
        level_ids = [cluster.path_ids[:level][-1] for cluster in clusters]
        leading[f"level_{level}"] = _take_cells(level_ids, indices)
        leading[f"level_{level}_name"] = _take_cells([names[id_] for id_ in level_ids], indices)
    unit = get_text_unit(assignments.settings)
    leading |= unit.get_part_columns(assignments)
    reasons = [reason or "" for reason in assignments.reasons]
    trailing = {**assignments.columns, "unassigned_reason": reasons}
    input_columns = _rename_collisions(
        unit.get_input_columns(assignments.corpus), {*leading, *trailing}
    )
    return {**leading, **input_columns, **trailing}


def build_tag_table(run: Run) -> dict[str, Sequence[str]]:
    """Return a line for each tag and row that it matches, with the input columns."""
    rows = run.corpus.table.rows
    themes = dict(zip(dict.fromkeys(rows), run.themes, strict=True))
    names = {cluster.id: cluster.name for cluster in run.clusters}
    matches = [(tag, row) for tag in run.tags for row in tag.found]
    leading: dict[str, Sequence[str]] = {
        "tag": [tag.name for tag, _ in matches],
        "words": ["; ".join(tag.found[row]) for tag, row in matches],
        "row": [str(row) for _, row in matches],
        "cluster": ["; ".join(themes[row]) for _, row in matches],
        "cluster_name": ["; ".join(map(names.__getitem__, themes[row])) for _, row in matches],
    }
    if any(cluster.parent for cluster in run.clusters):
        for level in range(1, max(cluster.depth for cluster in run.clusters) + 1):
            level_ids = {cluster.id: cluster.path_ids[:level][-1] for cluster in run.clusters}
            leading[f"level_{level}_name"] = [
                "; ".join(names[level_ids[theme]] for theme in themes[row]) for _, row in matches
            ]
    table = run.corpus.table.select_records(np.searchsorted(rows, [r for _, r in matches]).tolist())
    return {**leading, **_rename_collisions(table.columns, set(leading))}


def build_data_frame(assignments: Assignments) -> pandas.DataFrame:
    """Return the assignment table with numeric `row` and `score`, and nulls where unassigned."""
    import pandas

    frame = pandas.DataFrame(build_assignment_table(assignments))
    frame["row"], frame["score"] = assignments.corpus.table.rows, assignments.scores
    frame.loc[assignments.cluster_indices < 0, ["cluster", "cluster_name", "score"]] = None
    if (index := get_record_index(assignments.corpus)) is not None:
        frame.index = index
    return frame


def _take_cells(cells: Sequence[str], indices: NDArray[np.integer[Any]]) -> list[str]:
    """Return the cell at each of `indices`, and an empty one for -1."""
    return list(np.array([*cells, ""], object)[indices].tolist())


def _rename_collisions(
    columns: Mapping[str, list[str]], reserved: set[str]
) -> dict[str, list[str]]:
    """Prefix `input_` to each name in `columns` until it collides with no other."""
    renamed: dict[str, list[str]] = {}
    for name, cells in columns.items():
        new_name = name
        while (
            new_name in reserved
            or new_name in renamed
            or (new_name != name and new_name in columns)
        ):
            new_name = f"input_{new_name}"
        renamed[new_name] = cells
    return renamed
