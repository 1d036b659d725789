from datetime import date, timedelta

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju import InputError
from leiju.corpus.dates import read_dates
from leiju.report.breakdown import MAX_GROUPS, compute_breakdown
from leiju.report.periods import MAX_PERIODS, group_into_periods


def compute_breakdown_by(values):
    texts = ["物流太慢", "米饭太咸"] * len(values)
    return compute_breakdown(leiju.cluster(texts[: len(values)], 2, by=values))


def test_counts_add_up_to_each_clusters_size_and_to_all_rows(result_by_date):
    breakdown = compute_breakdown(result_by_date)
    assert (breakdown.column, breakdown.unit) == ("date", "week")
    assert [sum(line) for line in breakdown.counts] == [
        cluster.size for cluster in result_by_date.clusters
    ]
    assert sum(breakdown.totals) == len(result_by_date)


@pytest.mark.parametrize(
    "cell",
    [
        "2025-03-14",
        "2025/3/14 9:05",
        "2025-03-14T09:05:00Z",
        "2025年3月14日 09:05:00",
        "2025.03.14",
        "20250314",
        "20250314090500",
        "14/03/2025",
        "3/14/2025 9:05 PM",
    ],
)
def test_dates_are_read_as_people_write_them(cell):
    assert compute_breakdown_by([cell, cell]).labels == ["2025-03-14"]


def test_dates_that_could_be_read_two_ways_are_not_guessed():
    assert read_dates(["03/04/2025", "2025-02-30"]) == {}


def test_quiet_periods_stay_on_the_axis_and_stray_cells_are_counted_apart():
    breakdown = compute_breakdown_by(["2025年1月"] * 10 + ["2025年4月"] * 10 + ["未知", None])
    assert breakdown.labels == ["2025-01", "2025-02", "2025-03", "2025-04"]
    assert breakdown.totals == [10, 0, 0, 10, 1, 1]


@given(st.dates(date(2000, 1, 1), date(2030, 1, 1)), st.integers(0, 6000))
def test_periods_are_few_and_in_order(first, days):
    labels = list(group_into_periods([first, first + timedelta(days)])[1].values())
    assert labels == sorted(labels)
    assert len(set(labels)) <= MAX_PERIODS


def test_ratings_are_in_order_and_amounts_are_banded():
    assert compute_breakdown_by([10, 2, 2, 1]).labels == ["1", "2", "10"]
    assert compute_breakdown_by(list(range(80))).labels[:2] == ["0 – 9", "10 – 19"]


def test_the_smallest_of_many_groups_are_counted_together():
    breakdown = compute_breakdown_by(["大店"] * 3 + [f"店{number}" for number in range(40)])
    assert (breakdown.labels[0], len(breakdown.labels)) == ("大店", MAX_GROUPS)
    assert breakdown.totals[-2] == 41 - MAX_GROUPS


def test_a_pandas_column_keeps_its_name_and_its_gaps():
    breakdown = compute_breakdown_by(
        pandas.Series(pandas.to_datetime(["2025-01-02", None, "2025-01-03"]), name="日期")
    )
    assert (breakdown.column, breakdown.unit, breakdown.totals) == ("日期", "day", [1, 1, 0, 1])


@pytest.mark.parametrize(("values", "message"), [("date", "not a name"), ([1], "1 values for 2")])
def test_groups_that_do_not_match_the_texts_are_refused(values, message):
    with pytest.raises(InputError, match=message):
        leiju.cluster(["物流太慢", "米饭太咸"], by=values)
