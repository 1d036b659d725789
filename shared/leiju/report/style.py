"""How a run's clusters are presented, which follows from the kind of statistics that it stores."""

from dataclasses import dataclass

from leiju.domain.run import Run
from leiju.domain.state import ClusterStatistics, GroupStatistics

MAX_GROUPS = 300


@dataclass(frozen=True)
class ReportStyle:
    """The defaults suit a few clusters that hold nearly all the records."""

    max_roots: int | None = None
    """The number of first-level clusters that the report lists, beside their total, or all."""
    samples_assigned_first: bool = False
    """Whether assigned records take precedence in the report's sample."""
    names_are_quotes: bool = False
    """Whether a generated name is a whole text instead of phrases."""


_STYLES = {
    ClusterStatistics: ReportStyle(),
    GroupStatistics: ReportStyle(MAX_GROUPS, samples_assigned_first=True, names_are_quotes=True),
}


def get_report_style(run: Run) -> ReportStyle:
    return _STYLES[type(run.state.statistics)]
