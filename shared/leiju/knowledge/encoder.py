"""The sentence encoder protocol, and an encoder that serves precomputed vectors."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from leiju.algorithms.arrays import Floats
from leiju.corpus import from_texts
from leiju.errors import InputError, LimitError
from leiju.messages import Message

# Whitening takes time cubic in the number of dimensions.
MAX_DIMENSIONS = 8192
MAX_VECTOR_ELEMENTS = 2**29


class Encoder(Protocol):
    """Encodes raw texts as dense vectors."""

    @property
    def fingerprint(self) -> str:
        """Identifies the model, so that vectors from different models are never mixed."""

    def encode(self, texts: Sequence[str]) -> Floats:
        """Return one vector for each of `texts`, which is non-empty."""


class PrecomputedVectors:
    """An `Encoder` that looks up precomputed vectors by text, independently of row order."""

    is_row_aligned = True
    """The vectors describe whole rows, so a text unit that splits rows rejects them."""

    def __init__(self, texts: Sequence[str], vectors: ArrayLike) -> None:
        self._vectors = _to_float_array(vectors)
        if self._vectors.ndim != 2 or len(self._vectors) != len(texts) or not self._vectors.size:
            raise InputError(
                Message("encoder-vector-count", count=len(texts), shape=str(self._vectors.shape))
            )
        if not np.isfinite(self._vectors).all():
            raise InputError(Message("encoder-vectors-not-finite"))
        self._rows = {text: row for row, text in enumerate(from_texts(texts).texts)}
        # New texts come with new vectors, so a saved run can verify only the dimension.
        self.fingerprint = f"vectors-{self._vectors.shape[1]}"

    def encode(self, texts: Sequence[str]) -> Floats:
        try:
            return self._vectors[[self._rows[text] for text in texts]]
        except KeyError as error:
            raise InputError(
                Message("encoder-vector-missing", text=f"{error.args[0]!r:.60}")
            ) from None


def _to_float_array(vectors: ArrayLike) -> Floats:
    try:
        # A pandas column of vectors is a 1-D object array; `tolist` exposes the second axis.
        array = np.asarray(vectors)
        array = np.asarray(array.tolist()) if array.dtype.hasobject else array
    except TypeError, ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "biuf":
        raise InputError(Message("encoder-invalid-vectors"))
    if array.size > MAX_VECTOR_ELEMENTS or (array.ndim == 2 and array.shape[1] > MAX_DIMENSIONS):
        raise LimitError(
            Message(
                "encoder-vectors-too-large",
                dimensions=MAX_DIMENSIONS,
                elements=MAX_VECTOR_ELEMENTS,
                shape=str(array.shape),
            )
        )
    with np.errstate(over="ignore"):
        return array.astype(np.float32, copy=False)
