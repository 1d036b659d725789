"""The default naming: describe each node of a tree by the phrases that distinguish it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from leiju.domain.cluster import Cluster, ClusterNode
from leiju.naming.examples import select_examples
from leiju.naming.headings import Heading, compose_heading
from leiju.naming.keywords import Keyword, KeywordRanking, rank_sibling_keywords
from leiju.naming.names import (
    find_unused_name,
    generate_names,
    qualify_heading,
    reserve_name,
    split_name,
)
from leiju.naming.phrases import PhraseFilter, PhraseFilterFactory, PhraseFinder
from leiju.naming.sample import TextSample
from leiju.naming.script import localize_headings
from leiju.naming.spelling import SpellingIndex
from leiju.naming.vocabulary import is_person_name, is_profane
from leiju.text.documents import Documents
from leiju.text.excerpts import format_headline, truncate_text
from leiju.text.normalization import normalize_text

_MAX_KEYWORDS = 10
_MAX_FALLBACK_NAME_LENGTH = 16
_MISCELLANEOUS_NAME = "其他"
# With fewer preferred names among siblings, the thesaurus may not cover the corpus.
_MIN_HEADING_SHARE = 1 / 3
# A cluster has no subject if this many top keywords cover less than this share of its records.
_SUBJECT_KEYWORD_COUNT, _MIN_SUBJECT_COVERAGE = 3, 0.15


@dataclass(frozen=True)
class NamingInput:
    """The nodes to describe, and the texts and hints to describe them with."""

    nodes: Sequence[ClusterNode]
    """Each parent before its children, and larger siblings first."""
    texts: Sequence[str]
    """The distinct texts, which supply the examples."""
    keyword_texts: Sequence[str]
    """The text that supplies keywords for each of `texts`: itself, or what a view substitutes."""
    documents: Documents
    """The tokens of `keyword_texts`."""
    preferred_names: Mapping[str, Sequence[str]]
    """Names to try before the phrases, by cluster id."""
    details: Mapping[str, dict[str, str]]
    create_phrase_filter: PhraseFilterFactory
    ancestor_names: Sequence[str] = ()
    """The names of the clusters above `nodes`, the highest first, if `nodes` split a cluster."""
    headings: Mapping[str, Sequence[Heading]] = field(default_factory=dict)
    """Names to try after `preferred_names` if the keywords confirm them, by cluster id."""


@dataclass(frozen=True)
class _Draft:
    """What a node's name is chosen from."""

    node: ClusterNode
    keywords: list[Keyword]
    finder: PhraseFinder
    preferred_names: list[str]


@dataclass(frozen=True)
class _NameScope:
    """What the names of one group of siblings must differ from."""

    ancestor_names: Sequence[str]
    shared_names: set[str]
    """The names that several siblings prefer."""
    used_names: set[str]
    allows_miscellaneous: bool
    """Whether the siblings are first-level clusters, many of which have a preferred name."""


def describe_clusters(naming: NamingInput) -> tuple[Cluster, ...]:
    """Return a cluster for each of `naming.nodes`. Larger siblings choose their names first."""
    nodes_by_parent: defaultdict[str | None, list[ClusterNode]] = defaultdict(list)
    for node in naming.nodes:
        nodes_by_parent[node.parent].append(node)
    spellings = SpellingIndex(naming.keyword_texts)
    clusters: dict[str, Cluster] = {}
    path_names: dict[str | None, list[str]] = {}
    for parent, siblings in nodes_by_parent.items():
        ancestor_names = path_names.get(parent, [*naming.ancestor_names])
        rankings = rank_sibling_keywords(siblings, naming.documents)
        drafts = [
            _create_draft(node, ranking, naming, spellings)
            for node, ranking in zip(siblings, rankings, strict=True)
        ]
        scope = _create_scope(drafts, ancestor_names if len(siblings) > 1 else [])
        for draft in drafts:
            clusters[draft.node.id] = cluster = _describe_node(draft, naming, scope)
            path_names[cluster.id] = [*ancestor_names, cluster.name]
    return tuple(clusters[node.id] for node in naming.nodes)


