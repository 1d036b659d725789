"""Response models for results, shared by the gateway and the client."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from leiju.result.explanation import RowExplanation
from leiju_services.wording import LocalizedText


class ClusterSummary(BaseModel):
    """A cluster. `size` counts records, including duplicates."""

    model_config = ConfigDict(extra="allow")

    id: str
    parent: str | None
    name: str
    size: int
    keywords: list[str]
    examples: list[str]
    details: dict[str, str] = Field(description="Extra fields from the method or knowledge.")
    named_by_user: bool
    senders: int | None = Field(None, description="With `count_by`: the distinct sender count.")
    first_date: str | None = None
    last_date: str | None = None
    mentions: dict[str, int | list[str]] | None = Field(
        None, description="With clauses: rows by polarity and by tone, and each polarity's quotes."
    )
    origin: Literal["category", "candidate"] | None = Field(
        None, description="After classifying: the user's category, or rows that fit none."
    )


class ConfusedPairSummary(BaseModel):
    """How many rows with the label `expected` cross-validation put under `predicted`."""

    expected: str
    predicted: str
    count: int


class ClassificationSummary(BaseModel):
    """The evaluation of the latest classification or refit."""

    labelled_rows: int
    accuracy: float | None = Field(description="Cross-validated, at the first level.")
    confused_pairs: list[ConfusedPairSummary]
    rows_to_label: list[int] = Field(description="The rows whose labels would teach the most.")


class TagSummary(BaseModel):
    """A word list, and how many rows contain one of its words. tags.csv lists them."""

    name: str
    words: list[str]
    size: int


class Summary(BaseModel):
    """One revision's clusters.json, and its number."""

    model_config = ConfigDict(extra="allow")

    revision: int
    method: str
    records: int
    clauses: int | None = Field(None, description="The clause count, if `unit` is clause.")
    unassigned: int
    tags: list[TagSummary] = []
    classification: ClassificationSummary | None = None
    columns: list[str] = Field([], description="The input's columns.")
    text_columns: list[str]
    notes: list[LocalizedText]
    edits: list[str] = Field(description="The edits that can be undone, oldest first.")
    files: list[str]
    clusters: list[ClusterSummary] = Field(description="Each parent before its children.")


class Row(BaseModel):
    """A record and its cluster."""

    row: int = Field(description="The record's number in its file, from 1.")
    clause: int | None = Field(None, description="The clause's number in its row, from 1.")
    text: str = Field(description="The text, or the start of a long one.")
    cluster: str | None
    cluster_name: str | None
    level_names: list[str] = Field([], description="From its first-level cluster's name down.")
    score: float | None
    reason: str | None = Field(description="Why it has no cluster.")


class Excerpt(BaseModel):
    """The passages of a text that contain the searched words."""

    text: str
    highlights: list[tuple[int, int]] = Field(
        description="The start and end of each match in `text`, in code points."
    )


class ListedRow(Row):
    """A record in a listing. The excerpts and cells are given for a search or a tag."""

    copies: int = Field(1, description="The records with this text, which a move takes along.")
    text_id: int = Field(0, description="Equal for the records with the same text.")
    excerpt: Excerpt | None = None
    row_excerpt: Excerpt | None = Field(None, description="For a clause, that of its whole row.")
    matching_cells: dict[str, str] = Field({}, description="The ids that equal a searched word.")


class Rows(BaseModel):
    """One page of the records that match."""

    revision: int
    total: int = Field(description="The matching records: rows, or clauses.")
    total_rows: int = Field(0, description="The distinct rows among them.")
    total_with_copies: int = Field(0, description="They, and all other records with their texts.")
    rows: list[ListedRow]


@dataclass(frozen=True)
class RowDetail(RowExplanation):
    """What `leiju why --json` prints, and the record's other cells."""

    cells: dict[str, str]


class AssignedRow(Row):
    """A new text in its nearest cluster."""

    novel: bool = Field(description="Whether it fits no cluster well.")


class Assignments(BaseModel):
    """New texts, in request order."""

    revision: int
    text_columns: list[str]
    notes: list[LocalizedText]
    rows: list[AssignedRow]
