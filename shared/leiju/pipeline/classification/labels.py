"""Collect a job's categories, and find the category of each labelled record."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from leiju.algorithms.arrays import Labels
from leiju.corpus.cells import format_excerpt, format_value_list
from leiju.corpus.table import Corpus
from leiju.domain.classification import MAX_CATEGORIES, Category
from leiju.domain.settings import MAX_NAME_LENGTH
from leiju.errors import InputError, LimitError
from leiju.messages import Message
from leiju.pipeline.classification.tree import ROOT, CategoryTree
from leiju.pipeline.definition import Pipeline
from leiju.text.normalization import normalize_text

_PATH_SEPARATORS = str.maketrans(dict.fromkeys(">→\\|", "/") | {" ": None})


class LabelledCorpus(NamedTuple):
    """The categories of a job, and what the label column says."""

    tree: CategoryTree
    record_nodes: Labels
    """Each record's category, or -1."""
    notes: list[str]


def read_labels(pipeline: Pipeline, corpus: Corpus) -> LabelledCorpus:
    """Return the taxonomy, extended at its first level by the labels that it lacks."""
    settings, taxonomy = pipeline.job.settings, pipeline.taxonomy
    categories = list(taxonomy.categories if taxonomy else ())
    categories += [Category(name, terms=terms) for name, terms in settings.categories.items()]
    notes = list(taxonomy.notes if taxonomy else ())
    column = settings.label_column
    if column in corpus.text_columns:
        raise InputError(Message("classify-label-is-text", column=format_excerpt(column)))
    cells = [" ".join(cell.split()) for cell in corpus.table.columns[column]] if column else []
    labels, known_count = sorted(set(cells) - {""}), len(categories)
    if column and not labels and not categories:
        raise InputError(Message("classify-no-labels", column=format_excerpt(column)))
    index, nodes = _index_categories(categories), {"": -1}
    for label in labels:
        key = _build_key(label)
        if not index[key]:
            if len(label) > MAX_NAME_LENGTH:
                raise InputError(
                    Message(
                        "classify-long-label", label=format_excerpt(label), limit=MAX_NAME_LENGTH
                    )
                )
            index[key] = [len(categories)]
            categories.append(Category(label))
        if len(index[key]) > 1:
            paths = format_value_list([_format_path(categories, node) for node in index[key]])
            raise InputError(
                Message("classify-ambiguous-label", label=format_excerpt(label), paths=paths)
            )
        [nodes[label]] = index[key]
    if len(categories) > MAX_CATEGORIES:
        raise LimitError(
            Message("classify-too-many-categories", count=len(categories), limit=MAX_CATEGORIES)
        )
    if known_count and (added := [category.name for category in categories[known_count:]]):
        notes.append(Message("classify-labels-added", labels=format_value_list(added)))
    if column and not labels:
        notes.append(Message("classify-labels-unused", column=format_excerpt(column)))
    record_nodes = np.array([nodes[cell] for cell in cells] or [-1] * len(corpus.texts), np.intp)
    tree = CategoryTree(categories, np.ones(len(categories), np.bool_))
    return LabelledCorpus(tree, record_nodes, notes)


def match_labels(tree: CategoryTree, cells: Sequence[str]) -> Labels:
    """Return the node that each of `cells` names unambiguously, or -1."""
    index = _index_categories(list(tree.categories))
    matches = {cell: index[_build_key(" ".join(cell.split()))] for cell in set(cells)}
    return np.array([matches[cell][0] if len(matches[cell]) == 1 else -1 for cell in cells])


def find_majority_nodes(record_nodes: Labels, text_indices: Labels, text_count: int) -> Labels:
    """Return the most frequent of `record_nodes` among each text's labelled records, or -1."""
    pairs = np.column_stack([text_indices, record_nodes])[record_nodes >= 0]
    pairs, counts = np.unique(pairs, axis=0, return_counts=True)
    pairs = pairs[np.argsort(-counts, kind="stable")]
    labelled_texts, first_indices = np.unique(pairs[:, 0], return_index=True)
    nodes = np.full(text_count, -1)
    nodes[labelled_texts] = pairs[first_indices, 1]
    return nodes


def _index_categories(categories: list[Category]) -> defaultdict[str, list[int]]:
    """Map each path, end of a path, code and term to the shallowest categories that have it."""
    matches: defaultdict[str, list[tuple[tuple[int, int], int]]] = defaultdict(list)
    for node, category in enumerate(categories):
        names = _list_path_names(categories, node)
        paths = ["/".join(names[start:]) for start in range(len(names))]
        for priority, keys in enumerate([paths, [category.code], category.terms]):
            for key in set(map(_build_key, filter(None, keys))):
                matches[key].append(((priority, len(names)), node))
    return defaultdict(
        list,
        {
            key: [node for rank, node in ranked if rank == min(ranked)[0]]
            for key, ranked in matches.items()
        },
    )


def _list_path_names(categories: list[Category], node: int) -> list[str]:
    if node == ROOT:
        return []
    return [*_list_path_names(categories, categories[node].parent), categories[node].name]


def _format_path(categories: list[Category], node: int) -> str:
    return "/".join(_list_path_names(categories, node))


def _build_key(label: str) -> str:
    return normalize_text(label).translate(_PATH_SEPARATORS)
