"""Run independent array computations in threads. NumPy and SciPy release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

_MAX_THREADS = 4


def map_in_threads[T, R](
    function: Callable[[T], R], items: Sequence[T], use_threads: bool
) -> list[R]:
    """Return `function(item)` for each of `items`, in order."""
    if not use_threads or len(items) < 2:
        return list(map(function, items))
    with ThreadPoolExecutor(min(len(items), os.cpu_count() or 1, _MAX_THREADS)) as pool:
        return list(pool.map(function, items))
