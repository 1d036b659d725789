"""An encoder's vectors as a view."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from threadpoolctl import threadpool_limits

from leiju import Explanation, ExplanationContext, InputError, JobContext, Message, Shard, View
from leiju.algorithms.arrays import Floats, Labels
from leiju.toolkit.algorithms import normalize_vectors
from leiju.toolkit.knowledge import Encoder, PrecomputedVectors
from leiju.toolkit.text import Documents
from leiju_plugins.encoders.batches import Batch, EncodedBatch, join_batches, partition_batches
from leiju_plugins.encoders.model import PROBE_TEXT, EmbeddingModel, is_same_probe

_MAX_DIMENSIONS = 128
_TEXTS_PER_COMPONENT = 50


class EmbeddingView(View):
    """Centred, partly whitened embeddings.

    Without whitening, one component such as sentiment can outweigh every topic. Components are
    scaled by 1 / sqrt(eigenvalue + ridge), where the ridge is the eigenvalue at a rank that grows
    with the number of texts. `Task.dense_factors` reverts this for an encoder that separates the
    texts better than the other views do.
    """

    name = "encoder"
    needs = ("encoder",)
    stage = "represent"
    shard_cost = 20

    def partition_work(
        self,
        texts: Sequence[str],
        duplicate_counts: Labels,
        shard_count: int,
        job: JobContext,
        *,
        is_fitting: bool,
    ) -> list[list[Batch]]:
        is_sampled = is_fitting and not isinstance(job.knowledge["encoder"], PrecomputedVectors)
        max_texts = job.settings.encoder_sample if is_sampled else None
        return partition_batches(texts, duplicate_counts, shard_count, max_texts)

    def resolve_shard(self, shard: Shard, job: JobContext) -> list[EncodedBatch]:
        encoder = cast("Encoder", job.knowledge["encoder"])
        return [(text_indices, encoder.encode(texts)) for text_indices, texts in shard.work]

    def join_shards(
        self, shard_results: Sequence[Any], documents: Documents, job: JobContext
    ) -> dict[str, Any]:
        return join_batches(shard_results)

    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Floats, Any]:
        vectors = normalize_vectors(lookup_result["vectors"])
        mean = vectors.sum(0) / max(len(vectors), 1)
        centred = normalize_vectors(vectors - mean)
        with threadpool_limits(1):
            eigenvalues, components = np.linalg.eigh(centred.T @ centred)
        eigenvalues, components = np.maximum(eigenvalues[::-1], 0), components[:, ::-1]
        ridge_rank = min(len(vectors) // _TEXTS_PER_COMPONENT, 200, len(eigenvalues) // 2)
        ridge = max(eigenvalues[ridge_rank], eigenvalues[0] * 1e-3, 1e-6)
        scales = np.sqrt(eigenvalues + ridge)[:_MAX_DIMENSIONS]
        axes = components[:, :_MAX_DIMENSIONS] / scales
        state = {"mean": mean, "axes": axes, "component_scales": scales}
        rows = self.transform(documents, lookup_result, state, job)
        # A model's fingerprint may be only its name, which does not identify the weights.
        if isinstance(encoder := job.knowledge["encoder"], EmbeddingModel):
            state["probe"] = encoder.encode([PROBE_TEXT])[0]
        return rows, state

    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Floats:
        rows = np.zeros((len(documents), state["axes"].shape[1]), np.float32)
        if not len(lookup_result["rows"]):
            return rows
        if lookup_result["vectors"].shape[1] != len(state["mean"]):
            raise InputError(
                Message(
                    "encoder-wrong-dimensions",
                    actual=lookup_result["vectors"].shape[1],
                    expected=len(state["mean"]),
                )
            )
        if "probe" in state and isinstance(encoder := job.knowledge["encoder"], EmbeddingModel):
            _check_weights(encoder, state["probe"])
        centred = normalize_vectors(lookup_result["vectors"]) - state["mean"]
        with threadpool_limits(1):
            rows[lookup_result["rows"]] = normalize_vectors(centred @ state["axes"])
        return rows

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        encoded_count = len(context.lookup_results[self.name]["rows"])
        text_count = sum(map(bool, context.texts))
        if encoded_count >= text_count:
            return Explanation()
        return Explanation(
            notes=[Message("encoder-sampled", count=encoded_count, total=text_count)]
        )


def _check_weights(encoder: EmbeddingModel, probe: Floats) -> None:
    if not is_same_probe(probe, encoder.encode([PROBE_TEXT])[0]):
        raise InputError(Message("encoder-model-changed"))
