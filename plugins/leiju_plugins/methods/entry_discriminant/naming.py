"""Name a class by what its terms or their entries share, and its siblings lack."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, batched, combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju import Explanation, ExplanationContext
from leiju.algorithms.arrays import Labels
from leiju.toolkit.files import sample_evenly
from leiju.toolkit.knowledge import load_builtin_thesaurus
from leiju.toolkit.ontology import localize_headings
from leiju.toolkit.text import Documents, TokenRole

_SUFFIX = re.compile(r"[\u3400-\u9fff]{1,4}$")
_HAN_WORD = re.compile(r"[\u3400-\u9fff]+")
_FOUR_CHARACTERS = re.compile(r"(?=(\S)(\S)(\S)(\S))")
_MIN_TERM_COUNT = 3
# A suffix needs this fraction of a class's terms, and the class this fraction of the suffix's.
_MIN_SUFFIX_COVERAGE, _MIN_SUFFIX_PRECISION = 0.6, 0.15
_MIN_SUFFIX_LIFT = 4
# A longer suffix must keep this fraction of the terms that have the most frequent one.
_MIN_LONGER_SUFFIX_RATIO = 0.75

_MAX_TOKENS = 100
_MAX_SAMPLE_ENTRIES = 80
_PHRASE_LENGTHS = range(2, 7)
_MIN_TEMPLATE_COVERAGE = 0.4
# The least fraction of a class's entries that have a phrase, and that have any part of its name.
_MIN_PHRASE_COVERAGE, _MIN_NAME_COVERAGE = 0.2, 0.4
_MIN_PHRASE_LIFT = 3
# Below this coverage, a second phrase is added if it covers this many more of the entries.
_SUFFICIENT_COVERAGE, _MIN_COVERAGE_GAIN = 0.6, 0.2
_MIN_EXTENSION_RATIO = 0.55
_MIN_SECOND_SCORE_RATIO = 0.7
_PRECISION_EXPONENT = 0.8
_BONUS_PER_CHARACTER = 1.12
# A phrase that starts a clause says what the term is or does; one after 用于 gives a circumstance.
_CLAUSE_START_BONUS, _TEMPLATE_OBJECT_FACTOR = 0.6, 0.6
# The phrase that ends a definition is its genus, where entries follow that pattern.
_GENUS_BONUS = 2.5
_HALF_WEIGHT_TOKENS = 45
# The thesaurus lists subjects such as 止血, and no linking words such as 泛指.
_THESAURUS_WORD_FACTOR = 1.6


class _Phrase(NamedTuple):
    score: float
    text: str
    entries: frozenset[int]
    """The indices in the class's sample of the entries that contain it."""


class _Opening(NamedTuple):
    text: str
    """The content words, with a space for every other token."""
    weights: dict[str, float]
    """The weight of each phrase of whole words, by where it occurs."""


def explain_names(context: ExplanationContext) -> Explanation:
    """Prefer the head noun that most terms end in, and else phrases that their entries share."""
    sibling_groups: defaultdict[str, dict[str, Labels]] = defaultdict(dict)
    for cluster_id, members in context.members.items():
        sibling_groups[cluster_id.rpartition(".")[0]][cluster_id] = members
    entries = context.lookup_results["entries"]
    genus_relevance = context.task.view_states["entries"].get("genus relevance", 0.0)
    phrase_names: dict[str, str] = {}
    for parent_id, siblings in sibling_groups.items():
        index_samples = {
            cluster_id: sample_evenly(members.tolist(), _MAX_SAMPLE_ENTRIES)
            for cluster_id, members in siblings.items()
        }
        is_template = _find_template_words(entries.documents, index_samples.values())
        samples = {
            cluster_id: [
                _read_opening(entries.documents, text_index, is_template, genus_relevance)
                for text_index in text_indices
            ]
            for cluster_id, text_indices in index_samples.items()
        }
        sizes = {cluster_id: len(members) for cluster_id, members in siblings.items()}
        phrase_names |= _select_phrases(samples, sizes, phrase_names.get(parent_id, ""))
    return Explanation(
        names=localize_headings(phrase_names, entries.texts) | _select_suffixes(context)
    )


