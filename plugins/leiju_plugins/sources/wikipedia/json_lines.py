"""Read a link graph from JSON Lines, with one page per line."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from leiju import InputError, Message
from leiju.corpus import decode
from leiju_plugins.sources.wikipedia.page import DISAMBIGUATION, Page
from leiju_plugins.sources.wikipedia.streams import split_after_delimiter


class _BaseSchema(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)


class _Link(_BaseSchema):
    title: str | None
    anchor: str | None = None


class _Record(_BaseSchema):
    title: str | None
    text: str | None = None
    links: list[str | _Link] | None = None
    categories: list[str] | None = None
    senses: list[str | _Link] | None = None
    disambiguation: bool | None = None
    redirect: str | None = None

    @model_validator(mode="after")
    def _validate_title(self) -> Self:
        if not _normalize_line(self.title) and (
            self.text or self.links or self.senses or self.redirect
        ):
            raise ValueError("the title is empty")
        return self

    def to_page(self) -> Page:
        page = Page(_normalize_line(self.title), _normalize_line(self.redirect))
        if page.redirect:
            return page
        page.lead, page.links = _normalize_line(self.text), list(map(_parse_link, self.links or ()))
        page.categories = list(map(_normalize_line, self.categories or ()))
        senses = [_parse_link(sense)[0] for sense in self.senses or ()]
        if self.disambiguation:
            page.listed_senses, page.templates = senses, [DISAMBIGUATION]
        else:
            page.hatnotes = [(page.title, sense) for sense in senses]
        return page


@dataclass(frozen=True)
class JsonChunk:
    """Consecutive complete lines of a JSON Lines file."""

    data: bytes
    first_line: int
    capitalises = False

    def iter_pages(self) -> Iterator[Page]:
        for line_number, line in enumerate(decode(self.data).split("\n"), self.first_line):
            try:
                if line.strip() and (page := _Record.model_validate_json(line).to_page()).title:
                    yield page
            except ValidationError as error:
                first_error = error.errors()[0]
                field = f"{first_error['loc'][0]}: " if first_error["loc"] else ""
                cause = re.sub(r"line 1 |^Value error, ", "", first_error["msg"])
                raise InputError(
                    Message("wiki-invalid-line", line=line_number, detail=field + cause)
                ) from None


def iter_json_chunks(blocks: Iterable[bytes]) -> Iterator[JsonChunk]:
    """Split `blocks` into chunks at line boundaries."""
    segments, line_number = split_after_delimiter(blocks, b"\n"), 1
    # A single-block file stays in one chunk, so that UTF-16 is not split inside a character.
    for segment in chain([next(segments) + next(segments, b"")], segments):
        if segment:
            yield JsonChunk(segment, line_number)
            line_number += segment.count(b"\n")


def _parse_link(link: str | _Link) -> tuple[str, str]:
    return (
        (_normalize_line(link), "")
        if isinstance(link, str)
        else (_normalize_line(link.title), _normalize_line(link.anchor))
    )


def _normalize_line(text: str | None) -> str:
    return " ".join(unicodedata.normalize("NFC", text or "").replace("\0", " ").split())
