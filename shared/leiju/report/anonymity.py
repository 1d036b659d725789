"""Decide which of a cluster's terms may be shown without quotes: those that many senders wrote."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from leiju.domain.run import Run
from leiju.text.masking.masker import clean_text, find_occurrences
from leiju.text.masking.persons import find_person_names
from leiju.text.normalization import normalize_text, normalize_texts

MIN_SENDERS = 5
_CONTEXT_CHARACTERS = 8
_PUNCTUATION = re.compile(r"[\W_]+")


def identify_senders(result: Run, row_texts: Sequence[str]) -> list[str]:
    """Return each record's sender: its `count_by` cell or, without one, its row's masked text."""
    distinct_texts = list(set(row_texts))
    keys = {
        text: "text:" + _PUNCTUATION.sub("", normalized_text)
        for text, normalized_text in zip(
            distinct_texts, normalize_texts(distinct_texts), strict=True
        )
    }
    column = result.settings.count_by
    cells = (
        normalize_texts(result.corpus.table.columns[column]) if column else [""] * len(row_texts)
    )
    return [cell.strip() or keys[text] for cell, text in zip(cells, row_texts, strict=True)]


def find_common_terms(
    result: Run,
    texts: Sequence[str],
    senders: Sequence[str],
    terms: Mapping[str, Collection[str]],
) -> dict[str, set[str]]:
    """Return, by cluster id, the `terms` that `MIN_SENDERS` of its senders wrote in `texts`.

    A name that is in no text comes from a knowledge source, such as an ontology. It is kept if
    the cluster has `MIN_SENDERS` senders. A term that names a person is never kept.
    """
    clean_texts = list(map(clean_text, texts))
    normalized_texts = normalize_texts(clean_texts)
    members = _group_records(result)
    known_senders = set(senders)
    keywords = {word for cluster in result.clusters for word in cluster.keywords}
    common_terms: dict[str, set[str]] = {}
    unmatched: defaultdict[str, set[str]] = defaultdict(set)
    for cluster_id, cluster_terms in terms.items():
        common_terms[cluster_id], records = set(), members[cluster_id]
        if len({senders[record] for record in records}) < MIN_SENDERS:
            continue
        for term in cluster_terms:
            key = normalize_text(term)
            if not key or (not key.isascii() and key in known_senders):
                continue
            contexts: dict[str, tuple[str, int]] = {}
            for record in records:
                if (start := normalized_texts[record].find(key)) >= 0:
                    contexts.setdefault(senders[record], (clean_texts[record], start))
                    if len(contexts) == MIN_SENDERS:
                        break
            if not contexts and term not in keywords:
                unmatched[cluster_id].add(term)
            elif len(contexts) == MIN_SENDERS and not _is_person(term, contexts.values()):
                common_terms[cluster_id].add(term)
    written_terms = _find_written_terms(result, set().union(*unmatched.values()))
    for cluster_id, cluster_terms in unmatched.items():
        common_terms[cluster_id] |= {
            term for term in cluster_terms - written_terms if not _is_person(term, [])
        }
    return common_terms


def _group_records(result: Run) -> defaultdict[str, list[int]]:
    """Return the indices of the records under each cluster, by its id."""
    paths = {cluster.id: cluster.path_ids for cluster in result.clusters}
    members: defaultdict[str, list[int]] = defaultdict(list)
    for record, label in enumerate(result.labels):
        for cluster_id in paths[label] if label else ():
            members[cluster_id].append(record)
    return members


def _find_written_terms(result: Run, terms: set[str]) -> set[str]:
    """Return the `terms` that any unmasked text has, ignoring punctuation and spaces."""
    if not terms:
        return set()
    # The word 不报销 may have been derived from 不给报销.
    keys = {term: _PUNCTUATION.sub("", normalize_text(term)).lstrip("不没") for term in terms}
    corpus = _PUNCTUATION.sub(
        "", normalize_text("".join(map(clean_text, set(result.corpus.texts))))
    )
    matched_keys = {key for key, _, _ in find_occurrences(keys.values(), corpus)}
    return {term for term, key in keys.items() if not key or key in matched_keys}


def _is_person(term: str, contexts: Iterable[tuple[str, int]]) -> bool:
    """Return whether `term` has a person's name, alone or in several `contexts` (text, offset)."""
    if len(term) > 1 and any(find_person_names(term)):
        return True
    votes = []
    for text, offset in contexts:
        first = max(offset - _CONTEXT_CHARACTERS, 0)
        start, end = offset - first, offset - first + len(term)
        spans = find_person_names(text[first : offset + len(term) + _CONTEXT_CHARACTERS])
        votes.append(any(left < end and start < right for left, right in spans))
    return sum(votes) > 1
