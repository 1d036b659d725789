"""Query a result's rows and convert them to response models."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from leiju.algorithms.arrays import Labels
from leiju.corpus.cells import format_excerpt
from leiju.domain import assignments as domain
from leiju.domain.hierarchy import find_cluster_index, find_subtree_indices, list_level_names
from leiju.domain.settings import MAX_NAME_LENGTH
from leiju.domain.tags import Tag
from leiju.errors import InputError
from leiju.messages import Message
from leiju.pipeline.units import get_text_unit
from leiju.result.assign import Predictions
from leiju.result.model import Result
from leiju.text.excerpts import truncate_text
from leiju.text.normalization import normalize_term
from leiju_services.errors import NotFoundError
from leiju_services.results.loaded_result import LoadedResult
from leiju_services.results.schemas import Assignments, ListedRow, RowDetail, Rows
from leiju_services.results.search import SearchIndex, build_excerpt, split_query

_UNASSIGNED = "none"


class RowFilter(BaseModel):
    """The conditions that a record must all meet."""

    # A misspelt condition of a move would otherwise select every row.
    model_config = ConfigDict(extra="forbid")

    cluster: str = Field(
        "",
        max_length=200,
        description="A cluster id, including descendants; `none` for unassigned rows.",
    )
    search: str = Field(
        "",
        max_length=200,
        description="Words that the row must all contain, in any script or case; "
        "or the row's id; or `#` and its number.",
    )
    tag: str = Field("", max_length=MAX_NAME_LENGTH, description="The name of a tag.")
    row: list[int] = Field([], max_length=1000, description="A row number; repeat for more.")


class RowQuery(RowFilter):
    """The filter, sort order and page of a row listing."""

    model_config = ConfigDict(extra="ignore")

    order: Literal["row", "highest", "lowest"] = Field(
        "row", description="By number, or by score with unassigned rows last."
    )
    offset: int = Field(0, ge=0, lt=10**9, description="How many rows to skip.")
    limit: int = Field(50, ge=1, le=1000, description="The size of a page.")


def filter_records(loaded: LoadedResult, row_filter: RowFilter) -> Labels:
    """Return the indices of the records that match `row_filter`, ascending."""
    result, search_index = loaded.result, loaded.get_search_index()
    mask = np.ones(len(result), np.bool_)
    if row_filter.cluster == _UNASSIGNED:
        mask &= result.cluster_indices < 0
    elif row_filter.cluster:
        root_index = find_cluster_index(result.clusters, row_filter.cluster)
        mask &= np.isin(result.cluster_indices, find_subtree_indices(result.clusters, root_index))
    if words := split_query(row_filter.search):
        mask &= search_index.find_words(words)
    if row_filter.tag:
        tag = _find_tag(result, row_filter.tag)
        mask &= search_index.find_rows(tag.found, _list_matched_words(tag))
    if row_filter.row:
        mask &= search_index.find_rows(row_filter.row)
    return np.flatnonzero(mask)


def list_distinct_matches(
    loaded: LoadedResult, row_filter: RowFilter
) -> list[int | tuple[int, int | None]]:
    """Return the row and clause number of one matching record for each distinct text."""
    result, indices = loaded.result, filter_records(loaded, row_filter)
    if not len(indices):
        raise InputError(Message("results-no-match"))
    text_ids = loaded.get_search_index().first_copy_indices[indices]
    distinct_indices = np.sort(indices[np.unique(text_ids, return_index=True)[1]]).tolist()
    unit, rows = get_text_unit(result.settings), result.corpus.table.rows
    return [(rows[index], unit.get_part_number(result, index)) for index in distinct_indices]


def find_rows(loaded: LoadedResult, query: RowQuery) -> Rows:
    """Return one page of the records that match `query`."""
    result, search_index = loaded.result, loaded.get_search_index()
    indices = filter_records(loaded, query)
    row_count = np.count_nonzero(np.diff(search_index.row_numbers[indices], prepend=0))
    if query.order != "row":
        scores = result.scores[indices] * (1 if query.order == "lowest" else -1)
        indices = indices[np.lexsort((scores, result.cluster_indices[indices] < 0))]
    words = split_query(query.search)
    if query.tag:
        words += _list_matched_words(_find_tag(result, query.tag))
    page_indices = indices[query.offset : query.offset + query.limit].tolist()
    rows = zip(page_indices, _serialize_rows(result, page_indices), strict=True)
    return Rows(
        revision=loaded.revision,
        total=len(indices),
        total_rows=int(row_count),
        total_with_copies=search_index.count_with_copies(indices),
        rows=[_build_listed_row(search_index, index, fields, words) for index, fields in rows],
    )


def _find_tag(result: Result, name: str) -> Tag:
    if (tag := next((tag for tag in result.tags if tag.name == name), None)) is None:
        raise InputError(Message("results-no-tag", name=format_excerpt(name)))
    return tag


def _list_matched_words(tag: Tag) -> list[str]:
    return sorted(map(normalize_term, set(chain.from_iterable(tag.found.values()))))


def _build_listed_row(
    search_index: SearchIndex, record_index: int, fields: dict[str, Any], words: Sequence[str]
) -> ListedRow:
    row = ListedRow(
        **fields,
        copies=int(search_index.copy_counts[record_index]),
        text_id=int(search_index.first_copy_indices[record_index]),
    )
    if words:
        text = search_index.corpus.texts[record_index]
        row.excerpt = build_excerpt(text, words)
        row.matching_cells = search_index.get_matching_identifiers(record_index, words)
        if row.clause and (row_text := search_index.get_row_text(record_index)) != text:
            row.row_excerpt = build_excerpt(row_text, words)
    return row


def build_row_detail(loaded: LoadedResult, row: int, clause: int | None = None) -> RowDetail:
    """Return a row's whole text and cells, and why it is in its cluster."""
    corpus = loaded.result.corpus
    if not (indices := loaded.result.get_record_range(row)):
        raise NotFoundError(Message("results-no-row", row=str(row)))
    record_index, columns = indices[0], corpus.table.columns
    # For a clause, keep the text columns in `cells`, so that the row's full text is returned too.
    text_unit = get_text_unit(loaded.result.settings)
    is_part = text_unit.get_part_number(loaded.result, record_index) is not None
    omitted_columns = () if is_part else corpus.text_columns
    cells = {name: columns[name][record_index] for name in columns if name not in omitted_columns}
    return RowDetail(**vars(loaded.result.why(row, clause)), cells=cells)


