"""Select the headings that one cluster's texts support."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from leiju.algorithms.arrays import Floats, Labels
from leiju.algorithms.ragged import concatenate_ranges
from leiju.knowledge.thesaurus.heading_table import HeadingTable
from leiju.naming.headings import Heading, HeadingSupport

# A heading's recall is the mean support of a cluster's texts for it. A name needs the first
# value, which two headings of at least the second value may reach together.
_MIN_RECALL, _MIN_PARTIAL_RECALL = 0.28, 0.18
# A second heading must add this much of the first one's recall.
_MIN_RELATIVE_GAIN = 0.45
# The least ratio of a heading's recall to its recall in the cluster's siblings.
_MIN_LIFT = 2
# A heading's domain needs this much of the recall of the cluster's leading domain.
_MIN_RELATIVE_DOMAIN_RECALL = 0.6
# A concept replaces its domain if it has this much of the domain's recall.
_MIN_CONCEPT_SHARE = 0.65
# A cluster is mixed if its only heading's domain has less recall than this. A second domain must
# add the second value to the recall, and have the third value as its lift.
_MAX_MIXED_RECALL, _MIN_MIXED_GAIN, _MIN_MIXED_LIFT = 0.5, 0.13, 4
# The most of the evidence for that second domain that one word may supply.
_MAX_MIXED_WORD_SHARE = 0.7
_MAX_REJECTED_SHARE = 0.85
# The most of a heading's evidence that one word, and two words, may supply.
_MAX_WORD_SHARE, _MAX_PAIR_SHARE = 0.45, 0.62
_MAX_COMPARED_WORDS = 20
# A word says more than a heading if this share of the texts have it, and it is this share of the
# evidence for the domain. The second value excludes the common words of long texts.
_MIN_SUBJECT_TEXT_SHARE, _MIN_SUBJECT_SHARE = 0.5, 0.22
# A domain is too wide for a cluster with less of its support: the second value for a field.
_MIN_DOMAIN_SHARE, _MIN_FIELD_SHARE = 0.2, 0.55
# In a corpus with a field, a domain with less recall than this outside a cluster is foreign, and
# needs strong evidence.
_MIN_NATIVE_RECALL = 0.04
_MIN_FOREIGN_RECALL, _MAX_FOREIGN_PAIR_SHARE = 0.35, 0.45
_MIN_LEADING_RECALL, _MIN_LEADING_LIFT = 0.1, 1.5
# The best of hundreds of headings is several standard errors above its siblings' recall by chance.
_MIN_STRONG_Z_SCORE, _MIN_EXPECTED_RECALL = 7, 0.02
_MAX_CANDIDATES = 3


class _Concentration(NamedTuple):
    """How much of a cluster's evidence for a heading comes from its most frequent words."""

    word_share: float
    """The share of the top word, with the words that contain it: 邮件 and 发邮件."""
    pair_share: float
    """The same, with the next word added."""
    text_share: float
    """The share of the cluster's texts that have the top word."""


