"""Size limits on input."""

from dataclasses import dataclass
from typing import Literal

from leiju.errors import LimitError
from leiju.messages import Message

LimitName = Literal[
    "file_bytes",
    "unpacked_bytes",
    "expansion",
    "document_bytes",
    "markup_tags",
    "pages",
    "pdf_operators",
    "rows",
    "columns",
    "cells",
    "text_length",
]

# Content below this size is harmless at any compression ratio.
_EXPANSION_EXEMPT_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Limits:
    """Maximum input sizes. The defaults suit trusted local files; a server sets lower ones."""

    file_bytes: int = 2 * 2**30
    unpacked_bytes: int = 2 * 2**30
    rows: int = 5_000_000
    columns: int = 2_000
    cells: int = 50_000_000
    text_length: int = 2_000_000
    expansion: int = 200
    document_bytes: int = 64 * 2**20
    markup_tags: int = 4_000_000
    pages: int = 2_000
    pdf_operators: int = 2_000_000

    def check_limit(self, limit_name: LimitName, amount: int, subject: str = "") -> None:
        """Raise LimitError, naming `subject`, if `amount` exceeds the field `limit_name`."""
        limit = getattr(self, limit_name)
        if amount > limit:
            code = f"limit-{limit_name.replace('_', '-')}"
            raise LimitError(
                Message(code, subject=subject or Message("corpus-the-input"), limit=limit)
            )

    def check_shape(self, row_count: int, column_count: int) -> None:
        """Raise LimitError if `row_count`, `column_count` or their product exceeds its limit."""
        self.check_limit("rows", row_count)
        self.check_limit("columns", column_count)
        self.check_limit("cells", row_count * column_count)

    def check_unpacked_size(self, unpacked_size: int, packed_size: int) -> None:
        """Raise LimitError if `unpacked_size` exceeds `unpacked_bytes` or `expansion`."""
        self.check_limit("unpacked_bytes", unpacked_size)
        if unpacked_size > _EXPANSION_EXEMPT_BYTES:
            self.check_limit("expansion", unpacked_size // packed_size)


DEFAULT_LIMITS = Limits()
