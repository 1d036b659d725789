"""Request models for the edits of a result."""

import operator
from abc import abstractmethod
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, RootModel

from leiju.domain.settings import MAX_CLUSTERS, MAX_NAME_LENGTH
from leiju.domain.validation import validate_model
from leiju.errors import InputError
from leiju.messages import Message
from leiju.result.model import Result
from leiju_services.results.loaded_result import LoadedResult
from leiju_services.results.rows import RowFilter, list_distinct_matches

_MAX_MOVED_ROWS = 10_000

ClusterId = Annotated[str, Field(max_length=200, examples=["C1"])]


class Edit(BaseModel):
    """A change to a result."""

    model_config = ConfigDict(extra="forbid")

    revision: int | None = Field(
        None, ge=1, description="Reject the edit unless this is still the current revision."
    )

    @abstractmethod
    def apply_edit(self, loaded: LoadedResult) -> Result:
        """Return the changed result."""


class Rename(Edit):
    """Rename a cluster. Later edits keep the name."""

    action: Literal["rename"]
    cluster: ClusterId
    name: str = Field(max_length=MAX_NAME_LENGTH)

    def apply_edit(self, loaded: LoadedResult) -> Result:
        return loaded.result.rename(self.cluster, self.name)


class Merge(Edit):
    """Merge clusters into the first."""

    action: Literal["merge"]
    clusters: list[ClusterId] = Field(min_length=2, max_length=MAX_CLUSTERS)

    def apply_edit(self, loaded: LoadedResult) -> Result:
        return loaded.result.merge(*self.clusters)


class Split(Edit):
    """Split a cluster, using the job's method and knowledge."""

    action: Literal["split"]
    cluster: ClusterId
    count: int = Field(ge=2, le=MAX_CLUSTERS)

    def apply_edit(self, loaded: LoadedResult) -> Result:
        return loaded.result.split(self.cluster, self.count, **loaded.open_knowledge())


class Move(Edit):
    """Move one row or several, and the duplicates of their texts, to a cluster."""

    action: Literal["move"]
    row: PositiveInt | None = None
    clause: int | None = Field(None, ge=1, description="The clause number, if the row has several.")
    # An idempotency key is stored with a digest of the dump, which unused selectors must not alter.
    rows: list[PositiveInt | tuple[PositiveInt, PositiveInt | None]] = Field(
        [],
        max_length=_MAX_MOVED_ROWS,
        exclude_if=operator.not_,
        description="Instead of `row`: row numbers, or pairs of a row and a clause number.",
    )
    matching: RowFilter | None = Field(
        None,
        exclude_if=operator.not_,
        description="Instead of `row`: every record that `GET .../rows` lists with this.",
    )
    cluster: ClusterId

    def apply_edit(self, loaded: LoadedResult) -> Result:
        selector_count = sum(map(bool, (self.row, self.rows, self.matching)))
        if selector_count != 1 or (self.clause and not self.row):
            raise InputError(Message("edit-move-row-or-rows"))
        rows = list_distinct_matches(loaded, self.matching) if self.matching else self.rows
        return loaded.result.move(self.row or rows, self.cluster, self.clause)


class Refit(Edit):
    """Learn from the moved and the labelled rows, and reassign the others."""

    action: Literal["refit"]

    def apply_edit(self, loaded: LoadedResult) -> Result:
        return loaded.result.refit(**loaded.open_knowledge())


class Describe(Edit):
    """Have an LLM write the names and summaries, with one request for each cluster."""

    action: Literal["describe"]
    llm: str = Field(max_length=100, description="The name of an LLM that the operator offers.")

    def apply_edit(self, loaded: LoadedResult) -> Result:
        return loaded.result.describe_clusters(loaded.open_llm(self.llm))


class Undo(Edit):
    """Undo the latest edit. This also creates a new revision."""

    action: Literal["undo"]

    def apply_edit(self, loaded: LoadedResult) -> Result:
        return loaded.result.undo()


class AnyEdit(RootModel[Rename | Merge | Split | Move | Refit | Describe | Undo]):
    """One edit, selected by its `action`."""


_ACTIONS: dict[str, type[Edit]] = {
    edit_type.__name__.lower(): edit_type
    for edit_type in (Rename, Merge, Split, Move, Refit, Describe, Undo)
}


def parse_edit(fields: dict[str, Any]) -> Edit:
    """Return the edit that a JSON object describes."""
    if (edit_type := _ACTIONS.get(str(fields.get("action")))) is None:
        raise InputError(Message("edit-unknown-action", actions=list(_ACTIONS)))
    return validate_model(edit_type, fields)
