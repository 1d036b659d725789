"""One revision of a result, held in memory."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from leiju.interfaces.context import Knowledge
from leiju.interfaces.language_model import LanguageModel
from leiju.result.assign import Assigner
from leiju.result.model import Result
from leiju_services.results.search import SearchIndex


@dataclass(eq=False)
class LoadedResult:
    """Builds the assigner and the search index lazily, once for all concurrent requests."""

    revision: int
    result: Result
    open_knowledge: Callable[[], dict[str, Knowledge]]
    """Opens the knowledge that the job was submitted with, even if its names were rebound."""
    open_llm: Callable[[str], LanguageModel]
    """Opens the LLM that the operator offers under a name."""
    size_bytes: int
    """The size of the serialized state."""
    _search_index: SearchIndex | None = None
    _assigner: Assigner | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def get_assigner(self) -> Assigner:
        with self._lock:
            self._assigner = self._assigner or Assigner(self.result, self.open_knowledge())
            return self._assigner

    def get_search_index(self) -> SearchIndex:
        with self._lock:
            self._search_index = self._search_index or SearchIndex(self.result)
            return self._search_index

    def create_next_revision(self, result: Result, size_bytes: int) -> LoadedResult:
        """Return the revision holding `result`. Edits keep the texts, so the index is reused."""
        return LoadedResult(
            self.revision + 1,
            result,
            self.open_knowledge,
            self.open_llm,
            size_bytes,
            self._search_index,
        )
