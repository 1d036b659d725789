"""A view that represents each term by its encyclopedia entry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from leiju.algorithms.arrays import Sparse
from leiju.algorithms.weighting import (
    compute_tfidf,
    concatenate_views,
    fit_idf,
    normalize_rows,
    scale_columns,
)
from leiju.corpus.cells import format_value_list
from leiju.errors import InputError
from leiju.interfaces.context import JobContext
from leiju.interfaces.view import Explanation, ExplanationContext, Shard, View
from leiju.knowledge.entries import heads
from leiju.knowledge.entries.resolve import (
    CandidateSenses,
    ResolvedEntries,
    disambiguate_senses,
    find_candidates,
)
from leiju.knowledge.entries.words import compute_branching_entropy, keep_top_counts
from leiju.messages import Message
from leiju.pipeline.counted import CountedView
from leiju.text import tokens
from leiju.text.characters import count_characters
from leiju.text.documents import Documents, build_documents
from leiju.text.excerpts import truncate_text

# An entry starts with its definition, which indicates the term's category best.
_OPENING_TOKENS = 50
_OPENING_CHARACTERS = 80
_WORD_OPENING_TITLE_WEIGHTS = (1.0, 1.0, 0.8)
_TITLE_HEAD_WEIGHT, _GENUS_WEIGHT = 0.7, 0.75
# The coherences over which the weight rises from 0 to full: of the title's characters, of its
# head, and of the genus. The names of herbs say little about their use, and those of animals much.
_COHERENCE_RANGES = ((0, 0.16), (0.25, 0.55), (0.15, 0.4))
# Where a title's head states the category, its other characters lose this much of their weight.
_TITLE_MODIFIER_DISCOUNT = 0.3


class _CharacterCounter(CountedView):
    def count(
        self, documents: Documents, lookup_result: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        return count_characters(documents)


class _ListCounter(CountedView):
    def count(
        self, documents: Documents, lookup_result: list[list[str]], job: JobContext
    ) -> tuple[Sparse, list[str]]:
        return heads.count_features(lookup_result)


_CHARACTERS, _LISTS = _CharacterCounter(), _ListCounter()


@dataclass(frozen=True)
class EntryView(View):
    """The entry's words; unless `plain`, also its opening's and title's characters and heads."""

    plain: bool = False
    """Whether rows are unweighted word counts, as in the published method."""
    top_words: int = 200
    min_entropy: float = 0
    idf_power: float = 1

    name = "entries"
    needs = ("entries",)
    weight = 2.5

    def resolve_shard(self, shard: Shard, job: JobContext) -> CandidateSenses:
        return find_candidates(shard.texts, job)

    def join_shards(
        self, shard_results: Sequence[CandidateSenses], documents: Documents, job: JobContext
    ) -> ResolvedEntries:
        return disambiguate_senses(shard_results, documents, job)

    def fit(
        self, documents: Documents, lookup_result: ResolvedEntries, job: JobContext
    ) -> tuple[Sparse, Any]:
        if not lookup_result.sense_counts.any():
            raise InputError(Message("entries-none-found"))
        words = self._select_words(lookup_result.documents)
        counts = self._count_words(lookup_result.documents, words)
        if self.plain:
            return counts, {"features": words}
        idf = fit_idf(counts, documents.duplicate_counts.astype(np.float32))
        fitted = [
            counter.fit(source, features, job)
            for counter, source, features in _list_block_sources(lookup_result, job)
        ]
        block_states = [block_state for _, block_state in fitted]
        state: dict[str, Any] = {"words": words, "idf": idf, "characters": block_states}
        state["features"] = [
            *words,
            *(name for block_state in block_states for name in block_state["features"]),
        ]
        blocks = self._weight_blocks(counts, [block for block, _ in fitted], state)
        state |= _fit_block_weights(blocks)
        return _concatenate_blocks(blocks, state), state

    def transform(
        self, documents: Documents, lookup_result: ResolvedEntries, state: Any, job: JobContext
    ) -> Sparse:
        if self.plain:
            return self._count_words(lookup_result.documents, state["features"])
        # A stored state may have no head blocks.
        blocks = [
            counter.transform(source, features, block_state, job)
            for block_state, (counter, source, features) in zip(
                state["characters"], _list_block_sources(lookup_result, job), strict=False
            )
        ]
        counts = self._count_words(lookup_result.documents, state["words"])
        return _concatenate_blocks(self._weight_blocks(counts, blocks, state), state)

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        resolved: ResolvedEntries = context.lookup_results[self.name]
        terms = zip(context.texts, resolved.sense_counts.tolist(), strict=True)
        missing = [term for term, sense_count in terms if term and not sense_count]
        notes = [
            Message("entries-missing", count=len(missing), terms=format_value_list(missing, 10))
        ] * bool(missing)
        if ambiguous := [
            context.texts[term] for term in np.flatnonzero(resolved.sense_counts > 1).tolist()
        ]:
            notes.append(Message("entries-senses-chosen", terms=format_value_list(ambiguous, 10)))
        openings = [" ".join(text[: 2 * _OPENING_CHARACTERS].split()) for text in resolved.texts]
        # Entries are a valid keyword source only if every clustered term has one.
        all_resolved = resolved.sense_counts[context.task.text_indices].all()
        return Explanation(
            columns={
                "entry_title": resolved.titles,
                "entry_opening": [truncate_text(text, _OPENING_CHARACTERS) for text in openings],
            },
            keyword_source=(resolved.texts, _extract_openings(resolved.documents))
            if all_resolved
            else None,
            notes=notes,
        )

    def _select_words(self, entries: Documents) -> list[str]:
        """Return the words that pass the entropy filter, by descending document frequency."""
        entropy = compute_branching_entropy(entries, distinct_punctuation=not self.plain)
        document_frequency = np.bincount(entries.counts.indices, minlength=len(entries.words))
        selected = np.flatnonzero(
            (entropy > self.min_entropy) & (document_frequency > (not self.plain))
        )
        return [
            entries.words[i]
            for i in selected[np.argsort(-document_frequency[selected], kind="stable")]
        ]

    def _count_words(self, entries: Documents, words: Sequence[str]) -> Sparse:
        column_indices = {word: column for column, word in enumerate(words)}
        columns = np.array([column_indices.get(word, -1) for word in entries.words])
        counts = entries.tokens.count_by_column(
            columns[entries.token_to_word_index], max(len(words), 1)
        )
        return keep_top_counts(counts, self.top_words)[:, : len(words)]

    def _weight_blocks(self, counts: Sparse, blocks: Sequence[Sparse], state: Any) -> list[Sparse]:
        """Return the TF-IDF of the words' `counts`, then `blocks`, each with `idf_power`."""
        return [
            compute_tfidf(counts, state["idf"] ** self.idf_power),
            *(
                normalize_rows(scale_columns(block, block_state["idf"] ** (self.idf_power - 1)))
                for block, block_state in zip(blocks, state["characters"], strict=True)
            ),
        ]


