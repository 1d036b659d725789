"""Plugin entry point for the `ontology` knowledge source, its view and its CLI commands."""

from leiju import Command, Knowledge, Source, View, hookimpl


def _open_ontology(location: str) -> Knowledge:
    from leiju_plugins.sources.ontology.files import open_ontology

    return open_ontology(location)


def _open_taxonomy(location: str) -> Knowledge:
    from leiju.toolkit.knowledge import build_taxonomy
    from leiju_plugins.sources.ontology.files import open_ontology

    return build_taxonomy(open_ontology(location))


@hookimpl
def leiju_sources() -> list[Source]:
    return [
        Source("ontology", "ontology-source-help", _open_ontology),
        Source(
            "taxonomy",
            "classify-taxonomy-help",
            _open_taxonomy,
            is_needed_to_assign=False,
            metavar="FILE",
        ),
    ]


@hookimpl
def leiju_commands() -> list[Command]:
    summary = "ontology-cli-summary-help"
    return [Command("ontology", summary, f"{__name__}.commands:command")]


@hookimpl
def leiju_views() -> list[View]:
    from leiju_plugins.sources.ontology.view import ConceptView

    return [ConceptView()]
