import pytest

from leiju import InputError
from leiju.corpus import Upload, read_words
from tests.corpus.files import build_xlsx


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["的", "", " 了 ", "的", "#", ",", '"'], ["的", "了", "#", ",", '"']),
        (["奥迪 A4L", "iPhone 15", "小米 14", "维生素 c"], None),
        (["iPhone 15", "Windows 11"], None),
        (["中国\t1932582", "小米 14\t20"], ["中国", "小米 14"]),
        (["云计算 5", "好用 300"], ["云计算", "好用"]),
        (["创新办 3 i", "凱特琳 nz", "台中", "云计算 5"], ["创新办", "凱特琳", "台中", "云计算"]),
        (["iPhone 15 100 nz", "Mate 60", "奥迪 A4L 10"], ["iPhone 15", "Mate 60", "奥迪 A4L"]),
        ([], []),
    ],
)
def test_counts_and_tags_are_dropped_and_terms_kept_whole(lines, expected):
    assert read_words(Upload("words.txt", "\n".join(lines).encode("utf-8"))) == (expected or lines)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_encoding_and_line_ends_do_not_matter(encoding):
    data = "我们\r这个\r\n东西\n".encode(encoding)
    assert read_words(Upload("words.txt", data)) == ["我们", "这个", "东西"]


@pytest.mark.parametrize(
    "data", [build_xlsx([["小米 14", 5], ["好用", 3]]), "小米 14,5\n好用,3".encode()]
)
def test_a_spreadsheet_gives_its_first_column(data):
    assert read_words(Upload("words.csv", data)) == ["小米 14", "好用"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "外卖，商家、东西"),
        ("a.txt", "外卖 商家 东西"),
        ("a.txt", "['外卖', '商家', '东西']"),
        ("a.json", '[\n  "外卖",\n  "商家",\n  "东西"\n]'),
        ("a.txt", "# 我的停用词\n1. 外卖\n2. 商家\u200b\n3. 东西"),
        ("a.txt", "外卖,5\n商家,3\n东西,3"),
        ("a.csv", "外卖,商家,东西"),
        ("a.csv", "我的词表,\n序号,停用词\n1,外卖\n2,商家\n3,东西"),
        ("a.csv", "1,外卖\n2,商家\n3,东西"),
    ],
)
def test_common_list_formats_give_the_same_words(name, content):
    assert read_words(Upload(name, content.encode())) == ["外卖", "商家", "东西"]


def test_punctuation_among_words_is_kept():
    words = ["[", "的", "了", "，也", "1.", "一不做，二不休", "歌词", "、", "]"]
    assert read_words(Upload("a.txt", "\n".join(words).encode())) == words


def test_rich_text_is_rejected():
    with pytest.raises(InputError, match="RTF"):
        read_words(Upload("a.txt", rb"{\rtf1\ansi word}"))
