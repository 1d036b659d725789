from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from leiju import get_registry
from leiju.knowledge.senses import selection
from leiju.knowledge.senses.candidates import Senses
from leiju.knowledge.senses.relatedness import compute_concept_relatedness
from leiju.knowledge.senses.verification import verify_senses
from leiju.knowledge.thesaurus import Thesaurus, load_builtin_thesaurus
from leiju.knowledge.wiki.linking import VARIANTS, resolve
from leiju.text.documents import build_documents
from leiju.text.segment import Tokenizer
from tests.algorithms.test_relatedness import compute_naive_relatedness
from tests.plugins.sources.wikipedia.dumps import build_jsonl_dump, import_dump

SEGMENTER = get_registry().segmenters["rjieba"]
WORDS = ["苹果", "火箭", "钱包", "手机", "果园", "湖人", "卫星", "退款", "真皮", "很", "xyz"]
text_lists = st.lists(st.lists(st.sampled_from(WORDS)).map("，".join), min_size=1, max_size=4)


def find_candidates(texts, thesaurus=None):
    documents = build_documents(Tokenizer(SEGMENTER)(texts), np.ones(len(texts), np.int64), (), ())
    return Senses.find_candidates(thesaurus or load_builtin_thesaurus(), documents), documents


def index_paths(senses):
    paths = [senses.thesaurus.paths[concept] for concept in senses.concept_indices]
    return dict(zip(senses.list_mentions(), paths, strict=True))


def select_senses(texts, corpus_support=None):
    return index_paths(selection.select_supported_senses(*find_candidates(texts), corpus_support))


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("这个钱包是头层牛皮的", "钱包", "服饰/箱包"),
        ("退款退到了钱包里", "钱包", "银行保险与支付/支付与转账"),
        ("雷达锁定了来袭的导弹", "雷达", "军事/导弹与核武"),
        ("屋里蚊子太多，喷了半瓶雷达", "雷达", "日用百货/驱虫除味"),
        ("苹果", "苹果", None),
        ("苹果真不错", "苹果", None),
        # The thesaurus lacks the window of a program.
        ("关掉这个窗口再重启电脑", "窗口", None),
        # The thesaurus has only the food.
        ("拜仁前锋转会汉堡，德甲首秀进球", "汉堡", None),
    ],
)
def test_a_sense_is_selected_only_with_the_context(text, word, expected):
    candidates, _ = find_candidates([text])
    assert word in candidates.words
    assert select_senses([text]).get((0, word)) == expected


def test_the_corpus_decides_only_where_the_text_does_not():
    corpus, _ = find_candidates(["华为手机的屏幕和骁龙处理器"] * 200)
    senses = select_senses(["苹果真不错", "苹果和香蕉"], selection.compute_corpus_support(corpus))
    assert [senses[index, "苹果"] for index in (0, 1)] == ["手机数码/手机品牌", "生鲜食品/水果"]


@given(text_lists)
def test_senses_depend_on_neither_the_other_texts_nor_the_block_size(texts):
    with patch.object(selection, "_BLOCK_CELLS", 3000):
        together = select_senses(texts)
    assert together == {
        (index, word): path
        for index, text in enumerate(texts)
        for (_, word), path in select_senses([text]).items()
    }


def test_the_lift_of_each_concept_averages_1():
    thesaurus = load_builtin_thesaurus()
    identity = sparse.eye_array(len(thesaurus.paths), format="csr", dtype=np.float32)
    lift = compute_concept_relatedness(thesaurus).compute_lift(identity)
    np.testing.assert_allclose(lift.mean(0), 1, rtol=1e-3)


word_lists = st.lists(st.sampled_from([f"w{i}" for i in range(9)]), min_size=1, unique=True)


@given(st.lists(word_lists, min_size=1, max_size=5), word_lists)
def test_the_published_rule_equals_a_naive_implementation(concepts, words):
    concepts = [*concepts, ["unused"]]
    paths = [f"d/c{index}" for index in range(len(concepts))]
    thesaurus = Thesaurus(paths, list(map(" ".join, concepts)))
    word_count = len(set().union(*concepts))

    def compute_rank_key(word, concept):
        scores = [
            compute_naive_relatedness(set(concept), set(other), word_count)
            for other in concepts
            if set(other) & set(words) - {word}
        ]
        return -round(max(scores, default=0), 5), concept.index(word)

    candidates, documents = find_candidates(["，".join(words)], thesaurus)
    actual = index_paths(selection.select_most_related_concepts(candidates))
    assert actual.keys() == {(0, w) for w in words if sum(w in c for c in concepts) > 1}
    for (_, word), path in actual.items():
        expected = min(compute_rank_key(word, c) for c in concepts if word in c)
        assert compute_rank_key(word, concepts[paths.index(path)]) == expected
    # Such a thesaurus has no Chinese n-grams.
    assert len(selection.select_supported_senses(candidates, documents)) <= len(words)


def test_a_wiki_with_one_sense_of_a_homonym_does_not_impose_it(tmp_path):
    pages = [{"title": "苹果", "text": "一种水果，果肉香甜。"}, {"title": "华硕"}]
    wiki = import_dump(tmp_path, build_jsonl_dump(pages))
    texts = ["苹果和华硕发布新款手机", "苹果和香蕉", "苹果"]
    resolved = resolve(wiki, texts, VARIANTS["improved"], SEGMENTER)
    verified = verify_senses(wiki, resolved, texts, SEGMENTER)
    assert resolved.counts.tolist() == [2, 1, 1]
    assert (verified.counts.tolist(), verified.words) == ([1, 1, 1], ["华硕", "苹果", "苹果"])
