"""Compare the published variant with a naive implementation of the paper."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.sparse.csgraph import floyd_warshall
from scipy.spatial.distance import squareform

import leiju
from leiju.errors import LimitError
from leiju_plugins.methods.ontology_layered import published
from tests.ontologies import PAPER, PREFIXES, open_ontology_content

CONCEPTS = ["烹饪", "食材", "菜肴", "餐馆", "技法", "蔬菜", "水果", "点心", "茶楼", "刀工"]
INDIVIDUALS = {"荔枝": "丹荔", "饺子": "水饺", "白菜": "黄芽菜"}
NOUNS = ["城市", "学生", "汽车", "电脑", "医生", "音乐"]
VERBS = ["学习", "喜欢"]


def cluster_texts(texts, clusters, ontology, **options):
    options = {"variant": "published", **options}
    return leiju.cluster(
        texts, clusters, method="ontology-layered", options=options, ontology=ontology
    )


def generate_ontology(rng):
    """Return its Turtle, each word's concept, each concept's branch, and the similarities."""
    parents = [0, 0, 0, 0, 0, *(int(rng.integers(1, i)) for i in range(5, len(CONCEPTS)))]
    depths, branches = [1], [0]
    edges, lines = np.full((len(CONCEPTS),) * 2, np.inf), [PREFIXES]
    domain, range_ = rng.choice(range(1, len(CONCEPTS)), 2, replace=False)
    edges[domain, range_] = 1
    lines.append(f":主料 rdfs:domain :{CONCEPTS[domain]} ; rdfs:range :{CONCEPTS[range_]} .")
    word_to_concept = {"主料": domain}
    for i, parent in enumerate(parents[1:], 1):
        depths.append(depths[parent] + 1)
        branches.append(branches[parent] or i)
        edges[i, parent], word_to_concept[CONCEPTS[i]] = 1 / depths[parent], i
        lines.append(f":{CONCEPTS[i]} rdfs:subClassOf :{CONCEPTS[parent]} .")
    for name, label in INDIVIDUALS.items():
        word_to_concept[name] = word_to_concept[label] = i = int(rng.integers(1, len(CONCEPTS)))
        lines.append(f':{name} a :{CONCEPTS[i]}, :{CONCEPTS[parents[i]]} ; rdfs:label "{label}" .')
    concept_similarity = 1 - floyd_warshall(edges, directed=False) / (2 * (max(depths) - 1))
    return "\n".join(lines), word_to_concept, branches, concept_similarity


def normalize_kernel(kernel):
    norms = np.sqrt(np.maximum(kernel.diagonal(), 1e-300))
    return kernel / np.outer(norms, norms)


def compute_naive_similarities(documents, word_to_concept, branches, concept_similarity, alpha):
    all_weights, high_level_weights = np.zeros((2, len(documents), len(CONCEPTS)))
    for row, words in enumerate(documents):
        concepts = [word_to_concept[word] for word in words if word in word_to_concept]
        for concept in concepts:
            all_weights[row, concept] += 1 / len(concepts)
            high_level_weights[row, branches[concept]] += 1 / len(concepts)
    counts = np.array([[words.count(noun) for noun in NOUNS] for words in documents])
    frequencies = (counts > 0).mean(0)
    keep_mask = (frequencies >= 0.02) & (frequencies <= 0.9)
    nouns = counts[:, keep_mask] * -np.log(frequencies[keep_mask])
    first, second = (
        normalize_kernel(weights @ concept_similarity @ weights.T)
        for weights in (high_level_weights, all_weights)
    )
    return [first, second, alpha * second + (1 - alpha) * normalize_kernel(nouns @ nouns.T)]


def iter_naive_clusters(rows, similarities, counts):
    if not counts:
        return
    labels = np.zeros(len(rows), int)
    count = counts[0] if counts[0] <= len(rows) else max(len(rows) - 1, 1)
    if count > 1:
        distances = squareform(2 - similarities[0][np.ix_(rows, rows)], checks=False)
        tree = linkage(distances, "average")
        labels = cut_tree(tree, count).ravel()
        # Discard examples with ties, where a tiny change of the distances changes the clusters.
        for noise in np.random.default_rng(0).normal(0, 1e-6, (6, len(distances))):
            assume((cut_tree(linkage(distances + noise, "average"), count).ravel() == labels).all())
    for label in set(labels):
        yield len(counts), frozenset(rows[labels == label].tolist())
        yield from iter_naive_clusters(rows[labels == label], similarities[1:], counts[1:])


@given(st.integers(0, 2**32 - 1), st.tuples(*[st.integers(2, 3)] * 3), st.sampled_from([0.3, 0.8]))
def test_equals_a_naive_reference(seed, counts, alpha):
    rng = np.random.default_rng(seed)
    turtle, word_to_concept, branches, concept_similarity = generate_ontology(rng)
    vocabulary = [*word_to_concept, *NOUNS, *VERBS]
    documents = [rng.choice(vocabulary, rng.integers(10, 25)).tolist() for _ in range(24)]
    similarities = compute_naive_similarities(
        documents, word_to_concept, branches, concept_similarity, alpha
    )
    expected = set(iter_naive_clusters(np.arange(len(documents)), similarities, counts))
    result = cluster_texts(
        [" ".join(words) for words in documents], counts, open_ontology_content(turtle), alpha=alpha
    )
    assert expected == {
        (
            4 - cluster.depth,
            frozenset(
                i
                for i, label in enumerate(result.labels)
                if result[label].is_in_subtree(cluster.id)
            ),
        )
        for cluster in result.clusters
    }


def test_a_word_takes_the_first_branch_and_there_a_class_before_an_individual():
    ontology = open_ontology_content(
        PAPER + ":鸡肉 a :菜肴 . :招牌 a :菜肴 ; rdfs:label '肉食', '饭店' ."
    )
    assert cluster_texts(["肉食", "禽肉"], 1, ontology).columns["concepts"] == [
        "招牌 (菜肴)",
        "禽肉",
    ]
    ontology = open_ontology_content(PAPER + ":别名 a :禽肉 ; rdfs:label '肉食' .")
    assert cluster_texts(["肉食"], 1, ontology).columns["concepts"] == ["肉食"]


def test_only_whole_names_match():
    ontology = open_ontology_content("一级,二级\n坚果,栗子[板栗]\n水果,荔枝\n", "a.csv")
    assert cluster_texts(["板栗", "荔枝"], 1, ontology).columns["concepts"] == ["", "荔枝 (水果)"]


def test_refuses_more_texts_than_its_limit():
    texts = [f"食材{number}" for number in range(published.MAX_TEXTS + 1)]
    with pytest.raises(LimitError, match=r"12,000 distinct texts.*improved"):
        cluster_texts(texts, 2, open_ontology_content(PAPER))


def test_texts_without_a_concept_join_by_their_words_instead_of_taking_clusters():
    texts = ["鸡肉 新鲜", "禽肉 新鲜", "饭店 排队", "餐馆 排队", "非常新鲜", "周末排队"]
    labels = cluster_texts(texts, 2, open_ontology_content(PAPER)).labels
    assert labels[0] == labels[1] == labels[4] != labels[2] == labels[3] == labels[5]


def test_of_many_branches_only_the_frequent_ones_are_high_level_concepts():
    rows = [f"branch{letter},word{letter}" for letter in "abcdefghijkl"]
    ontology = open_ontology_content("\n".join(["一级,二级", *rows]), "a.csv")
    texts = [*["worda worda wordb"] * 9, *["worda wordb wordb"] * 9, "wordc"]
    labels = cluster_texts(texts, 2, ontology).labels
    assert labels[0] != labels[9]
