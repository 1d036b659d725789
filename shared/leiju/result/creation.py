"""Obtain a `Result`: by fitting, from a run directory, or from stored bytes."""

from collections.abc import Callable
from pathlib import Path

from leiju.corpus.table import Corpus
from leiju.domain.run import Run
from leiju.filesystem.inputs import Fingerprints
from leiju.pipeline.deduplication import SHARD_CHARACTERS
from leiju.pipeline.definition import Pipeline
from leiju.pipeline.runner import ProgressCallback, fit_run
from leiju.result.builder import update_method_files
from leiju.result.model import Result
from leiju.storage.run_directory import load_run, update_run
from leiju.storage.run_files import deserialize_run


def fit_result(
    pipeline: Pipeline,
    corpus: Corpus,
    progress: ProgressCallback | None = None,
    shard_characters: int = SHARD_CHARACTERS,
) -> Result:
    """Cluster `corpus` in this process."""
    return create_result(pipeline, fit_run(pipeline, corpus, progress, shard_characters))


def create_result(pipeline: Pipeline, run: Run) -> Result:
    """Complete the `run` that the last step of `pipeline` produced: LLM names, method files."""
    if pipeline.llm is not None:
        from leiju.result.llm.naming import apply_llm_names

        run = apply_llm_names(run, pipeline.llm)
    return update_method_files(Result.from_run(run), pipeline.registry)


def load(folder: str | Path) -> Result:
    """Open the run directory `folder`."""
    return Result.from_run(load_run(Path(folder)))


def deserialize_result(state_content: bytes) -> Result:
    """Return the result in the content of a run's state file."""
    return Result.from_run(deserialize_run(state_content))


def edit_saved_result(
    run_directory: Path, edit: Callable[[Result], Result], inputs: Fingerprints = frozenset()
) -> Result:
    """Apply `edit`, which reads `inputs`, to the run in `run_directory`, and return the result."""
    return update_run(run_directory, lambda run: edit(Result.from_run(run)), inputs)
