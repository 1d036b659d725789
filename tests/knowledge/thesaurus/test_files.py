import pytest

from leiju import InputError
from leiju.knowledge.thesaurus import Thesaurus
from leiju.knowledge.thesaurus.files import extend_thesaurus, open_thesaurus

BASE = Thesaurus(["汽车/综合", "汽车/车型", "农业/林业"], ["汽车", "轿车", "森林 森林人"])
CONTENT = "汽车/车型: 森林人 傲虎\n公司/产品: 甲盒 乙盒\n"


def get_concepts(thesaurus):
    lines = zip(thesaurus.paths, thesaurus.word_lines, strict=True)
    return {path: set(line.split()) for path, line in lines}


def test_an_added_word_loses_its_builtin_senses():
    concepts = get_concepts(extend_thesaurus(BASE, {"汽车/车型": ["森林人"]}))
    assert concepts["汽车/车型"] == {"轿车", "森林人"}
    assert concepts["农业/林业"] == {"森林"}


@pytest.mark.parametrize(
    ("name", "expected_path"),
    [
        ("汽車 ／ 車型", "汽车/车型"),
        ("车型", "汽车/车型"),
        ("汽车", "汽车/综合"),
        ("汽車/异响", "汽车/异响"),
        ("产品", "产品/综合"),
        ("产品/硬件/盒子", "产品/硬件/盒子"),
    ],
)
def test_a_name_resolves_to_a_path(name, expected_path):
    assert "傲虎" in get_concepts(extend_thesaurus(BASE, {name: ["傲虎"]}))[expected_path]


def test_spaces_either_separate_words_or_belong_to_a_term():
    concepts = get_concepts(extend_thesaurus(BASE, {"产品/手表": ["Apple Watch"]}))
    assert concepts["产品/手表"] == {"applewatch", "apple", "watch"}


@pytest.mark.parametrize(
    "content",
    [
        CONTENT.encode("utf-8-sig"),
        CONTENT.replace("\n", "\r\n").encode("utf-16"),
        "# 注释\n\n公司/产品：乙盒、甲盒\n汽车/车型：森林人，傲虎".encode("gbk"),
    ],
)
def test_equivalent_files_have_one_fingerprint(tmp_path, content):
    (tmp_path / "expected.txt").write_text(CONTENT, "utf-8")
    (tmp_path / "actual.txt").write_bytes(content)
    expected = open_thesaurus(str(tmp_path / "expected.txt"))
    assert get_concepts(expected)["公司/产品"] == {"甲盒", "乙盒"}
    assert open_thesaurus(str(tmp_path / "actual.txt")).fingerprint == expected.fingerprint


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("森林人\n傲虎\n", "No line lists any word"),
        ("/: 傲虎", "is not a name"),
        ("甲/乙: " + "长" * 101, "longer than 100 characters"),
    ],
)
def test_an_invalid_file_is_rejected_by_name(tmp_path, content, message):
    (tmp_path / "words.txt").write_text(content, "utf-8")
    with pytest.raises(InputError, match=rf"words\.txt.*{message}"):
        open_thesaurus(str(tmp_path / "words.txt"))


def test_compression_preserves_the_content():
    thesaurus = Thesaurus(["甲/乙", "甲/𠮷"], ["𠮷野家 a", ""])
    assert (
        Thesaurus.decompress_content(thesaurus.compress_content().tobytes()).fingerprint
        == thesaurus.fingerprint
    )
