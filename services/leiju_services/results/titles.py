"""The titles that users give to jobs."""

from typing import Annotated

from pydantic import Field

from leiju_services.jobs.repository import JobRepository
from leiju_services.store.documents import Document, VersionedPointer


class StoredTitle(Document):
    """One version of a job's title."""

    title: Annotated[str, Field(alias="title")]


def read_title(repository: JobRepository, job_id: str) -> str | None:
    """Return the job's current title, or None if it has none."""
    pointer = _get_pointer(repository, job_id)
    stored = pointer.read_value(pointer.get_version())
    return (stored and stored.title) or None


def write_title(repository: JobRepository, job_id: str, title: str) -> None:
    """Make `title` current, or raise `NotFoundError` if there is no such job."""
    repository.read_manifest(job_id)
    pointer = _get_pointer(repository, job_id)
    while not pointer.compare_and_set(pointer.get_version(), StoredTitle(title=title)):
        pass
    # Remove the title if the job was deleted concurrently.
    repository.clean_up_job(job_id)


def _get_pointer(repository: JobRepository, job_id: str) -> VersionedPointer[StoredTitle]:
    return VersionedPointer(repository.store, f"jobs/{job_id}/titles", StoredTitle)
