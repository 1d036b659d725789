"""Rebuild the pipeline that fitted a stored run."""

from dataclasses import replace

from leiju.domain.run import Run
from leiju.errors import InputError
from leiju.interfaces.compatibility import VersionedKnowledge
from leiju.interfaces.method import KnowledgePlaceholder
from leiju.interfaces.registry import KnowledgeLocations, Registry, get_registry, open_knowledge
from leiju.messages import Message
from leiju.pipeline.definition import Pipeline, create_pipeline


def restore_pipeline(
    run: Run, locations: KnowledgeLocations, registry: Registry | None = None
) -> Pipeline:
    """Raise `InputError` unless `locations` hold exactly the knowledge that `run` used."""
    registry = registry or get_registry()
    ignored_kinds = {k for k, source in registry.sources.items() if not source.is_needed_to_assign}
    locations = {kind: value for kind, value in locations.items() if kind not in ignored_kinds}
    expected_kinds = sorted((registry.sources.keys() - ignored_kinds) & run.versions.keys())
    if missing_kinds := [kind for kind in expected_kinds if kind not in locations]:
        raise InputError(Message("run-knowledge-required", kind=missing_kinds[0]))
    if extra_kinds := [kind for kind in locations if kind not in expected_kinds]:
        raise InputError(Message("run-knowledge-extra", kind=extra_kinds[0]))
    knowledge = open_knowledge(locations, registry)
    for kind, source in knowledge.items():
        if isinstance(source, VersionedKnowledge):
            source = knowledge[kind] = source.select_version(run.versions[kind])
        if source.fingerprint != run.versions[kind]:
            raise InputError(
                Message(
                    "run-knowledge-differs",
                    kind=kind,
                    actual=f"{source.fingerprint:.12}",
                    expected=f"{run.versions[kind]:.12}",
                )
            )
    # The stored state of a view replaces the knowledge that assigning does not need.
    stored_views = [view for view in registry.views.values() if view.name in run.state.view_states]
    for kind in ignored_kinds & {kind for view in stored_views for kind in view.needs}:
        knowledge[kind] = KnowledgePlaceholder(run.versions.get(kind, ""))
    pipeline = create_pipeline(run.settings, knowledge, registry)
    return replace(pipeline, view_names=list(run.state.view_states))
