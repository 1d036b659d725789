import click
import pytest
from pydantic import Field

from leiju.domain.settings import Settings, WordList
from leiju_services.cli import setting_flags


def parse_arguments(*arguments):
    command = setting_flags.add_setting_flags(click.Command("cluster"))
    context = command.make_context("cluster", list(map(str, arguments)))
    return setting_flags.parse_setting_flags(context.params)


@pytest.fixture
def word_file(tmp_path):
    (path := tmp_path / "words.txt").write_text("快递\n退款\n", "utf-8")
    return path


def test_omitted_flags_use_the_defaults_of_settings():
    assert parse_arguments() == Settings()


def test_each_kind_of_flag_is_parsed(word_file, tmp_path):
    (tag_file := tmp_path / "tags.txt").write_text("安全: 头发, 虫\n", "utf-8")
    arguments = ["--clusters", "3,2", "--set", "a=[1]", "--set", "b=c", "--min-score", 0.5]
    arguments += ["--stop-words", word_file, "--tags", tag_file, "--count-by", "user"]
    assert parse_arguments(*arguments, "--unit", "clause", "--seed", 7) == Settings(
        clusters=(3, 2),
        options={"a": [1], "b": "c"},
        min_score=0.5,
        stop_words=("快递", "退款"),
        tags={"安全": ("头发", "虫")},
        count_by="user",
        unit="clause",
        seed=7,
    )


def test_a_new_field_gets_a_flag(monkeypatch, word_file):
    class ExtendedSettings(Settings):
        max_depth: int = Field(3, description="A number.")
        brand_names: WordList = Field((), description="A word list.")

    monkeypatch.setattr(setting_flags, "Settings", ExtendedSettings)
    monkeypatch.setattr("leiju.domain.settings.Settings", ExtendedSettings)
    settings = parse_arguments("--max-depth", 4, "--brand-names", word_file)
    assert (settings.max_depth, settings.brand_names) == (4, ("快递", "退款"))