def _select_suffixes(context: ExplanationContext) -> dict[str, str]:
    """Name clusters by a suffix of their terms: Chinese compounds are head-final, as in 梭子蟹."""
    suffixes_by_text = {
        text_index: _list_suffixes(context.texts[text_index])
        for text_index in context.task.text_indices.tolist()
    }
    total_counts = Counter(suffix for suffixes in suffixes_by_text.values() for suffix in suffixes)
    names = {}
    for cluster_id, members in context.members.items():
        counts = Counter(suffix for i in members.tolist() for suffix in suffixes_by_text[i])
        outside_count = max(len(suffixes_by_text) - len(members), 1)
        min_count = max(
            _MIN_TERM_COUNT,
            _MIN_SUFFIX_COVERAGE * len(members),
            _MIN_LONGER_SUFFIX_RATIO * max(counts.values(), default=0),
        )
        suffixes = [
            suffix
            for suffix, count in counts.items()
            if count >= max(min_count, _MIN_SUFFIX_PRECISION * total_counts[suffix])
            and count / len(members)
            > _MIN_SUFFIX_LIFT * (total_counts[suffix] - count) / outside_count
        ]
        if suffixes:
            names[cluster_id] = max(suffixes, key=len).removesuffix("类") + "类"
    return names


def _list_suffixes(term: str) -> list[str]:
    suffix = match[0] if (match := _SUFFIX.search(term)) else ""
    return [suffix[start:] for start in range(len(suffix))]


def _find_template_words(
    documents: Documents, samples: Iterable[Sequence[int]]
) -> NDArray[np.bool_]:
    """Return a mask of the words that are frequent in most siblings, such as 用于 and 治疗."""
    fractions = np.array([documents.counts[sample].sign().mean(0) for sample in samples])
    is_frequent = fractions >= _MIN_TEMPLATE_COVERAGE
    return np.asarray(is_frequent.sum(0) > max(len(fractions) / 2, 1))


def _read_opening(
    documents: Documents, text_index: int, is_template: NDArray[np.bool_], genus_relevance: float
) -> _Opening:
    tokens = documents.tokens
    ids = tokens.ids[tokens.offsets[text_index] : tokens.offsets[text_index + 1]][:_MAX_TOKENS]
    words = [tokens.vocabulary[token_id] for token_id in ids.tolist()]
    word_indices = documents.token_to_word_index[ids]
    is_content = (documents.roles[word_indices] == TokenRole.WORD) & ~is_template[word_indices]
    is_content &= np.array([_HAN_WORD.fullmatch(word) is not None for word in words], np.bool_)
    run_bounds = np.flatnonzero(np.diff(is_content, prepend=False, append=False)).tolist()
    runs, weights = [], dict[str, float]()
    for first, stop in batched(run_bounds, 2, strict=True):
        runs.append(run := "".join(words[first:stop]))
        decay = 1 / (1 + first / _HALF_WEIGHT_TOKENS)
        if first and is_template[word_indices[first - 1]]:
            decay *= _TEMPLATE_OBJECT_FACTOR
        start_bonus = _CLAUSE_START_BONUS * (not first or not words[first - 1].isalpha())
        end_bonus = _GENUS_BONUS * genus_relevance * (words[stop : stop + 1] == ["。"])
        for start, end in combinations(accumulate(map(len, words[first:stop]), initial=0), 2):
            if end - start in _PHRASE_LENGTHS:
                weight = decay * (1 + start_bonus * (not start)) + end_bonus * (end == len(run))
                weights[run[start:end]] = max(weight, weights.get(run[start:end], 0))
    return _Opening(" ".join(runs), weights)


