"""Check a wiki's senses against the built-in thesaurus, where the wiki's links say nothing."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np

from leiju.interfaces.context import JobContext
from leiju.interfaces.view import Shard
from leiju.knowledge.senses.candidates import Senses
from leiju.knowledge.senses.relatedness import compute_concept_relatedness
from leiju.knowledge.senses.selection import compute_support
from leiju.knowledge.thesaurus import load_builtin_thesaurus
from leiju.knowledge.wiki import Wiki
from leiju.knowledge.wiki.keys import find_key_indices, hash_names
from leiju.knowledge.wiki.linking import Resolved
from leiju.knowledge.wiki.mentions import MAX_CHARACTERS
from leiju.knowledge.wiki.view import WikiView, get_wiki
from leiju.text.documents import build_documents
from leiju.text.normalization import normalize_texts
from leiju.text.segment import Tokenizer
from leiju.text.segmenter import Segmenter

_MAX_DESCRIBING_IN_LINKS = 20
_MAX_LEAD_CHARACTERS = 200
_MIN_MARGIN = 1.5


class VerifiedWikiView(WikiView):
    """`WikiView` without the senses that `verify_senses` rejects."""

    def resolve_shard(self, shard: Shard, job: JobContext) -> Resolved:
        resolved, stop_words = super().resolve_shard(shard, job), job.settings.stop_words
        return verify_senses(get_wiki(job), resolved, shard.texts, job.segmenter, stop_words)


def verify_senses(
    wiki: Wiki,
    resolved: Resolved,
    texts: Sequence[str],
    segmenter: Segmenter,
    stop_words: Collection[str] = (),
) -> Resolved:
    """Remove each sense that only its prior supports, if the text means another sense.

    A wiki that has only the fruit 苹果 would otherwise give it to a text about phones. Only
    homonyms are checked: words that the thesaurus lists under unrelated concepts.
    """
    thesaurus, words = load_builtin_thesaurus(), normalize_texts(resolved.words)
    word_indices = find_key_indices(hash_names(words), thesaurus.index.keys)
    is_ambiguous = (word_indices >= 0) & (np.diff(thesaurus.index.senses.indptr)[word_indices] > 1)
    rows = np.flatnonzero(is_ambiguous & resolved.is_prior_only)
    if not len(rows):
        return resolved
    text_indices = np.repeat(np.arange(len(texts)), resolved.counts)
    checked_words = [words[row] for row in rows.tolist()]
    contexts = [texts[index][:MAX_CHARACTERS] for index in text_indices[rows].tolist()]
    descriptions = {
        page: _describe_article(wiki, page) for page in set(resolved.senses[rows].tolist())
    }
    article_contexts = [
        f"{word}。{descriptions[page]}"
        for word, page in zip(checked_words, resolved.senses[rows].tolist(), strict=True)
    ]
    tokenizer = Tokenizer(segmenter)
    text_supports = _compute_word_support(checked_words, contexts, tokenizer, stop_words)
    article_supports = _compute_word_support(checked_words, article_contexts, tokenizer, stop_words)
    keep_mask = np.ones(len(words), np.bool_)
    keep_mask[rows] = np.logical_not(
        [*map(_is_contradicted, text_supports, article_supports, strict=True)]
    )
    return Resolved(
        np.bincount(text_indices[keep_mask], minlength=len(texts)),
        list(compress(resolved.words, keep_mask)),
        resolved.senses[keep_mask],
        resolved.is_prior_only[keep_mask],
    )


def _describe_article(wiki: Wiki, page: int) -> str:
    """Return the title, lead and categories of `page`, and the titles of pages that link to it."""
    in_links = wiki.in_links[page]
    sources = in_links[:: 1 + len(in_links) // _MAX_DESCRIBING_IN_LINKS].tolist()
    return "。".join(
        [
            *map(wiki.titles.get_text, [page, *sources]),
            wiki.leads.get_text(page)[:_MAX_LEAD_CHARACTERS],
            *map(wiki.category_titles.get_text, wiki.categories[page].tolist()),
        ]
    )


def _compute_word_support(
    words: Sequence[str], contexts: Sequence[str], tokenizer: Tokenizer, stop_words: Collection[str]
) -> list[dict[int, float]]:
    """Return the support, by concept, of the senses of each of `words` in its one of `contexts`."""
    indices = {text: index for index, text in enumerate(dict.fromkeys(contexts))}
    documents = build_documents(
        tokenizer(list(indices)), np.ones(len(indices), np.int64), stop_words, boilerplate=()
    )
    candidates = Senses.find_candidates(load_builtin_thesaurus(), documents)
    supports: defaultdict[tuple[int, str], dict[int, float]] = defaultdict(dict)
    if len(candidates):
        values = compute_support(candidates, documents)[0].tolist()
        concepts = candidates.concept_indices.tolist()
        for mention, concept, value in zip(
            candidates.list_mentions(), concepts, values, strict=True
        ):
            supports[mention][concept] = value
    return [supports[indices[text], word] for text, word in zip(contexts, words, strict=True)]


def _is_contradicted(text_support: dict[int, float], article_support: dict[int, float]) -> bool:
    """Return whether the text and the article clearly prefer unrelated senses of a word."""
    if not (text_support and article_support):
        return False
    text_concept = max(text_support, key=text_support.__getitem__)
    article_concept = max(article_support, key=article_support.__getitem__)
    margin = min(
        text_support[text_concept] - text_support[article_concept],
        article_support[article_concept] - article_support[text_concept],
    )
    relatedness = compute_concept_relatedness(load_builtin_thesaurus())
    return (
        margin >= _MIN_MARGIN
        and not relatedness.are_related(np.array([text_concept]), np.array([article_concept]))[0]
    )
