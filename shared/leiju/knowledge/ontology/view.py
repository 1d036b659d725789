"""The base class of views that use an ontology."""

from collections.abc import Sequence
from typing import cast

from leiju.algorithms.arrays import Labels
from leiju.interfaces.context import JobContext
from leiju.interfaces.view import Explanation, ExplanationContext, Shard, View
from leiju.knowledge.ontology import Ontology
from leiju.knowledge.ontology.matches import Matches, find_matches, join_matches
from leiju.knowledge.ontology.summary import summarize_matches
from leiju.text.documents import Documents

VIEW_NAME = "concepts"


def get_ontology(job: JobContext) -> Ontology:
    return cast("Ontology", job.knowledge["ontology"])


class OntologyView(View):
    """A view whose lookup result is the `Matches` of ontology terms in the texts."""

    name = VIEW_NAME
    needs = ("ontology",)
    exact = False
    """Whether to use the published matching rules; see `find_matches`."""

    def resolve_shard(self, shard: Shard, job: JobContext) -> Matches:
        return find_matches(get_ontology(job), shard.tokens, job.segmenter, self.exact)

    def join_shards(
        self, shard_results: Sequence[Matches], documents: Documents, job: JobContext
    ) -> Matches:
        return join_matches(get_ontology(job), shard_results, documents, job.settings.stop_words)

    def get_high_level_nodes(self, job: JobContext) -> Labels:
        """Return the nodes in which a cluster's composition is reported."""
        return get_ontology(job).branches

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        matches = context.lookup_results[self.name]
        return summarize_matches(
            get_ontology(job), matches, context, self.get_high_level_nodes(job)
        )
