import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju.interfaces.registry import get_registry
from leiju.text.documents import build_documents
from leiju.text.normalization import normalize_text, normalize_texts, strip_markup
from leiju.text.roles import TokenRole
from leiju.text.segment import Tokenizer
from leiju.text.tokens import concatenate_tokens


def build_tokenizer(dictionary=(), segmenter="rjieba"):
    return Tokenizer(get_registry().segmenters[segmenter], dictionary)


def extract_words(text, dictionary=(), stop_words=()):
    documents = build_documents(
        concatenate_tokens([build_tokenizer(dictionary)([text])]), np.ones(1, int), stop_words
    )
    counts, names = documents.count_words_by_role(TokenRole.WORD)
    return {names[column] for column in counts.indices}


@pytest.mark.parametrize(
    ("text", "variant"), [("手機電池", "手机电池"), ("ＡＩ芯片", "AI芯片"), ("iPhone", "iphone")]
)
def test_script_width_and_case_give_the_same_words(text, variant):
    assert extract_words(text) == extract_words(variant) != set()


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_latin_words_and_percentages_are_not_split(segmenter):
    tokens = build_tokenizer(segmenter=segmenter)(["Apple Watch 和 C++ 涨了3.5% café привет", "二"])
    assert {"apple", "watch", "c++", "3.5%", "café", "привет"} <= set(tokens.get_tokens(0))
    assert tokens.get_tokens(1) == ["二"]


def test_one_character_words_count():
    assert extract_words("猫, 狗, 车") == {"猫", "狗", "车"}


def test_dictionary_terms_with_spaces_and_brackets_are_not_split():
    words = extract_words("买奥迪 A4L还是宝马(进口)，问AI", ["奥迪 A4L", "宝马（进口）", "AI"])
    assert {"奥迪 a4l", "宝马(进口)", "ai"} <= words


def test_dictionary_terms_respect_word_boundaries():
    assert extract_words("AirPods的产品和服务", ["AI", "和服"]) == {"airpods", "产品", "服务"}


@pytest.mark.parametrize("text", ["不好吃", "不是很好吃", "并不觉得好吃", "一点都不好吃"])
def test_negated_phrase_maps_to_its_canonical_form(text):
    assert extract_words(text) == {"不好吃"}


def test_sentiment_words_are_content_words():
    assert extract_words("味道一般") == {"味道", "一般"}


def test_negation_stops_at_punctuation():
    assert "好吃" in extract_words("不，好吃")


def test_urls_mentions_and_html_are_stripped():
    text = "@小明 物流&nbsp;<br/>https://t.example/a?b=1 me@mail.example"
    assert extract_words(text) == {"物流"}


def test_mention_does_not_consume_the_rest_of_the_sentence():
    assert {"快递", "送到"} <= extract_words("@客服你们的快递三天了还在路上究竟什么时候送到")


def test_word_lists_do_not_leak_between_tokenizers():
    assert extract_words("螺狮粉丝很辛辣", ["狮粉丝很"], ["辛辣"]) != extract_words(
        "螺狮粉丝很辛辣"
    )
    assert "辛辣" in extract_words("螺狮粉丝很辛辣")
    assert "狮粉丝很" not in extract_words("螺狮粉丝很辛辣")


@given(st.lists(st.text(), max_size=30))
def test_normalization_preserves_offsets(texts):
    normalized = normalize_texts(texts)
    assert [len(text) for text in normalized] == [len(text) for text in texts]
    assert normalized == [normalize_text(text) for text in texts]


@given(st.lists(st.text("不是很好吃的 aé3.%\n\r\x00，猫"), min_size=2, max_size=8), st.data())
def test_tokens_concatenate_to_their_texts_for_any_sharding(texts, data):
    split_index = data.draw(st.integers(1, len(texts) - 1))
    tokenize = build_tokenizer(["很好", "a 猫"])
    unsharded, sharded = (
        concatenate_tokens([tokenize(texts)]),
        concatenate_tokens([tokenize(texts[:split_index]), tokenize(texts[split_index:])]),
    )
    assert (unsharded.vocabulary, unsharded.ids.tolist()) == (
        sharded.vocabulary,
        sharded.ids.tolist(),
    )
    assert ["".join(unsharded.get_tokens(i)) for i in range(len(texts))] == [
        normalize_text(strip_markup(text)) for text in texts
    ]
