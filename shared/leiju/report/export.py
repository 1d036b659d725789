"""Export a result as one file: a workbook or the report, complete or redacted for sharing."""

from collections.abc import Sequence
from pathlib import Path

from leiju.domain.run import Run
from leiju.output import check_not_corpus, check_output_path, write_file
from leiju.report.page import render_report
from leiju.report.sharing import redact_result
from leiju.report.workbook import render_workbook


def export_result(
    result: Run,
    path: Path,
    *,
    share: bool = False,
    columns: Sequence[str] = (),
    quotes: bool = True,
    force: bool = False,
) -> None:
    """Write the format that `path` names. `columns` or no `quotes` implies `share`."""
    suffix = get_export_suffix(path)
    check_output_path(path, suffix, force=force, inputs=result.inputs)
    check_not_corpus(path, lambda: result.corpus)
    if share or columns or not quotes:
        result = redact_result(result, columns, include_quotes=quotes)
    write_file(render_export(result, suffix), path)


def get_export_suffix(path: Path) -> str:
    """Return `.html` if `path` has that suffix, and otherwise `.xlsx`."""
    return ".html" if path.suffix.lower() == ".html" else ".xlsx"


def render_export(result: Run, suffix: str) -> bytes:
    """Return the content of an `.html` or an `.xlsx` file."""
    return render_report(result).encode() if suffix == ".html" else render_workbook(result)
