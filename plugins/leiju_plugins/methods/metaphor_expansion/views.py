"""Steps 1 to 5 of the paper: select the views of a variant, and merge their explanations."""

from collections import defaultdict
from collections.abc import Sequence

from leiju import Explanation, Job, View
from leiju.toolkit.knowledge import VerifiedWikiView
from leiju_plugins.methods.metaphor_expansion import ExpansionOptions
from leiju_plugins.methods.metaphor_expansion.sense_view import SenseView, SupplementarySenseView
from leiju_plugins.methods.metaphor_expansion.word_views import (
    ThesaurusWordView,
    WikiWordView,
    WordView,
)


def select_views(options: ExpansionOptions, job: Job) -> list[View]:
    has_wiki = "wiki" in job.knowledge
    if options.variant == "published":
        if has_wiki:
            return [WikiWordView("published", options.additions * options.expand, weight=1)]
        return [ThesaurusWordView(options.additions) if options.expand else WordView()]
    views = [job.available_views[name] for name in ("words", "characters")]
    if options.expand and has_wiki:
        views.append(VerifiedWikiView("improved", options.additions, weight=1))
    if options.expand and "thesaurus" not in job.disabled_kinds:
        sense_view = SupplementarySenseView() if has_wiki else SenseView()
        views += [sense_view, job.available_views["thesaurus"]]
    return views


def merge_senses(explanations: Sequence[Explanation]) -> Explanation:
    """Return the columns and details of all `explanations`, joined where a name repeats."""
    columns: defaultdict[str, list[Sequence[str]]] = defaultdict(list)
    details: dict[str, dict[str, str]] = {}
    for explanation in explanations:
        for name, cells in explanation.columns.items():
            columns[name].append(cells)
        for cluster_id, facts in explanation.details.items():
            merged = details.setdefault(cluster_id, {})
            for name, fact in facts.items():
                merged[name] = f"{merged[name]}, {fact}" if name in merged else fact
    return Explanation(
        columns={
            name: ["; ".join(filter(None, cells)) for cells in zip(*parts, strict=True)]
            for name, parts in columns.items()
        },
        details=details,
    )
