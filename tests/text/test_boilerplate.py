from itertools import product

import pytest

import leiju
from leiju.algorithms.metrics import compute_agreement_metrics

FOOTER = "本条反馈来自掌上商城安卓客户端"
FORM = "外形外观：{}\n拍照效果：{}\n其他特色：{}"


def join_names_and_keywords(result):
    return " ".join(
        word for cluster in result.clusters for word in (cluster.name, *cluster.keywords)
    )


@pytest.mark.parametrize("period", [1, 3])
@pytest.mark.parametrize("separator", [" ", "", "\n——"])
def test_a_footer_neither_forms_nor_names_clusters(comments, period, separator):
    has_footer = [row % period == 0 for row in range(len(comments))]
    result = leiju.cluster(
        [
            text + (separator + FOOTER) * is_signed
            for text, is_signed in zip(comments, has_footer, strict=True)
        ],
        8,
    )
    assert not {"掌上", "商城", "安卓", "客户端"} & set(
        join_names_and_keywords(result).replace("、", " ").split()
    )
    assert compute_agreement_metrics(has_footer, result.cluster_indices)["ami"] < 0.05


def test_a_forms_headings_neither_form_nor_name_clusters(comments):
    has_form = [row % 5 == 0 for row in range(len(comments))]
    texts = [
        FORM.format(text[:6], text[6:12], text[12:]) if is_form else text
        for text, is_form in zip(comments, has_form, strict=True)
    ]
    result = leiju.cluster(texts, 8)
    assert not any(
        word in join_names_and_keywords(result) for word in ("外形", "外观", "拍照", "效果", "特色")
    )
    assert compute_agreement_metrics(has_form, result.cluster_indices)["ami"] < 0.05


def test_repeated_sentence_that_is_the_main_content_is_not_removed():
    complaints = ["快递太慢等了整整一个星期", "质量很差用了一次就坏掉"]
    product_names = ["雨伞", "台灯", "水杯", "耳机", "书包", "闹钟", "毛巾", "剪刀"]
    result = leiju.cluster(
        [
            f"{product_name}，{complaint}"
            for complaint, product_name in product(complaints, product_names)
        ],
        2,
    )
    assert len(set(result.labels[:8])) == len(set(result.labels[8:])) == 1
    assert result.labels[0] != result.labels[8]
