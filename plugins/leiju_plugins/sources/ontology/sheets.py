"""Read a spreadsheet of categories, in level-column or concept-and-parent layout."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from leiju import InputError, LimitError, Message
from leiju.corpus import Grid, Limits
from leiju.toolkit.files import Row, format_excerpt, format_value_list
from leiju_plugins.sources.ontology.compiler import MAX_DEPTH, MAX_LISTED_NAMES
from leiju_plugins.sources.ontology.layout import Layout, find_layout
from leiju_plugins.sources.ontology.parsed import Item, ParsedOntology

_LIST_SEPARATOR = re.compile(r"[,，;；、|\n]|(?<=[\u3400-\u9fff])[ /]+")
_PATH_SEPARATOR = re.compile(r"(?<!-)-*+[>＞→]+|[/,，]")
_MISSING_VALUES = {"-", "--", "—", "——", "/", "无", "n/a", "#n/a", "null", "none", "nan"}
_MAX_MISSING_LENGTH = max(map(len, _MISSING_VALUES))


def read_sheet(grid: Grid, limits: Limits) -> ParsedOntology:
    """Return the categories in `grid`, with a note that lists the detected columns."""
    cells = _expand_levels(grid.rows, limits)
    width = max(map(len, cells), default=0)
    rows = [[*map(_clean_cell, row), *[""] * (width - len(row))] for row in cells]
    if not (rows := [row for row in rows if any(row)]):
        raise InputError(Message("ontology-sheet-empty"))
    layout = find_layout(rows)
    if not layout.columns["level"] and not layout.columns["name"]:
        raise InputError(Message("ontology-sheet-no-column"))
    if not layout.columns["parent"]:
        _check_levels(len(layout.columns["level"]), len(rows), limits)
    parsed = _read_parents(layout) if layout.columns["parent"] else _read_levels(layout)
    if not parsed.concepts:
        raise InputError(Message("ontology-sheet-no-row"))
    parsed.notes += grid.notes
    return parsed


def _expand_levels(rows: Sequence[Row], limits: Limits) -> Sequence[Row]:
    """Expand a single column of paths or indented names into one column per level."""
    if any(len(row) > 1 for row in rows):
        return rows
    paths = [_PATH_SEPARATOR.split(row[0]) for row in rows]
    if 2 * sum(len(path) > 1 for path in paths) > len(paths):
        _check_levels(max(map(len, paths)), len(rows), limits)
        return paths
    indents = [len(row[0]) - len(row[0].lstrip()) for row in rows]
    indent_levels = sorted(set(indents))
    _check_levels(len(indent_levels), len(rows), limits)
    return [
        [""] * indent_levels.index(indent) + [*row]
        for indent, row in zip(indents, rows, strict=True)
    ]


def _check_levels(level_count: int, row_count: int, limits: Limits) -> None:
    """Raise `LimitError` before parsing, whose cost is quadratic in `level_count`."""
    if level_count > MAX_DEPTH:
        raise LimitError(Message("ontology-sheet-too-deep", limit=MAX_DEPTH))
    limits.check_limit("cells", row_count * level_count)


def _clean_cell(cell: str) -> str:
    cell = cell.strip().strip("\x00\u200b")
    return "" if len(cell) <= _MAX_MISSING_LENGTH and cell.lower() in _MISSING_VALUES else cell


def _collapse_whitespace(cell: str) -> str:
    return " ".join(cell.split())


def split_list(cell: str) -> list[str]:
    """Split a list of names at its separators."""
    return [_collapse_whitespace(part) for part in _LIST_SEPARATOR.split(cell) if part.strip()]


def _read_synonyms(layout: Layout, row: list[str]) -> list[str]:
    translations = [row[column] for column in layout.columns["name"][1:] if row[column]]
    return [
        *translations,
        *(part for column in layout.columns["synonyms"] for part in split_list(row[column])),
    ]


def _read_levels(layout: Layout) -> ParsedOntology:
    levels, name_columns = layout.columns["level"], layout.columns["name"]
    # If the level columns hold codes, as in IPTC's Media Topics, the name columns hold the
    # names.
    has_codes = bool(levels and name_columns) and all(map(layout.is_code_column, levels))
    if not has_codes:
        levels = [*levels, *name_columns[:1]]
    parsed = ParsedOntology("level columns")
    parsed.notes.append(
        f"Levels: {format_value_list([layout.headings[column] for column in levels])}."
    )
    duplicate_count = 0
    for row, cells in zip(layout.rows, _forward_fill_levels(layout, levels), strict=True):
        if not (path := tuple(filter(None, cells))):
            continue
        is_individual = len(levels) > 1 and bool(cells[-1]) and len(path) > 1 and not has_codes
        duplicate_count += is_individual and path in parsed.individuals
        for end in range(1, len(path) + 1):
            items = parsed.individuals if is_individual and end == len(path) else parsed.concepts
            if (key := path[:end]) not in items:
                items[key] = Item(key[-1], parents=[key[:-1]] if end > 1 else [])
        item = items[path]
        item.labels += _read_synonyms(layout, row)
        if has_codes:
            item.id, item.name = (
                path[-1],
                next(filter(None, (row[column] for column in name_columns)), path[-1]),
            )
    if duplicate_count:
        parsed.notes.append(Message("ontology-repeated-rows", count=duplicate_count))
    return parsed


def _forward_fill_levels(layout: Layout, levels: list[int]) -> Iterator[list[str]]:
    """Yield each row's level cells, with blanks filled from the previous row.

    Filling stops at the first cell that differs from the previous row's, and at the row's last non-
    blank cell.
    """
    previous_cells = [""] * len(levels)
    for row in layout.rows:
        cells = [_collapse_whitespace(row[column]) for column in levels]
        last_level = max((level for level, cell in enumerate(cells) if cell), default=len(cells))
        for level in range(last_level):
            if cells[level] and cells[level] != previous_cells[level]:
                break
            cells[level] = previous_cells[level]
        yield (previous_cells := cells)


def _read_parents(layout: Layout) -> ParsedOntology:
    name_column = [*layout.columns["name"], *layout.columns["level"]][0]
    parent_column, id_column = layout.columns["parent"][0], layout.get_first_column("id")
    rows = [row for row in layout.rows if row[name_column]]
    ids = {row[id_column] for row in rows} - {""} if id_column is not None else set()
    uses_ids = sum(row[parent_column] in ids for row in rows) * 2 > sum(
        bool(row[parent_column]) for row in rows
    )
    uses_ids |= bool(ids) and layout.is_code_column(parent_column)
    parsed = ParsedOntology("concepts and parents")
    headings = (format_excerpt(layout.headings[column]) for column in (name_column, parent_column))
    parsed.notes.append("Concepts: {}. Parents: {}.".format(*headings))
    row_items: list[Item] = []
    for row in rows:
        concept_id, concept_name = (
            "" if id_column is None else row[id_column],
            _collapse_whitespace(row[name_column]),
        )
        item = parsed.concepts.setdefault(
            (uses_ids and concept_id) or concept_name, Item(concept_name, concept_id)
        )
        item.labels += _read_synonyms(layout, row)
        row_items.append(item)
    missing_parents: Counter[Hashable] = Counter()
    for row, item in zip(rows, row_items, strict=True):
        cell = _collapse_whitespace(row[parent_column])
        parents = [cell] if cell in parsed.concepts else split_list(row[parent_column])
        # Database exports mark a top-level concept with a parent id of 0 or -1.
        parents = [key for key in parents if key in parsed.concepts or key not in ("0", "-1")]
        item.parents += parents
        missing_parents.update(key for key in parents if key not in parsed.concepts)
    if missing_parents:
        missing_names = format_value_list([*map(str, missing_parents)], MAX_LISTED_NAMES)
        if uses_ids:
            raise InputError(Message("ontology-unknown-parent-id", ids=missing_names))
        parsed.concepts |= {key: Item(str(key)) for key in missing_parents}
        parsed.notes.append(Message("ontology-missing-parents", names=missing_names))
    return parsed
