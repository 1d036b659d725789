"""The base of every view that counts named features and weights them by TF-IDF."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, override

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Sparse
from leiju.algorithms.weighting import compute_document_frequency, compute_tfidf, fit_idf
from leiju.interfaces.context import JobContext
from leiju.interfaces.view import View
from leiju.text.documents import Documents

# With fewer records, even a feature that occurs once is kept, for assigning new texts.
_MIN_RECORDS_FOR_PRUNING = 100


class CountedView(View):
    """Its state is `features`, the sorted name of each column, and `idf`."""

    @abstractmethod
    def count(
        self, documents: Documents, lookup_result: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        """Return float32 counts of 1 or more, and the distinct name of each column."""

    @override
    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Sparse, Any]:
        counts, names = self.count(documents, lookup_result, job)
        duplicate_counts = documents.duplicate_counts.astype(np.float32)
        min_frequency = 1 if duplicate_counts.sum() < _MIN_RECORDS_FOR_PRUNING else 2
        frequent = np.flatnonzero(
            compute_document_frequency(counts, duplicate_counts) >= min_frequency
        )
        # Sorted columns let `transform` use binary search instead of building an index.
        columns = sorted(frequent.tolist(), key=names.__getitem__)
        counts = counts[:, columns]
        counts.sort_indices()
        idf = fit_idf(counts, duplicate_counts)
        return compute_tfidf(counts, idf), {
            "features": [names[column] for column in columns],
            "idf": idf,
        }

    @override
    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Sparse:
        counts, names = self.count(documents, lookup_result, job)
        columns = np.array([find_feature(state["features"], name) for name in names], np.int32)
        counts = counts[:, np.flatnonzero(columns >= 0)]
        aligned_counts = sparse.csr_array(
            (counts.data, columns[columns >= 0][counts.indices], counts.indptr),
            shape=(len(documents), len(state["features"])),
        )
        return compute_tfidf(aligned_counts.sorted_indices(), state["idf"])


def find_feature(sorted_names: Sequence[str], name: str) -> int:
    """Return the index of `name` in `sorted_names`, or -1."""
    index = bisect_left(sorted_names, name)
    return index if index < len(sorted_names) and sorted_names[index] == name else -1
