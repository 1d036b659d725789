"""Parse files of named word lists, such as seeds and tags."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, zip_longest
from typing import Any

from leiju.corpus.cells import filter_nonblank, format_excerpt
from leiju.corpus.header import MAX_HEADER_SEARCH_ROWS
from leiju.corpus.limits import DEFAULT_LIMITS, Limits
from leiju.corpus.list_documents import iter_entries, parse_document
from leiju.corpus.list_files import (
    HAN,
    NAME_HEADING,
    WORDS_HEADING,
    ListFile,
    read_list_file,
    split_on_spaces,
    strip_enclosing_punctuation,
)
from leiju.corpus.source import Source, prefix_errors
from leiju.errors import InputError
from leiju.messages import Message
from leiju.patterns import compile_lazily

_SEPARATOR = compile_lazily(rf"[:：=,，、;；|\t\n]|(?<={HAN})[/／](?={HAN})")
_NAME_PREFIX = compile_lazily(
    r"\s*+(?:[【\[](?P<bracketed>[^】\]]++)[】\]]"
    r"|(?P<name>[^:：=→\t]+?)(?:=>|[:：=→]|->|——| - )"
    r"|(?P<before>[^(（,，、\t]++)[(（](?=[^)）]*[,，、]))"
)
_NUMBERED_NAME = compile_lazily(
    r"(?:seed|tag|cluster|topic|[类類][别別]?|主[题題]|[种種]子)[ _#]?\d+", re.IGNORECASE
)
_ENTRY_BOUNDARY = re.compile(r"[;；。](?=[^:：,，、;；。]++[:：])")
# A lone line such as 物流、售后 lists names.
_ENUMERATION = re.compile(r"[^、,，;；|\t]++(?:、[^、,，;；|\t]*+)++")
_MIN_PAIR_ROWS = 4
_TABLE_RULE = compile_lazily(r"[-|:\s]+")

_Entry = tuple[str, list[str]]


def read_named_lists(source: Source, *, limits: Limits = DEFAULT_LIMITS) -> dict[str, list[str]]:
    """Read `物流: 快递, 配送` from each line, or a name and its words from each row of a sheet."""
    file = read_list_file(source, limits)
    lists: dict[str, list[str]] = {}
    name = ""
    with prefix_errors(source):
        for entry_name, words in _parse_file(file):
            # A blank or merged cell repeats the name above.
            if name := entry_name or name:
                lists.setdefault(name, []).extend(words)
            elif words:
                raise InputError(Message("corpus-list-without-name", word=format_excerpt(words[0])))
        if not lists:
            raise InputError(Message("corpus-list-format"))
    return lists


def _parse_file(file: ListFile) -> Iterator[_Entry]:
    lines = file.lines
    if file.rows and all(len(row) == 1 and not _NAME_PREFIX.match(row[0]) for row in file.rows):
        yield from _parse_rows([_SEPARATOR.split(row[0]) for row in file.rows], is_plain_text=True)
    elif file.rows:
        yield from _parse_rows(file.rows)
    elif (document := parse_document(file)) is not None:
        yield from _parse_document(document)
    elif lines and lines[0].strip() == "%":
        yield from _parse_liwc(lines)
    elif all(line.startswith("|") for line in lines):
        yield from _parse_rows(
            [line[1:].split("|") for line in lines if not _TABLE_RULE.fullmatch(line)]
        )
    elif any(map(_NAME_PREFIX.match, lines)):
        yield from _parse_blocks([entry for line in lines for entry in _split_entries(line)])
    elif len(lines) == 1 and _ENUMERATION.fullmatch(lines[0]):
        yield from (_parse_entry(name) for name in filter_nonblank(lines[0].split("、")))
    else:
        yield from _parse_rows([_SEPARATOR.split(line) for line in lines], is_plain_text=True)


def _split_entries(line: str) -> list[str]:
    """Split `物流：配送，骑手；售后：退款` before each name after the first."""
    return _ENTRY_BOUNDARY.split(line) if _NAME_PREFIX.match(line) else [line]


def _parse_document(document: dict[str, Any] | list[Any]) -> Iterator[_Entry]:
    """Parse JSON or YAML. A list without a name is named after its first word."""
    entries = list(iter_entries(document))
    # One bare list could be one seed, or a seed for each word.
    if len(entries) == 1 and not entries[0][0]:
        raise InputError(Message("corpus-json-list-format"))
    for name, content in entries:
        words = _split_words(content) if isinstance(content, str) else filter_nonblank(content)
        if name or words:
            yield name or words[0], words


def _parse_liwc(lines: list[str]) -> Iterator[_Entry]:
    """Parse a LIWC dictionary: numbered categories between % lines, then words and numbers."""
    rows = [line.replace("\t", " ").split() for line in lines[1:]]
    end = rows.index(["%"]) if ["%"] in rows else len(rows)
    names = {number: " ".join(name) for number, *name in rows[:end]}
    for word, *numbers in rows[end + 1 :]:
        for number in numbers:
            if not names.get(number):
                raise InputError(
                    Message("corpus-undefined-category", number=number, word=format_excerpt(word))
                )
            yield names[number], [word.rstrip("*")]


def _parse_blocks(lines: list[str]) -> Iterator[_Entry]:
    """Parse `lines`, whose words may continue below a bare name or after a trailing comma."""
    is_in_block = is_continuation = False
    for line in lines:
        name_match = _NAME_PREFIX.match(line)
        if not name_match and (is_in_block or is_continuation):
            yield "", _split_words(line)
        else:
            name, words = _parse_entry(line)
            is_in_block = bool(name_match) and not words
            if not _is_header([name, *words]):
                yield name, words
        is_continuation = line.rstrip().endswith((",", "，", "、"))


def _parse_entry(line: str) -> _Entry:
    if name_match := _NAME_PREFIX.match(line):
        rest = line[name_match.end() :].rstrip(" )）。" if name_match["before"] else "")
        name = strip_enclosing_punctuation(name_match[name_match.lastindex or 0]).strip("*")
        return name, _split_words(rest)
    first_field, *other_fields = _SEPARATOR.split(line, maxsplit=1)
    name, *words = split_on_spaces(strip_enclosing_punctuation(first_field))
    return name, words + _split_words("".join(other_fields))


def _parse_rows(rows: list[list[str]], is_plain_text: bool = False) -> Iterator[_Entry]:
    rows = [[cell.strip() for cell in row] for row in rows]
    # Rows above the header are titles, and are skipped.
    header_index = next(
        (index for index, row in enumerate(rows[:MAX_HEADER_SEARCH_ROWS]) if _is_header(row)), None
    )
    if header_index is not None:
        yield from _parse_rows_with_header(rows[header_index], rows[header_index + 1 :])
        return
    if rows and len(filter_nonblank(rows[0])) == 1 and rows[0][0].lower() in ("名称", "name"):
        rows = rows[1:]
    if _has_row_numbers(rows):
        rows = [row[1:] for row in rows]
    untitled_rows = list(dropwhile(lambda row: len(filter_nonblank(row)) < 2, rows))
    if _has_a_list_in_each_column(untitled_rows):
        rows = [filter_nonblank(column) for column in zip_longest(*untitled_rows, fillvalue="")]
        # The first cell of a column is a word as well as a name.
        yield from ((cells[0], _split_words("\t".join(cells))) for cells in rows if cells)
        return
    if _has_names_after_words(rows):
        rows = [row[::-1] for row in rows]
    for first_cell, *other_cells in rows:
        name, words = (
            _parse_entry(first_cell)
            if is_plain_text or _NAME_PREFIX.match(first_cell) or not any(other_cells)
            else (first_cell, [])
        )
        yield name, words + _split_words("\t".join(other_cells))


def _has_a_list_in_each_column(rows: list[list[str]]) -> bool:
    """Return whether the headings are numbered, or blank cells end columns and interrupt rows."""
    names = filter_nonblank(rows[0]) if len(rows) > 1 else []
    if len(names) > 1 and all(map(_NUMBERED_NAME.fullmatch, names)):
        return True

    def has_gap(cells: Sequence[str]) -> bool:
        return any(cell and not previous for previous, cell in pairwise(cells))

    columns = list(filter(any, zip_longest(*rows, fillvalue="")))
    rows = list(map(list, zip(*columns, strict=True)))
    # In two columns, a blank first cell more likely repeats the name above.
    if len(names) < 3 or any(map(_NAME_PREFIX.match, names)) or any(map(has_gap, columns)):
        return False
    if len(rows) > len(columns):
        return any(map(has_gap, rows))
    if any(has_gap(row) for row in rows if row[0]):
        raise InputError(Message("corpus-ambiguous-lists"))
    return False


def _has_names_after_words(rows: list[list[str]]) -> bool:
    """Return whether each row is a distinct word and one of a few recurring names."""
    if len(rows) < _MIN_PAIR_ROWS or not all(len(row) == 2 and all(row) for row in rows):
        return False
    words, names = map(set, zip(*rows, strict=True))
    return 2 * len(names) <= len(words) and not any(name[0].isdigit() for name in names)


def _has_row_numbers(rows: list[list[str]]) -> bool:
    """Return whether the first column is 1, 2, 3, … and every row has another non-blank cell."""
    return len(rows) > 1 and all(
        row[0] == str(number) and filter_nonblank(row[1:]) for number, row in enumerate(rows, 1)
    )


def _is_header(row: list[str]) -> bool:
    return _find_name_column(row) is not None and any(map(WORDS_HEADING.fullmatch, row))


def _find_name_column(row: list[str]) -> int | None:
    return next(
        (index for index, cell in enumerate(row) if cell and NAME_HEADING.fullmatch(cell)), None
    )


def _parse_rows_with_header(header: list[str], rows: list[list[str]]) -> Iterator[_Entry]:
    """Parse the name and word columns of `rows`, and ignore others such as 序号 and 备注."""
    name_index = _find_name_column(header) or 0
    ignored_indices = {
        index for index, cell in enumerate(header) if not WORDS_HEADING.fullmatch(cell)
    }
    ignored_indices = {index for index in ignored_indices if header[index] or index < name_index}
    for row in rows:
        if row != header:
            cells = (cell for index, cell in enumerate(row) if index not in ignored_indices)
            yield "".join(row[name_index : name_index + 1]), _split_words("\t".join(cells))


def _split_words(text: str) -> list[str]:
    parts = (
        word
        for part in _SEPARATOR.split(text)
        for word in split_on_spaces(strip_enclosing_punctuation(part))
    )
    return filter_nonblank([strip_enclosing_punctuation(word).replace("＃", "#") for word in parts])