@dataclass(frozen=True)
class ClusterEvidence:
    """One cluster's evidence. `recalls` and `sibling_recalls` have a value for each heading."""

    headings: HeadingTable
    text_indices: Labels
    recalls: Floats
    sibling_recalls: Floats
    domain_shares: Floats
    """The cluster's share of the support that it and its siblings give to each domain."""

    def build_headings(self) -> list[Heading]:
        """Return the selected headings, or else the leading domains with partial support."""
        selected = self._select_headings()
        return [
            Heading(
                self.headings.names[index],
                self._collect_words(index),
                self._grade_support(index) if selected else HeadingSupport.PARTIAL,
            )
            for index in selected or self._find_leading_domains()
        ]

    def _select_headings(self) -> list[int]:
        """Return the indices of up to two headings."""
        selected = self._select_main_headings()
        domains = self.headings.domains[selected]
        if len(domains) == 1 and self.recalls[domains[0]] < _MAX_MIXED_RECALL:
            return selected + self._find_second_domain(domains[0])
        return selected

    def _collect_words(self, heading: int) -> frozenset[str]:
        """Return the words of the cluster's texts that have a sense under `heading`."""
        matches = self.headings.matches
        word_indices = matches.word_indices[self._select_matches(heading)]
        return frozenset(matches.words[index] for index in set(word_indices.tolist()))

    def _grade_support(self, heading: int) -> HeadingSupport:
        expected = max(float(self.sibling_recalls[heading]), _MIN_EXPECTED_RECALL)
        standard_error = (expected * (1 - expected) / len(self.text_indices)) ** 0.5
        is_strong = self.recalls[heading] - expected >= _MIN_STRONG_Z_SCORE * standard_error
        return HeadingSupport.STRONG if is_strong else HeadingSupport.WEAK

    def _find_leading_domains(self) -> list[int]:
        recalls = self.recalls[: self.headings.domain_count]
        is_candidate = (recalls >= _MIN_LEADING_RECALL) & (
            recalls >= _MIN_LEADING_LIFT * self.sibling_recalls[: len(recalls)]
        )
        ranking = np.argsort(-recalls, kind="stable")
        return list(ranking[is_candidate[ranking]][:2].tolist())

    def _find_second_domain(self, first_domain: int) -> list[int]:
        """Return the domain that best covers the texts outside `first_domain`, if any."""
        domain_count = self.headings.domain_count
        support = self.headings.support[self.text_indices][:, :domain_count].toarray()
        gains = (support - support[:, [first_domain]]).clip(0).mean(0)
        gains *= (self.recalls >= _MIN_MIXED_LIFT * self.sibling_recalls)[:domain_count]
        domain = int(gains.argmax())
        if gains[domain] < _MIN_MIXED_GAIN:
            return []
        word_share, pair_share, _ = self._measure_concentration(domain)
        is_weak = word_share > _MAX_MIXED_WORD_SHARE or self._is_foreign(domain, pair_share)
        return [] if is_weak else [domain]

    def _select_main_headings(self) -> list[int]:
        """Return the indices of up to two headings: both domains, or both concepts."""
        recalls, domains = self.recalls, self.headings.domains
        domain_count = self.headings.domain_count
        leading_domain = int(recalls[:domain_count].argmax())
        is_candidate = (
            (recalls >= _MIN_PARTIAL_RECALL)
            & (recalls >= _MIN_LIFT * self.sibling_recalls)
            & (recalls[domains] >= _MIN_RELATIVE_DOMAIN_RECALL * recalls[leading_domain])
        )
        is_candidate[:domain_count] &= self.domain_shares >= np.where(
            self.headings.is_field, _MIN_FIELD_SHARE, _MIN_DOMAIN_SHARE
        )
        is_distinctive = recalls[leading_domain] >= _MIN_LIFT * self.sibling_recalls[leading_domain]
        if not is_candidate.any() or (is_distinctive and self._has_subject_word(leading_domain)):
            return []
        candidates = np.flatnonzero(is_candidate)
        concepts = candidates[candidates >= domain_count]
        best_concepts = self._rank_headings(concepts)
        # A domain that consists mostly of a rejected concept has no better evidence.
        rejected_domains = {
            domains[concept]
            for concept in concepts.tolist()
            if concept not in best_concepts
            and recalls[concept] >= _MAX_REJECTED_SHARE * recalls[domains[concept]]
        }
        best_domains = [
            domain
            for domain in self._rank_headings(candidates[candidates < domain_count])
            if domain not in rejected_domains
        ]
        selected_domains = self._cover_texts(best_domains)
        selected_concepts = self._cover_texts(best_concepts)
        if len(selected_domains) == len(selected_concepts) == 1:
            concept_recall = recalls[selected_concepts[0]]
            if concept_recall >= _MIN_CONCEPT_SHARE * recalls[selected_domains[0]]:
                return selected_concepts
        return selected_domains or selected_concepts

    def _rank_headings(self, candidates: Labels) -> list[int]:
        """Rank `candidates` by their excess recall without their top word, and drop weak ones.

        If the best is weak, none is returned, because the others fit the cluster less well.
        """
        excess = self.recalls - self.sibling_recalls
        scores, supported = {}, set()
        for heading in candidates[np.argsort(-excess[candidates])][:_MAX_CANDIDATES].tolist():
            word_share, pair_share, _ = self._measure_concentration(heading)
            scores[heading] = excess[heading] * (1 - word_share)
            is_diverse = word_share <= _MAX_WORD_SHARE and pair_share <= _MAX_PAIR_SHARE
            if is_diverse and not self._is_foreign(heading, pair_share):
                supported.add(heading)
        ranking = sorted(scores, key=lambda heading: -scores[heading])
        return list(takewhile(supported.__contains__, ranking))

    def _cover_texts(self, ranked_headings: list[int]) -> list[int]:
        """Return the first heading, with the next if it adds enough, or none if they fall short."""
        selected = ranked_headings[:1]
        recall = float(self.recalls[selected].sum())
        pair = ranked_headings[:2]
        if len(pair) == 2 and self.recalls[pair[1]] >= _MIN_RELATIVE_GAIN * recall:
            joint_recall = self.headings.support[self.text_indices][:, pair].toarray().max(1).mean()
            if joint_recall >= (1 + _MIN_RELATIVE_GAIN) * recall:
                selected, recall = pair, joint_recall
        return selected if recall >= _MIN_RECALL else []

    def _has_subject_word(self, domain: int) -> bool:
        word_share, _, text_share = self._measure_concentration(domain)
        return word_share >= _MIN_SUBJECT_SHARE and text_share >= _MIN_SUBJECT_TEXT_SHARE

    def _is_foreign(self, heading: int, pair_share: float) -> bool:
        """Return whether `heading` is outside the corpus's field, with weak evidence for it."""
        totals, domain = self.headings.domain_totals, self.headings.domains[heading]
        text_count, size = self.headings.assigned_count, len(self.text_indices)
        outside_total = totals[domain] - self.recalls[domain] * size
        return bool(
            self.headings.is_field.any()
            and not self.headings.is_field[domain]
            and outside_total < _MIN_NATIVE_RECALL * (text_count - size)
            and (
                self.recalls[heading] < _MIN_FOREIGN_RECALL or pair_share > _MAX_FOREIGN_PAIR_SHARE
            )
        )

    def _select_matches(self, heading: int) -> Labels:
        matches, concept = self.headings.matches, heading - self.headings.domain_count
        concepts = matches.concept_indices[self._match_indices]
        mask = (
            concepts == concept
            if concept >= 0
            else matches.thesaurus.concept_domains[concepts] == heading
        )
        return np.asarray(self._match_indices[mask])

    def _measure_concentration(self, heading: int) -> _Concentration:
        matches, match_indices = self.headings.matches, self._select_matches(heading)
        word_indices = matches.word_indices[match_indices]
        evidence = np.bincount(word_indices, matches.weights[match_indices])
        used_indices = np.flatnonzero(evidence)
        ranking = used_indices[np.argsort(-evidence[used_indices], kind="stable")]
        top_index, *other_indices = ranking[:_MAX_COMPARED_WORDS].tolist()
        top_word, variants = matches.words[top_index], [top_index]
        if len(top_word) > 1:
            variants += [index for index in other_indices if top_word in matches.words[index]]
        second = [index for index in other_indices if index not in variants][:1]
        texts = matches.text_indices[match_indices[word_indices == top_index]]
        return _Concentration(
            word_share=float(evidence[variants].sum() / evidence.sum()),
            pair_share=float(evidence[variants + second].sum() / evidence.sum()),
            text_share=len(set(texts.tolist())) / len(self.text_indices),
        )

    @cached_property
    def _match_indices(self) -> Labels:
        starts = self.headings.match_offsets[self.text_indices]
        lengths = self.headings.match_offsets[self.text_indices + 1] - starts
        return concatenate_ranges(starts, lengths).astype(np.intp, copy=False)
