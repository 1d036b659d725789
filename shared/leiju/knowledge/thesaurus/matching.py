"""Find a thesaurus's words in tokenized texts, and choose their senses."""

import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse, list_entry_rows
from leiju.algorithms.ragged import Integers, Ragged, compute_offsets
from leiju.algorithms.weighting import replace_values, scale_rows
from leiju.knowledge.thesaurus.index import WordIndex
from leiju.knowledge.thesaurus.model import Thesaurus
from leiju.knowledge.wiki.keys import RollingHash, find_key_indices
from leiju.text.documents import Documents
from leiju.text.normalization import to_code_points
from leiju.text.roles import TokenRole

# The support that every sense has without context, in units of one unambiguous word.
_CONTEXT_SMOOTHING = 0.3
_BLOCK_TOKENS = 500_000

# By `id(documents)`, for as long as they exist: fitting and explaining need the same matches.
_cached_matches: dict[int, ConceptMatches] = {}


@dataclass(frozen=True, eq=False)
class ConceptMatches:
    """The concepts of some texts. Each array has an element for each (text, word, concept)."""

    thesaurus: Thesaurus
    text_count: int
    words: list[str]
    """The thesaurus's words and phrases that occur in the texts, normalized."""
    text_indices: Labels
    """Ascending."""
    word_indices: Labels
    """Indices into `words`."""
    concept_indices: Labels
    weights: Floats
    """The probability of that sense in that text, times 1 + ln(the word's count in the text)."""

    @cached_property
    def concept_matrix(self) -> Sparse:
        """The text-by-concept sums of `weights`."""
        return self.sum_by_concept(self.weights)

    @cached_property
    def domain_matrix(self) -> Sparse:
        """The text-by-domain sums of `weights`."""
        return self.concept_matrix @ self.thesaurus.domain_indicator

    def sum_by_concept(self, values: Floats) -> Sparse:
        """Return the text-by-concept sums of `values`, which has the shape of `weights`."""
        shape = self.text_count, len(self.thesaurus.paths)
        return sparse.csr_array((values, (self.text_indices, self.concept_indices)), shape)


def match_concepts(thesaurus: Thesaurus, documents: Documents) -> ConceptMatches:
    """Return the concepts of each text. A text's result does not depend on the other texts."""
    matches = _cached_matches.get(id(documents))
    if matches is None or matches.thesaurus.fingerprint != thesaurus.fingerprint:
        matches = _choose_senses(thesaurus, count_words(thesaurus.index, documents))
        _cached_matches[id(documents)] = matches
        weakref.finalize(documents, _cached_matches.pop, id(documents), None)
    return matches


def count_words(index: WordIndex, documents: Documents) -> Sparse:
    """Return the text-by-word counts of the words in `index`.

    A match spans whole tokens, with any spaces between them. It has a content word and no stop
    word. Matches may overlap: a phrase counts as well as the words inside it.
    """
    tokens, words = documents.tokens, documents.words
    spellings = Ragged(compute_offsets(list(map(len, words))), to_code_points("".join(words)))
    is_space = np.fromiter(map(str.isspace, words), np.bool_, len(words))
    text_starts = tokens.offsets[:-1]
    block_starts = text_starts[np.unique(text_starts // _BLOCK_TOKENS, return_index=True)[1]]
    rows, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    for start, end in pairwise([*block_starts.tolist(), len(tokens.ids)]):
        word_ids = documents.token_to_word_index[tokens.ids[start:end]]
        positions = np.flatnonzero(~is_space[word_ids])
        word_ids = word_ids[positions]
        for span_starts, word_indices in _find_spans(
            index, spellings.select_rows(word_ids), documents.roles[word_ids]
        ):
            rows.append(tokens.find_text_indices(start + positions[span_starts]).astype(np.int32))
            columns.append(word_indices.astype(np.int32))
    coordinates = np.concatenate(rows), np.concatenate(columns)
    ones = np.ones(len(coordinates[0]), np.float32)
    return sparse.csr_array((ones, coordinates), shape=(len(documents), len(index.keys)))


def _find_spans(
    index: WordIndex, spellings: Ragged, roles: Integers
) -> Iterator[tuple[Integers, Integers]]:
    """Yield the start positions and word indices of the matches of one token, of two, and so on."""
    rolling_hash = RollingHash(spellings.values.view(np.uint32))
    content_counts = compute_offsets((roles == TokenRole.WORD).astype(np.int8))
    starts = np.flatnonzero(roles > TokenRole.IGNORED)
    ends = starts + 1
    while len(starts):
        keys = rolling_hash.hash_spans(spellings.offsets[starts], spellings.offsets[ends])
        is_prefix = index.may_be_prefix(keys)
        starts, ends = starts[is_prefix], ends[is_prefix]
        word_indices = find_key_indices(keys[is_prefix], index.keys)
        is_match = (word_indices >= 0) & (content_counts[ends] > content_counts[starts])
        yield starts[is_match], word_indices[is_match]
        # Every text ends in an ignored token, so `ends` stays in range.
        is_extensible = roles[ends] > TokenRole.IGNORED
        starts, ends = starts[is_extensible], ends[is_extensible] + 1


def _choose_senses(thesaurus: Thesaurus, counts: Sparse) -> ConceptMatches:
    """Weight each sense by how many of its text's other words have a sense in the same domain."""
    is_used = np.bincount(counts.indices, minlength=counts.shape[1]) > 0
    counts, word_senses = counts[:, is_used], thesaurus.index.senses[is_used]
    word_domains = (
        scale_rows(word_senses, 1 / word_senses.sum(1)) @ thesaurus.domain_indicator
    ).sorted_indices()
    text_domains = replace_values(counts, np.ones_like(counts.data)) @ word_domains
    senses = word_senses[counts.indices]
    sense_counts = np.diff(senses.indptr)
    entry_indices = np.repeat(np.arange(counts.nnz), sense_counts)
    text_indices = list_entry_rows(counts)[entry_indices]
    word_indices = counts.indices[entry_indices].astype(np.intp)
    support = np.full(len(entry_indices), _CONTEXT_SMOOTHING, np.float32)
    if len(ambiguous := np.flatnonzero(sense_counts[entry_indices] > 1)):
        domains = thesaurus.concept_domains[senses.indices[ambiguous]]
        support[ambiguous] += (
            text_domains[text_indices[ambiguous], domains]
            - word_domains[word_indices[ambiguous], domains]
        )
    factors = (1 + np.log(counts.data)) / np.bincount(entry_indices, support)
    return ConceptMatches(
        thesaurus,
        counts.shape[0],
        thesaurus.index.get_words(np.flatnonzero(is_used)),
        text_indices,
        word_indices,
        senses.indices.astype(np.intp),
        (support * factors[entry_indices]).astype(np.float32),
    )
