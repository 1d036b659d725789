"""The result type that `sharing` produces. Importing this compiles no masking pattern."""

from dataclasses import dataclass
from functools import cached_property

from leiju.domain.run import Run
from leiju.domain.tags import Tag


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RedactedResult(Run):
    """For rendering only. Its `state` still holds the run's vocabulary, so it is never saved."""

    includes_quotes: bool
    masked_tags: tuple[Tag, ...]

    @cached_property
    def tags(self) -> tuple[Tag, ...]:
        return self.masked_tags


def has_quotes(result: Run) -> bool:
    """Return whether a result's texts may be shown."""
    return not isinstance(result, RedactedResult) or result.includes_quotes
