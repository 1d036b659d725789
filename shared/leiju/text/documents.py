"""Preprocessed, tokenized texts: the input of views and of cluster naming."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.serialization import register_serializable
from leiju.text.boilerplate import find_boilerplate, find_markers, remove_boilerplate
from leiju.text.negation import bind_negations
from leiju.text.normalization import normalize_term
from leiju.text.roles import TokenRole, compute_roles
from leiju.text.tokens import Tokens


@register_serializable
@dataclass(frozen=True)
class Documents:
    """Tokenized texts with boilerplate removed and each negation merged with its word."""

    tokens: Tokens
    token_to_word_index: NDArray[np.int32]
    """For each vocabulary token, the index of its canonical form in `words`."""
    words: list[str]
    roles: NDArray[np.int8]
    """The `TokenRole` of each of `words`."""
    duplicate_counts: NDArray[np.int64]
    """The number of records that contain each text."""
    boilerplate: list[list[str]]

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def counts(self) -> sparse.csr_array:
        """The text-by-word count matrix, without words whose role is `IGNORED`."""
        keep_mask = self.roles[self.token_to_word_index] > TokenRole.IGNORED
        return self.tokens.count_by_column(
            np.where(keep_mask, self.token_to_word_index, -1), len(self.words)
        )

    def count_words_by_role(self, *roles: TokenRole) -> tuple[sparse.csr_array, list[str]]:
        """Return the count matrix of the words with one of `roles`, and each column's word."""
        columns = np.flatnonzero(np.isin(self.roles, roles))
        return self.counts[:, columns], [self.words[column] for column in columns.tolist()]

    def get_usable_mask(self) -> NDArray[np.bool_]:
        """Return a mask of the texts with more than punctuation, particles and stop words."""
        return np.asarray(self.counts @ (self.roles > TokenRole.PUNCTUATION).astype(np.float32) > 0)

    def get_content_mask(self) -> NDArray[np.bool_]:
        """Return a mask of the texts with at least one content word."""
        return np.asarray(self.counts @ (self.roles == TokenRole.WORD).astype(np.float32) > 0)


def build_documents(
    tokens: Tokens,
    duplicate_counts: NDArray[np.int64],
    stop_words: Iterable[str] = (),
    boilerplate: Sequence[list[str]] | None = None,
) -> Documents:
    """Remove boilerplate from `tokens`, merge negations and assign token roles.

    If `boilerplate` is None, it is detected. Pass a saved run's to preprocess new texts
    identically.
    """
    normalized_stop_words = {normalize_term(word) for word in stop_words}
    roles = compute_roles(tokens.vocabulary, normalized_stop_words)
    if boilerplate is None:
        boilerplate = [*find_boilerplate(tokens, roles), *find_markers(tokens, roles)]
    bound_tokens, canonical_forms = bind_negations(remove_boilerplate(tokens, boilerplate), roles)
    word_indices = {word: word_index for word_index, word in enumerate(tokens.vocabulary)}
    negated_indices = [word_indices.setdefault(form, len(word_indices)) for form in canonical_forms]
    words = list(word_indices)
    token_to_word_index = np.concatenate([np.arange(len(roles)), negated_indices]).astype(np.int32)
    roles = np.concatenate([roles, compute_roles(words[len(roles) :], normalized_stop_words)])
    return Documents(
        bound_tokens, token_to_word_index, words, roles, duplicate_counts, list(boilerplate)
    )
