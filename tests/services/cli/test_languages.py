import inspect
import re

import click
import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from leiju.messages.catalogue import has_message
from leiju_services.cli import app
from leiju_services.cli.localization import CLICK_MESSAGE_CODES

NO_LOCALE = dict.fromkeys(["LEIJU_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"])


def run_cli(*arguments, **variables):
    environment = NO_LOCALE | (variables or {"LEIJU_LANG": "zh"})
    return CliRunner().invoke(
        app, list(map(str, arguments)), env=environment, catch_exceptions=False
    )


def list_command_paths(group=app, path=()):
    yield path
    for name in group.list_commands(None) if isinstance(group, click.Group) else ():
        yield from list_command_paths(group.get_command(None, name), (*path, name))


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "用法"),
        ({"LANG": "zh_TW.Big5"}, "用法"),
        ({"LANG": "C", "LANGUAGE": "zh_CN:en"}, "用法"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "Usage"),
        ({"LC_ALL": "zh_CN.UTF-8", "LEIJU_LANG": "en"}, "Usage"),
        ({"LC_ALL": "en_US.UTF-8", "LEIJU_LANG": "ZH-Hans"}, "用法"),
        ({"LANG": "Chinese (Simplified)_China.936"}, "用法"),
        ({"LANG": "de_DE.UTF-8", "LEIJU_LANG": ""}, "Usage"),
    ],
)
def test_the_language_is_leiju_lang_or_else_the_locale(variables, expected):
    assert run_cli("--help", **variables).stdout.startswith(expected)


@pytest.mark.parametrize("path", list(list_command_paths()), ids=" ".join)
def test_help_is_worded_and_fits_the_terminal(path):
    # The subcommands of `edit` follow its argument RUN.
    arguments = (path[0], "run", *path[1:]) if len(path) > 1 and path[0] == "edit" else path
    outcome = run_cli(*arguments, "--help")
    assert outcome.exit_code == 0
    assert "显示本帮助并退出" in outcome.stdout
    assert not any(map(has_message, re.findall(r"[a-z-]+-help", outcome.stdout)))
    assert max(map(cell_len, outcome.stdout.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("cluster", "错误：缺少参数 'INPUT'"),
        ("clustr", "没有 'clustr' 这个命令"),
        ("cluster a.csv --out", "选项 '--out' 后面需要一个取值"),
        ("why run x", "'x' 不是有效的数字"),
        ("why run 1 2", "多了一个参数（2）"),
        ("cluster a.csv --out run --where x", "不是“名称=取值”的形式"),
        ("cluster a.csv --out run --min-score 2", "--min-score 的取值 2.0 无效：不能大于 1。"),
        ("cluster a.csv --out run", "错误：a.csv：找不到这个文件或文件夹。"),
    ],
)
def test_bad_input_is_refused_in_chinese(arguments, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = run_cli(*arguments.split())
    assert outcome.exit_code == 2
    assert expected in outcome.stderr


def test_click_still_has_each_translated_message():
    names = ("core", "decorators", "exceptions", "formatting", "parser", "types")
    source = "".join(inspect.getsource(getattr(click, name)) for name in names)
    assert [text for text in CLICK_MESSAGE_CODES if f'"{text}"' not in source] == []


def test_a_system_error_is_explained_in_chinese(example_file, tmp_path):
    outcome = run_cli("cluster", example_file, "--out", tmp_path / ("a" * 300))
    assert outcome.exit_code == 1
    assert "文件名太长" in outcome.stderr


def test_a_run_and_its_explanation_are_shown_in_chinese(example_file, tmp_path):
    outcome = run_cli("cluster", example_file, "--unit", "clause", "--out", tmp_path / "run")
    assert "读取文件" in outcome.stderr
    assert "1 条未分组：文本为空。" in outcome.stdout
    assert "肯定与否定：肯定" in run_cli("why", tmp_path / "run", 1, "--clause", 2).stdout
