import numpy as np
import pandas
import pytest

import leiju
from leiju import InputError
from leiju.knowledge.arguments import parse_knowledge_arguments

TEXTS = ["物流太慢，快递等了三天", "米饭太咸，味道很难吃"] * 6


@pytest.fixture(
    params=[
        np.random.default_rng(0).permutation(12),
        [f"id{number}" for number in range(12)],
        pandas.MultiIndex.from_product([["b", "a"], range(6)]),
    ],
    ids=["shuffled", "strings", "multi-index"],
)
def frame(request):
    dates = [f"2025-03-{day:02}" for day in range(1, 13)]
    columns = {"text": TEXTS, "channel": ["App", "电话"] * 6, "day": dates}
    return pandas.DataFrame(columns, index=request.param)


def test_a_join_gives_each_row_its_own_cluster(frame):
    result = leiju.cluster(frame["text"], 2)
    edited = result.rename("C1", "配送").merge("C1", "C2").undo().move(1, "C2")
    for placement in (result, edited, result.assign(frame["text"])):
        joined = frame.join(placement.to_pandas()[["cluster"]])
        assert joined["cluster"].tolist() == placement.labels


def test_each_clause_has_the_index_label_of_its_row(frame):
    result = leiju.cluster(frame["text"], 2, unit="clause")
    for placement in (result, result.assign(frame["text"].iloc[::-1])):
        table = placement.to_pandas()
        assert len(table) > len(frame)
        assert frame.loc[table.index, "text"].tolist() == table["text"].tolist()


def test_the_estimator_keeps_the_index_of_a_one_column_frame(frame):
    model = leiju.TextClusterer(2).fit(frame[["text"]])
    assert model.result_.to_pandas().index.equals(frame.index)


@pytest.mark.parametrize(
    ("argument", "column"), [("by", "channel"), ("count_by", "channel"), ("date", "day")]
)
def test_a_series_argument_is_aligned_by_label(frame, argument, column):
    result = leiju.cluster(frame["text"], 2, **{argument: frame[column].iloc[::-1]})
    assert result.to_pandas()[column].tolist() == frame[column].tolist()


def test_a_frame_of_vectors_is_aligned_by_label(frame):
    vectors = pandas.DataFrame([[1.0, 0.0], [0.0, 1.0]] * 6, index=frame.index)
    corpus = leiju.corpus.from_texts(frame["text"])
    expected, actual = (
        parse_knowledge_arguments(corpus, {"encoder": values})["encoder"].encode(TEXTS[:2])
        for values in (vectors.to_numpy(), vectors.iloc[::-1])
    )
    assert np.array_equal(actual, expected)


@pytest.mark.parametrize("index", [range(100, 112), [0] * 12])
def test_a_series_with_other_labels_is_rejected(frame, index):
    with pytest.raises(InputError, match="index of `by`"):
        leiju.cluster(frame["text"], 2, by=pandas.Series(["App"] * 12, index=index))


def test_equal_indexes_may_have_duplicate_labels():
    frame = pandas.DataFrame({"text": TEXTS, "channel": list("abc") * 4}, index=[7] * 12)
    table = leiju.cluster(frame["text"], 2, by=frame["channel"]).to_pandas()
    assert table["channel"].equals(frame["channel"].astype(table["channel"].dtype))
