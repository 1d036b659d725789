from pathlib import Path

import pytest

import leiju
from leiju.corpus import Upload, read_corpus, read_named_lists

SEEDS = {"物流": ["配送", "骑手"], "售后": ["客服", "退款"]}


@pytest.mark.parametrize("count", [8, None])
def test_seeds_keep_their_identity_and_other_themes_emerge(comments, count):
    result = leiju.cluster(comments, count, seeds={**SEEDS, "航天": ["火箭"]})
    by_name = {cluster.name: cluster for cluster in result.clusters}
    assert "骑手" in by_name["物流"].keywords
    assert "客服" in by_name["售后"].keywords
    assert len(by_name) == count or (count is None and len(by_name) >= 6)
    assert "The seed 航天 is unused: no text fits it." in result.notes


def test_example_rows_stay_in_their_seed(comments):
    result = leiju.cluster(comments, 8, seeds={"我的": ["#1", "#2"]})
    assert [result[label].name for label in result.labels[:2]] == ["我的", "我的"]


@pytest.mark.parametrize(
    ("seeds", "cause"), [({"甲": ["#999"]}, "row 999"), (SEEDS | {"价格": []}, "3 seeds for 2")]
)
def test_impossible_seeds_say_why(comments, seeds, cause):
    with pytest.raises(leiju.InputError, match=cause):
        leiju.cluster(comments, 2, seeds=seeds)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "物流: 配送, 骑手\n售后: 客服, 退款\n"),
        ("a.txt", "物流：配送、骑手\r\n\r\n售后：客服 退款"),
        ("a.txt", "物流 配送 骑手\n售后\t客服\t退款"),
        ("a.csv", '名称,词\n物流,"配送,骑手"\n售后,客服\n,退款\n'),
    ],
)
def test_a_seed_file_reads_as_people_type_it(name, content):
    assert read_named_lists(Upload(name, content.encode("gbk"))) == SEEDS


CONTROL_FILE = Path(__file__).parents[1] / "text" / "noise" / "cases" / "control.csv"


def list_root_names(result):
    return [label and result[label.split(".")[0]].name for label in result.labels]


@pytest.mark.parametrize(
    ("seeds", "topic"), [({"设备": ["电梯"]}, "电梯"), ({"卫生": ["垃圾"]}, "垃圾")]
)
def test_a_seed_takes_its_topic_and_leaves_the_others_intact(seeds, topic):
    corpus = read_corpus(CONTROL_FILE)
    names = list_root_names(leiju.cluster(corpus.texts, seeds=seeds))
    pairs = set(zip(corpus.table.columns["topic"], names, strict=True))
    assert len(pairs) == len(set(names)) == 3
    assert (topic, *seeds) in pairs


def test_a_small_seed_takes_only_its_rows_under_any_random_seed(comments):
    invoices = ["没有给我开发票", "发票抬头写错了", "什么时候补开发票"]
    texts = [*invoices, "打开才发现少了一样", "骑手出发太晚", "发现包装破了", *comments]
    for seed in range(3):
        names = list_root_names(leiju.cluster(texts, seeds={"发票": []}, seed=seed))
        assert [text for text, name in zip(texts, names, strict=True) if name == "发票"] == [
            text for text in texts if "发票" in text
        ]


def test_a_compound_name_works_through_its_words(comments):
    about = ["学校乱收费", "学校每学期的收费不透明", "收费太高的民办学校"]
    unrelated = ["学校门口堵车", "停车场收费太高"]
    names = list_root_names(leiju.cluster([*about, *unrelated, *comments], seeds={"学校收费": []}))
    assert [index for index, name in enumerate(names) if name == "学校收费"] == [0, 1, 2]
