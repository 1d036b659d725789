"""Read the text layer of PDF files."""

import io
import re
from itertools import count
from unicodedata import east_asian_width

from leiju.corpus.cells import filter_nonblank
from leiju.corpus.limits import Limits
from leiju.corpus.source import normalize_newlines, replace_surrogates
from leiju.corpus.table import Table
from leiju.errors import InputError
from leiju.messages import Message

_PAGE_NUMBER = re.compile(
    r"(?i)[-—–\s]*(?:第|page)?\s*\d+\s*页?(?:\s*(?:/|of|[，,/]?\s*共)\s*\d+\s*页?)?[-—–\s]*"
)
_LIST_ITEM = re.compile(r"\d{1,4}[、)）]|\d{1,4}\.(?!\d)|[(（]\d{1,4}[)）]|[•●]")
_SENTENCE_ENDINGS = tuple("。！？!?")
# In half-width characters: the narrowest column of a page, and a line that fills an A4 page.
_MIN_WRAPPED_WIDTH, _FULL_PAGE_WIDTH = 40, 68
_MIN_FULL_LINE_FRACTION = 0.3
_MIN_WRAPPED_FRACTION = 0.9  # of the widest line on the page


def is_pdf(data: bytes) -> bool:
    """Return whether `data` starts with the PDF signature."""
    return data.startswith(b"%PDF-")


def read_pdf_text(data: bytes, limits: Limits) -> str:
    """Return the paragraphs of `data`, joined by line breaks."""
    return "\n".join(read_pdf(data, limits).columns["text"])


def read_pdf(data: bytes, limits: Limits) -> Table:
    """Return a record for each paragraph, with the number of the `page` where it starts."""
    pages = _extract_pages(data, limits)
    page_numbers: list[str] = []
    paragraphs: list[list[str]] = []
    is_continued = False
    for page_number, lines in enumerate(pages, 1):
        for line, is_wrapped in zip(lines, _find_wrapped_lines(lines), strict=True):
            if is_continued and not _LIST_ITEM.match(line):
                needs_space = paragraphs[-1][-1][-1].isascii() and line[0].isascii()
                paragraphs[-1].append(" " * needs_space + line)
            else:
                page_numbers.append(str(page_number))
                paragraphs.append([line])
            is_continued = is_wrapped
    if not paragraphs:
        raise InputError(Message("corpus-scanned-pdf"))
    limits.check_limit("rows", len(paragraphs))
    notes = [Message("corpus-read-paragraphs")]
    if empty_count := pages.count([]):
        notes.append(Message("corpus-skipped-pages", count=empty_count))
    columns = {"page": page_numbers, "text": list(map("".join, paragraphs))}
    return Table(columns, list(range(1, len(paragraphs) + 1)), tuple(notes))


def _extract_pages(data: bytes, limits: Limits) -> list[list[str]]:
    """Return the non-blank lines of each page, without its page number."""
    import logging

    import pypdf

    # pypdf logs each syntax error that it recovers from.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    operator_counter = count(1)

    def count_operator(*_: object) -> None:
        limits.check_limit("pdf_operators", next(operator_counter))

    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        limits.check_limit("pages", len(reader.pages))
        content_size = 0
        for page in reader.pages:
            content = page.get_contents()
            content_size += 0 if content is None else len(content.get_data())
            limits.check_limit("document_bytes", content_size)
            limits.check_unpacked_size(content_size, len(data))
        texts = [page.extract_text(visitor_operand_before=count_operator) for page in reader.pages]
    except InputError:
        raise
    except pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError:
        raise InputError(Message("corpus-encrypted-pdf")) from None
    except Exception as error:  # pypdf raises many built-in exceptions on corrupt objects
        raise InputError(Message("corpus-damaged-pdf", reason=f"{error!s:.100}")) from None
    return list(map(_split_lines, texts))


def _split_lines(text: str) -> list[str]:
    text = normalize_newlines(replace_surrogates(text)).replace("\x00", "")
    lines = [line.strip() for line in filter_nonblank(text.split("\n"))]
    return [
        line
        for index, line in enumerate(lines)
        if 0 < index < len(lines) - 1 or not _PAGE_NUMBER.fullmatch(" ".join(line.split())[:80])
    ]


def _find_wrapped_lines(lines: list[str]) -> list[bool]:
    """Return whether each line reaches the right margin before the end of a sentence."""
    widths = [sum(1 + (east_asian_width(char) in "WFA") for char in line) for line in lines]
    threshold = max(_MIN_WRAPPED_WIDTH, _MIN_WRAPPED_FRACTION * max(widths, default=0))
    full_widths = [width for width in widths if width >= threshold]
    # In a list of one-line texts, the longest line is not evidence of a margin.
    is_justified = len(full_widths) >= max(2, _MIN_FULL_LINE_FRACTION * len(lines))
    if not is_justified and max(widths, default=0) < _FULL_PAGE_WIDTH:
        return [False] * len(lines)
    return [
        width >= threshold and not line.endswith(_SENTENCE_ENDINGS)
        for line, width in zip(lines, widths, strict=True)
    ]
