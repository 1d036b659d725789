"""Convert a run to the files of a run directory, and back. docs/formats.md describes them."""

import json
from collections.abc import Iterable
from typing import Any

from leiju.csv_writer import render_csv
from leiju.domain.batches import describe_batches
from leiju.domain.run import Run
from leiju.messages import format_stored_text
from leiju.pipeline.units import get_text_unit
from leiju.report import render_report
from leiju.report.tables import build_assignment_table, build_tag_table
from leiju.serialization import deserialize_value, serialize_value
from leiju.storage.schema import FORMAT_VERSION, decode_run, encode_cluster, encode_run

SUMMARY_FILE = "clusters.json"
STATE_FILE = "state.npz"


def render_run_files(run: Run) -> dict[str, bytes]:
    """Return the content of each file, by name."""
    files = {
        **{name: text.encode() for name, text in run.files.items()},
        "assignments.csv": render_csv(build_assignment_table(run)),
        "report.html": render_report(run).encode(),
        STATE_FILE: serialize_value(encode_run(run)),
    }
    if run.tags:
        files["tags.csv"] = render_csv(build_tag_table(run))
    summary = _build_summary(run, [*files, SUMMARY_FILE])
    return {**files, SUMMARY_FILE: json.dumps(summary, ensure_ascii=False, indent=2).encode()}


def deserialize_run(state_content: bytes) -> Run:
    """Return the run in a `STATE_FILE`. No other file is read, so revisions cannot be mixed."""
    return decode_run(deserialize_value(state_content))


def _build_summary(run: Run, file_names: Iterable[str]) -> dict[str, Any]:
    summary = {
        "format": FORMAT_VERSION,
        "method": run.settings.method,
        "options": run.settings.options,
        "seed": run.settings.seed,
        "versions": run.versions,
        "records": run.row_count,
        **get_text_unit(run.settings).count_parts(run),
        **describe_batches(run),
        "unassigned": run.unassigned,
        "text_columns": run.corpus.text_columns,
        "columns": list(run.corpus.table.columns),
        "notes": list(map(format_stored_text, run.notes)),
        "edits": [record.edit for record in run.history],
        "files": sorted(file_names),
        "clusters": list(map(encode_cluster, run.clusters)),
    }
    if run.tags:
        summary["tags"] = [{"name": t.name, "words": t.words, "size": t.size} for t in run.tags]
    if run.classification:
        summary["classification"] = run.classification.to_summary()
    return summary
