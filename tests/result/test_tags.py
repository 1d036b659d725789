import csv
import json

import pytest

import leiju
from leiju.corpus import from_texts
from leiju.domain.tags import find_tags
from tests.reviews import generate_reviews

TAGS = {"食品安全": ["头发", "虫", "-虫草", "拉肚子"], "unused": ["发票"]}
TEXTS = [
    *generate_reviews(40),
    "送餐太慢了，菜里有頭髮，还有虫子",
    "虫草汤味道不好吃",
    "吃完拉肚子",
]


@pytest.mark.parametrize("unit", ["row", "clause"])
def test_every_matching_row_is_counted_and_exported_once(unit, tmp_path):
    result = leiju.cluster(TEXTS, 3, unit=unit, tags=TAGS)
    assert result.labels == leiju.cluster(TEXTS, 3, unit=unit).labels
    result.merge("C1", "C2").save(tmp_path / "run")
    summary = json.loads((tmp_path / "run/clusters.json").read_bytes())
    assert [(tag["name"], tag["size"]) for tag in summary["tags"]] == [
        ("食品安全", 2),
        ("unused", 0),
    ]
    with (tmp_path / "run/tags.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = [(line["row"], line["words"], line["text"]) for line in csv.DictReader(file)]
    assert lines == [("41", "头发; 虫", TEXTS[40]), ("43", "拉肚子", TEXTS[42])]
    assert result.assign(["有只虫", "太慢了"]).columns["tags"] == ["食品安全", ""]


def test_latin_words_match_whole_and_a_bare_name_is_its_own_word():
    corpus = from_texts(["a BUG here", "debugging", "有bug了", "退款", ""])
    bug, refund, blank = find_tags({"bug": ["bug"], "退款": [], "blank": [" "]}, corpus)
    assert (list(bug.found), list(refund.found), blank.size) == ([1, 3], [4], 0)
