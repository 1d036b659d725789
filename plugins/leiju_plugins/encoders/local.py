"""Encoders on this machine: sentence-transformers models and files of vectors."""

import contextlib
import hashlib
import os
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from leiju import InputError
from leiju.algorithms.arrays import Floats
from leiju.messages import Message
from leiju.toolkit.files import DEFAULT_LIMITS, format_value_list, prefix_errors, read_arrays
from leiju.toolkit.knowledge import Encoder, PrecomputedVectors
from leiju_plugins.encoders.model import EmbeddingModel
from leiju_plugins.encoders.prompts import find_prompt

_MODEL_FILE_SUFFIXES = {".safetensors", ".bin", ".json"}


def open_local_encoder(location: str) -> Encoder:
    """Open a file of vectors, a model's directory or a model's name."""
    if Path(location).is_file() or location.endswith((".npz", ".npy")):
        return _read_vectors(Path(location))
    if find_spec("sentence_transformers") is None:
        raise InputError(Message("encoder-missing-extra"))
    return SentenceTransformerModel(location)


def _read_vectors(path: Path) -> PrecomputedVectors:
    with prefix_errors(path), path.open("rb") as file:
        try:
            arrays = read_arrays(file, DEFAULT_LIMITS.unpacked_bytes)
        except ValueError as error:
            raise InputError(Message("encoder-unreadable-vectors", reason=error)) from None
        if not {"texts", "vectors"} <= arrays.keys():
            raise InputError(
                Message(
                    "encoder-missing-arrays",
                    names=format_value_list(list(arrays)) or Message("core-none"),
                )
            )
        texts = arrays["texts"]
        if texts.ndim != 1 or texts.dtype.kind not in "Uiuf":
            raise InputError(Message("encoder-invalid-texts"))
        DEFAULT_LIMITS.check_limit("rows", len(texts))
        return PrecomputedVectors(texts.tolist(), arrays["vectors"])


class SentenceTransformerModel(EmbeddingModel):
    """Runs on a GPU where there is one, and in 16 bits where hardware and model allow it."""

    def __init__(self, location: str) -> None:
        self._location = location
        self._needs_float32 = False
        digest = hashlib.sha256()
        if (directory := Path(location)).is_dir():
            for path in sorted(
                path for path in directory.rglob("*") if path.suffix in _MODEL_FILE_SUFFIXES
            ):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        else:
            digest.update(location.encode())
        super().__init__(digest.hexdigest(), find_prompt(location), declares_prompt=True)

    def get_cache_key(self) -> str:
        """Include the downloaded commit, since a hub name may move to other weights."""
        from huggingface_hub import try_to_load_from_cache  # type: ignore[import-not-found, unused-ignore]

        if not Path(self._location).is_dir():
            cache_directory = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
            for name in (self._location, f"sentence-transformers/{self._location}"):
                with contextlib.suppress(ValueError):  # `name` is no valid repository id.
                    path = try_to_load_from_cache(name, "config.json", cache_directory)
                    if isinstance(path, str):
                        return f"{self.fingerprint}-{Path(path).parent.name}"
        return self.fingerprint

    def get_token_limit(self) -> int:
        return min(self._model.max_seq_length or 512, 512)

    def embed_passages(self, passages: Sequence[str]) -> Floats:
        encoded = self._model.encode(
            list(passages), prompt=self._select_prompt(), batch_size=64, show_progress_bar=False
        )
        vectors = np.asarray(encoded, np.float32)
        if self._needs_float32 or np.isfinite(vectors).all():
            return vectors
        # The model overflows in 16 bits. It is reloaded, because its weights have been rounded.
        self._needs_float32 = True
        del self._model
        return self.embed_passages(passages)

    def _select_prompt(self) -> str | None:
        """Return the model's own prompt for clustering, a listed one, or None for its default."""
        if not self.uses_prompt:
            return None
        prompts = {name.lower(): prompt for name, prompt in self._model.prompts.items()}
        return prompts.get("clustering") or self.prompt or None

    @cached_property
    def _model(self) -> Any:
        import torch
        from sentence_transformers import SentenceTransformer

        try:
            try:
                # Asking the hub first stalls for minutes where it is blocked.
                model = SentenceTransformer(self._location, local_files_only=True)
            except OSError, ValueError:
                model = SentenceTransformer(self._location)
        except (OSError, ValueError) as error:
            raise InputError(
                Message(
                    "encoder-cannot-load",
                    location=self._location,
                    reason=str(error).splitlines()[0],
                )
            ) from None
        if self._needs_float32:
            return model.float()
        if model.device.type == "cuda":
            return model.half()
        capabilities = torch.cpu.get_capabilities()
        has_bfloat16 = capabilities.get("avx512_bf16") or capabilities.get("amx_bf16")
        return model.to(torch.bfloat16) if model.device.type == "cpu" and has_bfloat16 else model
