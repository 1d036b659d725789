"""The manual's commands run, its links resolve, and its generated parts are current."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs import reference

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])
# A comment on the line above a block says why it is not run, or which file it shows.
BLOCK = re.compile(r"^(?:<!-- (.*) -->\n)?```(\w+)\n((?s:.*?))^```", re.MULTILINE)


def find_code_blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def get_runnable_code(page, language):
    return "".join(
        code
        for directive, block_language, code in find_code_blocks(page)
        if block_language == language and not directive
    )


def get_page_name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page",
    [
        page
        for page in PAGES
        if "benchmarks" not in get_page_name(page)
        and (get_runnable_code(page, "sh") or get_runnable_code(page, "python"))
    ],
    ids=get_page_name,
)
def test_the_commands_of_a_page_work_in_order(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command in (
        ["bash", "-ec", get_runnable_code(page, "sh")],
        [sys.executable, "-c", get_runnable_code(page, "python")],
    ):
        process = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, timeout=120
        )
        assert process.returncode == 0, process.stderr.decode()


def test_files_shown_in_the_docs_are_current():
    file_blocks = [
        (directive, code)
        for page in PAGES
        for directive, _, code in find_code_blocks(page)
        if directive.startswith("file:")
    ]
    assert file_blocks
    for directive, code in file_blocks:
        assert code == (ROOT / directive.removeprefix("file: ")).read_text(encoding="utf-8")


def test_links_resolve_to_files_and_headings():
    for page in PAGES:
        prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{get_page_name(page)} links to {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
                slugs = [
                    re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
                    for heading in headings
                ]
                assert anchor in slugs, f"{get_page_name(page)} links to {target}#{anchor}"


@pytest.mark.parametrize("name", ["first-file", "feedback", "correcting", "classifying"])
def test_the_chinese_edition_has_the_commands_and_sections_of_the_original(name):
    def read_outline(page):
        text = page.read_text(encoding="utf-8")
        levels = re.findall(r"^(#+) ", BLOCK.sub("", text), re.MULTILINE)
        return levels, get_runnable_code(page, "sh"), set(re.findall(r"--[a-z-]+[a-z]", text))

    levels, commands, flags = read_outline(ROOT / "docs" / f"{name}.md")
    chinese_levels, chinese_commands, chinese_flags = read_outline(
        ROOT / "docs" / "zh" / f"{name}.md"
    )
    assert (chinese_levels, chinese_commands) == (levels, commands)
    assert flags <= chinese_flags


def test_the_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.render_reference()
