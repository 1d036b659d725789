"""The default method: a mixture model over all views, with learned feature weights."""

from collections.abc import Sequence

from leiju import Clustering, Job, Method, Options, Task, hookimpl


class Fusion(Method[Options]):
    name = "fusion"
    summary = "fusion-summary-help"
    default_knowledge = ("thesaurus",)

    def levels(self, job: Job) -> Sequence[int | None]:
        return job.settings.clusters or [None, None]

    def cluster(self, task: Task[Options]) -> Clustering:
        from leiju_plugins.methods.fusion.fit import fit_fusion

        return fit_fusion(task)


@hookimpl
def leiju_methods() -> list[Method[Options]]:
    return [Fusion()]
