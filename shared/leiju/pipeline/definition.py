"""Resolve settings to the objects that run them: the method, its context and its views."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.metadata import version
from typing import Any, cast

from leiju.domain.classification import Taxonomy
from leiju.domain.classification_settings import TAXONOMY_KIND, validate_classifying
from leiju.domain.settings import Settings
from leiju.domain.validation import validate_model
from leiju.errors import InputError
from leiju.interfaces.context import Knowledge, RateLimiter
from leiju.interfaces.language_model import LLM_KIND, LanguageModel
from leiju.interfaces.method import Job, Method
from leiju.interfaces.registry import Registry, get_installed_item, get_registry
from leiju.interfaces.view import View
from leiju.messages import Message
from leiju.pipeline.units import get_text_unit
from leiju.version import VERSION


@dataclass(frozen=True, eq=False)
class Pipeline:
    """All that the steps of one job need, apart from the texts."""

    job: Job
    method: Method[Any]
    registry: Registry
    view_names: Sequence[str] | None = None
    """The views of a stored run, which may be fewer than the method would choose now."""
    llm: LanguageModel | None = None
    """Writes the names and summaries after the last step."""
    taxonomy: Taxonomy | None = None

    @property
    def is_classifying(self) -> bool:
        """Whether the job has categories. Its method then clusters only the texts that fit none."""
        settings = self.job.settings
        return bool(self.taxonomy or settings.categories or settings.label_column)

    @cached_property
    def views(self) -> dict[str, View]:
        views = {view.name: view for view in self.method.views(self.job)}
        if self.view_names is None:
            return views
        if missing_names := [name for name in self.view_names if name not in views]:
            raise InputError(Message("run-view-missing", name=repr(missing_names[0])))
        return {name: views[name] for name in self.view_names}

    def get_versions(self) -> dict[str, str]:
        """Return the versions of the code and knowledge that determine the result."""
        distribution = self.job.segmenter.distribution
        return {
            "leiju": VERSION,
            # Parsing these packages' metadata would take about 10 ms.
            **{name: import_module(name).__version__ for name in ("numpy", "scipy", "opencc")},
            distribution: version(distribution),
            **{kind: source.fingerprint for kind, source in self.job.knowledge.items()},
            **({TAXONOMY_KIND: self.taxonomy.fingerprint} if self.taxonomy else {}),
        }


def create_pipeline(
    settings: Settings,
    knowledge: Mapping[str, Knowledge] | None = None,
    registry: Registry | None = None,
    rate_limiter: RateLimiter | None = None,
) -> Pipeline:
    """Raise `InputError` if `settings` and `knowledge` do not suit the method."""
    registry, unit = registry or get_registry(), get_text_unit(settings)
    method = get_installed_item(registry.methods, settings.method, "method")
    knowledge = dict(knowledge or {})
    llm = cast("LanguageModel | None", knowledge.pop(LLM_KIND, None))
    taxonomy = cast("Taxonomy | None", knowledge.pop(TAXONOMY_KIND, None))
    job = Job(
        settings=settings,
        options=validate_model(method.options, settings.options, method.name),
        knowledge=knowledge,
        segmenter=get_installed_item(registry.segmenters, settings.segmenter, "segmenter"),
        pacer=rate_limiter,
        unit=unit,
        available_views=registry.views | {view.name: view for view in unit.create_views()},
    )
    pipeline = Pipeline(job, method, registry, llm=llm, taxonomy=taxonomy)
    if pipeline.is_classifying:
        validate_classifying(settings, has_taxonomy=taxonomy is not None)
    unit.validate_settings(settings)
    method.validate_job(job)
    return pipeline
