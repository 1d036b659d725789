import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import floyd_warshall

from leiju import InputError
from leiju.knowledge.ontology.ngram_scorer import NgramConceptScorer
from tests.ontologies import PAPER, PREFIXES, open_ontology_content

PAIRS = st.tuples(st.integers(0, 9), st.integers(0, 9))


@given(st.lists(PAIRS, min_size=1, max_size=14), st.lists(PAIRS, max_size=2), st.data())
def test_similarity_is_the_shortest_path_in_any_hierarchy(links, related, data):
    statements = [f":c{a} skos:broader :c{b} ." for a, b in links]
    statements += [f":c{a} skos:related :c{b} ." for a, b in related]
    ontology = open_ontology_content(PREFIXES + "\n".join(statements))
    edges = np.full((ontology.concept_count,) * 2, np.inf)
    edges[tuple(ontology.relations.T)] = 1
    for child, parent in zip(*ontology.parents.nonzero(), strict=True):
        edges[child, parent] = 1 / ontology.depths[parent]
    distances = floyd_warshall(edges, directed=False)
    expected = 1 - distances / (2 * max(ontology.depths.max() - 1, 1))
    concepts = data.draw(
        st.lists(st.integers(0, ontology.concept_count - 1), min_size=1, max_size=3)
    )
    np.testing.assert_allclose(
        ontology.compute_similarity(concepts), expected[np.ix_(concepts, concepts)]
    )
    assert expected.min() >= 0


def test_a_node_rolls_up_to_the_nearest_high_level_concept_only():
    ontology = open_ontology_content(PAPER)
    high_level_nodes = np.array([ontology.find_concept("肉食"), ontology.find_concept("食材")])
    nodes = np.array([ontology.find_concept(name) for name in ("禽肉", "食材", "餐馆")])
    assert ontology.roll_up_nodes(nodes, high_level_nodes).toarray().tolist() == [
        [1, 0],
        [0, 1],
        [0, 0],
    ]


def test_ambiguous_name_requires_a_path():
    ontology = open_ontology_content("一级,二级,三级\n肉,其他,兔\n鱼,其他,鳗\n", "a.csv")
    with pytest.raises(InputError, match="肉/其他, 鱼/其他"):
        ontology.find_concept("其他")
    assert ontology.find_concept("鱼/其他") == ontology.find_concept("鳗")


def test_unknown_word_scores_the_concepts_of_terms_with_shared_ngrams():
    names = {
        "医学": ["糖尿病", "糖尿病肾病", "糖尿病饮食"],
        "IT": ["java web", "java se", "java ee"],
    }
    rows = [f"{kind},{name}\n" for kind in names for name in names[kind]]
    ontology = open_ontology_content(
        "类别,词语\n" + "".join(rows) + "动物,熊猫\n动物,狮子\n动物,老虎\n", "a.csv"
    )
    scorer = NgramConceptScorer(ontology)
    scores = scorer.score_words(["糖尿", "java", "天气"])
    concept_names = [
        [ontology.names[c] for c in scorer.concepts[scores[[i]].indices]] for i in range(3)
    ]
    assert concept_names == [["医学"], ["IT"], []]
