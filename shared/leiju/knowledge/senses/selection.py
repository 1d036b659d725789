"""Select a thesaurus's sense for each word, by the other words of its text.

Each other word adds `ln(1 + lift)` to a concept's support, less its mean over all concepts. A word
counts by its own senses, and again by the concepts that its characters suggest, so words that the
thesaurus lacks are evidence too.
"""

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.relatedness import compute_relatedness_from_counts
from leiju.algorithms.weighting import scale_rows
from leiju.knowledge.senses.candidates import Senses
from leiju.knowledge.senses.relatedness import compute_concept_relatedness
from leiju.knowledge.thesaurus import Thesaurus
from leiju.knowledge.thesaurus.ngrams import NgramCounts
from leiju.text.documents import Documents
from leiju.text.normalization import to_code_points
from leiju.text.roles import TokenRole

_NGRAM_SMOOTHING = 1
_BLOCK_CELLS = 10_000_000
_CORPUS_WEIGHT = 0.5
# The number of mentions at which the corpus's concepts count for half.
_CORPUS_SMOOTHING = 200
_RANK_WEIGHT = 0.3
_RANK_SMOOTHING = 5
_MIN_SUPPORT = 0.5
# The least lead of a sense over an unrelated sense of the same word.
_MIN_MARGIN = 0.3
# A sense is against the context if its support is under this fraction of another concept's lead.
_MIN_RELATIVE_SUPPORT = 0.1
# The same for an ambiguous word, which more often has a further sense that the thesaurus lacks.
_MIN_AMBIGUOUS_RELATIVE_SUPPORT = 0.5
_MIN_CONTRADICTING_LEAD = 2


def compute_corpus_support(candidates: Senses) -> Floats:
    """Return each concept's support from the unambiguous words of all the texts."""
    concepts = candidates.concept_indices[~candidates.is_ambiguous]
    counts = np.bincount(concepts, minlength=len(candidates.thesaurus.paths))
    relatedness = compute_concept_relatedness(candidates.thesaurus)
    [total_lift] = relatedness.compute_lift(sparse.csr_array(counts[None].astype(np.float32)))
    lift = (total_lift + _CORPUS_SMOOTHING) / (len(concepts) + _CORPUS_SMOOTHING)
    # A topic that is rare in the corpus is no evidence against a text's own words.
    return np.asarray(_CORPUS_WEIGHT * np.log(np.maximum(lift, 1)), np.float32)


def select_supported_senses(
    candidates: Senses, documents: Documents, corpus_support: Floats | None = None
) -> Senses:
    """Return at most one sense for each mention, and none that is against the context.

    An ambiguous word also needs support for one sense, and a lead over its unrelated senses.
    """
    if not len(candidates):
        return candidates
    support, rival_leads = compute_support(candidates, documents)
    if corpus_support is not None:
        support += corpus_support[candidates.concept_indices]
    scores = support - _RANK_WEIGHT * np.log(candidates.compute_word_ranks() + _RANK_SMOOTHING)
    best = candidates.find_best_indices(scores)
    mentions, concepts = candidates.mention_indices, candidates.concept_indices
    is_related = compute_concept_relatedness(candidates.thesaurus).are_related(
        concepts[best][mentions], concepts
    )
    is_tied = ~is_related & (scores[best][mentions] - scores < _MIN_MARGIN)
    is_undecided = (np.bincount(mentions, is_tied)[mentions] > 0) | (support < _MIN_SUPPORT)
    min_fractions = np.where(
        candidates.is_ambiguous, _MIN_AMBIGUOUS_RELATIVE_SUPPORT, _MIN_RELATIVE_SUPPORT
    )
    is_contradicted = (rival_leads > _MIN_CONTRADICTING_LEAD) & (
        support < min_fractions * rival_leads
    )
    return candidates[best[~(is_contradicted | is_undecided & candidates.is_ambiguous)[best]]]


