"""Derive a run's notes on the LLM from its clusters, so that they follow every edit and undo."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from leiju.corpus.cells import format_value_list
from leiju.domain.cluster import Cluster
from leiju.domain.llm_details import DUPLICATES_KEY, FAILURE_KEY
from leiju.domain.run import Run
from leiju.messages import Message, format_message

_NOTE_CODES = ("llm-name-kept", "llm-likely-duplicates")
# How such a note starts if it was stored without a code.
_NOTE_PREFIX = "LLM: "
_MAX_NOTES_PER_KIND = 10


def format_failure(failure: str) -> str:
    """Return the value of `FAILURE_KEY`, a cell of the run's tables, in Chinese and English."""
    return " ".join(format_message(failure, language, "page") for language in ("zh", "en"))


def update_llm_notes[R: Run](run: R, new_failures: Iterable[str] = ()) -> R:
    """Drop the merge suggestions that an edit made obsolete, and regenerate the notes."""
    earlier_failures = (
        note.parameters["reason"]
        for note in run.notes
        if isinstance(note, Message) and note.code == "llm-name-kept"
    )
    failures = {
        format_failure(failure): failure
        for failure in (*earlier_failures, *new_failures)
        if isinstance(failure, Message)
    }
    clusters = tuple(_drop_obsolete_duplicates(run.clusters))
    ids_by_failure: defaultdict[str, list[str]] = defaultdict(list)
    groups: dict[frozenset[str], str] = {}
    for cluster in clusters:
        if failure := cluster.details.get(FAILURE_KEY):
            ids_by_failure[failure].append(cluster.id)
        if duplicate_ids := _list_duplicates(cluster):
            ids = [cluster.id, *duplicate_ids]
            groups.setdefault(frozenset(ids), " ".join(ids))
    failure_notes = [
        Message("llm-name-kept", ids=format_value_list(ids), reason=failures.get(failure, failure))
        for failure, ids in ids_by_failure.items()
    ]
    merge_notes = [Message("llm-likely-duplicates", ids=ids) for ids in groups.values()]
    llm_notes = [*failure_notes[:_MAX_NOTES_PER_KIND], *merge_notes[:_MAX_NOTES_PER_KIND]]
    notes = [note for note in run.notes if not _is_llm_note(note)]
    return replace(run, clusters=clusters, notes=(*notes, *llm_notes))


def _is_llm_note(note: str) -> bool:
    return note.code in _NOTE_CODES if isinstance(note, Message) else note.startswith(_NOTE_PREFIX)


def _drop_obsolete_duplicates(clusters: Sequence[Cluster]) -> Iterator[Cluster]:
    suggestions = {cluster.id: _list_duplicates(cluster) for cluster in clusters}
    for cluster in clusters:
        ids = [id_ for id_ in suggestions[cluster.id] if cluster.id in suggestions.get(id_, ())]
        if ids == suggestions[cluster.id]:
            yield cluster
        else:
            details = cluster.details | {DUPLICATES_KEY: " ".join(ids)}
            yield replace(cluster, details={key: value for key, value in details.items() if value})


def _list_duplicates(cluster: Cluster) -> list[str]:
    return cluster.details.get(DUPLICATES_KEY, "").split()
