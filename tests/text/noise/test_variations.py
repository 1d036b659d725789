"""A second model-written input for each kind of noise, with other texts and another variation."""

import re

import pytest

import leiju
from tests.text.noise.test_cases import NOISE, NON_ANSWER, assert_three_topics, list_words

TEXTS = [
    *["食堂饭菜太咸", "宿舍热水经常断", "图书馆座位不够"],
    *["食堂打饭排队太久", "宿舍空调坏了没人修", "图书馆自习室太吵"],
    *["食堂饭菜里有头发", "宿舍晚上没有热水", "图书馆闭馆太早"],
    *["食堂窗口涨价，饭菜量少", "宿舍楼洗衣机太少", "图书馆占座严重，座位难找"],
    *["二食堂饭菜是凉的", "宿舍隔音差，空调噪音大", "图书馆借书系统总出错"],
    *["食堂餐具不干净", "宿舍热水水压太小", "图书馆座位没有插座"],
    *["食堂早餐种类少", "宿舍门禁时间太早", "图书馆新书太少"],
    *["清真食堂饭菜太油", "宿舍卫生间漏水", "图书馆自习座位要预约"],
]


def decorate_texts(*templates):
    """Return `TEXTS` in `templates`, which are spread evenly over the three topics."""
    return [
        templates[index // 3 % len(templates)].replace("{}", text)
        for index, text in enumerate(TEXTS)
    ]


def tag_words(text):
    return " ".join(f"{word}_{'n' if len(word) > 1 else 'u'}" for word in re.findall("..?", text))


RADICALS = str.maketrans("食水门长生太音用自", "⻝⽔⻔⻓⽣太⾳⽤⾃")
VARIATIONS = {
    "emoji codes": (
        decorate_texts("[泪奔]{}", "{}[微笑][裂开]", "{}[tv_无奈]", "{}[小丑竟是我]"),
        {"[旺柴][旺柴]": NOISE, "[Facepalm]": NOISE, "[偷笑R] [偷笑R]": NOISE, "[送花]": NOISE},
    ),
    "non-answers": (
        TEXTS,
        dict.fromkeys(
            [
                *["暂时没有。", "没有意见和建议", "N/A", "（未填写）", "不清楚", "无。", "沒有"],
                *[
                    "买家未作出评价",
                    "该用户没有填写评论！",
                    "没啥建议，谢谢",
                    "暂时没想到",
                    "无无无",
                ],
            ],
            NON_ANSWER,
        ),
    ),
    "platform wording": (
        decorate_texts(
            "{}O网页链接",
            "{}//@校园墙:本周社团招新开始了",
            "回复@小舟:{} 查看图片",
            "{}…全文",
            "{} L校园君的秒拍视频",
        ),
        {"轉發微博": NOISE, "分享视频": NOISE, "Repost": NOISE, "转发微博 查看图片": NOISE},
    ),
    "hashtags": (
        decorate_texts(
            "#大学生活# {}",
            "#我的校园日记#{}",
            "{} #开学季 #上热门",
            "{}#碎碎念[话题]# #日常[话题]#",
        ),
        {},
    ),
    "chat rows": (
        TEXTS,
        dict.fromkeys(
            [
                *["[图片]", "[动画表情]", '[语音] 5"', "你撤回了一条消息", "小舟加入本群。"],
                'wxid_abc1:\n<?xml version="1.0"?><msg><videomsg length="1" /></msg>',
                '<sysmsg type="pat"><pat><template>拍了拍</template></pat></sysmsg>',
                *["“小舟”修改群名为“三班”", "小舟领取了你的红包", "[文件]课程表.xlsx"],
            ],
            NOISE,
        ),
    ),
    "entities": (
        decorate_texts(
            "&amp;ldquo;{}&amp;rdquo;", "{}&amp;amp;nbsp;&amp;#8230;", "{}&amp;lt;br/&amp;gt;"
        ),
        {},
    ),
    "POS tags": (list(map(tag_words, TEXTS)), {}),
    "spaced characters": (["\u3000".join(text) for text in TEXTS], {}),
    "escapes": (
        decorate_texts(r"\t{}\n\n", r"\ufeff{}\u200b", r"{}\\u3000\\xa0", "{}_x000D_"),
        {},
    ),
    "radicals": ([text.translate(RADICALS) for text in TEXTS], {}),
    "callers' names": (
        decorate_texts("学生赵晓峰来电反映，{}", "孙女士投诉：{}", "{}（周文博）", "黄丽娟：{}"),
        {},
    ),
}


@pytest.mark.parametrize("kind", VARIATIONS)
def test_noise_leaves_the_words_and_clusters_of_the_clean_texts(kind):
    texts, reasons = VARIATIONS[kind]
    result = leiju.cluster([*texts, *reasons])
    assert dict(zip(reasons, result.reasons[len(texts) :], strict=True)) == reasons
    # The segmenter may divide the word before a hashtag differently.
    assert list(map("".join, list_words([*texts, *reasons]))) == list(
        map("".join, list_words(TEXTS))
    )
    assert_three_topics(result)


SEEDS = {
    "a.txt": "topics = [\n ['食堂', '饭菜'],\n ['宿舍', '热水'],\n ['图书馆', '座位'],\n]\n",
    "a.csv": "食堂,宿舍,图书馆\n饭菜,热水,座位\n,空调,自习\n,门禁,\n",
    "a.json": '{"version": 2, "topics": [{"id": 1, "label": "食堂", "keywords": ["饭菜"]}, '
    '{"id": 2, "label": "宿舍", "keywords": ["热水"]}, '
    '{"label": "图书馆", "keywords": ["座位"]}]}',
    "a.yml": "校园:\n  食堂: [饭菜, 餐具]\n  宿舍: [热水]\n学习:\n  图书馆: [座位]\n",
}


@pytest.mark.parametrize("name", SEEDS)
def test_seed_layouts(name, tmp_path):
    (tmp_path / name).write_text(SEEDS[name], "utf-8")
    result = leiju.cluster(TEXTS, seeds=tmp_path / name)
    assert list(result.settings.seeds) == ["食堂", "宿舍", "图书馆"]
    assert_three_topics(result)


def test_a_taxonomy_under_an_envelope_is_read_as_its_sheet_is(tmp_path):
    path = tmp_path / "tree.json"
    path.write_text(
        '{"status": 200, "msg": "ok", "result": [{"value": 1, "label": "餐饮", "subList": '
        '[{"value": 2, "label": "食堂"}, {"value": 3, "label": "饭菜", "subList": null}]}, '
        '{"value": 4, "label": "住宿", "subList": [{"value": 5, "label": "宿舍"}]}, '
        '{"value": 6, "label": "学习", "subList": [{"value": 7, "label": "图书馆"}]}]}',
        "utf-8",
    )
    result = leiju.cluster(TEXTS, method="ontology-layered", ontology=path)
    path = tmp_path / "tree.csv"
    path.write_text("一级,二级\n餐饮,食堂\n餐饮,饭菜\n住宿,宿舍\n学习,图书馆\n", "utf-8")
    expected = leiju.cluster(TEXTS, method="ontology-layered", ontology=path)
    assert [item.name for item in result.clusters] == [item.name for item in expected.clusters]
    assert_three_topics(result)


def test_a_word_list_with_tags_before_counts(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(
        "自习室\tnis\t20\n清真食堂 nis 3 n 1\n门禁卡 gi 8\n校园网\nUSB 接口 nz 2\n", "utf-8"
    )
    words = leiju.cluster(TEXTS, dictionary=path).settings.dictionary
    assert words == ("自习室", "清真食堂", "门禁卡", "校园网", "USB 接口")
