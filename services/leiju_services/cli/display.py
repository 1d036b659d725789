"""Terminal output during and after a run."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from rich.console import Console
from rich.table import Table
from rich.text import Text

from leiju.domain.batches import compute_share_change, count_batch_rows, select_baseline_batches
from leiju.domain.cluster import Cluster, Trend
from leiju.messages import format_code, format_message, format_reason, format_stage
from leiju.pipeline.runner import ProgressCallback
from leiju.pipeline.units import get_text_unit
from leiju.result.model import Result
from leiju_services.cli.classification_summary import describe_classification

_MAX_ROWS = 80
_MAX_COLUMNS_WITH_KEYWORDS = 3
_KEYWORD_COUNT = 5
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@contextmanager
def show_progress() -> Iterator[ProgressCallback]:
    """Show progress on standard error: a bar in a terminal, otherwise a line for each stage."""
    console = Console(stderr=True, emoji=False)
    if not console.is_terminal:
        printed_stages: set[str] = set()

        def print_stage(stage: str, fraction: float) -> None:
            if stage not in printed_stages:
                printed_stages.add(stage)
                console.out(f"{fraction:4.0%} {format_stage(stage)}", highlight=False)

        yield print_stage
        return
    from rich import progress

    columns = [*progress.Progress.get_default_columns()[:-1], progress.TimeElapsedColumn()]
    with progress.Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda stage, fraction: bar.update(
            task, description=format_stage(stage), completed=fraction
        )


def show_summary(result: Result, run_directory: Path) -> None:
    """Print the clusters, the unassigned counts, what changed and the path of the report."""
    clusters = [cluster for cluster in result.clusters if cluster.size]
    nonempty_count = len(clusters)
    if len(clusters) > _MAX_ROWS:
        clusters = [cluster for cluster in clusters if cluster.parent is None][:_MAX_ROWS]
    console = Console(emoji=False)
    if clusters:
        console.print(_build_table(result, clusters))
    lines = [
        *_describe_counts(result, nonempty_count - len(clusters)),
        *describe_classification(result),
        *_describe_changes(result),
        *map(format_message, result.notes),
        format_code("summary-cli-report", path=run_directory / "report.html"),
    ]
    for line in lines:
        console.print(_escape_text(line), soft_wrap=True)


def _describe_counts(result: Result, omitted_count: int) -> Iterator[str]:
    total = str(result.row_count)
    yield format_code("summary-cli-records", count=total, columns=result.corpus.text_columns)
    for count in get_text_unit(result.settings).count_parts(result).values():
        yield format_code("summary-cli-clauses", count=str(count))
    if omitted_count:
        yield format_code("summary-cli-omitted", count=str(omitted_count))
    for reason, count in result.unassigned_counts.most_common():
        yield format_code("summary-cli-unassigned", count=str(count), reason=format_reason(reason))
    for tag in result.tags:
        yield format_code("summary-cli-tag", name=tag.name, count=str(tag.size), total=total)


def _describe_changes(result: Result) -> Iterator[str]:
    if not (sizes := count_batch_rows(result)):
        return
    baseline = select_baseline_batches(sizes)
    yield format_code(
        "summary-cli-batches",
        batch=len(sizes),
        count=sizes[-1],
        baseline="–".join(map(str, dict.fromkeys([baseline[0], baseline[-1]]))),
        total=sum(sizes[number - 1] for number in baseline),
    )
    trends = {cluster.id: cluster.trend for cluster in result.clusters}
    changed = [
        cluster
        for cluster in result.clusters
        if cluster.trend and cluster.trend not in map(trends.get, cluster.path_ids[:-1])
    ]
    for cluster in sorted(changed, key=lambda c: get_args(Trend).index(c.trend))[:_MAX_ROWS]:
        counts = cluster.batch_sizes or ()
        before, after = compute_share_change(counts, sizes)
        yield "  " + format_code(
            "summary-cli-change",
            trend=cluster.trend,
            cluster=f"{cluster.id} {cluster.name}",
            before=f"{before:.1%}",
            after=f"{after:.1%}",
            count=counts[-1],
        )
    if not changed:
        yield "  " + format_code("summary-cli-no-change")


def _build_table(result: Result, clusters: Sequence[Cluster]) -> Table:
    row_count = result.row_count
    mentions = [cluster.mentions for cluster in clusters if cluster.mentions]
    columns: dict[str, Sequence[object]] = {
        "summary-weight": [cluster.weight for cluster in clusters],
        "summary-senders": [cluster.senders for cluster in clusters],
        "summary-mentions" if mentions else "summary-rows": [
            f"{cluster.size}/{row_count}" if mentions else cluster.size for cluster in clusters
        ],
        "summary-share": [f"{cluster.size / row_count:.1%}" for cluster in clusters],
        "summary-complaints": [counts["complaint"] for counts in mentions],
        "summary-praise": [counts["praise"] for counts in mentions],
        "summary-unjudged": [counts.get("unjudged") for counts in mentions],
        "summary-first": [cluster.first_date for cluster in clusters],
        "summary-last": [cluster.last_date for cluster in clusters],
    }
    columns = {code: cells for code, cells in columns.items() if set(cells) - {None}}
    table = Table(format_code("summary-id"), format_code("summary-name"), box=None, pad_edge=False)
    for code in columns:
        table.add_column(format_code(code), justify="right", no_wrap=True)
    show_keywords = len(columns) <= _MAX_COLUMNS_WITH_KEYWORDS
    if show_keywords:
        table.add_column(format_code("summary-keywords"))
    for cluster, *cells in zip(clusters, *columns.values(), strict=True):
        cells = [cluster.id, _format_name(cluster), *cells]
        if show_keywords:
            cells.append(" ".join(cluster.keywords[:_KEYWORD_COUNT]))
        table.add_row(*(_escape_text("" if cell is None else str(cell)) for cell in cells))
    return table


def _format_name(cluster: Cluster) -> str:
    """Return the name, with the location if it lacks it. A column would be mostly redundant."""
    if cluster.location and cluster.location not in cluster.name:
        return f"{cluster.name} [{cluster.location}]"
    return cluster.name


def _escape_text(text: str) -> Text:
    """Return `text` without control characters, as a `Text` that Rich does not parse as markup."""
    return Text(_CONTROL_CHARACTER.sub(" ", text))
