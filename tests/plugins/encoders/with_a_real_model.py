"""Run by name: it needs the extra `semantic`, and downloads a model."""

import leiju

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def test_texts_that_share_no_character_are_grouped_by_meaning():
    texts = ["小狗在叫", "股价暴跌", "The puppy barks", "Shares fell sharply"]
    labels = leiju.cluster(texts, 2, encoder=MODEL).labels
    assert labels[0] == labels[2] != labels[1] == labels[3]


def test_the_end_of_a_long_text_counts():
    start = "今天天气很好，我们一起出门散步。" * 12
    ends = [
        "小狗追着猫跑。",
        "股价暴跌，投资者亏损。",
        "The puppy chased a cat. ",
        "Shares fell sharply. ",
    ]
    labels = leiju.cluster([start + end * 30 for end in ends], 2, encoder=MODEL).labels
    assert labels[0] == labels[2] != labels[1] == labels[3]
