"""The options of ontology-layered."""

import re
from typing import Literal, Self, cast

from pydantic import Field, field_validator

from leiju import JobContext, Options


class LayeredOptions(Options):
    variant: Literal["improved", "published"] = Field(
        "improved", description="ontology-variant-help"
    )
    concepts: tuple[str, ...] = Field(
        (),
        max_length=1000,
        description="ontology-concepts-help",
    )
    alpha: float = Field(
        0.8,
        ge=0,
        le=1,
        description="ontology-alpha-help",
    )

    @field_validator("concepts", mode="before")
    @classmethod
    def _parse_concept_list(cls, value: object) -> object:
        if isinstance(value, str):
            return [name.strip() for name in re.split("[,，]", value) if name.strip()]
        return value

    @classmethod
    def from_job(cls, job: JobContext) -> Self:
        return cast("Self", job.options)
