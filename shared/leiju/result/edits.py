"""The edits that need no method: rename, merge, move and describe."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from typing import cast

import numpy as np

from leiju.corpus.source import replace_surrogates
from leiju.domain.cluster import Cluster, get_parent_id
from leiju.domain.hierarchy import find_cluster_index, find_subtree_indices
from leiju.domain.llm_details import ORIGINAL_NAME_KEY, get_original_name
from leiju.domain.run import Run
from leiju.domain.settings import MAX_NAME_LENGTH
from leiju.errors import InputError
from leiju.interfaces.language_model import LLM_KIND, LanguageModel
from leiju.interfaces.registry import open_knowledge
from leiju.messages import Message
from leiju.naming.examples import MAX_EXAMPLES
from leiju.naming.names import combine_names, reserve_name
from leiju.result.builder import RunBuilder
from leiju.text.excerpts import truncate_text
from leiju.text.normalization import normalize_text

type RowReference = int | tuple[int, int | None]
"""A row number, or a row number and a clause number."""

_MAX_LISTED_ROWS = 5


def rename_cluster[R: Run](run: R, cluster_id: str, name: str) -> R:
    """Give a cluster a `name` that none of its siblings has."""
    index = find_cluster_index(run.clusters, cluster_id)
    cluster, name = run.clusters[index], " ".join(replace_surrogates(name).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(Message("edit-name-length", limit=MAX_NAME_LENGTH))
    if normalize_text(name) in _collect_sibling_names(run.clusters, [cluster]):
        raise InputError(Message("edit-duplicate-name", name=name))
    builder = RunBuilder(run)
    terms = _collect_terms([cluster], name)
    builder.clusters[index] = replace(cluster, name=name, named_by_user=True, terms=terms)
    return builder.commit_edit(f"rename {cluster.id}")


def merge_clusters[R: Run](run: R, cluster_ids: Sequence[str]) -> R:
    """Merge clusters into the first. Their children become its children."""
    indices = list(dict.fromkeys(find_cluster_index(run.clusters, id_) for id_ in cluster_ids))
    if len(indices) < 2:
        raise InputError(Message("edit-merge-count"))
    clusters = [run.clusters[index] for index in indices]
    for cluster in clusters:
        for other in clusters:
            if cluster is not other and cluster.is_in_subtree(other.id):
                raise InputError(Message("edit-merge-nested", child=cluster.id, parent=other.id))
    builder, target, (target_index, *source_indices) = RunBuilder(run), clusters[0], indices
    if any(len(find_subtree_indices(run.clusters, index)) > 1 for index in indices):
        for index in indices:
            _reparent_children(builder, target_index, index)
    else:
        builder.cluster_indices[np.isin(builder.cluster_indices, source_indices)] = target_index
        profile_lists = (run.profile_indices[cluster.id] for cluster in clusters)
        builder.profile_indices[target.id] = list(chain.from_iterable(profile_lists))
    root_index = find_cluster_index(builder.clusters, target.path_ids[0])
    builder.runner_up_indices[np.isin(builder.runner_up_indices, source_indices)] = root_index
    user_names = [cluster.name for cluster in clusters if cluster.named_by_user]
    name = user_names[0] if user_names else combine_names([cluster.name for cluster in clusters])
    details = {}
    if any(ORIGINAL_NAME_KEY in cluster.details for cluster in clusters):
        details[ORIGINAL_NAME_KEY] = combine_names(list(map(get_original_name, clusters)))
    builder.clusters[target_index] = replace(
        target,
        name=reserve_name(name, _collect_sibling_names(builder.clusters, clusters)),
        named_by_user=bool(user_names),
        keywords=_interleave_lists(cluster.keywords for cluster in clusters),
        examples=_interleave_lists(cluster.examples for cluster in clusters),
        details=details,
        terms=_collect_terms(clusters, name),
        origin="category" if any(item.is_category for item in clusters) else target.origin,
    )
    for index in source_indices:
        for node in find_subtree_indices(run.clusters, index):
            # Without an origin, the empty cluster is dropped.
            builder.clusters[node] = replace(builder.clusters[node], origin=None)
    return builder.commit_edit(f"merge {' '.join(cluster.id for cluster in clusters)}")


def move_records[R: Run](run: R, references: Iterable[RowReference], cluster_id: str) -> R:
    """Move rows or clauses, with every duplicate of their texts, to a leaf or a category."""
    target_index = find_cluster_index(run.clusters, cluster_id)
    target = run.clusters[target_index]
    children = [cluster for cluster in run.clusters if cluster.parent == target.id]
    if children and not any(child.is_category for child in children):
        child_ids = [child.id for child in children]
        raise InputError(Message("edit-move-to-parent", cluster=cluster_id, children=child_ids))
    pairs = [item if isinstance(item, Sequence) else (item, None) for item in references]
    if not pairs:
        raise InputError(Message("edit-move-no-rows"))
    records = [run.find_record_index(row, clause) for row, clause in pairs]
    moved_texts = {run.corpus.texts[record] for record in records}
    record_mask = np.array([text in moved_texts for text in run.corpus.texts])
    builder, excerpts = RunBuilder(run), set(map(truncate_text, moved_texts))
    builder.cluster_indices[record_mask], builder.scores[record_mask] = target_index, 1
    for index, cluster in enumerate(run.clusters):
        if not target.is_in_subtree(cluster.id):
            examples = tuple(example for example in cluster.examples if example not in excerpts)
            builder.clusters[index] = replace(cluster, examples=examples)
    labels = [f"{row}/{clause}" if clause else str(row) for row, clause in pairs[:_MAX_LISTED_ROWS]]
    row_list = ",".join([*labels, *["…"] * (len(pairs) > len(labels))])
    moved_records = np.array(records) if len(records) > 1 else None
    return builder.commit_edit(f"move {row_list} {target.id}", moved_records)


def describe_clusters[R: Run](run: R, llm: str | LanguageModel) -> R:
    """Have `llm` write every cluster's summary, and every name that the user has not chosen."""
    model = cast("LanguageModel", open_knowledge({LLM_KIND: llm})[LLM_KIND])
    builder = RunBuilder(run)
    from leiju.result.llm.naming import apply_llm_names

    builder.clusters = list(apply_llm_names(run, model).clusters)
    return builder.commit_edit("describe")


