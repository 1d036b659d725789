import json

import pandas as pd
import pytest

from leiju.errors import InputError
from tests.corpus.files import COLUMNS, HEADER, RECORDS, TEXTS, read_content

OBJECTS = [dict(zip(HEADER, record, strict=True)) for record in RECORDS]
LINES = "\n".join(map(json.dumps, OBJECTS))


@pytest.mark.parametrize("name", ["in.json", "stdin"])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.replace("\n", ",\r\n\r\n"),
        json.dumps(OBJECTS, indent=2, ensure_ascii=False),
        json.dumps({"message": "ok", "errors": [], "data": {"total": 6, "items": OBJECTS}}),
        json.dumps([HEADER, *RECORDS]),
        json.dumps(COLUMNS),
        pd.DataFrame(COLUMNS).to_json(),
        pd.DataFrame(COLUMNS).to_json(orient="split"),
    ],
    ids=["lines", "commas", "list", "wrapped", "rows", "columns", "frame", "split"],
)
def test_every_shape_gives_the_same_table(content, name):
    assert read_content(content, name).table.columns == COLUMNS


@pytest.mark.parametrize(
    "document", [TEXTS, {"texts": TEXTS}, dict(enumerate(TEXTS)), dict(enumerate(OBJECTS))]
)
def test_lists_of_strings_and_records_by_key_are_read(document):
    assert read_content(json.dumps(document), "stdin").texts == TEXTS


@pytest.mark.parametrize("name", ["in.jsonl", "in.json", "stdin"])
def test_one_record_with_a_list_is_not_a_wrapper(name):
    assert read_content('{"text": "送得太慢了", "tags": ["慢", "差"]}', name).texts == [
        "送得太慢了"
    ]


def test_numbers_are_unchanged():
    ids = ["110101199003071237", "1.10", "1e400", "9" * 5000]
    content = "\n".join(f'{{"id": {number}, "text": "好"}}' for number in ids)
    assert read_content(content, "in.jsonl").table.columns["id"] == ids


def test_nested_missing_and_null_values_become_cells():
    content = '{"text": "好", "user": {"vip": true}}\n{"text": null, "n": NaN, "id": 2}\n{}\nnull'
    assert read_content(content, "in.jsonl").table.columns == {
        "text": ["好", ""],
        "user.vip": ["true", ""],
        "n": ["", ""],
        "id": ["", "2"],
    }


def test_lone_surrogates_are_replaced():
    table = read_content(
        r'{"text": "好\ud83d\ude00\ud83d", "\udc00": [{"a": "\ud83d"}]}', "in.jsonl"
    ).table
    assert table.columns["text"] == ["好😀\ufffd"]
    assert table.columns["\ufffd"] == ['[{"a": "\ufffd"}]']


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LINES + '\n{"id": 7, "comm', "Line 7"),
        ("[" * 100_000, "nested too deeply"),
        ('{"a":' * 100_000, "nested too deeply"),
        (json.dumps({"train": OBJECTS, "test": OBJECTS}), "'train', 'test'"),
        ("[]", "no records"),
        ("{}", "no records"),
    ],
    ids=range(6),
)
def test_invalid_json_is_rejected_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_content(content, "in.json")
