"""A running job's intermediate files, which are deleted when the job ends."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from leiju.pipeline.artifacts import CORPUS
from leiju.serialization import deserialize_value, serialize_value
from leiju_services.jobs.repository import JobRepository

MAX_ATTEMPTS = 3


@dataclass(frozen=True)
class StepCursor:
    """The index of a step in a job's plan, and the job's progress before and after it."""

    step: int
    stage: str
    shard_count: int = 1
    start_progress: float = 0
    end_progress: float = 0


FIRST_STEP = StepCursor(0, "preprocess")
SINGLE_PROCESS_STEP = StepCursor(-1, "cluster")
"""Every step in one process, with no stored artifacts."""


class UnusableArtifactError(Exception):
    """An artifact is missing or corrupt, or was written by a different build."""


class TaskStorage(Mapping[str, Any]):
    """One task's attempt count and completion marker, and the job's artifacts, loaded lazily."""

    def __init__(
        self, repository: JobRepository, job_id: str, step_index: int, shard_index: int
    ) -> None:
        self._repository, self._store, self._job_id = repository, repository.store, job_id
        self._key_prefix, self._task_id = f"work/{job_id}", f"{step_index}.{shard_index}"
        self._artifact_cache: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._artifact_cache:
            is_input = name == CORPUS.name
            self._artifact_cache[name] = (
                self._repository.read_corpus(self._job_id)
                if is_input
                else self._load_artifact(name)
            )
        return self._artifact_cache[name]

    def __contains__(self, name: object) -> bool:
        return name in list(self)

    def __iter__(self) -> Iterator[str]:
        return iter([CORPUS.name, *self._store.list_names(f"{self._key_prefix}/artifacts")])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def save_artifacts(self, artifacts: Mapping[str, Any]) -> None:
        """Store `artifacts` without fsync, since they can be recomputed."""
        for name, value in artifacts.items():
            self._store.create_object(
                f"{self._key_prefix}/artifacts/{name}", serialize_value(value), durable=False
            )
        self._artifact_cache |= artifacts

    def check_build(self, build: str) -> None:
        """Raise `UnusableArtifactError` if an earlier task of the job ran a different `build`."""
        key = f"{self._key_prefix}/build"
        stored_build = self._store.read_object(key)
        if stored_build is None and not self._store.create_object(
            key, build.encode(), durable=False
        ):
            stored_build = self._store.read_object(key)
        if stored_build not in (None, build.encode()):
            raise UnusableArtifactError

    def mark_done(self, next_step: StepCursor) -> None:
        """Record that the task is complete, so that it is skipped if Redis loses its data."""
        marker = json.dumps(asdict(next_step)).encode()
        self._store.create_object(f"{self._key_prefix}/done/{self._task_id}", marker, durable=False)

    def read_next_step(self) -> StepCursor | None:
        """Return the step after this task, if the task is done."""
        marker = self._store.read_object(f"{self._key_prefix}/done/{self._task_id}")
        try:
            return StepCursor(**json.loads(marker)) if marker else None
        except ValueError, TypeError:
            return None

    def read_attempt_count(self) -> int:
        """Return the number of times that the task has been started."""
        return len(self._store.list_names(f"{self._key_prefix}/attempts/{self._task_id}"))

    def record_attempt(self, attempt_number: int) -> None:
        """Record an attempt. Call this before the task runs, since it may crash the process."""
        self._store.create_object(
            f"{self._key_prefix}/attempts/{self._task_id}/{attempt_number}", b"", durable=False
        )

    def reset_attempt_count(self) -> None:
        """Discard the attempts of a task that a clean shutdown interrupted."""
        self._store.delete_objects(f"{self._key_prefix}/attempts/{self._task_id}")

    def _load_artifact(self, name: str) -> Any:
        try:
            return deserialize_value(
                self._store.read_object(f"{self._key_prefix}/artifacts/{name}") or b""
            )
        except (EOFError, ValueError, zipfile.BadZipFile) as error:
            raise UnusableArtifactError from error
