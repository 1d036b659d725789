"""Tests of the spellings of cluster counts."""

import pytest
from pydantic import ValidationError

from leiju.domain.settings import Settings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("八", (8,)),
        ("8个", (8,)),
        ("１２ 个类别", (12,)),
        ("十二类", (12,)),
        ("二十", (20,)),
        ("4、2", (4, 2)),
        (" 4  2 ", (4, 2)),
        ("4， 2", (4, 2)),
        ("四个大类，两个子类", (4, 2)),
    ],
)
def test_a_count_is_read_in_any_spelling(text, expected):
    assert Settings(clusters=text).clusters == expected


@pytest.mark.parametrize("text", ["七八", "七八个", "几个", "个", "4,,2", "8-10", "零", "2.5"])
def test_an_ambiguous_count_is_refused(text):
    with pytest.raises(ValidationError):
        Settings(clusters=text)
