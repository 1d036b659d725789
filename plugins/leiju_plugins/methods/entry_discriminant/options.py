"""The options of entry-discriminant."""

from typing import Literal, cast

from pydantic import Field

from leiju import JobContext, Options


class EntryOptions(Options):
    variant: Literal["improved", "published"] = Field(
        "improved", description="entries-variant-help"
    )
    classes: str = Field(
        "", description="entries-classes-help", json_schema_extra={"format": "column"}
    )
    top_words: int = Field(200, ge=1, description="entries-top-words-help")
    min_entropy: float = Field(0, ge=0, le=20, description="entries-min-entropy-help")
    shrinkage: float = Field(
        200,
        ge=2,
        le=1e9,
        description="entries-shrinkage-help",
    )
    relations: int = Field(5, ge=1, le=100, description="entries-relations-help")

    @property
    def is_published(self) -> bool:
        return self.variant == "published"


def get_options(job: JobContext) -> EntryOptions:
    return cast(EntryOptions, job.options)