def _reparent_children[R: Run](
    builder: RunBuilder[R], target_index: int, source_index: int
) -> None:
    """Move the source's children under the target, or the source itself if it is a leaf."""
    clusters, profiles = builder.clusters, builder.profile_indices
    target_id, source_id = clusters[target_index].id, clusters[source_index].id
    child_indices = [index for index, cluster in enumerate(clusters) if cluster.parent == source_id]
    if child_indices and source_index == target_index:
        return
    for root_index in child_indices or [source_index]:
        siblings = [cluster for cluster in clusters if cluster.parent == target_id]
        number = 1 + max((int(sibling.id.rpartition(".")[2]) for sibling in siblings), default=0)
        root_id, used_names = (
            clusters[root_index].id,
            {normalize_text(sibling.name) for sibling in siblings},
        )
        for index in find_subtree_indices(clusters, root_index):
            cluster = clusters[index]
            new_id = f"{target_id}.{number}{cluster.id.removeprefix(root_id)}"
            name = reserve_name(cluster.name, used_names) if index == root_index else cluster.name
            clusters.append(replace(cluster, id=new_id, parent=get_parent_id(new_id), name=name))
            builder.cluster_indices[builder.cluster_indices == index] = len(clusters) - 1
            profiles[new_id], profiles[cluster.id] = profiles[cluster.id], []
    if child_indices:
        builder.cluster_indices[builder.cluster_indices == source_index] = target_index
        profiles[target_id] = [*profiles[target_id], *profiles[source_id]]


def _collect_terms(clusters: Sequence[Cluster], name: str) -> tuple[str, ...] | None:
    """Return what describes the categories among `clusters`, once they are named `name`."""
    categories = (cluster for cluster in clusters if cluster.is_category)
    terms = (term for item in categories for term in (item.name, *(item.terms or ())))
    return tuple(dict.fromkeys(term for term in terms if term != name)) or None


def _collect_sibling_names(clusters: Sequence[Cluster], excluded: Sequence[Cluster]) -> set[str]:
    """Return the normalized names of the siblings of `excluded[0]` that are not in `excluded`."""
    excluded_ids = {cluster.id for cluster in excluded}
    siblings = (cluster for cluster in clusters if cluster.parent == excluded[0].parent)
    return {normalize_text(sibling.name) for sibling in siblings if sibling.id not in excluded_ids}


def _interleave_lists(lists: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """Take distinct items from each of `lists` in turn, up to the length of the longest."""
    rounds = list(zip_longest(*lists))
    return tuple(dict.fromkeys(filter(None, chain(*rounds))))[: max(len(rounds), MAX_EXAMPLES)]
