"""Resolve each term to one tokenized entry: look up its senses, then disambiguate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, cast

import numpy as np

from leiju.algorithms.arrays import Labels
from leiju.interfaces.context import JobContext
from leiju.knowledge.entries import Entries, Entry
from leiju.knowledge.entries.senses import select_senses
from leiju.serialization import register_serializable
from leiju.text import tokens
from leiju.text.documents import Documents, build_documents

if TYPE_CHECKING:
    from leiju.knowledge.wiki import Wiki

_NO_ENTRY = Entry("", "")
_MAX_WIKI_SENSES = 20
# Segmentation allocates a string per token, so batch the entries to bound memory.
_SEGMENTATION_BATCH_SIZE = 200


@register_serializable
@dataclass(frozen=True)
class CandidateSenses:
    """Every sense of one shard's terms. A term with no entry has one empty sense."""

    terms: list[str]
    senses: list[list[Entry]]
    tokens: tokens.Tokens
    """The tokenized text of every sense, in term order."""


@register_serializable
@dataclass(frozen=True)
class ResolvedEntries:
    """The entry of each term. Title and text are empty where it has none."""

    titles: list[str]
    texts: list[str]
    documents: Documents
    sense_counts: Labels
    """The number of candidate senses of each term."""


def find_candidates(terms: Sequence[str], job: JobContext) -> CandidateSenses:
    """Look up the senses of one shard's `terms`, and tokenize their texts."""
    senses = [term_senses or [_NO_ENTRY] for term_senses in _look_up_senses(terms, job)]
    texts = [sense.text for sense in chain.from_iterable(senses)]
    starts = range(0, len(texts), _SEGMENTATION_BATCH_SIZE)
    batches = [job.tokenizer(texts[start : start + _SEGMENTATION_BATCH_SIZE]) for start in starts]
    return CandidateSenses(list(terms), senses, tokens.concatenate_tokens(batches))


def _look_up_senses(terms: Sequence[str], job: JobContext) -> list[list[Entry]]:
    """Look up `terms` in the entries source, falling back to the wiki pack for missing terms."""
    senses: list[list[Entry]] = [[] for _ in terms]
    if entries := cast(Entries | None, job.knowledge.get("entries")):
        senses = entries.look_up(terms, job.pacer)
    if wiki := cast("Wiki", job.knowledge.get("wiki")):
        senses = [
            term_senses or _look_up_wiki_leads(wiki, term)
            for term, term_senses in zip(terms, senses, strict=True)
        ]
    return senses


def _look_up_wiki_leads(wiki: Wiki, term: str) -> list[Entry]:
    articles = [article for article in wiki.meanings(term) if article.lead][:_MAX_WIKI_SENSES]
    return [Entry(title, lead, rank == 0) for rank, (title, lead) in enumerate(articles)]


def disambiguate_senses(
    shards: Sequence[CandidateSenses], documents: Documents, job: JobContext
) -> ResolvedEntries:
    """Select the sense of each term that is most similar to the other terms' entries."""
    terms = [term for shard in shards for term in shard.terms]
    # Deserialization returns each `Entry` as a plain list.
    senses = [
        [Entry(*sense) for sense in term_senses] for shard in shards for term_senses in shard.senses
    ]
    sense_tokens = tokens.concatenate_tokens([shard.tokens for shard in shards])
    selected_indices = select_senses(terms, senses, sense_tokens)
    all_senses = list(chain.from_iterable(senses))
    if len(selected_indices) < len(all_senses):
        sense_tokens = sense_tokens.select_texts(selected_indices)
    return ResolvedEntries(
        titles=[all_senses[sense_index].title for sense_index in selected_indices.tolist()],
        texts=[all_senses[sense_index].text for sense_index in selected_indices.tolist()],
        documents=build_documents(
            sense_tokens, documents.duplicate_counts, job.settings.stop_words, ()
        ),
        sense_counts=np.array(
            [len(term_senses) if term_senses[0].text else 0 for term_senses in senses], np.intp
        ),
    )
