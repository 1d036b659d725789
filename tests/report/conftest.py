import pytest

from leiju.corpus import Corpus, Table, read_corpus
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.report import render_report
from leiju.result.creation import fit_result


@pytest.fixture
def open_report(page, tmp_path):
    def open_result(result, language="en"):
        (path := tmp_path / "report.html").write_text(render_report(result), encoding="utf-8")
        page.goto(f"{path.as_uri()}#lang={language}")

    return open_result


@pytest.fixture(scope="session")
def markup():
    return "=cmd|</script><script>alert(1)</script><!--<img src=x onerror=alert(2)>$data"


@pytest.fixture(scope="session")
def result_with_markup(comments, markup):
    """A result with `markup` in a text, a column name, a note, a group and a cluster name."""
    texts = [f"{markup}物流太慢", *comments[:59]]
    table = Table(
        {f"{markup} text": texts, f"{markup} group": [markup, "App"] * 30}, [*range(1, 61)]
    )
    corpus = Corpus(table, (f"{markup} text",), texts, notes=(f"Read from {markup}.csv",))
    return fit_result(create_pipeline(Settings(clusters=3, by=f"{markup} group")), corpus).rename(
        "C1", markup
    )


@pytest.fixture(scope="session")
def result_by_date(example_file):
    """The example file clustered in two levels, with `by` set to its date column."""
    return fit_result(
        create_pipeline(Settings(clusters=(6, 3), by="date")), read_corpus(example_file)
    )
