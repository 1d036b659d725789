"""Which settings and knowledge belong to classifying, and which to clustering."""

from collections.abc import Iterable, Mapping

from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.messages import Message

TAXONOMY_KIND = "taxonomy"
CLASSIFYING_NAMES = (TAXONOMY_KIND, "categories", "label_column")
"""A job with any of these classifies."""
CLUSTERING_ONLY_NAMES = ("method", "options", "clusters", "seeds")


def require_categories(values: Mapping[str, object]) -> None:
    """Raise `InputError` unless `values` has one of `CLASSIFYING_NAMES`."""
    if all(values.get(name) is None for name in CLASSIFYING_NAMES):
        raise InputError(Message("classify-no-categories"))


def convert_category_names(taxonomy: Iterable[object]) -> Mapping[object, object] | None:
    """Return the setting `categories` for names or a mapping of names to words; None if empty."""
    return (taxonomy if isinstance(taxonomy, Mapping) else dict.fromkeys(taxonomy, ())) or None


def validate_classifying(settings: Settings, *, has_taxonomy: bool) -> None:
    """Raise `InputError` if a job that classifies has a setting that contradicts that."""
    for name in CLUSTERING_ONLY_NAMES:
        if getattr(settings, name) != Settings.model_fields[name].default:
            raise InputError(Message("classify-clustering-setting", name=name))
    if has_taxonomy and settings.categories:
        raise InputError(Message("classify-two-taxonomies"))
    if settings.label_column and settings.unit != "row":
        raise InputError(Message("classify-labelled-clauses"))
