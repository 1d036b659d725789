"""Select the columns that contain the texts."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from leiju.corpus.cells import (
    format_excerpt,
    format_value_list,
)
from leiju.corpus.column_profile import (
    MAX_CATEGORY_COUNT,
    ROLE_WEIGHTS,
    ColumnProfile,
    is_secondary_name,
    profile_column,
)
from leiju.corpus.header import normalize_column_name
from leiju.corpus.table import Table
from leiju.errors import InputError
from leiju.messages import Message

_MIN_TEXT_LENGTH = 5
# The best column is ambiguous unless its score is at least this multiple of the next one.
_MIN_SCORE_RATIO = 1.5
# The columns that identify a table of references, and its text columns: for `read_bibliography`,
# and for the tab-delimited export of Web of Science.
_REFERENCE_COLUMNS = (
    ({"type_of_reference", "title"}, ("title", "keywords", "abstract")),
    ({"PT", "AU", "TI"}, ("TI", "DE", "AB")),
)


def select_text_columns(table: Table) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names of the columns of `table` to cluster, and notes on the selection."""
    if len(table.columns) == 1:
        return tuple(table.columns), ()
    for required_names, text_names in _REFERENCE_COLUMNS:
        if required_names <= table.columns.keys():
            names = tuple(name for name in text_names if name in table.columns)
            return names, _build_notes(names, [])
    ranked = sorted(_find_candidate_columns(table), key=lambda column: -column.score)
    if not ranked:
        raise InputError(Message("corpus-no-text-column", columns=_format_columns(table)))
    body_columns = [column for column in ranked if column.role == "text"]
    best = body_columns[0] if body_columns and ranked[0].role == "subject" else ranked[0]
    subject_columns = [
        column
        for column in ranked
        if column.role == "subject" and column.has_varied_values and best.role == "text"
    ]
    other_columns = [column for column in ranked if column not in (best, *subject_columns[:1])]
    competitors = [
        column
        for column in other_columns[:1]
        if column.score > best.score / _MIN_SCORE_RATIO and column.role != "subject"
    ]
    if best.role == "aside":
        # A reply is often longer than the text that it answers, so the score is not decisive.
        competitors += [
            column
            for column in other_columns
            if column.role in ("", "text")
            and column.has_varied_values
            and column.distinct_characters_per_record >= _MIN_TEXT_LENGTH
        ]
    if competitors:
        raise InputError(
            Message(
                "corpus-ambiguous-text-column",
                first=format_excerpt(best.name),
                second=format_excerpt(competitors[0].name),
                columns=_format_columns(table),
            )
        )
    selected_names = tuple(column.name for column in (*subject_columns[:1], best))
    return selected_names, _build_notes(
        selected_names,
        [
            column
            for column in other_columns
            if column.distinct_characters_per_record > best.distinct_characters_per_record / 4
            or column.role in ROLE_WEIGHTS
        ],
    )


def find_substitute_column(table: Table, missing: Sequence[str], excluded: Collection[str]) -> str:
    """Return the only column that can replace a run's `missing` text columns, or raise.

    `excluded` names the columns that the run had and did not cluster.
    """
    names = (
        list(table.columns)
        if len(table.columns) == 1
        else [column.name for column in _find_candidate_columns(table)]
    )
    if len(names) != 1 or normalize_column_name(names[0]) in map(normalize_column_name, excluded):
        raise InputError(
            Message(
                "corpus-missing-text-column",
                missing=format_value_list(missing),
                columns=_format_columns(table),
            )
        )
    return names[0]


def _find_candidate_columns(table: Table) -> list[ColumnProfile]:
    columns = [profile_column(name, cells) for name, cells in table.columns.items()]
    text_columns = [column for column in columns if column.distinct_characters_per_record]
    if any(
        column.role == "text" and column.has_varied_values and not is_secondary_name(column.name)
        for column in text_columns
    ):
        text_columns = [
            replace(column, role="aside")
            if column.role == "text" and is_secondary_name(column.name)
            else column
            for column in text_columns
        ]
    candidates = [
        column
        for column in text_columns
        if column.role == "text" or (column.role != "other" and not column.is_categorical)
    ]
    # Fall back to label columns with mostly distinct values, such as a taxonomy's last level.
    return candidates or [
        column
        for column in text_columns
        if column.has_varied_values and len(table) >= MAX_CATEGORY_COUNT
    ]


def _build_notes(
    selected_names: tuple[str, ...], other_columns: list[ColumnProfile]
) -> tuple[str, ...]:
    notes = []
    if len(selected_names) > 1:
        notes.append(
            Message(
                "corpus-joined-columns",
                columns=format_value_list(selected_names),
                remedy=_describe_text_argument(selected_names[-1:]),
            )
        )
    if other_columns:
        name = other_columns[0].name
        notes.append(
            Message(
                "corpus-other-text-column",
                column=format_excerpt(name),
                remedy=_describe_text_argument((*selected_names, name)),
            )
        )
    return tuple(notes)


def _describe_text_argument(names: Sequence[str]) -> Message:
    """Return how each interface selects the columns `names`."""
    flags = " ".join(f'--text "{name}"' if " " in name else f"--text {name}" for name in names)
    return Message(
        "corpus-text-argument",
        flags=flags,
        literal=repr(list(names)),
        names=format_value_list(names),
    )


def _format_columns(table: Table) -> Message:
    return format_value_list(list(table.columns), 50)