def select_most_related_concepts(candidates: Senses) -> Senses:
    """Return each ambiguous word's sense that is most related to any one other word of its text.

    This is the published rule. A concept's in-links are its words, and relatedness is Milne and
    Witten's. Without a related word, the sense is the concept that lists the word earliest.
    """
    ambiguous = candidates[candidates.is_ambiguous]
    if not len(ambiguous):
        return ambiguous
    in_links = candidates.thesaurus.index.senses
    shared = (in_links.T @ in_links).tocsr()
    sizes = shared.diagonal()
    pairs = shared[ambiguous.concept_indices].tocoo()
    text_concepts = (candidates.word_counts.sign() @ candidates.word_senses).sorted_indices()
    is_in_context = (
        text_concepts[ambiguous.text_indices[pairs.row], pairs.col]
        > candidates.word_senses[ambiguous.word_indices[pairs.row], pairs.col]
    )
    relatedness = compute_relatedness_from_counts(
        pairs.data, sizes[ambiguous.concept_indices[pairs.row]], sizes[pairs.col], in_links.shape[0]
    )
    scores = np.zeros(len(ambiguous))
    np.maximum.at(scores, pairs.row, relatedness * is_in_context)
    return ambiguous[ambiguous.find_best_indices(scores)]


def compute_support(candidates: Senses, documents: Documents) -> tuple[Floats, Floats]:
    """Return each sense's support, and how far the text's best concept leads the sense."""
    thesaurus, word_senses = candidates.thesaurus, candidates.word_senses
    token_counts, tokens = documents.count_words_by_role(TokenRole.WORD)
    token_ngrams, ngram_concepts = _infer_concepts(thesaurus, tokens)
    distributions = sparse.vstack(
        [scale_rows(word_senses, 1 / word_senses.sum(1)), ngram_concepts], format="csr"
    )
    # A row for each source of evidence: the thesaurus's words, the tokens, and an empty one.
    identity = sparse.eye_array(len(candidates.words), dtype=np.float32)
    mixtures = sparse.block_diag([identity, token_ngrams], format="csr")
    mixtures.resize(mixtures.shape[0] + 1, mixtures.shape[1])
    text_sources = sparse.hstack([candidates.word_counts, token_counts], format="csr").sign()
    texts, concepts = candidates.text_indices, candidates.concept_indices
    token_sources = _find_own_tokens(candidates, token_counts, tokens)
    own_sources = candidates.word_indices, token_sources

    relatedness, concept_count = compute_concept_relatedness(thesaurus), len(thesaurus.paths)
    totals, own_totals = np.zeros((2, len(candidates)), np.float32)
    max_totals = np.zeros(len(documents), np.float32)
    means = np.zeros(mixtures.shape[0])
    width = max(1, _BLOCK_CELLS // max(len(documents), *mixtures.shape))
    for start in range(0, concept_count, width):
        lift = relatedness.compute_lift(distributions, slice(start, start + width))
        evidence = np.log1p(mixtures @ lift)
        text_totals = text_sources @ evidence[:-1]
        means += evidence.sum(1, dtype=np.float64) / concept_count
        np.maximum(max_totals, text_totals.max(1), out=max_totals)
        rows = np.flatnonzero((concepts >= start) & (concepts < start + width))
        columns = concepts[rows] - start
        totals[rows] = text_totals[texts[rows], columns]
        own_totals[rows] = sum(evidence[sources[rows], columns] for sources in own_sources)
    baseline = (text_sources @ means[:-1])[texts] - sum(means[sources] for sources in own_sources)
    return totals - own_totals - baseline, max_totals[texts] - totals


def _infer_concepts(thesaurus: Thesaurus, tokens: list[str]) -> tuple[Sparse, Sparse]:
    """Return each token's distribution over n-grams, and each n-gram's over concepts."""
    columns = np.repeat(np.arange(len(tokens)), [len(token) + 1 for token in tokens])
    code_points = to_code_points("".join(f"{token} " for token in tokens))
    spellings, concepts = NgramCounts.from_code_points(
        code_points, columns, len(tokens)
    ).select_shared_rows(thesaurus.index.ngram_counts)
    ngrams = spellings.T.tocsr()
    concepts = scale_rows(concepts, 1 / (concepts.sum(1) + _NGRAM_SMOOTHING))
    return scale_rows(ngrams, 1 / np.maximum(ngrams.sum(1), 1)), concepts


def _find_own_tokens(candidates: Senses, token_counts: Sparse, tokens: list[str]) -> Labels:
    """Return the source index of the token that spells each mention, or -1 for a phrase."""
    token_indices = {token: index for index, token in enumerate(tokens)}
    columns = np.array([token_indices.get(word, -1) for word in candidates.words], np.intp)
    columns = columns[candidates.word_indices]
    is_token = (columns >= 0) & (token_counts[candidates.text_indices, columns] > 0)
    return np.where(is_token, len(candidates.words) + columns, -1)
