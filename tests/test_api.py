import subprocess
import sys

import pandas as pd
import pytest

import leiju


def test_two_texts_need_no_options():
    result = leiju.cluster(["今天股市大涨", "今天股市大跌"])
    assert all(cluster.name for cluster in result.clusters)
    assert "股市" in result.clusters[0].keywords


def test_a_record_without_usable_text_is_kept_with_the_reason():
    result = leiju.cluster(["", "。。。", "的了", None, "股市大涨", "你是谁"])
    assert result.reasons == [
        *["empty text", "no usable words", "no usable words", "empty text"],
        *[None, None],
    ]


def test_every_usable_text_is_assigned_unless_it_is_below_min_score(comments, example_result):
    assert example_result.unassigned == 2
    thresholded = leiju.cluster(comments, 8, min_score=0.6)
    assert thresholded.unassigned == (example_result.scores < 0.6).sum() > 2
    assert "fits no cluster" in thresholded.reasons


def test_takes_a_pandas_column_or_a_generator(comments, example_result):
    column = pd.Series(comments, index=range(len(comments), 0, -1))
    assert leiju.cluster(column, 8).labels == example_result.labels
    assert leiju.cluster(iter(comments), 8).labels == example_result.labels


def test_word_lists_come_from_files(comments, tmp_path):
    (tmp_path / "stop.txt").write_text("客服\n", encoding="gbk")
    (tmp_path / "terms.txt").write_text("人工客服\n", encoding="utf-8")
    result = leiju.cluster(
        comments, 8, stop_words=tmp_path / "stop.txt", dictionary=tmp_path / "terms.txt"
    )
    assert all("客服" not in cluster.keywords for cluster in result.clusters)
    assert "人工客服" in result.state.view_states["words"]["features"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"clusters": 3}, "distinct usable texts is 2"),
        ({"clusters": 0}, "at least 1"),
        ({"clusters": "many"}, "'many' for `clusters`"),
        ({"method": "magic"}, "Installed: .*fusion"),
        ({"options": {"alpha": 1}}, "no option 'alpha'"),
        ({"n_clusters": 2}, "no argument 'n_clusters'"),
    ],
)
def test_invalid_arguments_name_their_cause(arguments, cause):
    with pytest.raises(leiju.InputError, match=cause):
        leiju.cluster(["猫", "狗", "猫"], **arguments)


def test_progress_increases_through_the_stages(comments):
    events = []
    leiju.cluster(comments, 2, progress=lambda stage, fraction: events.append((fraction, stage)))
    assert events == sorted(events)
    assert [events[0][1], events[-1][1]] == ["preprocess", "cluster"]


def test_help_imports_no_large_dependency():
    script = (
        "import sys; from leiju_services.cli import app;"
        "app(['--help'], standalone_mode=False);"
        "heavy = {'numpy', 'scipy', 'fastapi', 'celery', 'rdflib'};"
        "sys.exit(' '.join(heavy & set(sys.modules)) or 0)"
    )
    process = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (process.returncode, process.stderr) == (0, "")


def test_a_notebook_shows_a_table_in_which_markup_stays_text(example_result):
    html = example_result.rename("C1", "<b>名字")._repr_html_()
    assert html.count("<tr>") == 1 + len(example_result.clusters)
    assert "&lt;b&gt;名字" in html
