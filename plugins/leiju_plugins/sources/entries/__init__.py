"""Encyclopedia entries: an export, a directory of pages, or a live service."""

from pathlib import Path

from leiju import InputError, Message, Source, View, hookimpl
from leiju.knowledge.entries import Entries


def open_entries(location: str) -> Entries:
    """Open a source. Only the location decides whether it is live, never a file's content."""
    scheme, colon, address = location.partition(":")
    if colon and scheme == "mediawiki":
        from leiju_plugins.sources.entries.mediawiki import MediaWikiEntries

        return MediaWikiEntries(address)
    if colon and scheme == "baidu":
        from leiju_plugins.sources.entries.baidu import BaiduEntries

        return BaiduEntries(address)
    if scheme in ("http", "https"):
        raise InputError(Message("entries-not-scraped"))
    from leiju_plugins.sources.entries.entry_index import read_entry_index

    return read_entry_index(Path(location))


@hookimpl
def leiju_sources() -> list[Source]:
    summary = "entries-source-help"
    return [Source("entries", summary, open_entries)]


@hookimpl
def leiju_views() -> list[View]:
    from leiju.knowledge.entries.view import EntryView

    return [EntryView()]