def _create_draft(
    node: ClusterNode, ranking: KeywordRanking, naming: NamingInput, spellings: SpellingIndex
) -> _Draft:
    documents, phrase_filter = naming.documents, naming.create_phrase_filter(node.text_indices)
    sample = TextSample(documents, node.text_indices, spellings)
    keywords = sorted(
        (
            Keyword(word_index, score * sample.compute_standalone_share(word_index))
            for word_index, score in ranking.keywords
            if phrase_filter([documents.words[word_index]])
        ),
        key=lambda keyword: -keyword.score,
    )
    heading = compose_heading(naming.headings.get(node.id, ()), keywords, sample)
    return _Draft(
        node,
        keywords,
        PhraseFinder(sample, phrase_filter, ranking.background_indices),
        [*naming.preferred_names.get(node.id, ()), *filter(None, [heading])],
    )


def _create_scope(drafts: Sequence[_Draft], ancestor_names: Sequence[str]) -> _NameScope:
    user_names = [draft.node.user_name for draft in drafts if draft.node.user_name]
    first_choices = Counter(
        name
        for draft in drafts
        for name in ([draft.node.user_name] if draft.node.user_name else draft.preferred_names[:1])
    )
    return _NameScope(
        ancestor_names,
        {name for name, count in first_choices.items() if count > 1},
        set(map(normalize_text, [*user_names, *ancestor_names[-1:]])),
        drafts[0].node.parent is None and first_choices.total() >= _MIN_HEADING_SHARE * len(drafts),
    )


def _describe_node(draft: _Draft, naming: NamingInput, scope: _NameScope) -> Cluster:
    node, keywords, finder = draft.node, draft.keywords, draft.finder
    documents, sample, preferred_names = naming.documents, finder.sample, draft.preferred_names
    example_indices = select_examples(documents, node)
    examples = [naming.texts[text_index] for text_index in example_indices]
    if not preferred_names and scope.allows_miscellaneous and not _has_subject(keywords, sample):
        preferred_names = [*localize_headings({node.id: _MISCELLANEOUS_NAME}, examples).values()]
    candidates = _generate_candidates(preferred_names, keywords, finder, scope)
    name = node.user_name or find_unused_name(candidates, scope.used_names)
    if name is None:
        words = documents.tokens.get_tokens(example_indices[0])[:_MAX_FALLBACK_NAME_LENGTH]
        is_quotable = not any(is_profane(word) or is_person_name(word) for word in words)
        quote = _build_fallback_name(examples[0], finder.phrase_filter) if is_quotable else ""
        name = reserve_name(quote or node.id, scope.used_names)
    scope.used_names.add(normalize_text(name))
    return Cluster(
        id=node.id,
        parent=node.parent,
        name=name,
        named_by_user=bool(node.user_name),
        size=int(documents.duplicate_counts[node.text_indices].sum()),
        keywords=tuple(sample.find_word_spelling(index) for index, _ in keywords[:_MAX_KEYWORDS]),
        examples=tuple(map(truncate_text, examples)),
        details=naming.details.get(node.id, {}),
    )


def _has_subject(keywords: Sequence[Keyword], sample: TextSample) -> bool:
    covered_texts = frozenset[int]().union(
        *(sample.find_containing_texts(index) for index, _ in keywords[:_SUBJECT_KEYWORD_COUNT])
    )
    return sample.compute_record_share(covered_texts) >= _MIN_SUBJECT_COVERAGE


def _generate_candidates(
    preferred_names: Sequence[str],
    keywords: Sequence[Keyword],
    finder: PhraseFinder,
    scope: _NameScope,
) -> Iterator[str]:
    """Yield a cluster's possible names, the best first."""
    ancestor_parts = {part for name in scope.ancestor_names for part in split_name(name)}
    for name in preferred_names:
        if name in ancestor_parts:
            continue
        if name in scope.shared_names:
            yield from qualify_heading(name, generate_names(keywords, finder, scope.ancestor_names))
        yield name
    yield from generate_names(keywords, finder, scope.ancestor_names)
    # Texts such as 好评 have no subject, and a word that they have is still better than a quote.
    for word_index, _ in keywords:
        if finder.is_allowed_word(word_index):
            yield finder.sample.find_word_spelling(word_index)


def _build_fallback_name(example: str, phrase_filter: PhraseFilter) -> str:
    """Return the start of `example`; if `phrase_filter` rejects it, what follows its heading."""
    name = format_headline(example, _MAX_FALLBACK_NAME_LENGTH)
    return (
        name
        if phrase_filter([normalize_text(name)])
        else name.replace("：", ":").rpartition(":")[2]
    )
