"""The Excel workbook: a summary to read, and every row to filter."""

import io
from collections.abc import Iterator, Sequence

from leiju.domain.batches import (
    BATCH_COLUMN,
    compute_share_change,
    count_batch_rows,
    get_batch_numbers,
)
from leiju.domain.classification import Classification
from leiju.domain.run import Run
from leiju.messages import Language, Message, format_message, format_reason
from leiju.messages.catalogue import has_message
from leiju.pipeline.units import get_text_unit
from leiju.report.breakdown import Breakdown, compute_breakdown
from leiju.report.redacted import RedactedResult, has_quotes
from leiju.report.sheets import Column, write_sheets
from leiju.report.tables import build_assignment_table, build_tag_table

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LANGUAGES: tuple[Language, ...] = ("zh", "en")
_QUOTE_COUNT = 3
_MENTION_KINDS = ("affirmed", "negated", "complaint", "praise", "unjudged")
_ATTRIBUTE_STYLES = {
    "weight": "number",
    "senders": "count",
    "location": "text",
    "first_date": "text",
    "last_date": "text",
}


def render_workbook(result: Run) -> bytes:
    """Return the content of an xlsx file."""
    sheets = {
        _format_heading("workbook-summary"): _build_summary_sheet(result),
        _format_heading("workbook-rows"): _build_row_sheet(result),
    }
    if batch_sizes := count_batch_rows(result):
        sheets[_format_heading("workbook-changes")] = _build_batch_sheet(result, batch_sizes)
    if breakdown := compute_breakdown(result):
        sheets[_format_heading("workbook-breakdown")] = _build_crosstab_sheet(result, breakdown)
    if result.classification:
        sheet = _build_classification_sheet(result, result.classification)
        sheets[_format_heading("workbook-classification")] = sheet
    if result.tags:
        sheets[_format_heading("workbook-tags")] = _build_tag_sheet(result)
        sheets[_format_heading("workbook-tagged-rows")] = [
            Column(*item) for item in build_tag_table(result).items()
        ]
    if isinstance(result, RedactedResult):
        code = "workbook-sharing-notice" if result.includes_quotes else "workbook-no-quotes-notice"
        notice = [format_message(Message(code), language) for language in _LANGUAGES]
        sheets[_format_heading("workbook-notice")] = [
            Column(_format_heading("workbook-before-sharing"), notice, "prose")
        ]
    if result.notes:
        sheets[_format_heading("workbook-notes")] = _build_note_sheet(result.notes)
    buffer = io.BytesIO()
    write_sheets(sheets, buffer)
    return buffer.getvalue()


def _format_heading(code: str, **parameters: object) -> str:
    """Return the message `code` in Chinese and then in English, as a workbook has many readers."""
    message = Message(code, **parameters)
    return " ".join(format_message(message, language, "page") for language in _LANGUAGES)


def _format_trend(trend: str | None) -> str:
    return _format_heading(f"workbook-{trend}") if trend else ""


def _format_detail_heading(label: str) -> str:
    code = f"workbook-detail-{label.replace('_', '-')}"
    return _format_heading(code) if has_message(code) else label


def _format_reason(reason: str) -> str:
    wordings = dict.fromkeys(format_reason(reason, language) for language in _LANGUAGES)
    return f"{_format_heading('workbook-unassigned')}: {' '.join(wordings)}"


