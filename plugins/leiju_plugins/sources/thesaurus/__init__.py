"""Plugin entry point for the `thesaurus` knowledge source and its view."""

from leiju import Knowledge, Source, View, hookimpl


@hookimpl
def leiju_sources() -> list[Source]:
    summary = "ontology-thesaurus-source-help"
    return [Source("thesaurus", summary, _open_thesaurus, is_needed_to_assign=False)]


@hookimpl
def leiju_views() -> list[View]:
    from leiju.toolkit.knowledge import ThesaurusView

    return [ThesaurusView()]


def _open_thesaurus(location: str) -> Knowledge:
    from leiju.toolkit.knowledge import open_thesaurus

    return open_thesaurus(location)
