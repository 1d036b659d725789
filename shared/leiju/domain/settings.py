"""The settings of a run. The CLI's flags, Python's keywords and the REST schema derive from it."""

from enum import Enum, auto
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, field_validator

from leiju.domain.level_counts import parse_level_counts

MAX_CLUSTERS = 1000
MAX_LEVELS = 5
MAX_NAME_LENGTH = 200


class SettingKind(Enum):
    """Marks a field of `Settings` whose value an interface does not take literally."""

    WORD_LIST = auto()
    """Words, or the path of a file with one on each line."""
    NAMED_LISTS = auto()
    """A mapping of names to words, or the path of a file of such lists."""
    COLUMN = auto()
    """The name of an input column; in Python, a value for each text."""


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)
]
Period = Literal["day", "week", "month", "quarter", "year"]
WordList = Annotated[tuple[str, ...], SettingKind.WORD_LIST]
NamedLists = Annotated[dict[Name, tuple[str, ...]], SettingKind.NAMED_LISTS]
ColumnName = Annotated[str | None, SettingKind.COLUMN]


class Settings(BaseModel):
    """The same settings and texts give the same result through every interface."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    method: str = Field("fusion", description="setting-method-help")
    clusters: tuple[Annotated[int, Field(ge=1, le=MAX_CLUSTERS)], ...] = Field(
        (),
        max_length=MAX_LEVELS,
        description="setting-clusters-help",
    )
    options: dict[str, JsonValue] = Field({}, description="setting-options-help")
    seed: int = Field(0, ge=0, lt=2**32, description="setting-seed-help")
    stop_words: WordList = Field((), description="setting-stop-words-help")
    dictionary: WordList = Field((), description="setting-dictionary-help")
    segmenter: str = Field("rjieba", description="setting-segmenter-help")
    min_score: float = Field(0, ge=0, le=1, description="setting-min-score-help")
    seeds: NamedLists = Field(
        {},
        max_length=MAX_CLUSTERS,
        description="setting-seeds-help",
    )
    encoder_sample: int = Field(5000, ge=100, description="setting-encoder-sample-help")
    by: ColumnName = Field(None, description="setting-by-help")
    period: Period | None = Field(None, description="append-period-help")
    unit: Literal["row", "clause"] = Field("row", description="setting-unit-help")
    tags: NamedLists = Field(
        {},
        max_length=MAX_CLUSTERS,
        description="setting-tags-help",
    )
    count_by: ColumnName = Field(None, description="setting-count-by-help")
    date: ColumnName = Field(None, description="setting-date-help")
    weight_column: ColumnName = Field(None, description="setting-weight-column-help")
    rating_column: ColumnName = Field(None, description="setting-rating-column-help")
    categories: NamedLists = Field(
        {}, max_length=MAX_CLUSTERS, description="classify-categories-help"
    )
    label_column: ColumnName = Field(None, description="classify-label-column-help")

    @property
    def columns(self) -> list[str]:
        """The input columns that these settings name."""
        values = (getattr(self, name) for name in list_setting_names(SettingKind.COLUMN))
        return [column for column in values if column]

    @field_validator("clusters", mode="before")
    @classmethod
    def _parse_level_counts(cls, value: object) -> object:
        if isinstance(value, str):
            return parse_level_counts(value)
        if value is None:
            return ()
        return value if hasattr(value, "__iter__") else (value,)


def list_setting_names(kind: SettingKind) -> list[str]:
    """Return the fields of `Settings` that are marked with `kind`."""
    return [name for name, field in Settings.model_fields.items() if kind in field.metadata]
