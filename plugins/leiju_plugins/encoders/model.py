"""The base of embedding models: caches vectors by text, and splits long texts into passages."""

import contextlib
import copy
import hashlib
import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import batched
from typing import Self

import numpy as np

from leiju import InputError
from leiju.algorithms.arrays import Floats
from leiju.messages import Message
from leiju.toolkit.algorithms import normalize_vectors
from leiju.toolkit.files import create_cache_directory, get_cache_directory
from leiju.toolkit.text import strip_markup

_MAX_PASSAGES = 4
# A token covers at least a Chinese character or about three letters.
_BYTES_PER_TOKEN = 3
PROBE_TEXT = "今天的天气很好。"
_PROBE_KEY = b"probe"
# Rounding differences between batches stay well above this cosine similarity.
_MIN_PROBE_SIMILARITY = 0.99


class EmbeddingModel(ABC):
    """Only texts that are not in the cache are embedded."""

    needs_probe = False
    """Whether only the vector of `PROBE_TEXT` can show that the weights have changed."""
    concurrency = 1
    """The number of threads that may call `embed_passages` at once."""

    def __init__(self, digest: str, prompt: str, *, declares_prompt: bool = False) -> None:
        """`declares_prompt` says that the model's own files may name a prompt too."""
        self.prompt, self.uses_prompt = prompt, bool(prompt) or declares_prompt
        self._digest, self._has_probed = digest, False

    @property
    def fingerprint(self) -> str:
        if not self.uses_prompt:
            return self._digest
        return hashlib.sha256(f"{self._digest}\0{self.prompt}".encode()).hexdigest()

    def select_version(self, fingerprint: str) -> Self:
        """Return this model without its prompt, if a run with `fingerprint` was fitted so."""
        if fingerprint != self._digest or not self.uses_prompt:
            return self
        model = copy.copy(self)
        model.prompt, model.uses_prompt = "", False
        return model

    def get_batch_size(self) -> int:
        """Return how many texts are embedded together."""
        return 128

    def get_cache_key(self) -> str:
        """Return the name of the cache file for the current weights."""
        return self.fingerprint

    @abstractmethod
    def get_token_limit(self) -> int:
        """Return how many tokens the model reads at once."""

    @abstractmethod
    def embed_passages(self, passages: Sequence[str]) -> Floats:
        """Return a row for each passage."""

    def encode(self, texts: Sequence[str]) -> Floats:
        keys = [hashlib.sha256(text.encode()).digest()[:16] for text in texts]
        vector_by_key = self._read_cache(keys)
        # Once the cache belongs to these weights, only reading from it needs another probe.
        if self.needs_probe and texts and (vector_by_key or not self._has_probed):
            self._discard_stale_vectors()
            vector_by_key, self._has_probed = self._read_cache(keys), True
        missing_texts = {
            key: text for key, text in zip(keys, texts, strict=True) if key not in vector_by_key
        }
        if missing_texts:
            new_vectors: dict[bytes, bytes] = {}
            try:
                self._embed_batches(missing_texts, new_vectors)
            finally:
                # After a failure, the next run resumes from the batches that completed.
                self._write_cache(new_vectors)
            vector_by_key |= new_vectors
        return np.array([np.frombuffer(vector_by_key[key], "<f2") for key in keys], np.float32)

    def _embed_batches(self, text_by_key: Mapping[bytes, str], output: dict[bytes, bytes]) -> None:
        """Add each batch's vectors to `output` as it completes, until one fails."""
        is_stopped = threading.Event()

        def embed_batch(keys: Sequence[bytes]) -> None:
            if is_stopped.is_set():
                return
            try:
                # New vectors are rounded like cached ones, so a warm cache changes no result.
                vectors = self._embed_texts([text_by_key[key] for key in keys]).astype("<f2")
            except BaseException:
                is_stopped.set()
                raise
            output.update({key: row.tobytes() for key, row in zip(keys, vectors, strict=True)})

        batches = batched(text_by_key, self.get_batch_size(), strict=False)
        with ThreadPoolExecutor(self.concurrency) as pool:
            try:
                list((pool.map if self.concurrency > 1 else map)(embed_batch, batches))
            finally:
                is_stopped.set()

    def _read_cache(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """Return the cached vectors of `keys`, except those that hold NaN."""
        rows: list[tuple[bytes, bytes]] = []
        with contextlib.suppress(sqlite3.Error, OSError), self._open_cache() as cache:
            for key in keys:
                rows += cache.execute("SELECT key, vector FROM vectors WHERE key = ?", [key])
        return {key: row for key, row in rows if np.isfinite(np.frombuffer(row, "<f2")).all()}

    def _write_cache(self, vector_by_key: Mapping[bytes, bytes]) -> None:
        with contextlib.suppress(sqlite3.Error, OSError), self._open_cache() as cache:
            cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vector_by_key.items())

    def _discard_stale_vectors(self) -> None:
        """Empty the cache if other weights filled it, since their vectors are not comparable."""
        probe = self._embed_texts([PROBE_TEXT])[0].astype("<f4")
        with contextlib.suppress(sqlite3.Error, OSError), self._open_cache() as cache:
            row = cache.execute("SELECT vector FROM vectors WHERE key = ?", [_PROBE_KEY]).fetchone()
            stored = np.frombuffer(row[0] if row else b"", "<f4")
            if not is_same_probe(stored, probe):
                cache.execute("DELETE FROM vectors")
                cache.execute("INSERT INTO vectors VALUES (?, ?)", [_PROBE_KEY, probe.tobytes()])

    def _embed_texts(self, texts: Sequence[str]) -> Floats:
        passages = [split_passages(strip_markup(text), self.get_token_limit()) for text in texts]
        vectors = self.embed_passages([passage for group in passages for passage in group])
        if not np.isfinite(vectors).all():
            raise InputError(Message("encoder-not-finite"))
        starts = np.cumsum([0, *map(len, passages)])[:-1]
        return normalize_vectors(np.add.reduceat(normalize_vectors(vectors), starts))

    @contextlib.contextmanager
    def _open_cache(self) -> Iterator[sqlite3.Connection]:
        directory = get_cache_directory("vectors")
        create_cache_directory(directory)
        path = directory / f"{self.get_cache_key()}.sqlite"
        path.touch(0o600)  # SQLite would create it readable by everyone.
        with contextlib.closing(sqlite3.connect(path, timeout=30)) as cache, cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            yield cache


def is_same_probe(first: Floats, second: Floats) -> bool:
    """Return whether two unit vectors of `PROBE_TEXT` come from the same weights."""
    return first.shape == second.shape and bool(first @ second >= _MIN_PROBE_SIMILARITY)


def split_passages(text: str, token_limit: int) -> list[str]:
    """Split `text` into equal passages within `token_limit`; of many, return an even sample."""
    text = " ".join(text.split()) or "."
    passage_count = -(-len(text.encode()) // (_BYTES_PER_TOKEN * token_limit))
    length = -(-len(text) // passage_count)
    starts = np.linspace(0, len(text) - length, min(passage_count, _MAX_PASSAGES)).astype(int)
    return [text[start : start + length] for start in starts.tolist()]
