"""The paper's steps, for both variants."""

from typing import NamedTuple

import numpy as np

from leiju import Clustering, Task
from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.knowledge.entries.view import EntryView
from leiju.toolkit.algorithms import compute_lsa, normalize_vectors
from leiju_plugins.methods.entry_discriminant.discriminant import Discriminant
from leiju_plugins.methods.entry_discriminant.initialization import initialize_classes
from leiju_plugins.methods.entry_discriminant.known_labels import read_known_labels
from leiju_plugins.methods.entry_discriminant.options import EntryOptions

# With full IDF, rare words such as place names would outweigh words that indicate the class.
_IDF_POWER = 0.4
_DEFAULT_CLUSTER_COUNT = 20
_DIMENSION_RANGE = (30, 100)


class TermEmbedding(NamedTuple):
    """The points to cluster. Terms with the same entry and known label share one point."""

    term_to_point_index: Labels
    features: Sparse
    vectors: Floats
    known_labels: Labels
    """Each point's known label, as an index into `names`, or -1."""
    names: list[str]


def create_entry_view(options: EntryOptions) -> EntryView:
    """Steps 1 and 2: segment each entry, filter its words by entropy and count the top ones."""
    return EntryView(options.is_published, options.top_words, options.min_entropy, _IDF_POWER)


def cluster_terms(task: Task[EntryOptions]) -> Clustering:
    """Step 3: initialize the classes, then reassign each term to the nearest until convergence."""
    embedding = embed_terms(task)
    initial_labels = initialize_classes(
        task, embedding.features, embedding.vectors, embedding.known_labels
    )
    discriminant = create_discriminant(task.options)
    labels = discriminant.reassign_labels(
        embedding.vectors, initial_labels, fixed_mask=embedding.known_labels >= 0
    )
    scores = np.where(
        embedding.known_labels >= 0,
        1,
        compute_margins(discriminant.compute_costs(embedding.vectors, labels), labels)[0],
    )
    return Clustering(
        labels[embedding.term_to_point_index],
        scores[embedding.term_to_point_index],
        dict(enumerate(embedding.names)),
    )


def embed_terms(task: Task[EntryOptions]) -> TermEmbedding:
    """Deduplicate the terms, and reduce them by LSA so that covariances can be estimated."""
    rng = np.random.default_rng(task.seed)
    features: Sparse = task.views["entries"]
    known_labels, names = read_known_labels(task)
    signatures = features @ rng.random(features.shape[1]) + known_labels * np.pi
    _, point_rows, term_to_point_index = np.unique(
        signatures, return_index=True, return_inverse=True
    )
    # Each known class fills one cluster, however many points it has.
    if len(names) + np.count_nonzero(known_labels[point_rows] < 0) < (task.count or 1):
        point_rows = term_to_point_index = np.arange(len(task))
    features = features[point_rows]
    vectors = np.zeros((len(point_rows), 1))
    if features.nnz:
        dimension_count = int(
            np.clip(2 * (task.count or _DEFAULT_CLUSTER_COUNT), *_DIMENSION_RANGE)
        )
        vectors = compute_lsa(features, dimension_count, rng).astype(np.float64)
    scaled = vectors if task.options.is_published else normalize_vectors(vectors)
    return TermEmbedding(term_to_point_index, features, scaled, known_labels[point_rows], names)


def create_discriminant(options: EntryOptions) -> Discriminant:
    return Discriminant(options.shrinkage, is_bias_corrected=not options.is_published)


def compute_margins(costs: Floats, labels: Labels) -> tuple[Floats, Labels]:
    """Return each point's margin, 1 - assigned cost / best other cost, and that other class.

    The margin is 1 at the class mean, 0 on the decision boundary, and negative beyond it.
    """
    other_costs = np.where(np.arange(costs.shape[1]) == labels[:, None], np.inf, costs)
    assigned_costs = costs[np.arange(len(labels)), labels]
    return 1 - (assigned_costs + 1e-9) / (other_costs.min(1) + 1e-9), other_costs.argmin(1)
