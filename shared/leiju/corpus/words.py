"""Parse stop-word and dictionary files."""

import re

from leiju.corpus.cells import filter_nonblank, is_data_value
from leiju.corpus.header import MAX_HEADER_SEARCH_ROWS
from leiju.corpus.limits import DEFAULT_LIMITS, Limits
from leiju.corpus.list_documents import iter_entries, parse_document
from leiju.corpus.list_files import (
    HAN,
    WORDS_HEADING,
    ListFile,
    read_list_file,
    split_on_spaces,
    strip_enclosing_punctuation,
)
from leiju.corpus.source import Source, prefix_errors
from leiju.patterns import compile_lazily

# The part-of-speech tags of jieba: a letter, or a letter and one of its usual suffixes.
_LONG_TAG = r"eng|n[rstzgw]|nr(?:t|fg)|v[dgniq]|a[dgn]|[dmrtz]g|df|mq|r[rz]|u[dgjlvz]"
_TAG = rf"(?:[a-z]|{_LONG_TAG})"
_ANNOTATION = compile_lazily(rf"(?: \d+)? {_TAG}$| \d+$")
_UNAMBIGUOUS_ANNOTATION = compile_lazily(rf" \d+ {_TAG}$|{HAN} (?:{_LONG_TAG})$")
_LIKELY_ANNOTATION = compile_lazily(rf"{HAN} (?:\d+|{_TAG})$| \d{{3,}}$")
_TERM = r"(?P<term>[^\t]{1,100}?)"
_UNAMBIGUOUS_TAG_AND_COUNT = compile_lazily(rf"{_TERM} (?:{_LONG_TAG}) \d+(?: [a-z]{{1,6}} \d+)*")
# A file has one of these layouts if most of its lines do.
_LAYOUTS = [
    re.compile(pattern)
    for pattern in (
        # HanLP's tags and counts: 地下车库 nz 512 n 3. 小米 su 7 is a term.
        rf"{_TERM}(?:[ ,\t]+(?:{_TAG}|[ngv][a-z]{{1,3}})[ ,\t]+\d+)+",
        # A count and a tag that jieba lacks, or that follows a comma: 垃圾房,12,nz.
        rf"{_TERM}(?<!\s)(?: +\d+ +[A-Z]{{2,8}}|,\d+,[A-Za-z]{{1,8}})",
        # LAC's and NLPIR's tags: 垃圾房/nz.
        rf"{_TERM}(?<![A-Za-z\d])[/,](?:{_TAG}|[A-Z]{{2,4}})",
        # Input methods' pinyin: 'la'ji'fang 垃圾房.
        rf"'?[a-z]+(?:'[a-z]+)+\s+(?P<term>{HAN}\S*)(?:\s+\d+)?",
        rf"(?P<term>{HAN}\S*)\s+'?[a-z]+(?:'[a-z]+)+(?:\s+\d+)?",
    )
]
_MODEL_NUMBER = compile_lazily(r"(?<![\dA-Za-z])[A-Za-z]+ \d\d?$")
_TOTAL = compile_lazily(r"Total|TOTAL|[合总總][计計][:：]?")
_SEPARATOR = compile_lazily(r"[,，、;；|]")
_INLINE_LIST = compile_lazily(r"""[^\W\d]["'”’]? ?[,，、;；|]|^\W{0,2}["'“‘]\w.*["'”’]\W{0,2}$""")


def read_words(source: Source, *, limits: Limits = DEFAULT_LIMITS) -> list[str]:
    """Return the distinct terms in `source`, without frequencies and part-of-speech tags."""
    file = read_list_file(source, limits)
    with prefix_errors(source):
        terms = _extract_word_column(file.rows) if file.rows else _parse_text(file)
    return list(dict.fromkeys(filter_nonblank(terms)))


