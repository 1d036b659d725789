"""Find the texts that a seed's words and example rows select."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.domain.classification import Category
from leiju.errors import InputError
from leiju.interfaces.context import JobContext
from leiju.interfaces.task import Task
from leiju.messages import Message
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.classification.descriptions import MAX_REFERENCE_TEXTS, DescriptionScorer
from leiju.pipeline.classification.tree import CategoryTree
from leiju.pipeline.classification.vectors import TextVectorizer
from leiju.pipeline.definition import Pipeline
from leiju.text.documents import Documents
from leiju.text.normalization import normalize_term, normalize_texts, strip_markup
from leiju.text.roles import TokenRole, compute_roles
from leiju.text.sentiment import strip_modifiers
from leiju.text.terms import TermMatcher
from leiju.text.words import load_word_lines

WORD_BIAS, ROW_BIAS = 5.0, 200.0
"""Log-odds. The rest of a text can outweigh a seed word, but not an example row."""

_ROW_REFERENCE = re.compile(r"#(\d{1,9})")
# The most characters between the first word of a compound and each of its others.
_COMPOUND_WINDOW = 20
_BLOCK_ROWS = 10_000


def compute_seed_bias(
    job: JobContext,
    texts: Sequence[str],
    documents: Documents,
    rows: Sequence[int],
    record_to_text_index: Labels,
) -> Sparse:
    """Return a text-by-seed matrix of log-odds, with the seeds in sorted order."""
    biases: dict[tuple[int, int], float] = {}
    seeds_by_word: dict[str, list[int]] = {}
    compounds: dict[str, list[str]] = {}
    row_numbers = np.array(rows)
    for seed_index, (name, entries) in enumerate(sorted(job.settings.seeds.items())):
        for entry in map(normalize_term, entries or [name]):
            if reference := _ROW_REFERENCE.fullmatch(entry):
                text_indices = record_to_text_index[row_numbers == int(reference[1])].tolist()
                if not text_indices:
                    raise InputError(Message("seed-missing-row", name=name, row=reference[1]))
                # In a row of several clauses, their words decide which one is meant.
                bias = ROW_BIAS if len(text_indices) == 1 else WORD_BIAS
                biases |= {(text_index, seed_index): bias for text_index in text_indices}
            elif entry:
                seeds_by_word.setdefault(entry, []).append(seed_index)
                parts = _split_compound(entry, job)
                # In a list of words, 量少 is meant as it stands.
                if len(parts) > 1 and (not entries or min(map(len, parts)) > 1):
                    compounds[entry] = parts
    if words := list(seeds_by_word):
        normalized_texts = normalize_texts([strip_markup(text) for text in texts])
        for text_index, word in (
            *_match_whole_words(words, normalized_texts, job),
            *_match_inside_tokens(words, documents),
            *_match_compounds(compounds, normalized_texts),
        ):
            for seed_index in seeds_by_word[word]:
                biases.setdefault((text_index, seed_index), WORD_BIAS)
    coordinates = np.array(list(biases), np.int32).reshape(-1, 2).T
    values = np.array(list(biases.values()), np.float32)
    return sparse.csr_array((values, tuple(coordinates)), (len(texts), len(job.settings.seeds)))


def compute_seed_relatedness(
    pipeline: Pipeline, representation: Representation, task: Task[Any]
) -> Floats:
    """Return a text-by-seed matrix of similarities to each seed's name and words, up to about 1.

    For a compound name without words it is the least over the name's own words. The column of a
    seed that has only example rows is NaN.
    """
    categories: list[Category] = []
    seed_starts, has_words = [], []
    for name, entries in sorted(pipeline.job.settings.seeds.items()):
        words = [entry for entry in entries if not _ROW_REFERENCE.fullmatch(normalize_term(entry))]
        parts = [] if entries else _split_compound(normalize_term(name), pipeline.job)
        seed_starts.append(len(categories))
        categories += map(Category, parts) if len(parts) > 1 else [Category(name, terms=(*words,))]
        has_words.append(bool(words) or not entries)
    tree = CategoryTree(categories, np.ones(len(categories), np.bool_))
    vectorizer = TextVectorizer.from_task(pipeline, representation, task)
    vectors = vectorizer.wrap_representation(representation, task.text_indices)
    order = task.draw_sampling_order(np.random.default_rng(0))
    scorer = DescriptionScorer(tree, vectorizer, vectors[order[:MAX_REFERENCE_TEXTS]])
    relatedness = np.zeros((len(task), len(tree)), np.float32)
    for start in range(0, len(task), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        scores = scorer.compute_scores(vectors[block]) / scorer.full_score
        np.maximum.at(relatedness[block].T, scorer.nodes, scores.T)
    return np.where(has_words, np.minimum.reduceat(relatedness, seed_starts, axis=1), np.nan)


def _split_compound(entry: str, job: JobContext) -> list[str]:
    """Return the content words of `entry`, or nothing if it is Latin or may hold a negation."""
    tokens = job.tokenizer([entry]).get_tokens(0)
    if entry.isascii() or any(map(_is_negated, tokens)):
        return []
    roles = compute_roles(tokens, set())
    return [token for token, role in zip(tokens, roles, strict=True) if role == TokenRole.WORD]


def _is_negated(word: str) -> bool:
    return word.startswith(tuple(line[0] for line in load_word_lines("negations")))


def _match_whole_words(
    words: Sequence[str], texts: Sequence[str], job: JobContext
) -> Iterator[tuple[int, str]]:
    matcher = TermMatcher(words)
    for text_index, text in enumerate(texts):
        for match in matcher.find_terms(text, job.segmenter):
            yield text_index, words[match.term]


def _match_inside_tokens(words: Sequence[str], documents: Documents) -> Iterator[tuple[int, str]]:
    """Find 垃圾 in 垃圾桶, and 慢 in 太慢 but not 贵 in 贵州, or 没送 in 没送到."""
    vocabulary = documents.tokens.vocabulary
    for word in (word for word in words if not word.isascii() and not _is_negated(word)):
        token_ids = [
            token_id
            for token_id, token in enumerate(vocabulary)
            if word in token and (len(word) > 1 or strip_modifiers(token) == word)
        ]
        if token_ids:
            positions = np.flatnonzero(np.isin(documents.tokens.ids, token_ids))
            for text_index in documents.tokens.find_text_indices(positions).tolist():
                yield text_index, word


def _match_compounds(
    compounds: dict[str, list[str]], texts: Sequence[str]
) -> Iterator[tuple[int, str]]:
    """Find 学校收费 in 学校乱收费 and in 收费太高的学校."""
    for word, (first, *others) in compounds.items():
        pattern = re.compile(re.escape(first))
        for text_index, text in enumerate(texts):
            windows = (
                text[max(match.start() - _COMPOUND_WINDOW, 0) : match.end() + _COMPOUND_WINDOW]
                for match in pattern.finditer(text)
            )
            if first in text and any(all(part in item for part in others) for item in windows):
                yield text_index, word
