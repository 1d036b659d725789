"""Suggest a domain or a concept of a thesaurus as the name of a cluster."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Labels
from leiju.algorithms.ragged import compute_offsets
from leiju.domain.cluster import get_parent_id
from leiju.interfaces.view import ExplanationContext
from leiju.knowledge.thesaurus.heading_evidence import ClusterEvidence
from leiju.knowledge.thesaurus.heading_table import HeadingTable
from leiju.knowledge.thesaurus.matching import ConceptMatches
from leiju.naming.headings import Heading
from leiju.naming.script import localize_headings


def suggest_headings(
    matches: ConceptMatches, context: ExplanationContext
) -> dict[str, list[Heading]]:
    """Return the one or two headings that each cluster's texts support, by cluster id.

    A cluster gets none if one word describes it better, or if its siblings fit the heading too.
    """
    if not len(matches.weights) or not context.members:
        return {}
    sibling_groups: defaultdict[str | None, dict[str, Labels]] = defaultdict(dict)
    for cluster_id, text_indices in context.members.items():
        sibling_groups[get_parent_id(cluster_id)][cluster_id] = text_indices
    top_level = next(iter(sibling_groups.values()))
    headings = HeadingTable(matches, np.concatenate(list(top_level.values())))
    selections = [
        (cluster_id, heading)
        for siblings in sibling_groups.values()
        for cluster_id, evidence in _collect_evidence(headings, siblings)
        for heading in evidence.build_headings()
    ]
    names = localize_headings({head.name: head.name for _, head in selections}, context.texts)
    suggestions: dict[str, list[Heading]] = {}
    for cluster_id, heading in selections if names else ():
        suggestions.setdefault(cluster_id, []).append(heading._replace(name=names[heading.name]))
    return suggestions


def _collect_evidence(
    headings: HeadingTable, siblings: Mapping[str, Labels]
) -> Iterator[tuple[str, ClusterEvidence]]:
    text_indices = np.concatenate(list(siblings.values()))
    offsets = compute_offsets(list(map(len, siblings.values())))
    membership = sparse.csr_array(
        (np.ones(len(text_indices), np.float32), text_indices, offsets),
        shape=(len(siblings), headings.matches.text_count),
    )
    totals = (membership @ headings.support).toarray()
    other_totals = totals.sum(0) - totals
    domain_totals = totals[:, : headings.domain_count]
    domain_shares = domain_totals / domain_totals.sum(0).clip(1e-9)
    for index, (cluster_id, members) in enumerate(siblings.items()):
        other_recalls = other_totals[index] / max(len(text_indices) - len(members), 1)
        recalls = totals[index] / len(members)
        evidence = ClusterEvidence(headings, members, recalls, other_recalls, domain_shares[index])
        yield cluster_id, evidence
