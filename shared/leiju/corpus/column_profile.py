"""Describe a column by its name and a sample of its cells, for text column selection."""

import re
from collections import Counter
from dataclasses import dataclass

from leiju.corpus.cells import (
    filter_nonblank,
    infer_column_role,
    is_known_name,
    load_name_roles,
    sample_evenly,
    split_name,
)
from leiju.corpus.language import are_person_names, is_clause, is_machine_value, measure_language

MAX_CATEGORY_COUNT = 20
ROLE_WEIGHTS = {"text": 6.0, "subject": 2.0}
"""Score multipliers, by the role of the column's name."""

_ATTRIBUTE_NAMES_FILE = "attribute_column_names.txt"
_MAX_LABEL_CHARACTERS = 12
# This many distinct clauses make a text column, even if most of its cells are codes such as -2.
_MIN_SPARSE_TEXT_COUNT = 5
_OPTION_SEPARATOR = re.compile(r"[┋|;；]")
# A survey question is numbered, or addresses the respondent.
_QUESTION = re.compile(r"^Q?\d+[、.．_]|[您你]|所[在属屬]|\byour\b", re.IGNORECASE)
_QUESTION_ENDING = re.compile(r"(?:名[称稱]|全[称稱])?[是为為]?[:：?？]?$")
_PROFILE_DESCRIPTION = re.compile(r"(?:user|author|profile).*desc", re.IGNORECASE)


@dataclass(frozen=True)
class ColumnProfile:
    """The statistics by which columns are ranked."""

    name: str
    role: str
    distinct_characters_per_record: float = 0
    """The total length of distinct texts per record: near zero for ids, dates and labels."""
    language_per_record: float = 0
    """The result of `measure_language` per record."""
    has_varied_values: bool = False
    is_categorical: bool = False

    @property
    def score(self) -> float:
        return self.language_per_record * ROLE_WEIGHTS.get(self.role, 1.0)


def profile_column(name: str, cells: list[str]) -> ColumnProfile:
    """Return the profile of a column. Its statistics are zero if it cannot be the text."""
    role = infer_column_role(name)
    nonblank_cells = filter_nonblank(cells)
    sample = sample_evenly(nonblank_cells)
    texts = [cell for cell in sample if not is_machine_value(cell)]
    distinct_texts = set(texts)
    if (
        len(texts) <= len(sample) / 4
        and sum(map(is_clause, distinct_texts)) < _MIN_SPARSE_TEXT_COUNT
    ) or (
        not _is_plain_text_name(name)
        and (_is_attribute_name(name) or are_person_names(distinct_texts))
    ):
        return ColumnProfile(name, role)
    scale = len(nonblank_cells) / len(sample) / len(cells)
    has_varied_values = len(distinct_texts) > len(texts) / 2
    options = [option.strip() for text in texts for option in _OPTION_SEPARATOR.split(text)]
    is_categorical = _are_categories(Counter(options), is_question=bool(_QUESTION.search(name)))
    # A closed question may end in a word for text, as 您对物业的总体评价 does.
    if is_categorical and role == "text" and not is_known_name(name):
        role = ""
    return ColumnProfile(
        name,
        role,
        sum(map(len, distinct_texts)) * scale,
        measure_language(distinct_texts) * scale,
        has_varied_values and not is_categorical,
        is_categorical,
    )


def is_secondary_name(name: str) -> bool:
    """Return whether `name` marks a reply, a quotation or a profile, as 回复内容 does."""
    parts = split_name(name)
    return bool(_PROFILE_DESCRIPTION.search(name)) or any(
        word in parts if word.isascii() else word in name
        for word, role in load_name_roles(_ATTRIBUTE_NAMES_FILE).items()
        if role == "secondary"
    )


def _are_categories(counts: Counter[str], *, is_question: bool) -> bool:
    """Return whether a few values recur: short labels, or a closed question's options."""
    if len(counts) > counts.total() / 2 or len(counts) >= MAX_CATEGORY_COUNT:
        return False
    is_short = max(map(len, counts)) <= _MAX_LABEL_CHARACTERS
    return is_short or (is_question and min(counts.values()) > 1)


def _is_plain_text_name(name: str) -> bool:
    """Return whether `name` declares texts or terms, which may resemble people's names."""
    role = infer_column_role(name)
    is_declared = role in ("text", "subject") or (role == "aside" and name.lower() != "name")
    return is_declared and is_known_name(name) and not _is_attribute_name(name)


def _is_attribute_name(name: str) -> bool:
    role = infer_column_role(_QUESTION_ENDING.sub("", name), _ATTRIBUTE_NAMES_FILE)
    return role == "personal" or (role == "affiliation" and bool(_QUESTION.search(name)))
