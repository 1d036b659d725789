"""The Dirichlet multinomial mixture of Yin and Wang (2014), as a Leiju method."""

from pydantic import Field

import leiju


class GsdmmOptions(leiju.Options):
    alpha: float = Field(0.1, gt=0, description="Higher values revive empty clusters more often.")
    beta: float = Field(0.1, gt=0, description="Higher values give fewer, broader clusters.")
    sweeps: int = Field(15, ge=1, le=200, description="Passes over the texts.")


class Gsdmm(leiju.Method[GsdmmOptions]):
    name = "gsdmm"
    summary = "A Dirichlet multinomial mixture for short texts. The count is an upper bound."
    options = GsdmmOptions

    def cluster(self, task: leiju.Task[GsdmmOptions]) -> leiju.Clustering:
        from leiju_gsdmm.sampler import sample_labels

        cluster_count = task.count or min(30, len(task))
        labels, scores = sample_labels(task.views["words"], cluster_count, task.options, task.seed)
        return leiju.Clustering(labels, scores)


@leiju.hookimpl
def leiju_methods() -> list[Gsdmm]:
    return [Gsdmm()]