def _build_summary_sheet(result: Run) -> list[Column]:
    """Return a row for each cluster, then one for each unassigned reason."""
    clusters, reasons = result.clusters, result.unassigned_counts
    sizes = [*(cluster.size for cluster in clusters), *reasons.values()]
    names = [
        *(cluster.name for cluster in clusters),
        *map(_format_reason, reasons),
    ]
    labels = dict.fromkeys(label for cluster in clusters for label in cluster.details)
    levels = [cluster.depth for cluster in clusters]
    return [
        Column(_format_heading("workbook-id"), [cluster.id for cluster in clusters]),
        *(
            [Column(_format_heading("workbook-level"), levels, "count")]
            if max(levels, default=1) > 1
            else []
        ),
        Column(_format_heading("workbook-name"), names, "prose"),
        *_build_count_columns(result, sizes),
        *_build_attribute_columns(result),
        Column(
            _format_heading("workbook-keywords"),
            ["、".join(cluster.keywords) for cluster in clusters],
            "prose",
        ),
        *(_build_quote_columns(result) if has_quotes(result) else ()),
        *(
            Column(
                _format_detail_heading(label),
                [cluster.details.get(label, "") for cluster in clusters],
                "prose",
            )
            for label in labels
        ),
    ]


def _build_count_columns(result: Run, sizes: Sequence[int]) -> list[Column]:
    """Return counts and shares; for mentions, which can overlap, also their denominator."""
    shares = Column(
        _format_heading("workbook-share"), [size / result.row_count for size in sizes], "share"
    )
    if not any(cluster.mentions for cluster in result.clusters):
        return [Column(_format_heading("workbook-count"), sizes, "count"), shares]
    denominator = Column(
        _format_heading("workbook-total"), [result.row_count] * len(sizes), "count"
    )
    return [Column(_format_heading("workbook-mention-count"), sizes, "count"), denominator, shares]


def _build_attribute_columns(result: Run) -> Iterator[Column]:
    if any(cluster.batch_sizes for cluster in result.clusters):
        trends = [_format_trend(cluster.trend) for cluster in result.clusters]
        yield Column(_format_heading("workbook-trend"), trends)
    if any(cluster.origin == "candidate" for cluster in result.clusters):
        origins = [c.origin and _format_heading(f"workbook-{c.origin}") for c in result.clusters]
        yield Column(_format_heading("workbook-origin"), [origin or "" for origin in origins])
    for name, style in _ATTRIBUTE_STYLES.items():
        values = [getattr(cluster, name) for cluster in result.clusters]
        if any(value is not None for value in values):
            cells = ["" if value is None else value for value in values]
            yield Column(_format_heading(f"workbook-{name.replace('_', '-')}"), cells, style)
    if mentions := [cluster.mentions for cluster in result.clusters if cluster.mentions]:
        for kind in filter(mentions[0].__contains__, _MENTION_KINDS):
            cells = [counts[kind] for counts in mentions]
            yield Column(_format_heading(f"workbook-{kind}"), cells, "count")


def _build_quote_columns(result: Run) -> list[Column]:
    kinds = {_format_heading("workbook-quote"): [cluster.examples for cluster in result.clusters]}
    if mentions := [cluster.mentions for cluster in result.clusters if cluster.mentions]:
        kinds = {
            _format_heading(f"workbook-{name}-quote"): [
                counts[f"{name}_quotes"] for counts in mentions
            ]
            for name in ("affirmed", "negated")
        }
    return [
        Column(f"{heading} {n + 1}", [_get_item_or_blank(quotes, n) for quotes in lists], "prose")
        for heading, lists in kinds.items()
        for n in range(_QUOTE_COUNT)
    ]


def _build_batch_sheet(result: Run, batch_sizes: Sequence[int]) -> list[Column]:
    """Return a row for each cluster, those with a trend first, and a total."""
    clusters = sorted(result.clusters, key=lambda cluster: not cluster.trend)
    counts = [cluster.batch_sizes or () for cluster in clusters]
    shares = [compute_share_change(sizes, batch_sizes) for sizes in counts]
    names = [*(cluster.name for cluster in clusters), _format_heading("workbook-all-rows")]
    return [
        Column(_format_heading("workbook-id"), [cluster.id for cluster in clusters]),
        Column(_format_heading("workbook-name"), names, "prose"),
        Column(_format_heading("workbook-trend"), [_format_trend(c.trend) for c in clusters]),
        Column(_format_heading("workbook-before"), [before for before, _ in shares], "share"),
        Column(_format_heading("workbook-after"), [after for _, after in shares], "share"),
        *(
            Column(_format_heading("workbook-batch", number=number), sizes, "count")
            for number, sizes in enumerate(zip(*counts, batch_sizes, strict=True), 1)
        ),
    ]


