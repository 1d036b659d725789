"""Select the texts that a method can cluster, and build their `Task`."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.algorithms.ragged import Ragged
from leiju.corpus.table import Corpus
from leiju.domain.counting import compute_sender_ids
from leiju.domain.numeric_columns import read_weights
from leiju.domain.reasons import EMPTY_TEXT, FILLER, NON_ANSWER, PLATFORM_NOISE, get_reason_code
from leiju.errors import InputError
from leiju.interfaces.task import Task
from leiju.messages import Message, describe_reason
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.definition import Pipeline
from leiju.text.noise.non_answers import is_non_answer
from leiju.text.normalization import has_platform_wording, normalize_text, strip_markup


def create_task(pipeline: Pipeline, representation: Representation) -> Task[Any]:
    """Return a task over the usable texts, which may be none."""
    documents, matrices = representation.documents, representation.matrices
    is_usable = pipeline.method.usable(documents, representation.lookup_results)
    is_usable = is_usable & ~pipeline.job.unit.find_unusable(documents)
    is_usable[list(_find_noise_reasons(representation))] = False
    text_indices = np.flatnonzero(is_usable)
    if len(text_indices) < len(documents):
        matrices = {name: matrix[text_indices] for name, matrix in matrices.items()}
    return Task(
        job=pipeline.job,
        views=matrices,
        view_weights={name: view.weight for name, view in pipeline.views.items()},
        view_states=representation.view_states,
        text_indices=text_indices,
        copies=documents.duplicate_counts[text_indices],
    )


def create_clustering_task(
    pipeline: Pipeline, representation: Representation, corpus: Corpus, count: int | None
) -> Task[Any]:
    """Return the task of dividing the usable texts into `count` clusters, or raise `InputError`."""
    job, index, task = pipeline.job, representation.index, create_task(pipeline, representation)
    if not len(task) and _find_filler(pipeline, representation).any():
        raise InputError(Message("run-only-filler", unit=job.unit.name))
    if not len(task) and _find_noise_reasons(representation):
        raise InputError(Message("run-only-noise"))
    if not len(task):
        raise InputError(
            Message("run-only-unusable", reason=describe_reason(pipeline.method.unusable_reason))
        )
    if count is not None and count > len(task):
        raise InputError(Message("run-too-many-clusters", count=count, available=len(task)))
    record_ids = job.unit.get_ranking_ids(corpus)
    if job.settings.count_by:
        record_ids.insert(0, compute_sender_ids(corpus.table, job.settings.count_by))
    text_count, columns = len(representation.texts), corpus.table.columns
    if job.settings.weight_column:
        _, row_starts, row_indices = np.unique(
            corpus.table.rows, return_index=True, return_inverse=True
        )
        rows = Ragged.from_unique_pairs(index.record_to_text_index, row_indices, text_count)
        weights = read_weights(corpus.table, job.settings.weight_column)[row_starts]
        task = replace(task, weighted_rows=(rows, weights))
    return replace(
        task,
        count=count,
        texts=representation.texts,
        columns={name: index.group_cells(columns[name]) for name in pipeline.method.reads(job)},
        ranking_ids=[
            Ragged.from_unique_pairs(index.record_to_text_index, ids, text_count)
            for ids in record_ids
        ],
    )


def compute_reason_codes(
    pipeline: Pipeline, representation: Representation, task: Task[Any]
) -> Labels:
    """Return the reason code that each distinct text gets if it ends up without a cluster."""
    codes = np.full(len(representation.texts), get_reason_code(pipeline.method.unusable_reason))
    codes[_find_filler(pipeline, representation)] = get_reason_code(FILLER)
    for text_index, reason in _find_noise_reasons(representation).items():
        codes[text_index] = get_reason_code(reason)
    # The texts are sorted, so an empty one comes first.
    if not representation.texts[0]:
        codes[0] = get_reason_code(EMPTY_TEXT)
    codes[task.text_indices] = get_reason_code(pipeline.method.unassigned_reason)
    return codes


def _find_noise_reasons(representation: Representation) -> dict[int, str]:
    """Return the reason of each text that cleaning left without usable words, by text index."""
    reasons = {}
    for text_index in np.flatnonzero(~representation.documents.get_usable_mask()).tolist():
        text = representation.texts[text_index]
        if is_non_answer(normalize_text(strip_markup(text))):
            reasons[text_index] = NON_ANSWER
        elif has_platform_wording(text):
            reasons[text_index] = PLATFORM_NOISE
    return reasons


def _find_filler(pipeline: Pipeline, representation: Representation) -> NDArray[np.bool_]:
    """Return a mask of the texts that have words, but that the text unit excludes."""
    is_excluded = pipeline.job.unit.find_unusable(representation.documents)
    return is_excluded & representation.documents.get_usable_mask()
