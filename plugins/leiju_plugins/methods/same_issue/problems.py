"""The TF-IDF vector of what a report says, apart from its location."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Sparse
from leiju.toolkit.algorithms import (
    compute_document_frequency,
    compute_offsets,
    normalize_rows,
    replace_values,
    scale_rows,
)
from leiju.toolkit.text import Documents, TokenRole, get_pos_weight
from leiju_plugins.methods.same_issue.ngrams import SERIAL_NUMBER
from leiju_plugins.methods.same_issue.vocabulary import load_report_vocabulary

_SUBJECT_WEIGHT = 0.8
_GENERIC_WEIGHT = 0.15
_CHARACTER_WEIGHT = 0.5
_SYNONYM_WEIGHT = 1.2
# A small corpus counts as a sample of a larger one, so that its dominant problem keeps a high IDF.
_MIN_CORPUS_SIZE = 500


def build_problem_blocks(
    documents: Documents,
    subjects: Sequence[NDArray[np.int32]],
    bodies: Sequence[NDArray[np.int32]],
    state: dict[str, Any] | None,
) -> tuple[dict[str, Sparse], dict[str, Any]]:
    """Return blocks with a row for each text's token ids, and `state`, fitted if it is None.

    `problem` has the TF-IDF rows. `main topics` marks the lines of synonyms that the subject has a
    word of, and `mentioned topics` those of the whole text.

    A subject and a body get fixed weights, however long the body is. Features without a column
    still count towards a row's unit norm.
    """
    expansion, features = _expand_tokens(documents)
    subject_counts, body_counts = (
        _count_tokens(id_arrays, expansion.shape[0]) @ expansion for id_arrays in (subjects, bodies)
    )
    if state is None:
        state = _fit_state(subject_counts + body_counts, features, documents)
    column_by_feature = {feature: column for column, feature in enumerate(state["features"])}
    columns = np.array([column_by_feature.get(feature, -1) for feature in features], np.int32)
    idf = np.concatenate([state["idf"], [state["rarest"]]], dtype=np.float32)[columns]
    subject_rows, body_rows = (
        replace_values(counts, np.sqrt(counts.data) * idf[counts.indices])
        for counts in (subject_counts, body_counts)
    )
    subject_norms, body_norms = (
        np.sqrt(rows.power(2).sum(1)) for rows in (subject_rows, body_rows)
    )
    # A body that says less than its subject is not scaled up.
    body_factors = subject_norms.clip(1) / np.maximum(body_norms, subject_norms).clip(1)
    rows = normalize_rows(_SUBJECT_WEIGHT * subject_rows + scale_rows(body_rows, body_factors))
    rows = rows[:, np.flatnonzero(columns >= 0)]
    arrays = rows.data, columns[columns >= 0][rows.indices], rows.indptr
    matrix = sparse.csr_array(arrays, shape=(len(subjects), len(state["features"])))
    topics = state["topics"]
    topic_columns = {f"={topic}": column for column, topic in enumerate(topics)}
    selector = build_row_matrix(
        [{topic_columns[name]: 1} if name in topic_columns else {} for name in features],
        len(topics),
    )
    blocks = {
        "problem": matrix.sorted_indices(),
        "main topics": (subject_counts @ selector).sign(),
        "mentioned topics": ((subject_counts + body_counts) @ selector).sign(),
    }
    return blocks, state


def build_row_matrix(rows: Sequence[Mapping[int, float]], column_count: int) -> Sparse:
    """Return a matrix from each row's values by column."""
    arrays = (
        np.array([value for row in rows for value in row.values()], np.float32),
        np.array([column for row in rows for column in row], np.int32),
        compute_offsets(list(map(len, rows))),
    )
    return sparse.csr_array(arrays, shape=(len(rows), column_count)).sorted_indices()


def _fit_state(counts: Sparse, features: Sequence[str], documents: Documents) -> dict[str, Any]:
    frequencies = compute_document_frequency(counts, np.ones(len(documents), np.float32))
    idf = np.log((max(len(documents), _MIN_CORPUS_SIZE) + 1) / frequencies.clip(1))
    # A duplicated text is a group by itself, so keep all its features for matching new texts.
    is_repeated = compute_document_frequency(counts, documents.duplicate_counts.astype("f")) > 1
    columns = sorted(np.flatnonzero(is_repeated).tolist(), key=features.__getitem__)
    return {
        "features": [features[column] for column in columns],
        "idf": idf[columns].astype(np.float32),
        "topics": load_report_vocabulary().topics,
        "rarest": float(idf.max(initial=1)),
    }


def _count_tokens(id_arrays: Sequence[NDArray[np.int32]], vocabulary_size: int) -> Sparse:
    token_ids = np.concatenate(id_arrays)
    offsets = compute_offsets(list(map(len, id_arrays)))
    arrays = np.ones(len(token_ids), np.float32), token_ids, offsets
    return sparse.csr_array(arrays, shape=(len(id_arrays), vocabulary_size))


def _expand_tokens(documents: Documents) -> tuple[Sparse, list[str]]:
    """Return a token-by-feature matrix of squared weights, and each feature's name."""
    columns: dict[str, int] = {}
    rows = []
    for word_index in documents.token_to_word_index.tolist():
        word, is_content = (
            documents.words[word_index],
            documents.roles[word_index] == TokenRole.WORD,
        )
        weights = _list_features(word) if is_content else {}
        rows.append({columns.setdefault(name, len(columns)): w**2 for name, w in weights.items()})
    return build_row_matrix(rows, len(columns)), list(columns)


def _list_features(word: str) -> dict[str, float]:
    """Return the weights of a word's characters, its bigrams, and its line of synonyms."""
    vocabulary = load_report_vocabulary()
    if SERIAL_NUMBER.search(word):
        return {}
    if word in vocabulary.generic_words or word.lstrip("不没") in vocabulary.generic_words:
        return {word: _GENERIC_WEIGHT}
    if word.isascii():
        return {word: 1}
    weight = 0.4 + 0.6 * get_pos_weight(word)
    bigrams = list(map("".join, pairwise(word)))
    weights = dict.fromkeys(word, _CHARACTER_WEIGHT * weight) | dict.fromkeys(bigrams, weight)
    for part in (word, *bigrams):
        if synonym := vocabulary.problem_by_word.get(part):
            weights[f"={synonym}"] = _SYNONYM_WEIGHT
    return weights
