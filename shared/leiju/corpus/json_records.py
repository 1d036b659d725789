"""Parse JSON and JSON Lines into a table."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from leiju.corpus.cells import (
    filter_nonblank,
    format_excerpt,
    format_value_list,
    infer_column_role,
    is_data_value,
    is_known_name,
)
from leiju.corpus.columns import assign_column_names, to_table
from leiju.corpus.header import MAX_HEADER_SEARCH_ROWS
from leiju.corpus.limits import Limits
from leiju.corpus.source import normalize_newlines, replace_surrogates
from leiju.corpus.table import Grid, Table
from leiju.errors import InputError
from leiju.messages import Message

_LINE_SUFFIXES = (".jsonl", ".ndjson")
_OBJECT_OPENING = re.compile(r'\s*+\[?\s*\{\s*"[^"\n]*"\s*:')
_ARRAY_OPENING = re.compile(r'\s*\[\s*+\[?\s*"')
_PYTHON_OPENING = re.compile(r"\s*+\[?\{u?'[^'\n]*': ")
_MAX_LITERAL_CHARACTERS = 1_000_000
_DOCUMENT_SEPARATOR = re.compile(r"[\s,]*")
# Numbers are parsed as strings, which preserves long ids and trailing zeros (1.10).
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)


def is_json(text: str, suffix: str) -> bool:
    """Return whether `suffix` or the start of `text` indicates JSON."""
    if suffix in (".json", *_LINE_SUFFIXES):
        return True
    is_array = _ARRAY_OPENING.match(text) and text[-100:].rstrip().endswith("]")
    return bool(is_array or _OBJECT_OPENING.match(text))


def convert_python_literals(text: str) -> str:
    """Return `text` as JSON Lines if its lines are Python dicts or lists of dicts, or unchanged."""
    if not _PYTHON_OPENING.match(text):
        return text
    import ast

    documents = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if len(line) > _MAX_LITERAL_CHARACTERS:  # the syntax tree is 100 times as large
                raise ValueError(f"over {_MAX_LITERAL_CHARACTERS:,} characters")
            if literal := line.strip().removesuffix(","):
                documents.append(json.dumps(ast.literal_eval(literal), ensure_ascii=False))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError) as error:
            raise InputError(
                Message(
                    "corpus-invalid-json-line",
                    line=number,
                    text=format_excerpt(line),
                    reason=f"{error!s:.60}",
                )
            ) from None
    return "\n".join(documents)


def read_json(text: str, suffix: str, limits: Limits) -> Table:
    """Parse `text` as one JSON document, or as one document per record."""
    try:
        items = list(_iter_documents(text, limits))
        notes: tuple[str, ...] = ()
        if len(items) == 1 and isinstance(items[0], list):
            items = items[0]
        elif len(items) == 1 and isinstance(items[0], dict) and suffix not in _LINE_SUFFIXES:
            items, notes = _extract_records(items[0])
        elif pages := _extract_pages(items, text):
            notes = (Message("corpus-read-json-documents", count=len(items)),)
            items = list(chain.from_iterable(pages))
        return _build_table(items, notes, limits)
    except json.JSONDecodeError as error:
        excerpt = format_excerpt(text[max(0, error.pos - 10) : error.pos + 20])
        raise InputError(
            Message(
                "corpus-invalid-json",
                line=error.lineno,
                column=error.colno,
                reason=error.msg,
                text=excerpt,
            )
        ) from None
    except RecursionError:
        raise InputError(Message("corpus-deep-json")) from None


def _iter_documents(text: str, limits: Limits) -> Iterator[Any]:
    offset = document_count = 0
    while (offset := _DOCUMENT_SEPARATOR.match(text, offset).end()) < len(text):  # type: ignore[union-attr]
        document, offset = _DECODER.raw_decode(text, offset)
        document_count += bool(document)
        limits.check_limit("rows", document_count)
        yield document


def _extract_records(document: dict[str, Any]) -> tuple[list[Any], tuple[str, ...]]:
    """Return the records in a top-level JSON object, and a note on where they were found."""
    if (records := _extract_data_frame_records(document)) is not None:
        return records, ()
    lists = {
        key: value
        for key, value in _iter_leaf_values(document)
        if isinstance(value, list) and value
    }
    object_lists = {key: value for key, value in lists.items() if isinstance(value[0], dict)}
    lists = object_lists or ({} if _is_record(document) else lists)
    if len(lists) > 1:
        keys = format_value_list(list(map(replace_surrogates, lists)))
        raise InputError(Message("corpus-ambiguous-json-list", keys=keys))
    for key, items in lists.items():
        return items, (
            Message("corpus-read-json-list", key=format_excerpt(replace_surrogates(key))),
        )
    if len(document) > 1 and not any(map(is_known_name, document)):
        return [{"key": key, **_to_object(value)} for key, value in document.items()], ()
    return [document], ()


def _extract_pages(documents: list[Any], text: str) -> list[list[Any]]:
    """Return the records of each document if each is a page of records, or else an empty list.

    A crawler that appends to its file writes one array, or one API response, for each page.
    """
    arrays = [document for document in documents if isinstance(document, list)]
    if not arrays:
        return _extract_response_pages(documents)
    items = list(chain.from_iterable(arrays))
    is_nested = _are_all_instances(items, dict) or _are_all_instances(items, list)
    # In JSON Lines, each array of scalars is one row, on a line of its own.
    is_one_per_line = len(filter_nonblank(text.split("\n"))) == len(documents)
    has_only_texts = _are_all_instances(items, str) and not any(map(is_data_value, items))
    has_equal_lengths = len(set(map(len, arrays))) == 1
    is_tall = len(documents) < max(map(len, arrays))
    is_text_list = has_only_texts and (is_tall or not (is_one_per_line or has_equal_lengths))
    if is_nested or (is_text_list and not any(map(is_known_name, arrays[0]))):
        return [document if isinstance(document, list) else [document] for document in documents]
    return []


def _extract_response_pages(documents: list[Any]) -> list[list[Any]]:
    """Return the list of text records in each of `documents`, if they hold no text themselves."""
    pages, other_strings = [], set()
    for document in documents:
        if not isinstance(document, dict):
            return []
        page: list[Any] = []
        for _, value in _iter_leaf_values(document):
            if isinstance(value, list) and any(isinstance(item, dict) for item in value):
                if page or not _has_text_field(value[0]):
                    return []
                page = value
            elif (
                isinstance(value, str)
                and (" " in value or not value.isascii())
                and not is_data_value(value)
            ):
                other_strings.add(value)
        if len(other_strings) > 1:  # a status message is the same on every page
            return []
        pages.append(page)
    return pages if 2 * sum(map(bool, pages)) >= len(pages) else []


def _has_text_field(item: Any) -> bool:
    keys = (key for key, _ in _iter_leaf_values(item)) if isinstance(item, dict) else ()
    return any(infer_column_role(key) in ("text", "subject") for key in keys)


def _is_record(document: dict[str, Any]) -> bool:
    """Return whether `document` has a text field and no "data" key, which marks an envelope."""
    texts = [value for key, value in document.items() if infer_column_role(key) == "text"]
    return "data" not in document and any(isinstance(text, str) for text in texts)


def _extract_data_frame_records(document: dict[str, Any]) -> list[Any] | None:
    """Return the records of `document` if it has a layout of `DataFrame.to_json`, or None."""
    names, data, values = document.get("columns"), document.get("data"), list(document.values())
    if isinstance(names, list) and isinstance(data, list) and _are_all_instances(data, list):
        return [dict(zip(map(_format_cell, names), row, strict=False)) for row in data]
    if (
        values
        and _are_all_instances(values, dict)
        and all(key.isdigit() for column in values for key in column)
    ):
        keys = dict.fromkeys(chain.from_iterable(values))
        return [
            {name: cells[key] for name, cells in document.items() if key in cells} for key in keys
        ]
    has_equal_length_lists = (
        len(values) > 1 and _are_all_instances(values, list) and len(set(map(len, values))) == 1
    )
    if (
        has_equal_length_lists
        and any(map(is_known_name, document))
        and not any(_are_all_instances(column, dict) for column in values)
    ):
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    return None


def _build_table(items: list[Any], notes: tuple[str, ...], limits: Limits) -> Table:
    limits.check_limit("rows", sum(map(bool, items)) - MAX_HEADER_SEARCH_ROWS)
    if items and _are_all_instances(items, list):
        rows = (tuple(map(_format_cell, item)) for item in items)
        return to_table(Grid([row for row in rows if any(map(str.strip, row))], "", notes), limits)
    records = [record for record in map(_flatten_record, items) if _has_content(record)]
    names = dict.fromkeys(chain.from_iterable(records))
    limits.check_shape(len(records), len(names))
    columns = (
        (replace_surrogates(name), _format_column([record.get(name, "") for record in records]))
        for name in names
    )
    return Table(assign_column_names(columns), list(range(1, len(records) + 1)), notes)


def _flatten_record(item: Any) -> dict[str, Any]:
    record = _to_object(item)
    return dict(_iter_leaf_values(record)) if dict in map(type, record.values()) else record


def _has_content(record: dict[str, Any]) -> bool:
    for value in record.values():
        if (value if isinstance(value, str) else _format_cell(value)).strip():
            return True
    return False


def _format_column(values: list[Any]) -> list[str]:
    # One check of the joined column is much faster than formatting each cell.
    if set(map(type, values)) == {str} and _format_cell(joined := "".join(values)) == joined:
        return values
    return list(map(_format_cell, values))


def _to_object(item: Any) -> dict[str, Any]:
    return item if isinstance(item, dict) else {"text": item} if item else {}


def _iter_leaf_values(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the keys and values of `record`, flattening nested objects to dotted keys."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _iter_leaf_values(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _format_cell(value: Any) -> str:
    if isinstance(value, str):
        return normalize_newlines(replace_surrogates(value))
    if isinstance(value, list) and _are_all_instances(value, str):
        return _format_cell("\n".join(value))
    return "" if value is None else replace_surrogates(json.dumps(value, ensure_ascii=False))


def _are_all_instances(values: list[Any], expected_type: type) -> bool:
    return all(isinstance(value, expected_type) for value in values)
