"""The text unit: the part of an input row that is clustered as one record."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from leiju.interfaces.context import JobContext
from leiju.interfaces.view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from leiju.algorithms.arrays import Labels
    from leiju.corpus.table import Corpus
    from leiju.domain.assignments import Assignments
    from leiju.domain.cluster import Cluster, ClusterNode
    from leiju.domain.settings import Settings
    from leiju.naming.phrases import PhraseFilterFactory
    from leiju.text.documents import Documents
    from leiju.text.tokens import Tokens


class RowSplit(NamedTuple):
    """How a unit split the rows of a corpus into records."""

    texts: list[str]
    row_indices: Labels
    """The index of each record's row."""
    passages: list[str]
    """The form headings and footers at which the rows were split."""


class TextUnit(ABC):
    """Everything that differs between a run on rows and a run on parts of rows.

    The defaults describe a unit that adds nothing to the row.
    """

    name: str
    """The value of `Settings.unit`."""
    default_min_score: float = 0
    """The relative score below which a record is unassigned, unless `min_score` is set."""
    column_names: tuple[str, ...] = ()
    """The keys of what `build_columns` returns."""

    def validate_settings(self, settings: Settings) -> None:
        """Raise `InputError` if `settings` have a value that this unit cannot use."""
        return

    def split_rows(
        self, corpus: Corpus, job: JobContext, passages: list[str] | None = None
    ) -> RowSplit | None:
        """Split the rows, at a stored run's `passages` if given. None leaves them whole."""
        return None

    @abstractmethod
    def build_documents(
        self,
        tokens: Tokens,
        duplicate_counts: NDArray[np.int64],
        stop_words: Sequence[str],
        boilerplate: list[list[str]] | None,
    ) -> Documents:
        """Return the tokens as views read them. `boilerplate` is a stored run's, or None."""

    @abstractmethod
    def find_unusable(self, documents: Documents) -> NDArray[np.bool_]:
        """Return a mask of the texts that no method may cluster. One with words is `filler`."""

    def create_views(self) -> Sequence[View]:
        """Return the views that it adds to those of plugins."""
        return ()

    def fit_state(self, corpus: Corpus, settings: Settings) -> Any:
        """Return the plain data that `build_columns` learns from a corpus of its records."""
        return None

    def build_columns(
        self, texts: Sequence[str], documents: Documents, unit_state: Any
    ) -> dict[str, Sequence[str]]:
        """Return the output columns that it adds, with a cell for each distinct text."""
        return {}

    def build_phrase_filters(
        self, documents: Documents, passages: Sequence[str], columns: Mapping[str, Sequence[str]]
    ) -> PhraseFilterFactory:
        """Return the test that the keywords and phrases of each cluster must pass."""
        return lambda text_indices: bool

    def revise_names(
        self,
        clusters: tuple[Cluster, ...],
        nodes: Sequence[ClusterNode],
        documents: Documents,
        columns: Mapping[str, Sequence[str]],
    ) -> tuple[Cluster, ...]:
        """Return `clusters`, renamed where a name contradicts the `columns` of their texts."""
        return clusters

    def get_ranking_ids(self, corpus: Corpus) -> list[Labels]:
        """Return arrays with an id for each record. Clusters rank by their distinct ids."""
        return []

    def compute_cluster_counts(self, assignments: Assignments) -> Mapping[str, Sequence[Any]]:
        """Return, for the fields of `Cluster` that it determines, a value for each cluster."""
        return {}

    def generate_notes(self, assignments: Assignments) -> Sequence[str]:
        """Return advice on the choice of unit."""
        return ()

    def count_parts(self, assignments: Assignments) -> dict[str, int]:
        """Return the number of parts of rows, by their plural name, for summaries."""
        return {}

    def get_part_columns(self, assignments: Assignments) -> dict[str, Sequence[str]]:
        """Return the output columns that say which part of its row each record is."""
        return {}

    def get_input_columns(self, corpus: Corpus) -> Mapping[str, list[str]]:
        """Return the input columns as an output with a line for each record has them."""
        return corpus.table.columns

    def get_row_texts(self, corpus: Corpus) -> Sequence[str]:
        """Return the whole text of each record's row."""
        return corpus.texts

    def get_part_number(self, assignments: Assignments, record_index: int) -> int | None:
        """Return a record's number within its row, from 1, or None if it is the whole row."""
        return None
