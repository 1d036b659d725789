"""Repeated reports of one event, as in a hotline's records or a news feed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, cast

from pydantic import Field

from leiju import Clustering, Job, Options, SelectiveMethod, Task, View, hookimpl

if TYPE_CHECKING:
    from leiju.algorithms.arrays import Floats, Sparse


class SameIssueOptions(Options):
    similarity: float = Field(0.66, ge=0.2, le=1, description="feedback-similarity-help")
    mode: Literal["auto", "reports", "copies"] = Field("auto", description="feedback-mode-help")


class SameIssue(SelectiveMethod[SameIssueOptions]):
    name = "same-issue"
    summary = "feedback-same-issue-summary-help"
    optional_knowledge = ()
    options = SameIssueOptions

    def views(self, job: Job) -> Sequence[View]:
        from leiju_plugins.methods.same_issue.entities import EntityView
        from leiju_plugins.methods.same_issue.ngrams import CharacterNgramView
        from leiju_plugins.methods.same_issue.report_view import ReportView

        return [
            CharacterNgramView(),
            EntityView(),
            ReportView(cast("SameIssueOptions", job.options).mode),
        ]

    def cluster(self, task: Task[SameIssueOptions]) -> Clustering:
        from leiju_plugins.methods.same_issue.groups import find_groups

        return find_groups(task)

    def match(
        self, task: Task[SameIssueOptions], sums: dict[str, Sparse], sizes: Floats
    ) -> Clustering:
        from leiju_plugins.methods.same_issue.groups import find_nearest_groups

        return find_nearest_groups(task, sums, sizes)


@hookimpl
def leiju_methods() -> list[SameIssue]:
    return [SameIssue()]
