"""Sentence vectors for a labelled set, from stored arrays or from a model."""

from pathlib import Path
from typing import cast

import numpy as np

from benchmarks.sets import LabelledSet
from leiju.algorithms.arrays import Floats
from leiju.algorithms.weighting import normalize_vectors
from leiju.interfaces.registry import open_knowledge
from leiju.knowledge.encoder import Encoder

ENCODER_HELP = "a model name, or a directory that has SET.npy with a vector for each line of SET"


def load_vectors(corpus: LabelledSet, encoder: str, text_count: int) -> Floats:
    """Return unit vectors for the first `text_count` texts. See `ENCODER_HELP` for `encoder`."""
    if any(Path(encoder).glob("*.npy")):
        return normalize_vectors(np.load(Path(encoder, f"{corpus.name}.npy"))[:text_count])
    model = cast("Encoder", open_knowledge({"encoder": encoder})["encoder"])
    return normalize_vectors(model.encode(corpus.texts[:text_count]))
