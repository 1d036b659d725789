"""The keys that naming by an LLM adds to `Cluster.details`."""

from leiju.domain.cluster import Cluster

SUMMARY_KEY = "llm_summary"
ORIGINAL_NAME_KEY = "original_name"
"""Leiju's own name. It is present if an LLM wrote the name or a part of it."""
DUPLICATES_KEY = "likely_duplicates"
"""The space-separated ids of the siblings that are suggested for merging."""
FAILURE_KEY = "llm_failure"
LLM_DETAIL_KEYS = (SUMMARY_KEY, ORIGINAL_NAME_KEY, DUPLICATES_KEY, FAILURE_KEY)


def get_original_name(cluster: Cluster) -> str:
    """Return the name that `cluster` has without an LLM: the user's, or else Leiju's own."""
    if cluster.named_by_user:
        return cluster.name
    return cluster.details.get(ORIGINAL_NAME_KEY, cluster.name)
