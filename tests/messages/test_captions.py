"""The captions of the page and the report agree with the messages that refer to them."""

import json
import re

import pytest

from leiju.messages import LANGUAGES, Message, format_message
from leiju.messages.catalogue import has_message
from tests.messages.sources import ROOT

PAGE_DIRECTORY = ROOT / "services" / "leiju_services" / "page"
REPORT_DIRECTORY = ROOT / "shared" / "leiju" / "report" / "assets"
SETTING_BY_CAPTION_KEY = {
    "count": "clusters",
    "method": "method",
    "options": "options",
    "sheets": "sheet",
    "where": "where",
}


def read_captions(language, *directories):
    paths = (path for directory in directories for path in directory.rglob(f"{language}.json"))
    return [item for path in paths for item in json.loads(path.read_bytes()).items()]


@pytest.mark.parametrize("language", LANGUAGES)
def test_messages_name_a_control_by_its_caption(language):
    labels = []
    for key, caption in read_captions(language, PAGE_DIRECTORY):
        key = f"setting.{SETTING_BY_CAPTION_KEY[key]}" if key in SETTING_BY_CAPTION_KEY else key
        code = re.sub("[._]", "-", key.replace("kind.", "setting."))
        if code.startswith(("setting-", "option-", "method-")) and has_message(code):
            labels.append((caption, format_message(Message(code), language)))
    assert len(labels) > 20
    assert [(caption, label) for caption, label in labels if not caption.startswith(label)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_caption_names_a_flag(language):
    captions = read_captions(language, PAGE_DIRECTORY, REPORT_DIRECTORY)
    assert len(captions) > 100
    assert [key for key, caption in captions if re.search(r"--[a-z]", caption)] == []
