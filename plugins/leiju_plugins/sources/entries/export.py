"""Entries from a table: JSON, JSON Lines, CSV or a workbook."""

from pathlib import Path

from leiju import InputError, Message
from leiju.corpus import Table, read_table
from leiju.knowledge.entries import get_column_names
from leiju.toolkit.files import (
    filter_nonblank,
    format_value_list,
    infer_column_role,
    is_data_value,
    sample_evenly,
)
from leiju_plugins.sources.entries.record import Record, split_aliases


def read_export(path: Path) -> list[Record]:
    """Read the terms, their texts, aliases and redirects. No other column is read."""
    table = read_table(path)
    term, texts = _find_column(table, "term"), _select_text_columns(table)
    if len(table) == 1 and len(table.columns) > 2 and not (term and texts):
        # One JSON object from term to text, where some term is also a usual column name.
        return [Record(name, cells[0].strip()) for name, cells in table.columns.items()]
    aliases, redirect = _find_column(table, "aliases"), _find_column(table, "redirect")
    unknown_columns = [
        name for name in _find_prose_columns(table) if name not in (term, *texts, aliases, redirect)
    ]
    # Unknown names are accepted if there is no ambiguity: the longer column is then the text.
    if len(unknown_columns) == (not term) + (not texts):
        term, texts = term or unknown_columns[0], texts or unknown_columns[-1:]
    if not term or not texts:
        raise InputError(
            Message(
                "entries-unclear-columns", path=path, columns=format_value_list(list(table.columns))
            )
        )
    columns = [table.columns.get(name, [""] * len(table)) for name in (term, aliases, redirect)]
    columns += [table.columns[name] for name in texts]
    return [
        Record(title.strip(), "\n".join(parts).strip(), split_aliases(alias_cell), target.strip())
        for title, alias_cell, target, *parts in zip(*columns, strict=True)
    ]


def _find_column(table: Table, kind: str) -> str:
    """Return the column, possibly nested, with the best-ranked name for `kind`, or ''."""
    column_by_key: dict[str, str] = {}
    for name in sorted(table.columns, key=lambda name: name.count(".")):
        column_by_key.setdefault(name.rpartition(".")[2].casefold().replace(" ", "_"), name)
    return next(
        (column_by_key[name] for name in get_column_names(kind) if name in column_by_key), ""
    )


def _select_text_columns(table: Table) -> list[str]:
    lead, body = _find_column(table, "lead"), _find_column(table, "body")
    return [body] if body.casefold() == "text" else filter_nonblank([lead, body])


def _find_prose_columns(table: Table) -> list[str]:
    """Return the columns that hold words rather than labels, numbers or links, shortest first."""
    samples = {name: filter_nonblank(sample_evenly(cells)) for name, cells in table.columns.items()}
    samples = {name: cells for name, cells in samples.items() if infer_column_role(name) != "other"}
    prose_columns = [
        name for name, cells in samples.items() if 2 * sum(map(is_data_value, cells)) < len(cells)
    ]
    return sorted(prose_columns, key=lambda name: sum(map(len, samples[name])))
