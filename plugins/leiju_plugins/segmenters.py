"""The built-in segmenters: jieba's algorithm, in Rust or in the original Python."""

import logging
import tempfile
import warnings
from functools import cache
from typing import Any

from leiju import Segmenter, hookimpl


@hookimpl
def leiju_segmenters() -> list[Segmenter]:
    return [
        Segmenter("rjieba", "rjieba", _segment_with_rjieba),
        Segmenter("jieba", "jieba", _segment_with_jieba),
    ]


def _segment_with_rjieba(text: str, use_hmm: bool) -> list[str]:
    import rjieba

    return rjieba.cut(text, use_hmm)


def _segment_with_jieba(text: str, use_hmm: bool) -> list[str]:
    return list(_load_jieba().cut(text, HMM=use_hmm))


@cache
def _load_jieba() -> Any:
    with warnings.catch_warnings(action="ignore"):
        import jieba

    jieba.setLogLevel(logging.WARNING)
    tokenizer = jieba.Tokenizer()
    # By default jieba loads whatever cache it finds in the shared temporary directory.
    with tempfile.TemporaryDirectory() as tokenizer.tmp_dir:
        tokenizer.initialize()
    return tokenizer
