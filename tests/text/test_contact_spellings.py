"""The spellings that docs/benchmarks/feedback.md reports on."""

import re
from pathlib import Path

import pytest

from leiju.text.masking.masker import Masker

LINES = [
    line
    for path in sorted(Path(__file__).parent.glob("contact_spellings_*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()[1:]
]


@pytest.mark.parametrize("line", LINES)
def test_every_letter_and_digit_of_the_marked_detail_is_masked(line):
    parts = re.split("[⟦⟧]", line)
    text = "".join(parts)
    is_private = [index % 2 == 1 for index, part in enumerate(parts) for _ in part]
    masked = {offset for span in Masker([text]).find_spans(text) for offset in range(*span)}
    private = [offset for offset, char in enumerate(text) if is_private[offset] and char.isalnum()]
    assert private
    assert "".join(text[offset] for offset in private if offset not in masked) == ""
