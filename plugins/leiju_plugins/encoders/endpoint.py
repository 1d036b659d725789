"""An OpenAI-compatible embeddings endpoint."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from pydantic import BaseModel

from leiju import InputError
from leiju.algorithms.arrays import Floats
from leiju.messages import Message
from leiju.toolkit.algorithms import normalize_vectors
from leiju_plugins.encoders.model import PROBE_TEXT, EmbeddingModel
from leiju_plugins.encoders.prompts import find_prompt
from leiju_plugins.endpoints.client import EndpointClient, RejectedRequestError
from leiju_plugins.endpoints.throttle import MAX_CONCURRENCY

_MAX_BATCH_SIZE = 64
# Few models read fewer than 512 tokens.
_TOKEN_LIMITS = (500, 250, 120)
_MIN_TOKEN_LIMIT = 60


class _Embedding(BaseModel):
    index: int = 0  # Gemini omits a zero.
    embedding: list[float]


class _Reply(BaseModel):
    data: list[_Embedding]


class EndpointModel(EmbeddingModel):
    """Named as `URL#MODEL`. The key, if one is needed, is `LEIJU_ENCODER_API_KEY`.

    An endpoint does not state its limits, so they are found from its refusals of `PROBE_TEXT`.
    Limits found from the corpus would make a text's vector depend on the texts sent before it.
    """

    needs_probe = True
    concurrency = MAX_CONCURRENCY

    def __init__(self, location: str) -> None:
        self._client = EndpointClient(
            location, "/embeddings", "endpoint-embeddings", "LEIJU_ENCODER_API_KEY"
        )
        super().__init__(self._client.fingerprint, find_prompt(self._client.model_name))

    def get_token_limit(self) -> int:
        return self._token_limit

    def get_batch_size(self) -> int:
        return self._batch_size

    def embed_passages(self, passages: Sequence[str]) -> Floats:
        size = self._batch_size if len(passages) > 1 else 1
        return np.vstack(
            [self._embed_batch(passages[i : i + size]) for i in range(0, len(passages), size)]
        )

    @cached_property
    def _token_limit(self) -> int:
        self._request_vectors([PROBE_TEXT])  # A refusal of this is about no limit, and is raised.
        accepted_limits = (
            limit for limit in _TOKEN_LIMITS if self._is_accepted([(PROBE_TEXT * limit)[:limit]])
        )
        return next(accepted_limits, _MIN_TOKEN_LIMIT)

    @cached_property
    def _batch_size(self) -> int:
        if self._is_accepted([PROBE_TEXT] * _MAX_BATCH_SIZE):
            return _MAX_BATCH_SIZE
        sizes = range(2, _MAX_BATCH_SIZE)
        return 1 + bisect_left(sizes, True, key=lambda n: not self._is_accepted([PROBE_TEXT] * n))

    def _is_accepted(self, passages: Sequence[str]) -> bool:
        try:
            self._request_vectors(passages)
        except RejectedRequestError:
            return False
        return True

    def _embed_batch(self, passages: Sequence[str]) -> Floats:
        """Bisect a rejected batch, and then a rejected passage: digits take many tokens each."""
        try:
            return self._request_vectors(passages)
        except RejectedRequestError:
            if len(passages) == 1 and len(passages[0]) < _MIN_TOKEN_LIMIT:
                raise
        if middle := len(passages) // 2:
            return np.vstack(
                [self._embed_batch(passages[:middle]), self._embed_batch(passages[middle:])]
            )
        [passage], middle = passages, len(passages[0]) // 2
        halves = self.embed_passages([passage[:middle], passage[middle:]])
        return normalize_vectors(halves).sum(0, keepdims=True)

    def _request_vectors(self, passages: Sequence[str]) -> Floats:
        content = self._client.post_json({"input": [self.prompt + text for text in passages]})
        try:
            items = sorted(_Reply.model_validate_json(content).data, key=lambda item: item.index)
            vectors = np.array([item.embedding for item in items], np.float32)
            # If no item has an index, the stable sort has kept the order of the reply.
            indices = [item.index for item in items]
            if vectors.size and indices in (list(range(len(passages))), [0] * len(passages)):
                return vectors
        except ValueError:
            pass
        raise InputError(Message("encoder-invalid-reply"))
