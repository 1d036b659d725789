import json

from hypothesis import given
from hypothesis import strategies as st

from leiju.errors import InputError
from tests.corpus.files import build_csv, build_xlsx, read_content

TEXT = st.text("好吃太慢了包装，。 ,;|\t\"'\\\nab1😀", max_size=12).map(lambda text: f"菜{text}凉")
TEXTS = st.lists(TEXT, min_size=1, max_size=12)


def build_rows(texts):
    return [["id", "text"], *([f"{i:03}", text] for i, text in enumerate(texts))]


@given(TEXTS, st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_csv_round_trips(texts, delimiter, encoding):
    assert read_content(build_csv(build_rows(texts), delimiter).encode(encoding)).texts == texts


@given(TEXTS)
def test_one_column_round_trips(texts):
    assert read_content(build_csv(zip(["text", *texts]))).texts == texts


@given(TEXTS)
def test_xlsx_round_trips(texts):
    assert read_content(build_xlsx(build_rows(texts))).texts == texts


@given(TEXTS, st.booleans())
def test_json_lines_round_trip(texts, ensure_ascii):
    lines = (json.dumps({"text": text}, ensure_ascii=ensure_ascii) for text in texts)
    assert read_content("\n".join(lines), "stdin").texts == texts


DOCUMENT = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda children: (
        st.lists(children, max_size=3)
        | st.dictionaries(
            st.sampled_from(["text", "data", "columns", "0", ""]), children, max_size=3
        )
    ),
)
CSV_FRAGMENTS = st.lists(st.sampled_from([*',;\t"\n\n 1好[{', "text", "id", "合计"])).map("".join)


@given(
    st.binary() | CSV_FRAGMENTS | DOCUMENT.map(json.dumps),
    st.sampled_from(["a.csv", "a.json", "a"]),
)
def test_any_input_gives_equal_length_columns_or_an_input_error(content, name):
    try:
        corpus = read_content(content, name)
    except InputError as error:
        assert str(error).startswith(f"{name}: ")
    else:
        assert {len(cells) for cells in corpus.table.columns.values()} == {len(corpus.texts)}