def _select_phrases(
    samples: dict[str, list[_Opening]], sizes: dict[str, int], parent_name: str
) -> dict[str, str]:
    """Return names of one or two phrases. A phrase goes to the sibling where it scores highest."""
    scored = [pair for pair in _score_phrases(samples, sizes) if pair[0].text not in parent_name]
    scored.sort(key=lambda pair: (-pair[0].score, pair[0].text))
    selections: defaultdict[str, list[_Phrase]] = defaultdict(list)
    used_texts: set[str] = set()
    for phrase, cluster_id in scored:
        selection, size = selections[cluster_id], len(samples[cluster_id])
        if phrase.text not in used_texts and (
            not selection or _adds_coverage(selection, phrase, size)
        ):
            selection.append(phrase)
            used_texts.add(phrase.text)
    unused_phrases: defaultdict[str, list[_Phrase]] = defaultdict(list)
    for phrase, cluster_id in scored:
        if phrase.text not in used_texts:
            unused_phrases[cluster_id].append(phrase)
    return {
        cluster_id: "、".join(
            dict.fromkeys(_extend_phrase(part, unused_phrases[cluster_id]) for part in selection)
        )
        for cluster_id, selection in selections.items()
        if len(frozenset[int]().union(*(phrase.entries for phrase in selection)))
        >= _MIN_NAME_COVERAGE * len(samples[cluster_id])
    }


def _extend_phrase(phrase: _Phrase, ranked_phrases: Sequence[_Phrase]) -> str:
    """Return the best longer form that most entries with `phrase` have: 祛风湿 for 风湿."""
    extensions = (
        other.text
        for other in ranked_phrases
        if phrase.text in other.text
        and len(other.entries) >= _MIN_EXTENSION_RATIO * len(phrase.entries)
    )
    return next(extensions, phrase.text)


def _adds_coverage(selection: Sequence[_Phrase], phrase: _Phrase, sample_size: int) -> bool:
    first = selection[0]
    return (
        len(selection) == 1
        and len(first.entries) < _SUFFICIENT_COVERAGE * sample_size
        and len(phrase.entries - first.entries) >= _MIN_COVERAGE_GAIN * sample_size
        and phrase.score >= _MIN_SECOND_SCORE_RATIO * first.score
        and phrase.text not in first.text
        and first.text not in phrase.text
    )


def _score_phrases(
    samples: dict[str, list[_Opening]], sizes: dict[str, int]
) -> Iterator[tuple[_Phrase, str]]:
    """Yield each phrase that is frequent in a sample and rarer in the others, with its cluster."""
    from ahocorasick_rs import AhoCorasick

    phrase_counts = {
        cluster_id: Counter(phrase for opening in openings for phrase in opening.weights)
        for cluster_id, openings in samples.items()
    }
    # A phrase is also counted inside longer words, as 清热 is in 清热解毒.
    candidates = {text for counts in phrase_counts.values() for text in counts if counts[text] > 1}
    matcher = AhoCorasick(sorted(candidates))
    entry_sets = {cluster_id: defaultdict[str, set[int]](set) for cluster_id in samples}
    totals = defaultdict[str, float](float)
    for cluster_id, openings in samples.items():
        for index, opening in enumerate(openings):
            texts = candidates.intersection(_list_contractions(opening.text))
            for text in texts.union(
                matcher.find_matches_as_strings(opening.text, overlapping=True)
            ):
                entry_sets[cluster_id][text].add(index)
                totals[text] += sizes[cluster_id] / len(openings)
    total_size = sum(sizes.values())
    for cluster_id, openings in samples.items():
        size, counts = sizes[cluster_id], phrase_counts[cluster_id]
        for text, entries in entry_sets[cluster_id].items():
            coverage = len(entries) / len(openings)
            sibling_coverage = (totals[text] - coverage * size) / max(total_size - size, 1)
            min_coverage = max(_MIN_PHRASE_COVERAGE, _MIN_PHRASE_LIFT * sibling_coverage)
            if counts[text] > 1 and coverage >= min_coverage:
                precision = coverage * size / totals[text]
                weight = sum(opening.weights.get(text, 0) for opening in openings) / counts[text]
                score = coverage * precision**_PRECISION_EXPONENT * weight
                score *= _BONUS_PER_CHARACTER ** len(text)
                score *= _THESAURUS_WORD_FACTOR if text in _load_thesaurus_words() else 1
                yield _Phrase(score, text, frozenset(entries)), cluster_id


def _list_contractions(text: str) -> Iterator[str]:
    """Yield each four characters without an inner one: 祛风湿 for 祛除风湿 and for 祛风除湿."""
    for first, second, third, fourth in _FOUR_CHARACTERS.findall(text):
        yield first + second + fourth
        yield first + third + fourth


@cache
def _load_thesaurus_words() -> frozenset[str]:
    return frozenset(" ".join(load_builtin_thesaurus().word_lines).split())
