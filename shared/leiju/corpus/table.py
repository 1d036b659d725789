"""The data types for records read from input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Row = Sequence[str]


@dataclass(frozen=True)
class Grid:
    """A file's rows of string cells, before header detection. No row is entirely blank."""

    rows: Sequence[Row]
    delimiter: str = ""
    """The cell delimiter if the source is delimited text, whose rows may differ in length."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    """Named columns of string cells, all of equal length. No record is entirely blank."""

    columns: dict[str, list[str]]
    rows: list[int]
    """Each record's number in its file, from 1. A selection keeps the numbers."""
    notes: tuple[str, ...] = ()
    """Messages for the user about what was inferred, skipped or repaired during reading."""
    sheets: Mapping[str, bool] = field(default_factory=dict, compare=False, repr=False)
    """For each non-empty sheet that was loaded from a workbook, whether its records are here."""

    def __len__(self) -> int:
        return len(self.rows)

    def select_records(self, indices: Sequence[int]) -> Table:
        """Return the records at `indices`, in that order."""
        columns = {name: [cells[i] for i in indices] for name, cells in self.columns.items()}
        return Table(columns, [self.rows[i] for i in indices], self.notes)


@dataclass(frozen=True)
class Corpus:
    """The records to cluster, and the text of each."""

    table: Table
    text_columns: tuple[str, ...]
    texts: list[str]
    notes: tuple[str, ...] = ()
    """Messages for the user about what was inferred, skipped or repaired during reading."""
    index: Any = field(default=None, compare=False, repr=False)
    """The pandas index of the Series that held the texts. Row n has the label at position n - 1."""
