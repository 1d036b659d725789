"""What every method and view can read about the job that it runs in."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from pydantic import BaseModel, ConfigDict

if TYPE_CHECKING:
    from leiju.domain.settings import Settings
    from leiju.text.segment import Tokenizer
    from leiju.text.segmenter import Segmenter


class Options(BaseModel):
    """The base of a method's options. Give each field a default and a description."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Knowledge(Protocol):
    """An opened knowledge source. `leiju.knowledge` defines what each kind offers."""

    @property
    def fingerprint(self) -> str:
        """A hash of the content, independent of where it is stored."""


class RateLimiter(Protocol):
    """Spaces out the requests to an external service, across every process that shares it."""

    def reserve_slot(self, service: str, interval_seconds: float) -> float:
        """Reserve the next free interval for `service`, and return the seconds until it starts."""


@dataclass(frozen=True, eq=False, kw_only=True)
class JobContext:
    """The validated settings and the opened resources of one job."""

    settings: Settings
    options: Options
    """An instance of the method's `options` class."""
    knowledge: Mapping[str, Knowledge]
    """The opened knowledge, by kind."""
    segmenter: Segmenter
    pacer: RateLimiter | None = None
    """Set on workers, so that several machines share one rate limit."""

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """Cleans, normalizes and segments texts, keeping the terms of the user's dictionary."""
        from leiju.text.segment import Tokenizer

        return Tokenizer(self.segmenter, self.settings.dictionary)
