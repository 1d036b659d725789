"""Read the tagged exports of literature databases: translate them to RIS, which rispy parses."""

import re
from collections.abc import Iterator
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from leiju.corpus.limits import Limits
from leiju.corpus.table import Table
from leiju.errors import InputError
from leiju.messages import Message

_SAMPLE_CHARACTERS = 20_000
_MAX_PREAMBLE_LINES = 10
_MIN_DISTINCT_TAGS = 3
_TYPE_TAG = "TY"
_PROSE_TAGS = ("TI", "AB")
_BIBTEX_ENTRY = re.compile(r"(?:\s*+%[^\n]*+)*+\s*@[A-Za-z]+\s*\{[^\n,]*,\s*\w+\s*=")


class ExportFormat(NamedTuple):
    """The syntax of one tagged format."""

    name: str
    field_pattern: str
    """Matches the start of a line that opens a field, and captures the tag."""
    first_tags: tuple[str, ...]
    """The tags that can open a record."""
    title_tags: tuple[str, ...]


_FORMATS = (
    ExportFormat("RIS", r"([A-Z][A-Z\d]) {1,2}-(?: |$)", ("TY",), ("TI", "T1")),
    ExportFormat("PubMed", r"(?=.{4}- )([A-Z]{2,4}) *- ", ("PMID",), ("TI",)),
    ExportFormat("Web of Science", r"([A-Z][A-Z\d])(?: |$)", ("PT",), ("TI",)),
    ExportFormat("RefWorks", r"([A-Z][A-Z\d]|vo)(?: |$)", ("RT",), ("T1",)),
    ExportFormat("EndNote", r"%(\S)(?: |$)", ("0",), ("T",)),
    ExportFormat("NoteExpress", r"\{([\w /]+)\}:", ("Reference Type",), ("Title",)),
    ExportFormat(
        "CNKI",
        r"([A-Z][A-Za-z]+)(?:-\w+ ?[:：]|(?<=DataType):)",
        ("DataType", "SrcDatabase", "Title"),
        ("Title",),
    ),
    ExportFormat(
        "CSSCI or Wanfang",
        r"【?((?<=【)[\w /]+(?=】)|[\w ]{2,6}(?=[:：]))[】:：]+",
        ("来源篇名", "篇名", "题名"),
        ("来源篇名", "篇名", "题名"),
    ),
)


def detect_export_format(text: str) -> ExportFormat | None:
    """Return the format whose first tag is near the start of `text` and is followed by a title."""
    if _BIBTEX_ENTRY.match(text):
        raise InputError(Message("corpus-bibtex"))
    lines = [line for line in text[:_SAMPLE_CHARACTERS].split("\n") if line.strip()]
    preamble = "\n".join(lines[:_MAX_PREAMBLE_LINES])
    for export_format in _FORMATS:
        if not any(tag in preamble for tag in export_format.first_tags):
            continue
        pattern = re.compile(export_format.field_pattern)
        tags = [match[1] if (match := pattern.match(line)) else "" for line in lines]
        if (
            not set(export_format.first_tags).isdisjoint(tags[:_MAX_PREAMBLE_LINES])
            and not set(export_format.title_tags).isdisjoint(tags)
            and len(set(tags) - {""}) >= _MIN_DISTINCT_TAGS
        ):
            return export_format
    return None


def read_bibliography(text: str, export_format: ExportFormat, limits: Limits) -> Table:
    """Return a record for each reference, with rispy's names for the fields as columns."""
    import rispy

    lines: list[str] = []
    for number, fields in enumerate(_iter_references(text, export_format), 1):
        limits.check_limit("rows", number)
        # rispy needs the type first and an end tag, and keeps only the first of a repeated tag.
        for tag, values in ({_TYPE_TAG: [""]} | fields).items():
            lines.append(f"{tag}  - {(' ' if tag in _PROSE_TAGS else '; ').join(values)}")
        lines.append("ER  - ")
    references = rispy.loads(
        "\n".join(lines), list_tags=[], delimiter_tags_mapping={}, skip_unknown_tags=True
    )
    names = dict.fromkeys(chain.from_iterable(references))
    limits.check_shape(len(references), len(names))
    columns = {name: [reference.get(name, "") for reference in references] for name in names}
    note = Message("corpus-read-references", count=len(references), format=export_format.name)
    return Table(columns, list(range(1, len(references) + 1)), (note,))


def _iter_references(text: str, export_format: ExportFormat) -> Iterator[dict[str, list[str]]]:
    """Yield the lines of each reference by RIS tag. A line without a tag continues a field."""
    pattern, ris_tags = re.compile(export_format.field_pattern), _load_ris_tags(export_format.name)
    fields: dict[str, list[str]] = {}
    first_tag = ris_tag = ""
    is_ris = export_format.name == "RIS"
    for line in text.split("\n"):
        if match := pattern.match(line):
            tag, line = match[1], line[match.end() :]
            if not first_tag and tag in export_format.first_tags:
                first_tag = tag
            elif tag == first_tag:
                yield fields
                fields = {}
            ris_tag = ris_tags.get(tag.replace(" ", ""), tag if is_ris and tag != "ER" else "")
        if first_tag and ris_tag and (value := line.strip()).strip("-="):
            fields.setdefault(ris_tag, []).append(value)
    yield fields


def _load_ris_tags(format_name: str) -> dict[str, str]:
    """Return the RIS tag for each tag of the format `format_name`."""
    from configparser import ConfigParser

    parser = ConfigParser()
    parser.read_string(files(__package__).joinpath("bibliography_tags.txt").read_text("utf-8"))
    return {
        tag.replace(" ", ""): ris_tag.upper()
        for ris_tag, tags in parser[format_name].items()
        for tag in tags.split(", ")
    }
