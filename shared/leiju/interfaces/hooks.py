"""What a plugin can add. A plugin is a module named in the `leiju` entry-point group."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

import pluggy

from leiju.interfaces.context import Knowledge
from leiju.interfaces.method import Method
from leiju.interfaces.view import View
from leiju.text.segmenter import Segmenter

hookimpl = pluggy.HookimplMarker("leiju")
_hookspec = pluggy.HookspecMarker("leiju")


@dataclass(frozen=True)
class Source:
    """A kind of knowledge. Its name becomes a flag of `leiju cluster`."""

    name: str
    summary: str
    open: Callable[[str], Knowledge]
    """Takes the flag's value, usually a path. Raises `InputError` if it is invalid."""
    is_needed_to_assign: bool = True
    """False if a run stores all that it needs from it, so that `assign` and `split` ignore it."""
    metavar: str = "PATH"
    """The placeholder for the flag's value in `--help`."""
    accepts_upload: bool = True
    """False if no single file can hold it, so that the web page offers no upload."""


@dataclass(frozen=True)
class Command:
    """A subcommand of `leiju`, imported only when it is called."""

    name: str
    summary: str
    target: str
    """A click command, as `module:attribute`."""


class Hooks(Protocol):
    """The functions that a plugin may define, each marked with `leiju.hookimpl`."""

    @_hookspec
    def leiju_methods(self) -> Iterable[Method[Any]]:
        """Return clustering methods."""

    @_hookspec
    def leiju_views(self) -> Iterable[View]:
        """Return views, which every method gets unless it chooses its own."""

    @_hookspec
    def leiju_sources(self) -> Iterable[Source]:
        """Return kinds of knowledge."""

    @_hookspec
    def leiju_encoders(self) -> Iterable[Source]:
        """Return kinds of encoder, each chosen by `--encoder NAME:LOCATION`."""

    @_hookspec
    def leiju_llms(self) -> Iterable[Source]:
        """Return LLM providers, each chosen by `--llm NAME:LOCATION`, opening a `LanguageModel`."""

    @_hookspec
    def leiju_segmenters(self) -> Iterable[Segmenter]:
        """Return segmenters."""

    @_hookspec
    def leiju_commands(self) -> Iterable[Command]:
        """Return subcommands."""
