"""Entity linking: resolve names in texts to wiki articles, and add related articles."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.ragged import Integers, Ragged, compute_offsets
from leiju.knowledge.wiki import Wiki
from leiju.knowledge.wiki.additions import find_linking_pages, find_related_articles
from leiju.knowledge.wiki.keys import Keys
from leiju.knowledge.wiki.mentions import Mentions, find_mentions
from leiju.knowledge.wiki.senses import (
    Selection,
    filter_attested_names,
    filter_published_names,
    select_most_probable_senses,
    select_most_related_senses,
)
from leiju.serialization import register_serializable
from leiju.text.segmenter import Segmenter

ADDITIONS = 3


@dataclass(frozen=True)
class Variant:
    """The three steps in which the linking variants differ."""

    filter_names: Callable[[Wiki, Keys], Integers]
    select_senses: Callable[[Wiki, Mentions], Selection]
    find_additions: Callable[[Wiki, Integers, int], Ragged]


VARIANTS = {
    "published": Variant(filter_published_names, select_most_related_senses, find_linking_pages),
    "improved": Variant(filter_attested_names, select_most_probable_senses, find_related_articles),
}


@register_serializable
@dataclass(frozen=True)
class Resolved:
    """The mentions that were resolved to a sense, in text order."""

    counts: Integers
    """The number of resolved mentions in each text."""
    words: list[str]
    senses: Integers
    is_prior_only: NDArray[np.bool_]
    """Whether each sense was selected without evidence from the text's other names."""

    @classmethod
    def concatenate_shards(cls, shards: Sequence[Self]) -> Self:
        return cls(
            np.concatenate([shard.counts for shard in shards]),
            list(chain.from_iterable(shard.words for shard in shards)),
            np.concatenate([shard.senses for shard in shards]),
            np.concatenate([shard.is_prior_only for shard in shards]),
        )


@register_serializable
@dataclass(frozen=True)
class Expanded:
    """Resolved mentions, and the pages added for each unique sense."""

    words: list[str]
    mentions: Ragged
    """Each text's senses, as indices into `senses`. `mentions.values` is parallel to `words`."""
    senses: Integers
    additions: Ragged


def resolve(
    wiki: Wiki,
    texts: Sequence[str],
    variant: Variant,
    segmenter: Segmenter,
    stop_words: Collection[str] = (),
) -> Resolved:
    """Resolve the mentions in each of `texts` to senses, independently of the other texts."""
    filter_names = partial(variant.filter_names, wiki)
    mentions = find_mentions(texts, wiki.names.keys, filter_names, segmenter, stop_words)
    mention_indices, senses, is_prior_only = variant.select_senses(wiki, mentions)
    counts = np.bincount(mentions.text_indices[mention_indices], minlength=len(texts))
    words = [mentions.words[mention] for mention in mention_indices.tolist()]
    return Resolved(counts, words, senses, is_prior_only)


def expand(wiki: Wiki, resolved: Resolved, variant: Variant, count: int = ADDITIONS) -> Expanded:
    """Find up to `count` additions for each unique sense in `resolved`."""
    senses, sense_indices = np.unique(resolved.senses, return_inverse=True)
    mentions = Ragged(compute_offsets(resolved.counts), sense_indices)
    return Expanded(resolved.words, mentions, senses, variant.find_additions(wiki, senses, count))


def spell_out(wiki: Wiki, expanded: Expanded) -> list[list[tuple[str, str, list[str]]]]:
    """Return each text's mentions as (word, sense title, addition titles)."""
    get_title = wiki.titles.get_text
    senses = list(map(get_title, expanded.senses.tolist()))
    additions = [list(map(get_title, expanded.additions[i].tolist())) for i in range(len(senses))]
    mentions = [
        (word, senses[sense_index], additions[sense_index])
        for word, sense_index in zip(expanded.words, expanded.mentions.values.tolist(), strict=True)
    ]
    return [mentions[start:end] for start, end in pairwise(expanded.mentions.offsets.tolist())]
