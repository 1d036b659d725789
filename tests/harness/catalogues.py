"""Consistency checks for the message catalogues of the web page and the report."""

import json
import re
from pathlib import Path

import leiju

REPORT_ASSET_DIRECTORY = Path(leiju.__file__).parent / "report" / "assets"
_COMMON_DIRECTORY = REPORT_ASSET_DIRECTORY / "common"


def check_catalogues(directory):
    """Assert that every message used by the scripts in `directory` exists in both languages.

    Return the Chinese and English catalogues, merged with the common ones.
    """
    chinese, english = (
        json.loads((_COMMON_DIRECTORY / name).read_bytes())
        | json.loads((directory / name).read_bytes())
        for name in ("zh.json", "en.json")
    )
    paths = [*directory.glob("*.js"), *_COMMON_DIRECTORY.glob("*.js")]
    source = "".join(path.read_text("utf-8") for path in paths)
    used_keys = set(re.findall(r'\bformatMessage\(\s*"([^"]+)"', source))
    assert used_keys
    assert used_keys - english.keys() == set()
    for key, message in english.items():
        if not key.endswith(".one"):  # Chinese has no singular forms.
            assert _list_placeholders(message) == _list_placeholders(chinese[key]), key
    return chinese, english


def _list_placeholders(message):
    return sorted(re.findall(r"{\w+}", message))
