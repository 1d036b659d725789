"""Leiju groups Chinese texts into named, explained clusters."""

from importlib import import_module
from typing import TYPE_CHECKING

from leiju.errors import InputError, LimitError
from leiju.messages import Message
from leiju.version import VERSION

if TYPE_CHECKING:
    from leiju.api import classify, cluster
    from leiju.domain.cluster import Cluster
    from leiju.domain.run import Run
    from leiju.domain.settings import MAX_CLUSTERS
    from leiju.estimator import TextClusterer as TextClusterer
    from leiju.interfaces.context import JobContext, Knowledge, Options, RateLimiter
    from leiju.interfaces.hooks import Command, Source, hookimpl
    from leiju.interfaces.language_model import LanguageModel
    from leiju.interfaces.method import Job, Method
    from leiju.interfaces.registry import get_registry
    from leiju.interfaces.selective import SelectiveMethod
    from leiju.interfaces.task import Clustering, Task
    from leiju.interfaces.view import Explanation, ExplanationContext, Shard, View
    from leiju.result.creation import load
    from leiju.result.model import Result
    from leiju.text.segmenter import Segmenter

__version__ = VERSION

__all__ = [
    "MAX_CLUSTERS",
    "Cluster",
    "Clustering",
    "Command",
    "Explanation",
    "ExplanationContext",
    "InputError",
    "Job",
    "JobContext",
    "Knowledge",
    "LanguageModel",
    "LimitError",
    "Message",
    "Method",
    "Options",
    "RateLimiter",
    "Result",
    "Run",
    "Segmenter",
    "SelectiveMethod",
    "Shard",
    "Source",
    "Task",
    "View",
    "classify",
    "cluster",
    "get_registry",
    "hookimpl",
    "load",
]

# Names are imported on first use, so that `leiju --help` and plugins start without NumPy.
_NAMES_BY_MODULE = {
    "api": ("classify", "cluster"),
    "domain.cluster": ("Cluster",),
    "domain.run": ("Run",),
    "domain.settings": ("MAX_CLUSTERS",),
    "estimator": ("TextClusterer",),
    "interfaces.context": ("JobContext", "Knowledge", "Options", "RateLimiter"),
    "interfaces.hooks": ("Command", "Source", "hookimpl"),
    "interfaces.language_model": ("LanguageModel",),
    "interfaces.method": ("Job", "Method"),
    "interfaces.registry": ("get_registry",),
    "interfaces.selective": ("SelectiveMethod",),
    "interfaces.task": ("Clustering", "Task"),
    "interfaces.view": ("Explanation", "ExplanationContext", "Shard", "View"),
    "result.creation": ("load",),
    "result.model": ("Result",),
    "text.segmenter": ("Segmenter",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"leiju.{module}"), name)
        raise AttributeError(f"module 'leiju' has no attribute {name!r}")
