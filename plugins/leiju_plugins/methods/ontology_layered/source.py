"""The ontology of a job, which is the user's or else the thesaurus, and its high-level concepts."""

from typing import Any, cast

import numpy as np

from leiju import InputError, JobContext, Message
from leiju.algorithms.arrays import Labels
from leiju.toolkit.files import format_excerpt
from leiju.toolkit.knowledge import Ontology, Thesaurus, get_ontology, load_builtin_thesaurus
from leiju.toolkit.ontology import convert_thesaurus, restore_thesaurus
from leiju_plugins.methods.ontology_layered.options import LayeredOptions


def create_source_state(job: JobContext) -> dict[str, Any]:
    """Return the initial state of a view, which holds the thesaurus if that is the ontology."""
    if "ontology" in job.knowledge:
        return {}
    thesaurus = cast("Thesaurus", job.knowledge.get("thesaurus") or load_builtin_thesaurus())
    return {"fingerprint": thesaurus.fingerprint, "thesaurus": thesaurus.compress_content()}


def copy_source_state(state: Any) -> dict[str, Any]:
    """Return what `create_source_state` put in a view's fitted `state`."""
    return {key: state[key] for key in ("fingerprint", "thesaurus") if key in state}


def restore_ontology(state: Any, job: JobContext) -> Ontology:
    """Return the ontology that the view with `state` is fitted with."""
    if "thesaurus" in state:
        return convert_thesaurus(restore_thesaurus(state))
    return get_ontology(job)


def resolve_selected_nodes(ontology: Ontology, job: JobContext) -> Labels:
    """Return the nodes that `options.concepts` selects, which may be none."""
    options = LayeredOptions.from_job(job)
    nodes = np.unique([ontology.find_concept(name) for name in options.concepts]).astype(np.intp)
    if len(nodes) != 1:
        return nodes
    children: Labels = ontology.parents[:, nodes].nonzero()[0]
    concepts = children[children < ontology.concept_count]
    if len(concepts) > 1:
        return concepts
    if len(children) > 1 and options.variant == "improved":
        return children
    raise InputError(
        Message("ontology-too-few-children", name=format_excerpt(ontology.names[nodes[0]]))
    )


def resolve_high_level_nodes(ontology: Ontology, job: JobContext) -> Labels:
    """Return the nodes by which the first level is clustered."""
    selected_nodes = resolve_selected_nodes(ontology, job)
    return selected_nodes if len(selected_nodes) else ontology.branches