def _build_classification_sheet(result: Run, classification: Classification) -> list[Column]:
    """Return the accuracy, the confused pairs and the rows to label, side by side."""
    pairs, accuracy = classification.confused_pairs, classification.accuracy
    cells: dict[str, tuple[Sequence[str | float], str]] = {
        "workbook-labelled-rows": ([classification.labelled_rows], "count"),
        "workbook-accuracy": ([] if accuracy is None else [accuracy], "share"),
        "workbook-expected": ([result[pair.expected].name for pair in pairs], "text"),
        "workbook-predicted": ([result[pair.predicted].name for pair in pairs], "text"),
        "workbook-count": ([pair.row_count for pair in pairs], "count"),
        "workbook-rows-to-label": (classification.rows_to_label, "number"),
    }
    return [Column(_format_heading(code), *column) for code, column in cells.items()]


def _build_note_sheet(notes: Sequence[str]) -> list[Column]:
    return [
        Column(
            format_message(Message("workbook-language"), language),
            [format_message(note, language, "page") for note in notes],
            "prose",
        )
        for language in _LANGUAGES
    ]


def _build_tag_sheet(result: Run) -> list[Column]:
    return [
        Column(_format_heading("workbook-tag"), [tag.name for tag in result.tags]),
        *_build_count_columns(result, [tag.size for tag in result.tags]),
        Column(
            _format_heading("workbook-words"),
            ["、".join(tag.words) for tag in result.tags],
            "prose",
        ),
    ]


def _build_row_sheet(result: Run) -> list[Column]:
    scores = zip(result.scores.tolist(), result.cluster_indices.tolist(), strict=True)
    numbers = {
        "row": Column("row", result.corpus.table.rows, "number"),
        "score": Column("score", [score if index >= 0 else "" for score, index in scores], "score"),
    }
    if (batch_numbers := get_batch_numbers(result)) is not None:
        numbers[BATCH_COLUMN] = Column(BATCH_COLUMN, batch_numbers.tolist(), "number")
    table = build_assignment_table(result)
    if not has_quotes(result):
        for name in get_text_unit(result.settings).get_part_columns(result):
            del table[name]
    return [numbers.get(name) or Column(name, cells) for name, cells in table.items()]


def _build_crosstab_sheet(result: Run, breakdown: Breakdown) -> list[Column]:
    """Return a row for each cluster and a total, with a column for each group or period."""
    rest_labels = (f"({_format_heading(code)})" for code in ("workbook-other", "workbook-blank"))
    labels = [*breakdown.labels, *rest_labels]
    trends, starts = [""] * len(result.clusters), [""] * len(result.clusters)
    for change in breakdown.changes:
        trends[change.cluster] = _format_trend(change.trend)
        starts[change.cluster] = labels[change.start]
    change_columns = [
        Column(_format_heading("workbook-trend"), trends),
        Column(_format_heading("workbook-since"), starts),
    ]
    count_rows = [*breakdown.counts, breakdown.totals]
    return [
        Column(_format_heading("workbook-id"), [cluster.id for cluster in result.clusters]),
        Column(
            _format_heading("workbook-name"),
            [*(cluster.name for cluster in result.clusters), _format_heading("workbook-all-rows")],
        ),
        *(
            Column(label, [counts[index] for counts in count_rows], "count")
            for index, label in enumerate(labels)
            if index < len(breakdown.labels) or breakdown.totals[index]
        ),
        *(change_columns if breakdown.changes else ()),
    ]


def _get_item_or_blank(items: Sequence[str], index: int) -> str:
    return items[index] if index < len(items) else ""
