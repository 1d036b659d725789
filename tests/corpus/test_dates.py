from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju import InputError
from leiju.corpus.date_column import select_date_column
from leiju.corpus.dates import is_date_column, read_dates
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.report.breakdown import compute_breakdown
from leiju.result.creation import fit_result
from tests.corpus.files import build_csv, read_content

TEXTS = ["幸福小区三号楼电梯坏了没人修"] * 3 + ["滨江路夜市油烟扰民"]
CALL_TIMES = [f"2025-03-0{day} 09:30" for day in range(1, 5)]
BIRTH_DATES = [f"196{year}-05-17" for year in range(4)]


def list_days(start_date, day_count):
    return [start_date + timedelta(offset) for offset in range(day_count)]


def cluster_and_compute_breakdown(cells):
    texts = ["物流太慢", "米饭太咸"] * len(cells)
    return compute_breakdown(leiju.cluster(texts[: len(cells)], 2, by=cells))


def build_corpus(**columns):
    rows = zip(TEXTS, *columns.values(), strict=True)
    return read_content(build_csv([["内容", *columns], *rows]), text=["内容"])


@given(
    st.dates(date(2013, 1, 1), date(2030, 1, 1)),
    st.integers(31, 400),
    st.sampled_from(
        ["%y/%m/%d", "%d/%m/%y", "%m/%d/%y", "%y.%m.%d", "%y年%m月%d日", "%d-%b-%y", "%B %d, %Y"]
    ),
)
def test_consecutive_days_round_trip(start_date, day_count, date_format):
    expected = {day.strftime(date_format): day for day in list_days(start_date, day_count)}
    assert read_dates(expected) == expected


@given(st.dates(date(2023, 1, 1), date(2025, 1, 1)), st.integers(1, 180))
def test_dates_without_a_year_keep_their_order(start_date, day_count):
    cells = [f"{day.month}月{day.day}日" for day in list_days(start_date, day_count)]
    dates = read_dates(cells, allow_missing_year=True)
    assert sorted(dates, key=dates.get) == cells
    assert read_dates(cells) == {}


@pytest.mark.parametrize(
    ("date_format", "first_label"),
    [
        ("{0.month}月{0.day}日", "12-02"),
        ("{0:%m-%d} 09:30", "12-02"),
        ("{0:%y/%m/%d}", "2024-12-02"),
    ],
)
def test_short_dates_are_grouped_into_ordered_weeks(date_format, first_label):
    breakdown = cluster_and_compute_breakdown(
        list(map(date_format.format, list_days(date(2024, 12, 2), 105)))
    )
    assert (breakdown.unit, breakdown.labels[0]) == ("week", first_label)
    assert breakdown.labels == sorted(breakdown.labels, key=lambda label: "12-" not in label)
    assert breakdown.totals == [7] * 15 + [0, 0]


@pytest.mark.parametrize(
    ("outlier", "count"),
    [("1900-01-01", 1), ("1970-01-01 08:00:00", 60), ("2015-01-06", 1), ("2099-12-31", 2)],
)
def test_outliers_are_counted_separately(outlier, count):
    breakdown = cluster_and_compute_breakdown(
        [*map(str, list_days(date(2025, 1, 6), 105)), *[outlier] * count]
    )
    assert (breakdown.unit, breakdown.totals) == ("week", [7] * 15 + [count, 0])


def test_an_epoch_among_nearby_dates_is_a_date():
    assert len(read_dates(["1969-05-02", "1970-01-01", "1971-11-30"])) == 3


@pytest.mark.parametrize(
    "cells",
    [
        ["03/04/2025", "05/06/2025"],
        ["13/01/2025", "01/13/2025"],
        ["25/01/05", "25/02/05"],
        ["1月5日", "2024年12月3日"],
    ],
)
def test_ambiguous_dates_are_rejected(cells):
    with pytest.raises(InputError, match=f"such as '{cells[0]}'.*2025-03-14"):
        cluster_and_compute_breakdown(cells)


@pytest.mark.parametrize(
    "cells", [["8.0.12", "3.10.11"], ["10-12", "01-05"], ["3月卡"], ["1-2-3"], ["1 market"]]
)
def test_versions_ranges_and_labels_are_not_dates(cells):
    assert not is_date_column(cells)


def test_same_issue_uses_the_call_time_and_names_the_column():
    corpus = build_corpus(出生日期=BIRTH_DATES, 来电时间=["1900-01-01", *CALL_TIMES[1:]])
    result = fit_result(create_pipeline(Settings(method="same-issue")), corpus)
    cluster = result.clusters[0]
    assert (cluster.first_date, cluster.last_date) == ("2025-03-02", "2025-03-03")
    assert "First and last dates are from the column '来电时间'." in result.notes


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("date_of_birth", "time"), "time"),
        (("办结时间", "受理时间"), "受理时间"),
        (("updatedAt", "createdAt"), "createdAt"),
        (("生日", "注册时间"), None),
    ],
)
def test_the_date_column_is_selected_by_name(names, expected):
    column, [note] = select_date_column(build_corpus(**dict.fromkeys(names, CALL_TIMES)))
    assert column == expected
    assert repr(names[1]) in note


def test_equally_likely_date_columns_are_rejected():
    with pytest.raises(InputError, match=r"'日期甲', '日期乙'.*`date`"):
        select_date_column(build_corpus(日期甲=BIRTH_DATES, 日期乙=CALL_TIMES))


def test_excel_serial_numbers_are_dates_only_in_a_column_named_for_dates():
    serials = ["45717", "45718.5", "45719", "45720"]
    settings = Settings(method="same-issue", by="来电时间")
    result = fit_result(create_pipeline(settings), build_corpus(金额=serials, 来电时间=serials))
    assert (result.settings.date, result.clusters[0].first_date) == ("来电时间", "2025-03-01")
    assert compute_breakdown(result).labels == [cell[:10] for cell in CALL_TIMES]
