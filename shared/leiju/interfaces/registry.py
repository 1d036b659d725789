"""Discover the installed plugins and collect what they provide."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import pluggy

from leiju.errors import InputError
from leiju.interfaces.context import Knowledge
from leiju.interfaces.hooks import Command, Hooks, Source
from leiju.interfaces.method import Method
from leiju.interfaces.view import View
from leiju.messages import Message
from leiju.text.segmenter import Segmenter

type KnowledgeLocations = Mapping[str, str | Path | Knowledge]
"""For each kind of knowledge, where it is, or the opened source."""

_log = logging.getLogger(__name__)


class Registry:
    """Everything that plugins provide, by name. A plugin that fails is logged and skipped."""

    def __init__(self, *extra_plugins: object) -> None:
        """Load the installed plugins, then the modules or objects in `extra_plugins`."""
        self.failures: dict[str, str] = {}
        self._manager = pluggy.PluginManager("leiju")
        self._manager.add_hookspecs(Hooks)
        # Built-ins are registered first, so that no other plugin can take their names.
        for entry_point in sorted(
            entry_points(group="leiju"),
            key=lambda entry: (not entry.value.startswith("leiju_plugins."), entry.name),
        ):
            with self._record_failure(entry_point.name):
                self._manager.register(entry_point.load(), entry_point.name)
        for plugin in extra_plugins:
            self._manager.register(plugin)

    @cached_property
    def methods(self) -> dict[str, Method[Any]]:
        return self._collect_items("leiju_methods")

    @cached_property
    def views(self) -> dict[str, View]:
        return self._collect_items("leiju_views")

    @cached_property
    def sources(self) -> dict[str, Source]:
        return self._collect_items("leiju_sources")

    @cached_property
    def encoders(self) -> dict[str, Source]:
        return self._collect_items("leiju_encoders")

    @cached_property
    def llms(self) -> dict[str, Source]:
        return self._collect_items("leiju_llms")

    @cached_property
    def segmenters(self) -> dict[str, Segmenter]:
        return self._collect_items("leiju_segmenters")

    @cached_property
    def commands(self) -> dict[str, Command]:
        return self._collect_items("leiju_commands")

    def _collect_items(self, hook_name: str) -> dict[str, Any]:
        items: dict[str, Any] = {}
        for implementation in getattr(self._manager.hook, hook_name).get_hookimpls():
            with self._record_failure(implementation.plugin_name):
                new_items = {item.name: item for item in implementation.function()}
                if duplicate_names := sorted(new_items.keys() & items.keys()):
                    raise ValueError(f"another plugin already offers {duplicate_names[0]!r}")
                items |= new_items
        return items

    @contextmanager
    def _record_failure(self, plugin_name: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            self.failures[plugin_name] = reason = f"{type(error).__name__}: {error}"
            _log.warning(Message("run-plugin-failed", name=repr(plugin_name), reason=reason))


@cache
def get_registry() -> Registry:
    """Return the registry of the installed plugins."""
    return Registry()


def get_installed_item[T](items: Mapping[str, T], name: str, kind: str) -> T:
    """Return `items[name]`, or raise `InputError` listing the installed names of this `kind`."""
    if name not in items:
        names = sorted(items) or Message("core-none")
        raise InputError(Message("run-not-installed", kind=kind, name=repr(name), names=names))
    return items[name]


def open_knowledge(
    locations: KnowledgeLocations, registry: Registry | None = None
) -> dict[str, Knowledge]:
    """Open each of `locations` with the source registered for its kind, unless it is open."""
    sources = (registry or get_registry()).sources
    return {
        kind: get_installed_item(sources, kind, "kind of knowledge").open(str(location))
        if isinstance(location, str | Path)
        else location
        for kind, location in locations.items()
    }
