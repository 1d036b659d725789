"""Apply an LLM's descriptions. They reach only the clusters' names and details."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from leiju.domain.cluster import Cluster
from leiju.domain.llm_details import (
    DUPLICATES_KEY,
    FAILURE_KEY,
    LLM_DETAIL_KEYS,
    ORIGINAL_NAME_KEY,
    SUMMARY_KEY,
    get_original_name,
)
from leiju.domain.run import Run
from leiju.interfaces.language_model import LanguageModel
from leiju.messages import Message
from leiju.naming.names import reserve_name
from leiju.result.llm.notes import format_failure, update_llm_notes
from leiju.result.llm.prompts import MAX_REQUESTS, build_prompts
from leiju.result.llm.replies import Description, request_descriptions
from leiju.text.normalization import normalize_text

_MAX_QUALIFIER_LENGTH = 20


def apply_llm_names[R: Run](run: R, model: LanguageModel) -> R:
    """Return `run` with the names and summaries that `model` writes, and notes on failures."""
    not_sent: Description | str = Message("llm-not-sent", count=MAX_REQUESTS)
    replies = dict.fromkeys((cluster.id for cluster in run.clusters), not_sent)
    replies |= request_descriptions(model, build_prompts(run))
    families: defaultdict[str | None, list[Cluster]] = defaultdict(list)
    for cluster in run.clusters:
        families[cluster.parent].append(cluster)
    updated = {c.id: c for family in families.values() for c in _name_siblings(family, replies)}
    failures = [reply for reply in replies.values() if isinstance(reply, str)]
    clusters = tuple(updated[cluster.id] for cluster in run.clusters)
    return update_llm_notes(replace(run, clusters=clusters), failures)


def _name_siblings(
    siblings: Sequence[Cluster], replies: Mapping[str, Description | str]
) -> Iterator[Cluster]:
    descriptions = {
        cluster.id: reply
        for cluster in siblings
        if isinstance(reply := replies.get(cluster.id), Description)
    }
    used_names = {normalize_text(cluster.name) for cluster in siblings if cluster.named_by_user}
    # Leiju's own names are reserved before any of the LLM's.
    for cluster in sorted(
        siblings, key=lambda cluster: (cluster.id in descriptions, -cluster.size)
    ):
        name = get_original_name(cluster)
        details = {k: value for k, value in cluster.details.items() if k not in LLM_DETAIL_KEYS}
        description = descriptions.get(cluster.id)
        if isinstance(reply := replies[cluster.id], str):
            details[FAILURE_KEY] = format_failure(reply)
        else:
            details = {SUMMARY_KEY: reply.summary, **details}
            if duplicate_ids := _find_duplicates(cluster.id, descriptions):
                details[DUPLICATES_KEY] = " ".join(duplicate_ids)
        if not cluster.named_by_user:
            if description is not None:
                details[ORIGINAL_NAME_KEY] = name
                name = _reserve_llm_name(description.name, cluster.keywords, used_names)
            else:
                name = reserve_name(name, used_names)
        yield replace(cluster, name=name, details=details)


def _reserve_llm_name(name: str, keywords: Sequence[str], used_names: set[str]) -> str:
    """Qualify `name` with one of `keywords` if a sibling has it already."""
    words = (word for word in keywords if word not in name and len(word) <= _MAX_QUALIFIER_LENGTH)
    return reserve_name(name, used_names, [name, *(f"{name}、{word}" for word in words)])


def _find_duplicates(cluster_id: str, descriptions: Mapping[str, Description]) -> list[str]:
    """Return the siblings that got the same name, or where both replies name the other."""
    own = descriptions[cluster_id]
    own_name = normalize_text(own.name)
    return [
        other_id
        for other_id, other in descriptions.items()
        if other_id != cluster_id
        and (
            (other_id in own.duplicates and cluster_id in other.duplicates)
            or normalize_text(other.name) == own_name
        )
    ]
