import copy
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju import InputError, Message
from leiju.corpus import Upload, read_corpus
from leiju.messages import (
    Audience,
    decode_message,
    encode_message,
    format_help,
    format_message,
    format_reason,
    join_messages,
    translate_message,
    use_audience,
)
from leiju.messages.catalogue import has_message
from leiju.storage.schema import decode_run, encode_run

TEXTS = ["今天股市大涨", "今天股市大跌", "球队赢得比赛", "球队输掉比赛"]
PARAMETERS = st.recursive(
    st.text() | st.integers() | st.floats(allow_nan=False),
    lambda values: (
        st.lists(values, max_size=3)
        | st.builds(lambda a, b: Message("core-prefixed", name=a, cause=b), values, values)
    ),
)


@pytest.mark.parametrize(
    ("language", "interface", "expected"),
    [
        ("en", "cli", "The method same-issue finds its own groups. Leave out --clusters."),
        ("en", "python", "The method same-issue finds its own groups. Leave out `clusters`."),
        ("zh", "cli", "方法 same-issue 会自己确定分组，请去掉 --clusters。"),
        ("zh", "page", "方法「同一事项归并」会自己确定分组，请去掉「类别数」。"),
    ],
)
def test_an_error_is_worded_for_its_reader(language, interface, expected):
    with pytest.raises(InputError) as raised:
        leiju.cluster(TEXTS, 2, method="same-issue")
    with use_audience(Audience(language, interface)):
        assert str(raised.value) == expected
    assert raised.value.code == "run-setting-unused"


def test_an_error_with_a_file_name_has_the_code_of_its_cause():
    with pytest.raises(InputError, match=r"^a\.csv: The file holds no") as raised:
        read_corpus(Upload("a.csv", b""))
    assert raised.value.code == "corpus-empty-file"


def test_a_plugins_own_text_is_shown_as_it_is():
    error = InputError("Needs { $more } words.")
    with use_audience(Audience("zh", "page")):
        assert (str(error), error.code) == ("Needs { $more } words.", "core-invalid-input")
        assert format_help("../en/core") == "../en/core"
        assert format_reason("too short") == "too short"
    assert translate_message("A note.") == {"en": "A note.", "zh": "A note."}


@given(PARAMETERS)
def test_a_message_survives_storing_and_copying(value):
    message = Message("core-quoted", text=value)
    stored = json.loads(json.dumps(encode_message(message)))
    for restored in (decode_message("", stored), copy.deepcopy(message)):
        assert translate_message(restored) == translate_message(message)
        assert restored.parameters == message.parameters


@given(st.text())
def test_a_parameter_is_never_interpreted(text):
    assert format_message(Message("core-quoted", text=text), "zh") == f"“{text}”"


@pytest.mark.parametrize(
    "stored",
    [
        None,
        {"code": "later-release", "parameters": {}},
        {"code": "core-quoted", "parameters": {"renamed": 1}},
        {"code": "core-quoted", "parameters": {"text": {"code": "a-b", "parameters": {}}}},
    ],
)
def test_the_stored_text_replaces_a_message_that_cannot_be_worded(stored):
    assert translate_message(decode_message("As stored.", stored))["zh"] == "As stored."


def test_a_flag_is_set_off_from_chinese():
    message = Message("corpus-no-sheets")
    assert format_message(message, "zh", "page").endswith("请去掉「工作表」。")
    with pytest.raises(InputError) as raised:
        leiju.classify(TEXTS)
    with use_audience(Audience("zh", "cli")):
        assert "请提供 --taxonomy、--label-column 或两者" in str(raised.value)


def test_sentences_are_joined_as_each_language_does():
    message = join_messages([Message("core-error"), "", Message("core-invalid-input")])
    assert translate_message(message) == {
        "en": "An error occurred. The input is invalid.",
        "zh": "发生错误。输入有误。",
    }


def test_a_saved_note_is_worded_for_whoever_loads_it(tmp_path, monkeypatch):
    leiju.cluster(TEXTS, 2, stop_words=["今天"]).save(tmp_path / "en")
    monkeypatch.setenv("LEIJU_LANG", "zh")
    leiju.cluster(TEXTS, 2, stop_words=["今天"]).save(tmp_path / "zh")
    result = leiju.load(tmp_path / "en")
    assert "停用词（共 1 个）：今天。" in result.notes
    for name in ("clusters.json", "assignments.csv", "state.npz"):
        assert (tmp_path / "en" / name).read_bytes() == (tmp_path / "zh" / name).read_bytes(), name

    document = encode_run(result)
    del document["note_messages"]
    assert "Read the stop words (1) as 今天." in decode_run(document).notes


def test_importing_the_library_parses_no_message():
    script = "import sys, leiju; leiju.get_registry().methods; assert 'fluent' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_codes_in_the_manual_exist():
    manual = (Path(__file__).parents[2] / "docs" / "languages.md").read_text("utf-8")
    codes = re.findall(r"`([a-z]+(?:-[a-z]+)+)`", manual)
    assert len(codes) > 10
    assert [code for code in codes if not has_message(code)] == []
