"""The job status model of the REST API, shared by the gateway and the client."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from leiju_services.wording import LocalizedText


class Status(BaseModel):
    """A job's state and progress."""

    id: str
    state: Literal["queued", "running", "succeeded", "failed", "cancelled"]
    stage: str | None = Field(description="The stage of a running job.")
    stage_without_worker: str | None = Field(
        None, description="The stage that an unfinished job waits in, if no worker serves it."
    )
    progress: float = Field(description="The completed fraction, from 0 to 1.")
    error: LocalizedText | None = Field(description="Why the job failed, and the remedy.")
    error_code: str | None = Field(None, description="The stable code of `error`, if it has one.")
    bad_input: bool = Field(description="Whether the input or settings caused the failure.")
    name: str | None = Field(None, description="The name of the input file, if any.")
    base_job: str | None = Field(None, description="The job that this one appends a batch to.")
    method: str
    records: int
    created: datetime
    finished: datetime | None

    @property
    def is_terminal(self) -> bool:
        return self.state not in ("queued", "running")
