"""A view turns texts into one matrix of features: their words, characters or concepts."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from leiju.interfaces.context import JobContext
from leiju.interfaces.task import Task

if TYPE_CHECKING:
    from leiju.algorithms.arrays import Floats, Labels, Matrix, Sparse
    from leiju.naming.headings import Heading
    from leiju.text.documents import Documents
    from leiju.text.tokens import Tokens


@dataclass(frozen=True)
class Shard:
    """The input of `View.resolve_shard`."""

    texts: Sequence[str]
    tokens: Tokens
    work: Any = None
    """This shard's item of what `View.partition_work` returned."""


@dataclass(frozen=True)
class ExplanationContext:
    """The finished clusters, for a method and its views to explain."""

    texts: Sequence[str]
    """All the distinct texts."""
    documents: Documents
    views: Sequence[View]
    lookup_results: Mapping[str, Any]
    """What `View.join_shards` returned, by view name."""
    task: Task[Any]
    """The first-level task, which holds the matrices of the usable texts."""
    members: Mapping[str, Labels]
    """The text indices of each cluster, by id, parents first."""


@dataclass(frozen=True)
class Explanation:
    """What a method or view adds to a result."""

    columns: dict[str, Sequence[str]] = field(default_factory=dict)
    """Extra columns of `assignments.csv`, each with a cell for every distinct text."""
    details: dict[str, dict[str, str]] = field(default_factory=dict)
    """Labelled facts about clusters, by cluster id."""
    names: dict[str, str] = field(default_factory=dict)
    """Preferred names, by cluster id."""
    keyword_source: tuple[Sequence[str], Documents] | None = None
    """A substitute for each distinct text, and its tokens, to take keywords and names from."""
    notes: Sequence[str] = ()
    files: dict[str, str] = field(default_factory=dict)
    """Extra text files of the run directory, by name."""
    headings: dict[str, list[Heading]] = field(default_factory=dict)
    """General names, by cluster id. They rank after `names`, and the keywords must confirm them."""


class SemanticBlock(NamedTuple):
    """The matrix `rows @ basis`, whose columns mean the same for any texts."""

    weight: float
    """The weight of the cosine of two of its rows, relative to a view of words."""
    rows: Sparse
    basis: Sparse | None = None


class View(ABC):
    """Only `name`, `fit` and `transform` are required.

    A view that looks texts up, or encodes them, does so in `resolve_shard`, which workers run in
    parallel. Its results and its state pass between machines, so they must be plain data
    (`leiju.serialization`).
    """

    name: str
    """Stored in runs, so it must not change."""
    weight: float = 1.0
    """The length of its rows relative to a view of words, before a method reweights them."""
    needs: tuple[str, ...] = ()
    """The kinds of knowledge that it reads from `job.knowledge`."""
    stage: Literal["resolve", "represent"] = "resolve"
    """The stage, and so the worker queue, that runs `resolve_shard`."""
    shard_cost: int = 1
    """The cost of `resolve_shard` relative to segmenting. Shards shrink by this factor."""

    def partition_work(
        self,
        texts: Sequence[str],
        duplicate_counts: Labels,
        shard_count: int,
        job: JobContext,
        *,
        is_fitting: bool,
    ) -> Sequence[Any]:
        """Return each shard's `Shard.work`, for a view that cannot simply use the shard's texts."""
        return [None] * shard_count

    def resolve_shard(self, shard: Shard, job: JobContext) -> Any:
        """Look up one shard. The result for a text must not depend on the shard that holds it."""
        return None

    def join_shards(
        self, shard_results: Sequence[Any], documents: Documents, job: JobContext
    ) -> Any:
        """Combine what `resolve_shard` returned into the `lookup_result` of the whole corpus."""
        return shard_results

    @abstractmethod
    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Matrix, Any]:
        """Return a float32 row for each text, and the state that `transform` needs.

        Counts go in a CSR array; signed vectors of unit length go in a dense array.
        """

    @abstractmethod
    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Matrix:
        """Return the rows of new texts, in the columns that `fit` chose."""

    def refit(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> tuple[Matrix, Any]:
        """Fit again, when rows are appended to a run that has `state`.

        Override it if a source of `needs` is not open then, as its `is_needed_to_assign` is false.
        """
        return self.fit(documents, lookup_result, job)

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        """Return what this view adds to the result."""
        return Explanation()

    def compute_coverage(self, documents: Documents, matrix: Matrix) -> Floats | float:
        """Return the share of each text that `matrix` represents. A low one marks it as novel."""
        return 1.0

    def split_word(self, word: str) -> Sequence[str]:
        """Return the names in the state's `features` that `word` contributes to, for `why`."""
        return (word,)

    def embed_words(self, words: Documents, state: Any) -> Floats | None:
        """Return a dense view's vectors for texts of one word each, for `why`, or None.

        A vector's length, up to 1, is the word's influence. No knowledge source is open.
        """
        return None

    def build_semantic_blocks(self, documents: Documents, state: Any) -> Sequence[SemanticBlock]:
        """Return finer features than the view's, to compare texts with names of categories."""
        return ()

    @property
    def has_sharded_work(self) -> bool:
        return type(self).resolve_shard is not View.resolve_shard
