"""Render a run for people: the offline report, the workbook and the tables."""

from leiju.report.page import render_report

__all__ = ["render_report"]
