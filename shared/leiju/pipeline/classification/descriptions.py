"""Score texts against the descriptions of categories: their names and their terms."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Matrix, Sparse
from leiju.algorithms.weighting import compute_row_norms, normalize_vectors, scale_columns
from leiju.interfaces.view import SemanticBlock
from leiju.pipeline.classification.tree import CategoryTree
from leiju.pipeline.classification.vectors import TextVectorizer, TextVectors
from leiju.text.normalization import normalize_term

MAX_REFERENCE_TEXTS = 1000
_MAX_DESCRIPTIONS, _MAX_TERM_GROUPS = 3000, 8
# These names say only that the siblings do not apply.
_REMAINDER_NAMES = {"其他", "其它", "other", "others"}
_SPARSE_WEIGHT, _DENSE_WEIGHT, _ENCODER_WEIGHT = 0.5, 0.4, 2.0
_LEAD_SHARE = 0.55
# A concept's weight is `(mean + _FREQUENCY_SMOOTHING) ** -_FREQUENCY_POWER`, like an IDF.
_FREQUENCY_POWER, _FREQUENCY_SMOOTHING = 0.3, 0.003
_SKETCH_WIDTH = 32
# A description that resembles every text is partly generic, and partly names a large category.
_CENTRING = 0.6
# The least standard deviation of the similarities, relative to the sum of the blocks' weights.
_MIN_RELATIVE_SCALE = 0.02


class DescriptionScorer:
    """A weighted sum of cosines in each view and semantic block, with a column per description."""

    def __init__(self, tree: CategoryTree, vectorizer: TextVectorizer, reference: TextVectors):
        """`reference` is a sample of the run's texts, which sets the mean and scale."""
        self._vectorizer = vectorizer
        pairs = list(_generate_descriptions(tree))
        self.nodes: Labels = np.array([node for node, _ in pairs], np.intp)
        """The node of each description."""
        self._descriptions = vectorizer.vectorize_texts([text for _, text in pairs] or [""])
        self._column_weights = [
            _fit_column_weights(block, reference.rows) for block in reference.blocks
        ]
        self._block_targets = [
            normalize_vectors(_expand_block(block, self._descriptions.rows) * weights) * weights
            for block, weights in zip(self._descriptions.blocks, self._column_weights, strict=True)
        ]
        similarities = self._compute_similarities(reference, use_encoder=False)
        self._offsets = _CENTRING * similarities.mean(0)
        total_weight = 2 * _SPARSE_WEIGHT + sum(block.weight for block in reference.blocks)
        deviation = (similarities - self._offsets).std(1).mean()
        self.scale = max(float(deviation), _MIN_RELATIVE_SCALE * total_weight)
        self.full_score = total_weight / self.scale
        """About the score of a text that equals a description."""

    def compute_scores(self, vectors: TextVectors) -> Floats:
        """Return a text-by-description matrix, in standard deviations."""
        if not len(self.nodes):
            return np.zeros((len(vectors), 0), np.float32)
        scores = self._compute_similarities(vectors, use_encoder=True)
        indices, leads = self._vectorizer.vectorize_leads(vectors)
        if leads is not None:
            lead_scores = self._compute_similarities(leads, use_encoder=False)
            scores[indices] += _LEAD_SHARE * (lead_scores - scores[indices])
        scores -= self._offsets
        scores /= self.scale
        return scores

    def _compute_similarities(self, vectors: TextVectors, *, use_encoder: bool) -> Floats:
        total = np.zeros((len(vectors), len(self._descriptions)), np.float32)
        for name, matrix in vectors.matrices.items():
            targets, rows = self._descriptions.matrices[name], matrix[vectors.rows]
            if sparse.issparse(matrix):
                weight = _SPARSE_WEIGHT * self._vectorizer.pipeline.views[name].weight ** 2
                total += (rows @ (weight * targets.T)).toarray()
            elif not self._vectorizer.is_encoder(name):
                total += rows @ (_DENSE_WEIGHT * targets.T)
            elif use_encoder:
                total += rows @ (_ENCODER_WEIGHT * targets.T)
        for block, weights, targets in zip(
            vectors.blocks, self._column_weights, self._block_targets, strict=True
        ):
            rows, columns = block.rows[vectors.rows], np.ascontiguousarray(targets.T)
            if block.basis is None:
                norms = compute_row_norms(scale_columns(rows, weights))
            else:
                # Only the features of these rows: a corpus has many more than a block of it.
                used = np.flatnonzero(np.bincount(rows.indices, minlength=rows.shape[1]))
                rows, basis = rows[:, used], block.basis[used]
                norms, columns = _estimate_norms(rows, basis, weights), basis @ columns
            total += (rows @ columns) * (block.weight / np.maximum(norms, 1e-6))[:, None]
        return total


def _generate_descriptions(tree: CategoryTree) -> Iterator[tuple[int, str]]:
    """Yield each category's name, and its terms in a few groups, with its node."""
    group_count = int(np.clip(_MAX_DESCRIPTIONS // len(tree) - 1, 1, _MAX_TERM_GROUPS))
    for node in np.flatnonzero(tree.is_category).tolist():
        category = tree.categories[node]
        if normalize_term(category.name) not in _REMAINDER_NAMES:
            yield node, category.name
        for start in range(min(group_count, len(category.terms))):
            yield node, "，".join(category.terms[start::group_count])


def _expand_block(block: SemanticBlock, rows: Labels) -> Floats:
    matrix: Matrix = block.rows[rows] if block.basis is None else block.rows[rows] @ block.basis
    return np.asarray(sparse.csr_array(matrix).toarray())


def _fit_column_weights(block: SemanticBlock, rows: Labels) -> Floats:
    means = normalize_vectors(_expand_block(block, rows)).mean(0)
    return np.asarray((means + _FREQUENCY_SMOOTHING) ** -_FREQUENCY_POWER, np.float32)


def _estimate_norms(rows: Sparse, basis: Sparse, weights: Floats) -> Floats:
    """Return the row norms of `rows @ basis * weights` from a random projection of it."""
    signs = np.random.default_rng(0).choice(np.float32([-1, 1]), (len(weights), _SKETCH_WIDTH))
    sketch = rows @ (basis @ (signs * weights[:, None]))
    return np.asarray(np.sqrt((sketch**2).mean(1)))
