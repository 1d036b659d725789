"""The page model that all dump formats share."""

from collections.abc import Sequence
from dataclasses import dataclass

Sense = tuple[str, str]
"""(name, title of a page that the name may refer to)."""


@dataclass(slots=True)
class Page:
    """A parsed page. The titles that it refers to are not normalized, and may not exist."""

    title: str
    redirect: str = ""
    lead: str = ""
    links: Sequence[tuple[str, str]] = ()
    """(target, anchor text) of each link. The anchor text is empty if the link has none."""
    categories: Sequence[str] = ()
    hatnotes: Sequence[Sense] = ()
    listed_senses: Sequence[str] = ()
    """The titles that it lists, used only if it is a disambiguation page."""
    templates: Sequence[str] = ()
    """The normalized names of its templates, which determine whether it is one."""
    is_template: bool = False


DISAMBIGUATION = "__disambig__"
"""A sentinel in `Page.templates` for a page that is known to be a disambiguation page."""
