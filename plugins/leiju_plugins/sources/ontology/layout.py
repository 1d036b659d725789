"""Detect a spreadsheet's header row and the role of each column."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from statistics import median

from leiju.toolkit.files import MAX_HEADER_SEARCH_ROWS, find_header, is_data_value, sample_evenly
from leiju.toolkit.text import normalize_text

Rows = list[list[str]]

_NUMERALS = "一二三四五六七八九"
_LEVEL_HEADING = re.compile(
    rf"第?([{_NUMERALS}1-9])[级层](?:[级次]|分类|类别|类目|标签|目录|指标|主题|概念|品类|问题)?(?:名称)?\Z"
    r"|(?:level|lv|l|tier|category|cat|层级|级别|分类|类别)([1-9])(?!\d)"
)
_HEADING_NOISE = re.compile(r"\(.*\)|[\s_*:.-]")
_MAX_NAME_CHARACTERS = 30
_MAX_HEADING_CHARACTERS = 60
_MIN_CODE_FRACTION = 0.8


@dataclass(frozen=True)
class Layout:
    """A spreadsheet's headings, data rows and column roles."""

    headings: list[str]
    rows: Rows
    columns: dict[str, list[int]]
    """Column indices by role (see `headings.txt`). Levels are ordered coarse to fine."""

    def get_first_column(self, role: str) -> int | None:
        return next(iter(self.columns[role]), None)

    def is_code_column(self, column: int) -> bool:
        cells = sample_evenly([row[column] for row in self.rows if row[column]])
        code_count = sum(is_data_value(cell.rpartition(":")[2]) for cell in cells)
        return code_count >= _MIN_CODE_FRACTION * len(cells)


def find_layout(rows: Rows) -> Layout:
    """Assign roles by known headings. Any other column of short names is treated as a level."""
    header_index = _find_header_row(rows)
    if header_index is None:
        headings = [f"column {number}" for number in range(1, len(rows[0]) + 1)]
        roles, body = [""] * len(headings), rows[_count_title_rows(rows) :]
    else:
        headings, roles = rows[header_index], list(map(infer_column_role, rows[header_index]))
        body = [row for row in rows[header_index + 1 :] if row != headings]
    columns: defaultdict[str, list[int]] = defaultdict(list)
    for column, role in enumerate(roles):
        if any(row[column] for row in body):
            columns[role].append(column)
    layout = Layout(headings, body, columns)
    columns["name"].sort(key=lambda column: _get_language_rank(headings[column]))
    if level_numbers := sorted(filter(str.isdigit, columns)):
        columns["level"] = [columns[number][0] for number in level_numbers]
    else:
        levels = sorted(
            columns["level"] + [column for column in columns[""] if _is_name_column(layout, column)]
        )
        columns["level"] = levels[::-1] if _is_ordered_fine_to_coarse(body, levels) else levels
    return layout


def infer_column_role(heading: str) -> str:
    """Return a role from `headings.txt`, a level number, or '' if `heading` is unknown."""
    word = _HEADING_NOISE.sub("", normalize_text(heading[:_MAX_HEADING_CHARACTERS]))
    if word in _load_column_roles():
        return _load_column_roles()[word]
    if level_match := _LEVEL_HEADING.match(word):
        numeral = level_match[1] or level_match[2]
        return numeral if numeral.isdigit() else str(_NUMERALS.index(numeral) + 1)
    # Compound headings: 上级编码 and parent_id hold parents, 分类编码 ids, 问题描述 notes.
    for split_index in range(1, len(word)):
        prefix_role, suffix_role = (
            _load_column_roles().get(word[:split_index]),
            _load_column_roles().get(word[split_index:]),
        )
        if prefix_role and suffix_role:
            return prefix_role if prefix_role == "parent" else suffix_role
    return ""


def _find_header_row(rows: Rows) -> int | None:
    known_heading_counts = [
        sum(bool(infer_column_role(cell)) for cell in row) for row in rows[:MAX_HEADER_SEARCH_ROWS]
    ]
    best_index, first_index = (
        known_heading_counts.index(max(known_heading_counts)),
        _count_title_rows(rows),
    )
    # A single known word below the first row is a category, such as 状态, not a heading.
    if max(known_heading_counts) > 1:
        return best_index
    if known_heading_counts[first_index] and not _recurs_in_body(rows, first_index):
        return first_index
    if (header_index := find_header(rows)) == first_index:
        return header_index
    # In a table without blank cells, every top-level category repeats; a heading does not.
    counts = Counter(row[0] for row in rows[first_index + 1 :])
    categories_repeat = len(counts) > 1 and "" not in counts and min(counts.values()) > 2
    return first_index if categories_repeat and not _recurs_in_body(rows, first_index) else None


def _recurs_in_body(rows: Rows, index: int) -> bool:
    return any(row[0] == rows[index][0] != "" and row != rows[index] for row in rows[index + 1 :])


def _count_title_rows(rows: Rows) -> int:
    """Return the number of single-cell title rows above the table."""
    for index, row in enumerate(rows[:MAX_HEADER_SEARCH_ROWS]):
        if sum(map(bool, row)) > 1:
            is_table_start = row[0] and all(
                row[0] != previous_row[0] for previous_row in rows[:index]
            )
            return index if is_table_start else 0
    return 0


def _is_name_column(layout: Layout, column: int) -> bool:
    lengths = [len(row[column]) for row in layout.rows if row[column]]
    return median(lengths) <= _MAX_NAME_CHARACTERS and not layout.is_code_column(column)


def _is_ordered_fine_to_coarse(rows: Rows, levels: list[int]) -> bool:
    if len(levels) < 2 or not all(row[levels[0]] and row[levels[-1]] for row in rows):
        return False
    return len({row[levels[0]] for row in rows}) > len({row[levels[-1]] for row in rows})


def _get_language_rank(heading: str) -> int:
    language = re.search(r"\((\w\w)", normalize_text(heading))
    return {"zh": 0, "中文": 0, "en": 2, "英文": 2}.get(language[1], 3) if language else 1


@cache
def _load_column_roles() -> dict[str, str]:
    lines = files(__package__).joinpath("headings.txt").read_text("utf-8").splitlines()[1:]
    return {word: role for role, *words in map(str.split, lines) for word in words}
