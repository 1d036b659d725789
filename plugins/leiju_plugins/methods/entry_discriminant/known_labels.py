"""The class labels that the user supplied for some of the terms."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from leiju import MAX_CLUSTERS, Explanation, ExplanationContext, InputError, Message, Task
from leiju.algorithms.arrays import Labels
from leiju.toolkit.files import format_excerpt, format_value_list
from leiju.toolkit.text import normalize_text
from leiju_plugins.methods.entry_discriminant.options import EntryOptions

# What spreadsheets and data frames write in a cell that was left empty.
_MISSING_VALUES = {"nan", "null", "none", "n/a", "#n/a", "<na>"}
_MAX_LISTED_VALUES = 10


class KnownLabels(NamedTuple):
    """Each term's class as an index into `names`, or -1."""

    labels: Labels
    names: list[str]


def read_known_labels(task: Task[EntryOptions]) -> KnownLabels:
    """Read the column named by the option `classes`. It applies only to the first level."""
    column = task.options.classes
    if column not in task.columns or task.level:
        return KnownLabels(np.full(len(task), -1), [])
    names_by_term = [
        _list_class_names(task.columns[column][term]) for term in task.text_indices.tolist()
    ]
    spellings: dict[str, str] = {}
    for name, _ in Counter(name for names in names_by_term for name in names[:1]).most_common():
        spellings.setdefault(normalize_text(name), name)
    if not spellings:
        raise InputError(Message("entries-no-known-class", column=format_excerpt(column)))
    if len(spellings) > (max_cluster_count := task.count or MAX_CLUSTERS):
        raise InputError(
            Message(
                "entries-too-many-classes",
                column=format_excerpt(column),
                count=len(spellings),
                limit=max_cluster_count,
            )
        )
    class_indices = {key: index for index, key in enumerate(spellings)}
    labels = [class_indices[normalize_text(names[0])] if names else -1 for names in names_by_term]
    return KnownLabels(np.array(labels), list(spellings.values()))


def explain_known_labels(context: ExplanationContext) -> Explanation:
    """Return notes on terms with conflicting labels, and on classes without a clustered term."""
    task: Task[EntryOptions] = context.task
    if task.options.classes not in task.columns or task.level:
        return Explanation()
    names_by_term = list(map(_list_class_names, task.columns[task.options.classes]))
    notes = []
    if conflicting_terms := [
        term
        for term, names in zip(context.texts, names_by_term, strict=True)
        if _has_conflicting_names(names)
    ]:
        notes.append(
            Message(
                "entries-conflicting-classes",
                terms=format_value_list(conflicting_terms, _MAX_LISTED_VALUES),
            )
        )
    used_names = set(map(normalize_text, read_known_labels(task).names))
    if unused_names := sorted(
        {
            name
            for names in names_by_term
            for name in names
            if normalize_text(name) not in used_names
        }
    ):
        notes.append(
            Message(
                "entries-unused-classes", names=format_value_list(unused_names, _MAX_LISTED_VALUES)
            )
        )
    return Explanation(notes=notes)


def _list_class_names(cells: list[str]) -> list[str]:
    """Return the distinct class names in one term's `cells`, most frequent first."""
    names = (" ".join(cell.split()) for cell in cells if any(map(str.isalnum, cell)))
    return [name for name, _ in Counter(names).most_common() if name.lower() not in _MISSING_VALUES]


def _has_conflicting_names(names: list[str]) -> bool:
    return len(set(map(normalize_text, names))) > 1
