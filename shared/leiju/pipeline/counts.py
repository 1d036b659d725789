"""Recompute the fields of each cluster that follow from its members."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import fsum

import numpy as np

from leiju.corpus.date_column import get_date_cells
from leiju.corpus.dates import extract_date_part, read_dates
from leiju.domain.batches import compute_batch_fields
from leiju.domain.cluster import LOCATION_COLUMN
from leiju.domain.counting import compute_sender_ids, count_distinct_values, list_distinct_values
from leiju.domain.numeric_columns import read_weights
from leiju.domain.run import Run
from leiju.pipeline.units import get_text_unit


def update_cluster_counts[R: Run](run: R) -> R:
    """Return `run` with each cluster's senders, weight, dates and unit counts up to date."""
    if not run.clusters:
        return run
    settings, table = run.settings, run.corpus.table
    fields = dict(get_text_unit(settings).compute_cluster_counts(run))
    fields |= compute_batch_fields(run)
    if settings.count_by:
        fields["senders"] = count_distinct_values(run, compute_sender_ids(table, settings.count_by))
    if settings.weight_column:
        fields["weight"] = _sum_row_weights(run, settings.weight_column)
    if LOCATION_COLUMN in run.columns:
        fields["location"] = _find_cluster_locations(run)
    if settings.date:
        date_lists = _list_cluster_dates(run, get_date_cells(table, settings.date))
        fields["first_date"] = [dates[0] if dates else None for dates in date_lists]
        fields["last_date"] = [dates[-1] if dates else None for dates in date_lists]
    clusters = tuple(
        replace(cluster, **{name: values[index] for name, values in fields.items()})
        for index, cluster in enumerate(run.clusters)
    )
    return replace(run, clusters=clusters)


def _find_cluster_locations(run: Run) -> list[str | None]:
    """Return each cluster's most frequent location, and the first in sorted order on a tie."""
    cells = np.array(run.columns[LOCATION_COLUMN], object)
    record_lists = list_distinct_values(run, np.arange(len(run)), cells != "")
    counters = (Counter(sorted(cells[records])) for records in record_lists)
    return [max(counts, key=counts.__getitem__, default=None) for counts in counters]


def _sum_row_weights(run: Run, column: str) -> list[float]:
    """Return each cluster's total of `column`, with each row once. A whole total is an `int`."""
    weights = read_weights(run.corpus.table, column)
    first_records = np.repeat(run.row_starts, np.diff(run.row_starts, append=len(run)))
    totals = [round(fsum(weights[rows]), 6) for rows in list_distinct_values(run, first_records)]
    return [int(total) if total.is_integer() else total for total in totals]


def _list_cluster_dates(run: Run, cells: Sequence[str]) -> list[list[str]]:
    """Return each cluster's distinct dates in ISO format, ascending."""
    date_cells = list(map(extract_date_part, cells))
    iso_by_cell = {cell: day.isoformat() for cell, day in read_dates(set(date_cells)).items()}
    dates, date_ids = np.unique([iso_by_cell.get(c, "") for c in date_cells], return_inverse=True)
    id_lists = list_distinct_values(run, date_ids, dates[date_ids] != "")
    return [dates[ids].tolist() for ids in id_lists]