def build_assignments(predictions: Predictions, revision: int) -> Assignments:
    """Return the response model for `predictions`, which were made with `revision`."""
    rows = zip(
        _serialize_rows(predictions, range(len(predictions))), predictions.novel, strict=True
    )
    return Assignments.model_validate(
        {
            "revision": revision,
            "text_columns": predictions.corpus.text_columns,
            "notes": predictions.corpus.notes,
            "rows": (fields | {"novel": novel} for fields, novel in rows),
        }
    )


def _serialize_rows(
    assignments: domain.Assignments, indices: Sequence[int]
) -> Iterator[dict[str, Any]]:
    index_array, corpus = np.array(indices, int), assignments.corpus
    cluster_indices = assignments.cluster_indices[index_array].tolist()
    scores = assignments.scores[index_array].tolist()
    level_names = list_level_names(assignments.clusters)
    for record_index, cluster_index, score in zip(indices, cluster_indices, scores, strict=True):
        cluster = assignments.clusters[cluster_index] if cluster_index >= 0 else None
        row = corpus.table.rows[record_index]
        yield {
            "row": row,
            "clause": get_text_unit(assignments.settings).get_part_number(
                assignments, record_index
            ),
            "text": truncate_text(corpus.texts[record_index]),
            "cluster": cluster and cluster.id,
            "cluster_name": cluster and cluster.name,
            "level_names": level_names[cluster_index] if cluster else [],
            "score": cluster and score,
            "reason": assignments.reason_table.get(cluster_index),
        }
