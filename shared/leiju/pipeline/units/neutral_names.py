"""Reword the name of a theme that states a complaint, if the theme also counts praise."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from leiju.domain.cluster import Cluster, ClusterNode
from leiju.naming.names import reserve_name
from leiju.naming.script import localize_headings
from leiju.pipeline.units.facets import FacetCounter
from leiju.text.documents import Documents
from leiju.text.normalization import normalize_text
from leiju.text.sentiment import strip_modifiers
from leiju.text.sentiment_rules import is_defect, judge_clause
from leiju.text.tagging import get_coarse_pos, is_number
from leiju.text.words import load_word_set

_MIN_FACET_SHARE = 0.3
_MAX_QUESTION_LENGTH = 5
_SEPARATOR = re.compile("(、|, |：|与)")
_NEGATION = re.compile("没有?|不|not ")


def neutralize_names(
    clusters: Sequence[Cluster],
    nodes: Sequence[ClusterNode],
    documents: Documents,
    tones: NDArray[np.str_],
) -> tuple[Cluster, ...]:
    """Return `clusters`, none of which has both praise and a complaint as its generated name."""
    counter, names = FacetCounter(documents), {cluster.id: cluster.name for cluster in clusters}
    for cluster, node in zip(clusters, nodes, strict=True):
        phrases = _SEPARATOR.split(cluster.name)[::2]
        if cluster.named_by_user or "praise" not in tones[node.text_indices]:
            continue
        if not any(map(_is_complaint, phrases)):
            continue
        heading, share, _ = counter.find_main_facet(node.text_indices)
        headings = {node.id: heading} if share >= _MIN_FACET_SHARE else {}
        aspects = [*localize_headings(headings, cluster.examples).values()]
        keywords = [word for word in cluster.keywords if len(word) > 1 and not _is_complaint(word)]
        reworded = [reword_name(cluster.name)]
        # A whole theme is better named by its aspect, which its subthemes share.
        candidates = aspects + reworded if cluster.parent is None else reworded + aspects
        used_names = {
            normalize_text(names[other.id])
            for other in clusters
            if other.parent == cluster.parent or other.id == cluster.parent
        }
        names[cluster.id] = reserve_name(
            cluster.id, used_names, filter(None, candidates + keywords)
        )
    return tuple(replace(cluster, name=names[cluster.id]) for cluster in clusters)


def reword_name(name: str) -> str:
    """Return `name` with one of its complaints as an open question, and without the others."""
    parts = _SEPARATOR.split(name)
    wordings: list[str] = []
    has_question = False
    for separator, phrase in zip(["", *parts[1::2]], parts[::2], strict=True):
        if _is_complaint(phrase):
            phrase = "" if has_question else _format_question(phrase)
            has_question |= bool(phrase)
        if phrase:
            wordings += [separator, phrase]
    return "".join(wordings[1:])


def _is_complaint(phrase: str) -> bool:
    """Return whether `phrase` complains. An unjudged negation, such as 不会订, mostly does."""
    text = normalize_text(phrase)
    is_negation = _NEGATION.match(text) is not None and text not in load_word_set("not_negations")
    return (judge_clause(text) or -is_negation) < 0


def _format_question(phrase: str) -> str:
    """Return 是否新鲜 for 不新鲜 and 有无头发 for 头发, but nothing for 两个小时."""
    negation = _NEGATION.match(normalize_text(phrase))
    stem = phrase[negation.end() :] if negation else phrase
    normalized = normalize_text(stem)
    if stem.isascii():
        return f"{stem} or not"
    tag = get_coarse_pos(strip_modifiers(normalized)) if stem else ""
    if (
        not 1 < len(stem) <= _MAX_QUESTION_LENGTH
        or tag in "cdmr"
        or "不会" in stem
        or is_number(normalized[0])
    ):
        return ""
    is_thing = is_defect(normalized) or (negation is not None and negation[0] == "没有")
    return ("有无" if normalized == stem else "有無") + stem if is_thing else f"是否{stem}"
