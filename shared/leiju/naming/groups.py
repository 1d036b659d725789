"""Describe many small groups quickly, each by its most typical text."""

from collections.abc import Sequence

import numpy as np

from leiju.algorithms.arrays import Labels, build_indicator_matrix
from leiju.algorithms.weighting import fit_idf, scale_columns
from leiju.domain.cluster import Cluster
from leiju.naming.clusters import NamingInput
from leiju.naming.examples import MAX_EXAMPLES
from leiju.naming.names import reserve_name
from leiju.naming.spelling import SpellingIndex
from leiju.text.documents import Documents
from leiju.text.excerpts import format_headline, truncate_text
from leiju.text.roles import TokenRole
from leiju.text.tagging import get_pos_weight

_MAX_NAME_LENGTH = 40
_MAX_KEYWORDS = 6


def describe_groups(naming: NamingInput) -> tuple[Cluster, ...]:
    """Return a cluster for each of `naming.nodes`, with its preferred name or most central text."""
    nodes, texts, documents = naming.nodes, naming.texts, naming.documents
    ranked_members = [
        node.text_indices[np.argsort(-node.centroid_similarities, kind="stable")] for node in nodes
    ]
    keyword_lists = _rank_group_keywords(ranked_members, documents)
    spellings, used_names = SpellingIndex(naming.keyword_texts), set[str]()

    def select_name(cluster_id: str, members: Labels) -> str:
        return next(iter(naming.preferred_names.get(cluster_id, ())), texts[members[0]])

    return tuple(
        Cluster(
            id=node.id,
            parent=node.parent,
            name=reserve_name(
                format_headline(select_name(node.id, members), _MAX_NAME_LENGTH), used_names
            ),
            size=int(documents.duplicate_counts[members].sum()),
            keywords=tuple(spellings.find_spelling(members[0], word) for word in keywords),
            examples=tuple(truncate_text(texts[i]) for i in members[:MAX_EXAMPLES].tolist()),
        )
        for node, members, keywords in zip(nodes, ranked_members, keyword_lists, strict=True)
    )


def _rank_group_keywords(groups: Sequence[Labels], documents: Documents) -> list[list[str]]:
    """Score words by cubed frequency in the group, IDF and part-of-speech weight."""
    if not groups:
        return []
    counts, words = documents.count_words_by_role(TokenRole.WORD)
    labels = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    frequencies = (
        build_indicator_matrix(labels, len(groups)).T.tocsr()
        @ counts[np.concatenate(groups)].sign()
    )
    weights = fit_idf(counts, np.ones(len(documents), np.float32))
    word_indices = np.unique(frequencies.indices)
    weights[word_indices] *= [get_pos_weight(words[index]) for index in word_indices.tolist()]
    scores = scale_columns(frequencies**3, weights).tocoo()
    order = np.lexsort((scores.col, -scores.data, scores.row))
    starts = np.searchsorted(scores.row[order], np.arange(1, len(groups)))
    return [
        [words[index] for index in ranking[:_MAX_KEYWORDS].tolist()]
        for ranking in np.split(scores.col[order], starts)
    ]
