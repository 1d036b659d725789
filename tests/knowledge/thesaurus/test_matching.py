from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import Segmenter, get_registry
from leiju.knowledge.thesaurus import Thesaurus, load_builtin_thesaurus, match_concepts, matching
from leiju.text.documents import build_documents
from leiju.text.normalization import normalize_texts
from leiju.text.segment import Tokenizer

CHARACTER_SEGMENTER = Segmenter("characters", "leiju", lambda text, use_hmm: list(text))
WORDS = st.text("球队菜", min_size=1, max_size=6)
WORD_LISTS = st.lists(st.lists(WORDS, max_size=5), min_size=1, max_size=4)
TEXTS = st.lists(st.text("球队菜，", max_size=12), min_size=1, max_size=6)


def create_documents(texts, segmenter=None, stop_words=()):
    tokens = Tokenizer(segmenter or get_registry().segmenters["rjieba"])(texts)
    return build_documents(tokens, np.ones(len(texts), np.int64), stop_words, [])


def create_thesaurus(word_lists):
    paths = [f"领域{index % 2}/概念{index}" for index in range(len(word_lists))]
    return Thesaurus(paths, list(map(" ".join, word_lists)))


def get_weights(matches, text_index):
    return {
        (
            matches.words[matches.word_indices[index]],
            matches.thesaurus.paths[matches.concept_indices[index]],
        ): float(matches.weights[index])
        for index in np.flatnonzero(matches.text_indices == text_index)
    }


@given(WORD_LISTS, TEXTS)
def test_matches_equal_a_naive_substring_search(word_lists, texts):
    thesaurus = create_thesaurus(word_lists)
    matches = match_concepts(thesaurus, create_documents(texts, CHARACTER_SEGMENTER))
    for text_index, text in enumerate(texts):
        weights = get_weights(matches, text_index)
        assert weights.keys() == {
            (word, path)
            for path, words in zip(thesaurus.paths, word_lists, strict=True)
            for word in words
            if word in text
        }
        for word in {word for word, _ in weights}:
            count = sum(text.startswith(word, start) for start in range(len(text)))
            total = sum(weight for key, weight in weights.items() if key[0] == word)
            assert total == pytest.approx(1 + np.log(count), abs=1e-4)


@given(WORD_LISTS, TEXTS)
def test_matches_of_a_text_do_not_depend_on_other_texts_or_blocks(word_lists, texts):
    thesaurus = create_thesaurus(word_lists)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matching, "_BLOCK_TOKENS", 7)
        matches = match_concepts(thesaurus, create_documents(texts, CHARACTER_SEGMENTER))
    for text_index, text in enumerate(texts):
        single_matches = match_concepts(thesaurus, create_documents([text], CHARACTER_SEGMENTER))
        assert get_weights(matches, text_index) == pytest.approx(get_weights(single_matches, 0))


@given(WORD_LISTS)
def test_ngram_counts_equal_naive_counts(word_lists):
    ngrams = create_thesaurus(word_lists).index.ngram_counts
    names = [key.tobytes().decode("utf-16-le").rstrip("\0") for key in ngrams.keys.astype("<u4")]
    counts = ngrams.counts.tocoo()
    actual = {
        (names[row], column): count
        for row, column, count in zip(counts.row, counts.col, counts.data, strict=True)
    }
    assert actual == Counter(
        (word[start : start + length], index)
        for index, words in enumerate(word_lists)
        for word in words
        for length in (1, 2)
        for start in range(len(word) - length + 1)
    )


def test_the_other_words_choose_the_sense():
    thesaurus = Thesaurus(["食品/水果", "数码/手机"], ["苹果 香蕉", "苹果 屏幕"])
    matches = match_concepts(thesaurus, create_documents(["苹果和香蕉", "苹果的屏幕", "苹果"]))
    fruit_weights = [get_weights(matches, index)["苹果", "食品/水果"] for index in range(3)]
    assert fruit_weights[0] > 0.8 and fruit_weights[1] < 0.2 and fruit_weights[2] == 0.5


def test_a_match_spans_whole_tokens_in_any_script_and_case():
    thesaurus = Thesaurus(["甲/乙"], ["和服 applewatch 电池续航 ai"])
    texts = ["质量和服务", "apple WATCH", "電池續航", "email"]
    matches = match_concepts(thesaurus, create_documents(texts))
    words = [[word for word, _ in get_weights(matches, index)] for index in range(4)]
    assert words == [[], ["applewatch"], ["电池续航"], []]


def test_a_stop_word_supplies_no_concept():
    thesaurus = Thesaurus(["甲/乙"], ["电池 续航 电池续航"])
    matches = match_concepts(thesaurus, create_documents(["电池续航"], stop_words=["电池"]))
    assert matches.words == ["续航"]


def test_the_builtin_thesaurus_lists_each_concept_and_word_once():
    thesaurus = load_builtin_thesaurus()
    repeated_names = [name for name, count in Counter(thesaurus.concept_names).items() if count > 1]
    assert repeated_names == ["综合"]
    assert len(set(thesaurus.paths)) == len(thesaurus.paths)
    assert thesaurus.index.senses.nnz == sum(len(line.split()) for line in thesaurus.word_lines)


def test_the_builtin_words_are_normalized():
    word_lines = load_builtin_thesaurus().word_lines
    assert normalize_texts(word_lines) == word_lines
