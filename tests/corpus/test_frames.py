from datetime import date
from pathlib import Path

import pandas
import polars
import pytest

import leiju
from leiju.corpus import read_table
from leiju.corpus.frames import create_corpus
from tests.corpus.test_exports import TOPIC_BY_TEXT

TEXTS = [None, *TOPIC_BY_TEXT]
COLUMNS = {
    "stars": [None, *[1, 5] * 12],
    "comment": TEXTS,
    "channel": [None, *["App", "电话"] * 12],
    "day": [None, *[date(2025, 3, 14)] * 24],
}


@pytest.fixture(params=[pandas.DataFrame, polars.DataFrame], ids=["pandas", "polars"])
def create_frame(request):
    return request.param


@pytest.mark.parametrize("text_columns", [(), ["comment"], "comment"])
def test_results_line_up_with_the_frame(create_frame, text_columns):
    result = leiju.cluster(
        create_frame(COLUMNS), text_columns=text_columns, by="channel", date="day"
    )
    assert result.labels == leiju.cluster(TEXTS).labels
    assert (result.settings.by, result.clusters[0].first_date) == ("channel", "2025-03-14")
    assert result.to_pandas()["stars"].tolist()[:3] == ["", "1", "5"]


def test_the_pandas_index_is_kept_after_saving(tmp_path):
    frame = pandas.DataFrame(COLUMNS, index=range(125, 100, -1))
    result = leiju.cluster(frame, by=frame["channel"].sort_index())
    result.save(tmp_path / "run")
    assert leiju.load(tmp_path / "run").to_pandas().index.equals(frame.index)
    assert result.assign(frame[3:6]).to_pandas().index.equals(frame.index[3:6])
    assert result.corpus.table.columns[result.settings.by][:3] == ["", "App", "电话"]


def test_assign_reads_the_text_columns_of_the_run(create_frame):
    result = leiju.cluster(create_frame(COLUMNS))
    frame = create_frame({"content": TEXTS[4:7], "comment": TEXTS[1:4]})
    assert result.assign(frame).labels == result.labels[1:4]
    assert result.assign(frame, text_columns=["content"]).labels == result.labels[4:7]


def test_errors_name_the_columns_and_the_python_argument(create_frame):
    with pytest.raises(leiju.InputError, match=r"no column 'region'.*'channel'"):
        leiju.cluster(create_frame(COLUMNS), by="region")
    with pytest.raises(leiju.InputError, match="with `text_columns`, from '优点', '缺点'"):
        leiju.cluster(create_frame({"优点": TEXTS, "缺点": TEXTS[::-1]}))
    with pytest.raises(leiju.InputError, match="needs a DataFrame"):
        leiju.cluster(TEXTS, text_columns=["comment"])


def test_integer_and_repeated_column_names_become_unique_strings():
    frame = pandas.DataFrame([["配送太慢", "a", "b"]], columns=[0, "id", "id"])
    corpus = create_corpus(frame, [0])
    assert (list(corpus.table.columns), corpus.texts) == (["0", "id", "id_2"], ["配送太慢"])


def test_method_options_name_columns_of_the_frame(create_frame):
    directory = Path(__file__).parents[2] / "examples" / "entries"
    columns = read_table(directory / "terms.csv").columns
    arguments = {"method": "entry-discriminant", "entries": directory / "entries.jsonl"}
    result = leiju.cluster(create_frame(columns), options={"classes": "class"}, **arguments)
    assert {cluster.name for cluster in result.clusters} >= {"乐器", "天体", "水果"}
