import json
from math import log
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

import leiju
from leiju.domain.settings import Settings
from leiju.knowledge.entries.words import compute_branching_entropy, keep_top_counts
from leiju.pipeline.definition import create_pipeline
from leiju.text.documents import build_documents

EXAMPLE = Path(__file__).parents[2] / "examples" / "entries" / "entries.jsonl"


def compute_entropies(texts, distinct_punctuation):
    documents = build_documents(
        create_pipeline(Settings()).job.tokenizer(texts), np.ones(len(texts), int)
    )
    entropies = compute_branching_entropy(documents, distinct_punctuation=distinct_punctuation)
    return dict(zip(documents.words, entropies.tolist(), strict=True))


def test_branching_entropy_is_the_minimum_of_left_and_right():
    entropies = compute_entropies(
        ["买苹果吃", "卖苹果的", "买苹果了", "种苹果呢", "买葡萄吃", "卖葡萄吃"], False
    )
    # 苹果 follows 买, 买, 卖 and 种, and has four different characters on its right.
    assert entropies["苹果"] == pytest.approx(1.5 * log(2))
    assert entropies["葡萄"] == 0


def test_sentence_final_word_has_entropy_only_with_distinct_punctuation():
    texts = ["买苹果。", "卖苹果。", "种苹果。"]
    assert compute_entropies(texts, False)["苹果"] == 0
    assert compute_entropies(texts, True)["苹果"] == pytest.approx(log(3))


def test_keeps_the_most_frequent_words_and_breaks_ties_by_column():
    counts = sparse.csr_array(np.array([[1, 3, 1, 1], [0, 0, 5, 0]], np.float32))
    assert keep_top_counts(counts, 2).toarray().tolist() == [[1, 3, 0, 0], [0, 0, 5, 0]]
    assert counts.nnz == 5


def resolve_titles(terms, entries):
    result = leiju.cluster(terms, method="entry-discriminant", entries=entries)
    return result.columns["entry_title"]


def test_other_terms_disambiguate_the_sense(tmp_path):
    plants = {"月季": "蔷薇科的灌木，开花供观赏。", "牡丹": "落叶灌木，春季开花，常栽在庭园里。"}
    added = "".join(json.dumps({"term": t, "text": x}) + "\n" for t, x in plants.items())
    path = tmp_path / "entries.jsonl"
    path.write_text(EXAMPLE.read_text("utf-8") + added, "utf-8")
    assert resolve_titles(["杜鹃", "麻雀", "喜鹊"], path)[0] == "杜鹃（鸟）"
    assert resolve_titles(["杜鹃", "月季", "牡丹"], path)[0] == "杜鹃（植物）"


def test_term_resolves_to_its_exact_title_when_its_other_sense_is_listed(tmp_path):
    entries = {
        "黄连": "草本植物。",
        "黄连（炒）": "清热药材。",
        "黄芩": "清热药材，苦。",
        "黄柏": "清热药材，寒。",
    }
    (tmp_path / "a.json").write_text(json.dumps(entries), "utf-8")
    assert resolve_titles(list(entries), tmp_path / "a.json") == list(entries)
    assert resolve_titles(["黄连", "黄芩", "黄柏"], tmp_path / "a.json")[0] == "黄连（炒）"


def test_fusion_groups_terms_by_their_entries():
    fruit, music = ["梨", "葡萄", "荔枝", "枇杷", "芒果"], ["二胡", "琵琶", "唢呐", "钢琴", "吉他"]
    labels = leiju.cluster([*fruit, *music], 2, entries=EXAMPLE).labels
    assert len(set(labels[:5])) == len(set(labels[5:])) == 1
    assert labels[0] != labels[5]


@pytest.mark.parametrize("method", ["fusion", "entry-discriminant"])
def test_entries_that_match_no_text_raise_input_error(method):
    with pytest.raises(leiju.InputError, match="None of the texts has an entry"):
        leiju.cluster(["今天股市大涨", "今天股市大跌"], method=method, entries=EXAMPLE)
