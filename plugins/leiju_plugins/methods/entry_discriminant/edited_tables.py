"""Keep the cluster ids in relations.csv and between.csv current after edits."""

import csv
import io

from leiju import Run
from leiju.toolkit.files import render_csv


def update_tables(result: Run) -> dict[str, str]:
    """Return both tables with each term's current cluster, keeping every row for `undo`."""
    labels = dict(zip(result.corpus.texts, result.labels, strict=True))
    # `render_csv` puts an apostrophe before a term that looks like a formula.
    labels = {f"'{term}": label for term, label in labels.items()} | labels
    # The second cluster cannot be recomputed without the entries, and its id may no longer exist.
    second_name = "second_cluster_before_edits" if result.history else "second_cluster"
    tables = {}
    for file_name in sorted(result.files.keys() & {"relations.csv", "between.csv"}):
        columns = {
            second_name if name.startswith("second_cluster") else name: cells
            for name, cells in _parse_columns(result.files[file_name]).items()
        }
        columns["cluster"] = [labels.get(term) or "" for term in columns["term"]]
        tables[file_name] = render_csv(columns).decode()
    return tables


def _parse_columns(content: str) -> dict[str, list[str]]:
    header, *rows = csv.reader(io.StringIO(content.removeprefix("\ufeff"), newline=""))
    return {name: [row[index] for row in rows] for index, name in enumerate(header)}