def _fit_block_weights(blocks: Sequence[Sparse]) -> dict[str, Any]:
    """Weight the title and the heads by how similar the entries that share them are."""
    words, _, *gated_blocks = blocks
    title, title_head, genus = (
        round(float(np.interp(coherence, bounds, (0, 1))), 2)
        for coherence, bounds in zip(
            heads.compute_coherences(gated_blocks, words), _COHERENCE_RANGES, strict=True
        )
    )
    *weights, title_weight = _WORD_OPENING_TITLE_WEIGHTS
    weights.append(title_weight * title * (1 - _TITLE_MODIFIER_DISCOUNT * title_head))
    weights += [_TITLE_HEAD_WEIGHT * title_head, _GENUS_WEIGHT * genus]
    return {"block weights": weights, "genus relevance": genus}


def _concatenate_blocks(blocks: Sequence[Sparse], state: Any) -> Sparse:
    rows = concatenate_views(blocks, state.get("block weights", _WORD_OPENING_TITLE_WEIGHTS))
    rows.eliminate_zeros()
    return rows


def _list_block_sources(
    resolved: ResolvedEntries, job: JobContext
) -> list[tuple[CountedView, Documents, Any]]:
    """Return the counter and its input for the openings, titles, title heads and genus heads."""
    title_tokens = tokens.concatenate_tokens([job.tokenizer(resolved.titles)])
    titles = build_documents(
        title_tokens, resolved.documents.duplicate_counts, job.settings.stop_words, ()
    )
    return [
        (_CHARACTERS, _extract_openings(resolved.documents), None),
        (_CHARACTERS, titles, None),
        (_LISTS, titles, heads.list_title_heads(resolved.titles)),
        (_LISTS, titles, heads.list_genus_heads(resolved.texts)),
    ]


def _extract_openings(entries: Documents) -> Documents:
    entry_tokens = entries.tokens
    offsets = np.cumsum([0, *np.minimum(np.diff(entry_tokens.offsets), _OPENING_TOKENS + 1)])
    shifts = np.repeat(entry_tokens.offsets[:-1] - offsets[:-1], np.diff(offsets))
    ids = entry_tokens.ids[shifts + np.arange(offsets[-1])]
    ids[offsets[1:] - 1] = tokens.BREAK
    return replace(entries, tokens=tokens.Tokens(entry_tokens.vocabulary, ids, offsets))