def _parse_text(file: ListFile) -> list[str]:
    if (document := parse_document(file)) is not None:
        return [
            word
            for _, content in iter_entries(document)
            for word in (_split_inline_lists([content]) if isinstance(content, str) else content)
        ]
    lines = [line.strip() for line in file.lines]
    # A Rime dictionary has a YAML header.
    if lines[:1] == ["---"] and "..." in lines:
        lines = lines[lines.index("...") + 1 :]
    for pattern in _LAYOUTS:
        matches = list(map(pattern.fullmatch, lines))
        if 2 * sum(map(bool, matches)) > len(lines):
            return [m["term"] if m else line for m, line in zip(matches, lines, strict=True)]
    lines = [
        match["term"] if (match := _UNAMBIGUOUS_TAG_AND_COUNT.fullmatch(line)) else line
        for line in lines
    ]
    return _strip_annotations(_split_inline_lists(lines))


def _extract_word_column(rows: list[list[str]]) -> list[str]:
    """Return the column under a heading such as 停用词, or else the first non-numeric column."""
    if len(rows) > 1 and _TOTAL.fullmatch(rows[-1][0]) and any(map(_is_number, rows[-1])):
        rows = rows[:-1]
    for row_index, row in enumerate(rows[:MAX_HEADER_SEARCH_ROWS]):
        heading_indices = [index for index, cell in enumerate(row) if WORDS_HEADING.fullmatch(cell)]
        # After row 0, a match may be a term, so it counts only in a row of several non-numeric
        # cells.
        is_header = row_index == 0 or (
            len(filter_nonblank(row)) > 1 and not any(map(_is_number, row))
        )
        if heading_indices and is_header and len(rows) > 1:
            return [body_row[heading_indices[0]] for body_row in rows[row_index + 1 :]]
    if len(rows) == 1:
        return [cell for cell in rows[0] if not cell.isdecimal()]
    columns = [filter_nonblank(column) for column in zip(*rows, strict=True)]
    word_columns = (cells for cells in columns if 2 * sum(map(_is_number, cells)) < len(cells))
    return next(word_columns, columns[0])


def _is_number(cell: str) -> bool:
    return is_data_value(cell) and not any(map(str.isalpha, cell))


def _split_inline_lists(lines: list[str]) -> list[str]:
    """Split `lines` into words if most are inline lists. Otherwise a comma is part of a term."""
    word_lines = [line.strip() for line in lines if any(map(str.isalpha, line))]
    list_lines = [
        line for line in word_lines if _INLINE_LIST.search(line) or len(split_on_spaces(line)) > 2
    ]
    if 2 * sum("\t" not in line for line in list_lines) <= len(word_lines):
        return lines
    parts = (strip_enclosing_punctuation(part) for line in lines for part in _SEPARATOR.split(line))
    return [
        word
        for part in filter_nonblank(list(parts))
        for word in split_on_spaces(part)
        if not word.isdecimal()
    ]


def _strip_annotations(lines: list[str]) -> list[str]:
    """Remove trailing frequencies and tags if `lines` as a whole appear to have them.

    One line is ambiguous: 云计算 5 ends in a frequency, and 小米 14 in a model number.
    """
    terms = [" ".join(line.strip().partition("\t")[0].split()) for line in lines]
    tabless_terms = {
        term for term, line in zip(terms, lines, strict=True) if "\t" not in line.strip()
    }
    likely_count = sum(1 for term in tabless_terms if _LIKELY_ANNOTATION.search(term))
    if likely_count <= len(tabless_terms) / 2 and not any(
        map(_UNAMBIGUOUS_ANNOTATION.search, tabless_terms)
    ):
        return terms
    are_all_annotated = all(map(_ANNOTATION.search, tabless_terms)) and len(tabless_terms) > 5
    annotated = {
        term for term in tabless_terms if are_all_annotated or not _MODEL_NUMBER.search(term)
    }
    return [_ANNOTATION.sub("", term) if term in annotated else term for term in terms]
