"""The stored keys of a run are declared, and every field has one."""

from dataclasses import fields

import pandas
import pytest

import leiju
from leiju.domain.settings import Settings
from leiju.domain.state import ClusterStatistics, GroupStatistics
from leiju.storage import schema

TEXTS = ["今天股市大涨", "今天股市大跌", "球队赢得比赛", "球队输掉比赛"]


@pytest.mark.parametrize(
    ("keys", "data_class"),
    [
        (schema.CLUSTER_KEYS, leiju.Cluster),
        (schema.CLUSTER_STATISTICS_KEYS, ClusterStatistics),
        (schema.GROUP_STATISTICS_KEYS, GroupStatistics),
    ],
)
def test_every_field_has_a_stored_key(keys, data_class):
    assert sorted(keys.values()) == sorted(field.name for field in fields(data_class))


def test_every_setting_has_a_stored_key():
    assert sorted(schema.SETTINGS_KEYS.values()) == sorted(Settings.model_fields)


def test_a_later_format_is_refused(example_result):
    document = schema.encode_run(example_result) | {"format": schema.FORMAT_VERSION + 1}
    with pytest.raises(leiju.InputError, match="Upgrade Leiju"):
        schema.decode_run(document)


@pytest.mark.parametrize(
    "index",
    [
        pandas.Index([7, 3, 9, 1], name="id"),
        pandas.Index(["d", "b", "007", "a"]),
        pandas.date_range("2025-03-01", periods=4, tz="Asia/Shanghai")[::-1],
        pandas.period_range("2025-01", periods=4, freq="M")[::-1],
        pandas.MultiIndex.from_tuples([("b", 2), ("a", 2), ("b", 1), ("a", 1)], names=["x", "y"]),
    ],
    ids=["integers", "strings", "timestamps", "periods", "multi-index"],
)
def test_a_pandas_index_survives_saving_and_editing(index, tmp_path):
    texts = pandas.Series(TEXTS, index=index)
    leiju.cluster(texts, 2).save(tmp_path / "first")
    leiju.load(tmp_path / "first").rename("C1", "甲").save(tmp_path / "second")
    frame = leiju.load(tmp_path / "second").to_pandas()
    assert frame.index.names == index.names
    assert frame["text"].reindex(index).tolist() == TEXTS
