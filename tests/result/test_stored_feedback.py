"""Runs on clauses, and of same-issue groups, that were saved in format 1 must keep opening."""

from pathlib import Path

import leiju

FIXTURES = Path(__file__).with_name("fixtures")


def test_a_stored_run_on_clauses_assigns_and_undoes():
    result = leiju.load(FIXTURES / "format-1-clauses")
    assert (result.row_count, result.tags[0].name, result.why(1, 1).moved) == (30, "热", True)
    assert len(result.undo().assign(["机身一直发热，等了三个小时"]).themes[0]) == 2


def test_stored_groups_take_new_reports():
    result = leiju.load(FIXTURES / "format-1-groups")
    assert (result["C1"].senders, result["C1"].first_date) == (2, "2025-03-01")
    assert result.assign(["朝阳区幸福小区停水三天，物业一直没处理"]).labels == ["C1"]
