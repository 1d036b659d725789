"""Join the corpus of a run and a later batch of rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from leiju.corpus.header import normalize_column_name
from leiju.corpus.pandas_index import concatenate_indices
from leiju.corpus.table import Corpus, Table


def align_columns(batch: Corpus, reference: Corpus) -> Corpus:
    """Return `batch` with the column names and the text columns of `reference`.

    Names match as in `--text`. A batch whose texts come from other columns keeps those too.
    """
    names = {normalize_column_name(name): name for name in reference.table.columns}
    columns: dict[str, list[str]] = {}
    text_columns = list(batch.text_columns)
    for name, cells in batch.table.columns.items():
        aligned_name = names.get(normalize_column_name(name), name)
        if name in reference.table.columns or aligned_name in {*batch.table.columns, *columns}:
            aligned_name = name
        columns[aligned_name] = cells
        if name in batch.text_columns:
            text_columns[batch.text_columns.index(name)] = aligned_name
    if set(text_columns) != set(reference.text_columns):
        text_cells = [columns[name] for name in text_columns]
        if len(text_cells) != len(reference.text_columns):
            blank_cells = [""] * len(batch.texts)
            text_cells = [batch.texts, *[blank_cells] * (len(reference.text_columns) - 1)]
        if text_columns == ["text"] and "text" not in reference.table.columns:
            # The column of a list or a text file is renamed instead of repeated.
            del columns["text"]
        for name, cells in zip(reference.text_columns, text_cells, strict=True):
            if columns.get(name, cells) != cells:
                displaced_name = name
                while displaced_name in columns:
                    displaced_name = f"input_{displaced_name}"
                columns[displaced_name] = columns[name]
            columns[name] = cells
    table = replace(batch.table, columns=columns)
    return replace(batch, table=table, text_columns=reference.text_columns)


def concatenate_corpora(first: Corpus, second: Corpus) -> Corpus:
    """Return the records of `first`, then those of `second`, whose row numbers continue.

    A column that only one of them has is blank in the other.
    """
    tables, row_offset = (first.table, second.table), first.table.rows[-1]
    columns = {
        name: [cell for table in tables for cell in table.columns.get(name, [""] * len(table))]
        for name in first.table.columns | second.table.columns
    }
    rows = [*first.table.rows, *(row_offset + row for row in second.table.rows)]
    texts, index = [*first.texts, *second.texts], concatenate_indices(first, second)
    return Corpus(Table(columns, rows), first.text_columns, texts, index=index)


def count_repeated_rows(first: Table, second: Table) -> int:
    """Return how many rows of `second` equal a row of `first` in every shared column."""
    names = [name for name in second.columns if name in first.columns]
    return (_count_rows(first, names) & _count_rows(second, names)).total()


def _count_rows(table: Table, names: Sequence[str]) -> Counter[tuple[str, ...]]:
    cells = zip(*(table.columns[name] for name in names), strict=True)
    return Counter(dict(zip(table.rows, cells, strict=True)).values())
