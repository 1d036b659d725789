"""A step: a function with declared, typed inputs and outputs, independent of where it runs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from leiju.pipeline.deduplication import DeduplicationIndex

STAGES = ("preprocess", "resolve", "represent", "cluster")
"""Each stage is a worker queue."""


@dataclass(frozen=True)
class Artifact[T]:
    """The name of a value of type `T` that passes between steps. It must be plain data."""

    name: str

    def get_shard_name(self, shard_index: int) -> str:
        return f"{self.name}-{shard_index}"


INDEX = Artifact[DeduplicationIndex]("index")
"""Written by the first step. It gives the shard count, so every later step may read it."""


class ArtifactReader:
    """Typed access to `values`, limited to `inputs` if those are given."""

    def __init__(
        self, values: Mapping[str, Any], inputs: Iterable[Artifact[Any]] | None = None
    ) -> None:
        self._values = values
        self._inputs = None if inputs is None else {INDEX, *inputs}

    def read_value[T](self, artifact: Artifact[T]) -> T:
        return cast("T", self._read_input(artifact, artifact.name))

    def read_shard[T](self, artifact: Artifact[T], shard_index: int) -> T:
        return cast("T", self._read_input(artifact, artifact.get_shard_name(shard_index)))

    def read_all_shards[T](self, artifact: Artifact[T]) -> list[T]:
        shard_count = self.read_value(INDEX).shard_count
        return [self.read_shard(artifact, shard_index) for shard_index in range(shard_count)]

    def _read_input(self, artifact: Artifact[Any], name: str) -> Any:
        if self._inputs is not None and artifact not in self._inputs:
            raise LookupError(f"The artifact {artifact.name!r} is not an input of this step.")
        return self._values[name]


class StepContext(ArtifactReader):
    """What one call of a step's function reads and writes."""

    def __init__(self, step: Step, values: Mapping[str, Any], shard_index: int) -> None:
        super().__init__(values, step.inputs)
        self.shard_index = shard_index
        self.written_values: dict[str, Any] = {}
        self._outputs = step.outputs

    def write_value[T](self, artifact: Artifact[T], value: T) -> None:
        self._write_output(artifact, artifact.name, value)

    def write_shard[T](self, artifact: Artifact[T], shard_index: int, value: T) -> None:
        self._write_output(artifact, artifact.get_shard_name(shard_index), value)

    def _write_output(self, artifact: Artifact[Any], name: str, value: object) -> None:
        if artifact not in self._outputs:
            raise LookupError(f"The artifact {artifact.name!r} is not an output of this step.")
        self.written_values[name] = value


@dataclass(frozen=True, kw_only=True)
class Step:
    """Work that runs once, or once for each shard."""

    name: str
    stage: str
    inputs: tuple[Artifact[Any], ...]
    outputs: tuple[Artifact[Any], ...]
    function: Callable[[StepContext], None]
    is_sharded: bool = False

    def count_tasks(self, values: Mapping[str, Any]) -> int:
        """Return how many times the step runs, given the artifacts of the earlier steps."""
        return ArtifactReader(values).read_value(INDEX).shard_count if self.is_sharded else 1

    def execute_task(self, values: Mapping[str, Any], shard_index: int = 0) -> dict[str, Any]:
        """Run on the artifacts in `values`, and return the new ones by name."""
        context = StepContext(self, values, shard_index)
        self.function(context)
        return context.written_values
