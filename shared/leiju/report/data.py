"""The data that the report embeds. Clusters and rows are referred to by index."""

from dataclasses import asdict, replace
from itertools import compress
from typing import Any

import numpy as np

from leiju.domain.batches import describe_batches
from leiju.domain.run import Run
from leiju.messages import translate_message
from leiju.pipeline.attribution import attribute_words
from leiju.pipeline.units import get_text_unit
from leiju.report.breakdown import compute_breakdown
from leiju.report.cluster_words import list_cluster_words
from leiju.report.layout import compute_layout
from leiju.report.redacted import RedactedResult, has_quotes
from leiju.report.sample import HIDDEN_CLUSTER_INDEX, Sample, draw_sample
from leiju.report.style import get_report_style
from leiju.text.excerpts import truncate_text
from leiju.text.normalization import normalize_text, to_code_points

_MAX_EVIDENCE_CHARACTERS = 200
_MENTION_KINDS = ("affirmed", "negated", "complaint", "praise", "unjudged")


def build_page_data(result: Run) -> dict[str, Any]:
    """Return the data of one result's page."""
    full_result, result = result, _truncate_groups(result)
    sample = draw_sample(result)
    rows = _serialize_rows(result, sample)
    breakdown = compute_breakdown(result)
    has_unattributed_rows = len(sample.attributed_records) < len(sample.records)
    root_count = sum(not cluster.parent for cluster in full_result.clusters)
    return {
        "records": result.row_count,
        "clauses": get_text_unit(result.settings).count_parts(result).get("clauses"),
        "groups": root_count if get_report_style(full_result).max_roots else None,
        "shared": isinstance(result, RedactedResult),
        "quotes": has_quotes(result),
        "tags": [
            {
                "name": tag.name,
                "words": tag.words,
                "size": tag.size,
                "rows": sample.find_positions(records),
            }
            for tag, records in zip(result.tags, sample.tagged_records, strict=True)
        ],
        "textColumns": result.corpus.text_columns,
        "method": result.settings.method,
        "version": result.versions["leiju"],
        "seed": result.settings.seed,
        "edits": len(result.history),
        "notes": list(map(translate_message, result.notes)),
        "weightColumn": result.settings.weight_column,
        "classification": result.classification and result.classification.to_summary(),
        **describe_batches(result),
        "unassigned": [
            {"code": code, "reason": reason, "count": full_result.unassigned_counts[reason]}
            for code, reason in result.reason_table.items()
            if (result.cluster_indices == code).any()
        ],
        "clusters": _serialize_clusters(result, sample),
        "rows": rows,
        "clusterWords": list_cluster_words(result) if has_unattributed_rows else [],
        "folds": _build_normalization_map("".join(rows["text"])),
        "by": breakdown and asdict(breakdown),
    }


def _truncate_groups(result: Run) -> Run:
    """Drop the first-level clusters past `ReportStyle.max_roots`, and hide their records."""
    roots = [cluster for cluster in result.clusters if not cluster.parent]
    if (max_roots := get_report_style(result).max_roots) is None or len(roots) <= max_roots:
        return result
    # Appended clusters come last, so those with a trend are chosen before the others.
    changed_ids = {cluster.path_ids[0] for cluster in result.clusters if cluster.trend}
    roots.sort(
        key=lambda root: (root.id in changed_ids, root.weight or 0, root.senders or 0, root.size),
        reverse=True,
    )
    kept_ids = {root.id for root in roots[:max_roots]}
    is_kept = np.array([cluster.path_ids[0] in kept_ids for cluster in result.clusters])
    new_indices = np.where(is_kept, np.cumsum(is_kept) - 1, HIDDEN_CLUSTER_INDEX).astype(np.int32)
    old_indices = result.cluster_indices
    return replace(
        result,
        clusters=tuple(compress(result.clusters, is_kept)),
        cluster_indices=np.where(old_indices >= 0, new_indices[old_indices.clip(0)], old_indices),
    )


def _serialize_clusters(result: Run, sample: Sample) -> list[dict[str, Any]]:
    index_by_id = {cluster.id: index for index, cluster in enumerate(result.clusters)}
    return [
        {
            "id": cluster.id,
            "parent": index_by_id[cluster.parent] if cluster.parent else None,
            "name": cluster.name,
            "size": cluster.size,
            "keywords": cluster.keywords,
            "details": list(cluster.details.items()),
            "senders": cluster.senders,
            "weight": cluster.weight,
            "location": cluster.location,
            "origin": cluster.origin,
            "trend": cluster.trend,
            "batch_sizes": cluster.batch_sizes,
            "dates": cluster.first_date and [cluster.first_date, cluster.last_date],
            "mentions": cluster.mentions
            and {kind: cluster.mentions.get(kind) for kind in _MENTION_KINDS},
            **{
                kind: sample.find_positions(quotes[index]) for kind, quotes in sample.quotes.items()
            },
            "x": position.x,
            "y": position.y,
            "nearest": position.nearest_index,
        }
        for index, (cluster, position) in enumerate(
            zip(result.clusters, compute_layout(result), strict=True)
        )
    ]


def _serialize_rows(result: Run, sample: Sample) -> dict[str, Any]:
    """Return the sampled records as columns, which is half the size of an object for each."""
    records, texts = sample.records.tolist(), result.corpus.texts
    row_numbers, moved_texts = result.corpus.table.rows, result.moved_texts
    words = attribute_words(result, sample.attributed_records)
    unit = get_text_unit(result.settings)
    part_numbers = (unit.get_part_number(result, record) for record in records)
    is_truncated = any(len(texts[record]) > sample.max_text_characters for record in records)
    return {
        "number": [row_numbers[record] for record in records],
        "clause": [number for number in part_numbers if number],
        "text": [truncate_text(texts[record], sample.max_text_characters) for record in records],
        "cutAt": sample.max_text_characters if is_truncated else None,
        "place": result.cluster_indices[sample.records].tolist(),
        "score": result.scores[sample.records].tolist(),
        "runnerUp": result.runner_up_indices[sample.records].tolist(),
        "words": dict(zip(sample.find_positions(sample.attributed_records), words, strict=True)),
        "moved": [
            index
            for index, record in enumerate(records)
            if moved_texts and texts[record] in moved_texts
        ],
        "evidence": [
            (name, [truncate_text(cells[record], _MAX_EVIDENCE_CHARACTERS) for record in records])
            for name, cells in result.columns.items()
        ],
    }


def _build_normalization_map(text: str) -> dict[str, str]:
    """Return the characters that normalization changes, so that a search for 手机 finds 手機."""
    characters = "".join(map(chr, np.flatnonzero(np.bincount(to_code_points(text))).tolist()))
    return {
        old: new
        for old, new in zip(characters, normalize_text(characters), strict=True)
        if old != new
    }
