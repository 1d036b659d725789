"""Match an ontology's terms in texts, and resolve each match to a node."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse, build_indicator_matrix
from leiju.algorithms.ragged import compute_offsets, concatenate_ranges
from leiju.knowledge.ontology import Ontology, TermKind
from leiju.serialization import register_serializable
from leiju.text import tokens as tokenized
from leiju.text.documents import Documents
from leiju.text.normalization import normalize_term
from leiju.text.roles import TokenRole, compute_roles
from leiju.text.segmenter import Segmenter
from leiju.text.tokens import Tokens


@register_serializable
@dataclass(frozen=True)
class Matches:
    """Parallel arrays with one element per match, in text order."""

    text_count: int
    """The number of texts that were searched."""
    text_indices: Labels
    token_offsets: Labels
    """The index of the match's first token within its text."""
    term_indices: Labels
    node_indices: Labels
    covered_tokens: Tokens
    """The tokens that each match overlaps."""

    def select_matches(self, indices: Labels) -> Self:
        arrays = (
            self.text_indices[indices],
            self.token_offsets[indices],
            self.term_indices[indices],
            self.node_indices[indices],
        )
        return type(self)(self.text_count, *arrays, self.covered_tokens.select_texts(indices))

    def count_by_column(
        self, columns: Labels, column_count: int, values: Floats | None = None
    ) -> Sparse:
        """Return a text-by-column matrix that adds `values[i]` (default 1) at `columns[i]`."""
        values = np.ones(len(columns), np.float32) if values is None else values
        cells = (self.text_indices.astype(np.int32), columns.astype(np.int32))
        return sparse.csr_array((values, cells), shape=(self.text_count, column_count))

    def count_nodes(self, values: Floats | None = None) -> tuple[Sparse, Labels]:
        """Return a text-by-node count matrix of the matched nodes, and each column's node."""
        nodes, columns = np.unique(self.node_indices, return_inverse=True)
        return self.count_by_column(columns, len(nodes), values), nodes

    def count_covered_words(self, documents: Documents) -> Sparse:
        """Return a match-by-word matrix that counts the words that each match overlaps."""
        column_indices = {word: column for column, word in enumerate(documents.words)}
        columns = np.array(
            [column_indices.get(token, -1) for token in self.covered_tokens.vocabulary]
        )
        return self.covered_tokens.count_by_column(columns, len(column_indices))

    def count_unmatched_words(self, documents: Documents) -> Sparse:
        """Return the documents' word counts without the words that matched."""
        matched_counts = build_indicator_matrix(
            self.text_indices, self.text_count
        ).T @ self.count_covered_words(documents)
        return sparse.csr_array(documents.counts - matched_counts).maximum(0)


def find_matches(ontology: Ontology, tokens: Tokens, segmenter: Segmenter, exact: bool) -> Matches:
    """Match terms in one shard's `tokens`.

    With `exact`, follow the published method: match whole names only, and resolve an ambiguous term
    to the first branch that contains it.
    """
    text = "".join(np.array(tokens.vocabulary, object)[tokens.ids])
    matcher, pattern_to_term_index = ontology.exact_matcher if exact else ontology.matcher
    spans = np.array(matcher.find_terms(text, segmenter), np.intp).reshape(-1, 3)
    spans[:, 0] = pattern_to_term_index[spans[:, 0]]
    token_ends = np.cumsum(np.array(list(map(len, tokens.vocabulary)))[tokens.ids])
    first_tokens = np.searchsorted(token_ends, spans[:, 1], side="right")
    lengths = np.searchsorted(token_ends, spans[:, 2]) + 1 - first_tokens
    token_ids, ids = np.unique(
        tokens.ids[concatenate_ranges(first_tokens, lengths)], return_inverse=True
    )
    vocabulary = [tokens.vocabulary[token] for token in token_ids.tolist()]
    covered = Tokens(vocabulary, ids.astype(np.int32), compute_offsets(lengths))
    text_indices = tokens.find_text_indices(first_tokens)
    terms, inverse = np.unique(spans[:, 0], return_inverse=True)
    nodes = _select_senses(ontology, terms, exact)[inverse]
    return Matches(
        len(tokens),
        text_indices,
        first_tokens - tokens.offsets[text_indices],
        spans[:, 0],
        nodes,
        covered,
    )


def _select_senses(ontology: Ontology, terms: Labels, exact: bool) -> Labels:
    senses = ontology.senses[terms].tocoo()
    ancestors = ontology.build_ancestor_matrix(senses.col)
    if exact:
        branches = ancestors[:, ontology.branches]
        preference = np.asarray(branches.argmax(1)).ravel() if len(terms) else senses.col
    else:
        # Resolve an ambiguous term to its most general node: the one with the fewest ancestors.
        preference = np.diff(ancestors.indptr)
    order = np.lexsort(
        (senses.col, senses.data, preference, senses.data == TermKind.PART, senses.row)
    )
    return np.asarray(senses.col[order][np.searchsorted(senses.row[order], range(len(terms)))], int)


def join_matches(
    ontology: Ontology, shards: Sequence[Matches], documents: Documents, stop_words: Iterable[str]
) -> Matches:
    """Concatenate `shards`, dropping matches that are stop words or lie in boilerplate."""
    starts = compute_offsets([shard.text_count for shard in shards])
    shards = [
        replace(shard, text_indices=shard.text_indices + start)
        for shard, start in zip(shards, starts, strict=False)
    ]
    fields = zip(
        *(
            (shard.text_indices, shard.token_offsets, shard.term_indices, shard.node_indices)
            for shard in shards
        ),
        strict=True,
    )
    text_indices, token_offsets, terms, nodes = map(np.concatenate, fields)
    covered = tokenized.concatenate_tokens([shard.covered_tokens for shard in shards])
    matches = Matches(len(documents), text_indices, token_offsets, terms, nodes, covered)
    unique_terms, inverse = np.unique(terms, return_inverse=True)
    normalized_stop_words = {normalize_term(word) for word in stop_words}
    roles = compute_roles(
        [ontology.terms[term] for term in unique_terms.tolist()], normalized_stop_words
    )[inverse]
    return matches.select_matches(
        np.flatnonzero((roles == TokenRole.WORD) & ~_mark_boilerplate_matches(matches, documents))
    )


def _mark_boilerplate_matches(matches: Matches, documents: Documents) -> Labels:
    """Return a mask of the matches that overlap a word removed from their text as boilerplate."""
    in_boilerplate = {token for passage in documents.boilerplate for token in passage}
    is_boilerplate_word = np.array([word in in_boilerplate for word in documents.words], bool)
    words = matches.count_covered_words(documents).tocoo()
    candidate_mask = (is_boilerplate_word & (documents.roles == TokenRole.WORD))[words.col]
    rows, columns = words.row[candidate_mask], words.col[candidate_mask]
    removed_rows = (
        rows[documents.counts[matches.text_indices[rows], columns] == 0] if len(rows) else rows
    )
    return np.asarray(np.bincount(removed_rows, minlength=len(matches.text_indices)) > 0)
