"""Character unigrams and bigrams, which are more robust to paraphrase than words."""

import re
import zlib
from typing import Any

import numpy as np
from scipy import sparse

from leiju import JobContext, View
from leiju.algorithms.arrays import Floats, Sparse
from leiju.toolkit.algorithms import (
    Integers,
    Ragged,
    compute_document_frequency,
    compute_offsets,
    fit_idf,
    normalize_rows,
    replace_values,
)
from leiju.toolkit.text import Documents, TokenRole, get_pos_weight

_SYMBOL = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+(?:\.\d+)?|\S")
_SYMBOL_BITS = 31
_REFERENCE_CORPUS_SIZE = 50_000
# Phone, order and ticket numbers differ between the reports of one issue.
SERIAL_NUMBER = re.compile(r"\d{7}")
_BIGRAM_WEIGHT = 0.3
# A paraphrase tends to keep nouns and change other words, so part of speech scales the weight.
_MIN_POS_WEIGHT = 0.5


class CharacterNgramView(View):
    """N-grams of a single record have no column, but still count towards the row's unit norm."""

    name = "wording"

    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Sparse, Any]:
        counts, codes = _count_ngrams(documents)
        # Ignore duplicate counts, which would lower the IDF of a frequently reported issue.
        ones = np.ones(len(documents), np.float32)
        # Treat a small corpus as a sample of a larger one, so that a dominant issue keeps a high
        # IDF.
        idf = fit_idf(counts, ones) + np.log(
            np.clip(_REFERENCE_CORPUS_SIZE / len(ones), 1, 10), dtype="f"
        )
        is_repeated = compute_document_frequency(counts, ones) > 1
        # A duplicated text is a group by itself, so keep all its n-grams for matching new texts.
        is_repeated[counts[np.flatnonzero(documents.duplicate_counts > 1)].indices] = True
        columns = np.flatnonzero(is_repeated)
        state = {"codes": codes[columns], "idf": idf[columns], "rarest": idf.max(initial=1)}
        return _apply_weights(counts, codes, idf)[:, columns], state

    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Sparse:
        counts, codes = _count_ngrams(documents)
        known_columns = np.flatnonzero(np.isin(codes, state["codes"], assume_unique=True))
        columns = np.searchsorted(state["codes"], codes[known_columns]).astype(np.int32)
        idf = np.full(len(codes), state["rarest"], np.float32)
        idf[known_columns] = state["idf"][columns]
        rows = _apply_weights(counts, codes, idf)[:, known_columns]
        shape = len(documents), len(state["codes"])
        return sparse.csr_array((rows.data, columns[rows.indices], rows.indptr), shape=shape)


def compute_relative_idf(state: dict[str, Any]) -> Floats:
    """Return each unigram column's IDF divided by the maximum IDF, and 0 for each bigram."""
    return np.asarray(state["idf"] / state["rarest"] * (state["codes"] >> _SYMBOL_BITS == 0))


def _apply_weights(counts: Sparse, codes: Integers, idf: Floats) -> Sparse:
    weights = np.where(codes >> _SYMBOL_BITS, _BIGRAM_WEIGHT * idf, idf)
    return normalize_rows(replace_values(counts, np.sqrt(counts.data) * weights[counts.indices]))


def _count_ngrams(documents: Documents) -> tuple[Sparse, Integers]:
    """Return each text's weighted counts, and the ascending code of each column."""
    tokens = documents.tokens
    token_symbols = _encode_tokens(documents).select_rows(tokens.ids)
    symbols = token_symbols.values
    text_indices = np.repeat(
        np.arange(len(tokens), dtype="i"), np.diff(token_symbols.offsets[tokens.offsets])
    )
    unigram_offsets = np.flatnonzero(symbols)
    bigram_offsets = np.flatnonzero((symbols[:-1] > 0) & (symbols[1:] > 0))
    bigram_codes = (
        symbols[bigram_offsets].astype(np.int64) << _SYMBOL_BITS | symbols[bigram_offsets + 1]
    )
    codes, columns = np.unique(
        np.concatenate([symbols[unigram_offsets], bigram_codes]), return_inverse=True
    )
    cells = (
        np.concatenate([text_indices[unigram_offsets], text_indices[bigram_offsets]]),
        columns.astype(np.int32),
    )
    pos_weights = np.array(
        [1 if word.isascii() else get_pos_weight(word) for word in tokens.vocabulary], "f"
    )
    squared_weights = (_MIN_POS_WEIGHT + (1 - _MIN_POS_WEIGHT) * pos_weights) ** 2
    weights = np.repeat(squared_weights[tokens.ids], np.diff(token_symbols.offsets))
    weights = np.concatenate(
        [weights[unigram_offsets], np.minimum(weights[bigram_offsets], weights[bigram_offsets + 1])]
    )
    return sparse.csr_array((weights, cells), shape=(len(tokens), len(codes))), codes


def _encode_tokens(documents: Documents) -> Ragged:
    """Return each token's symbols. A Latin word or a number is one symbol; punctuation is 0."""
    word_mask = (documents.roles[documents.token_to_word_index] > TokenRole.PUNCTUATION).tolist()
    spellings = [
        [_encode_symbol(symbol) for symbol in _SYMBOL.findall(token)]
        if is_word and not SERIAL_NUMBER.search(token)
        else [0]
        for token, is_word in zip(documents.tokens.vocabulary, word_mask, strict=True)
    ]
    symbols = np.array([symbol for spelling in spellings for symbol in spelling], np.int32)
    return Ragged(compute_offsets(list(map(len, spellings))), symbols)


def _encode_symbol(symbol: str) -> int:
    return ord(symbol) if len(symbol) == 1 else 1 << 30 | zlib.crc32(symbol.encode()) >> 2
