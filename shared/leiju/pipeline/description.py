"""Have the method explain and name the nodes of a tree."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from leiju.domain.cluster import Cluster, ClusterNode
from leiju.interfaces.task import Task
from leiju.interfaces.view import Explanation, ExplanationContext
from leiju.naming.clusters import NamingInput
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.definition import Pipeline


def describe_nodes(
    pipeline: Pipeline,
    representation: Representation,
    task: Task[Any],
    nodes: Sequence[ClusterNode],
    passages: Sequence[str],
    unit_state: Any,
    ancestor_names: Sequence[str] = (),
) -> tuple[tuple[Cluster, ...], Sequence[Explanation]]:
    """Return a named cluster for each of `nodes`, and the explanations that went into them.

    The last explanation has the text unit's columns.
    If `nodes` split an existing cluster, `ancestor_names` end with that cluster's name.
    """
    texts, documents = representation.texts, representation.documents
    members = {node.id: node.text_indices for node in nodes}
    context = ExplanationContext(
        texts, documents, [*pipeline.views.values()], representation.lookup_results, task, members
    )
    explanations = pipeline.method.explain(context, pipeline.job)
    preferred_names: defaultdict[str, list[str]] = defaultdict(list)
    details: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for explanation in explanations:
        for cluster_id, name in explanation.names.items():
            # A later view is more specific: the unit's own views follow those of plugins.
            preferred_names[cluster_id][:0] = [name] if name else []
        for cluster_id, facts in explanation.details.items():
            details[cluster_id] |= facts
    sources = (explanation.keyword_source for explanation in explanations)
    keyword_texts, keyword_documents = next(filter(None, sources), (texts, documents))
    unit = pipeline.job.unit
    unit_columns = unit.build_columns(texts, documents, unit_state)
    phrase_filters = unit.build_phrase_filters(documents, passages, unit_columns)
    naming = NamingInput(
        nodes,
        texts,
        keyword_texts,
        keyword_documents,
        preferred_names,
        details,
        phrase_filters,
        ancestor_names,
        {key: headings for part in explanations for key, headings in part.headings.items()},
    )
    clusters = unit.revise_names(
        pipeline.method.name_clusters(naming), nodes, documents, unit_columns
    )
    return clusters, [*explanations, Explanation(columns=unit_columns)]
