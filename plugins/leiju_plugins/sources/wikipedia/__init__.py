"""Plugin entry point for the `wiki` knowledge source: a link graph imported as an offline pack."""

from leiju import Command, Knowledge, Source, View, hookimpl


def _open_wiki(location: str) -> Knowledge:
    from leiju_plugins.sources.wikipedia.pack import open_pack

    return open_pack(location)


@hookimpl
def leiju_sources() -> list[Source]:
    summary = "wiki-source-help"
    return [Source("wiki", summary, _open_wiki, accepts_upload=False)]


@hookimpl
def leiju_views() -> list[View]:
    from leiju.toolkit.knowledge import VerifiedWikiView

    return [VerifiedWikiView()]


@hookimpl
def leiju_commands() -> list[Command]:
    summary = "wiki-cli-summary-help"
    return [Command("wiki", summary, f"{__name__}.cli:command")]
