"""Time and memory of importing a dump, and of using its pack."""

import argparse
import contextlib
import itertools
import subprocess
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks.process import LEIJU
from benchmarks.sets import read_set
from leiju.interfaces.registry import get_registry
from leiju.knowledge.wiki.linking import VARIANTS, expand, resolve
from leiju_plugins.sources.wikipedia.pack import open_pack


def measure_import(dump: Path, pack: Path) -> None:
    """Print the import's wall time, and the peak total resident memory of its processes."""
    if dump.suffix == ".bz2":
        start_time = time.perf_counter()
        subprocess.run(["bzip2", "-dc", dump], stdout=subprocess.DEVNULL, check=True)
        print(f"bzip2 -dc: {time.perf_counter() - start_time:.1f} s")
    start_time, peak_bytes = time.perf_counter(), 0
    command = [*LEIJU, "wiki", "import", dump, "--out", pack]
    importer = psutil.Popen(command)
    for sample_index in itertools.count():
        if importer.poll() is not None:
            break
        with contextlib.suppress(psutil.Error):
            # Listing the children is slow enough to disturb the timing.
            if sample_index % 20 == 0:
                processes = [importer, *importer.children(recursive=True)]
            peak_bytes = max(peak_bytes, sum(process.memory_info().rss for process in processes))
        time.sleep(0.05)
    seconds = time.perf_counter() - start_time
    pack_bytes = sum(file.stat().st_size for file in pack.iterdir())
    print(
        f"import: {seconds:.1f} s, peak {peak_bytes / 1e9:.2f} GB, pack {pack_bytes / 1e9:.2f} GB"
    )


def measure_linking(pack: Path, texts: list[str]) -> None:
    for name, variant in VARIANTS.items():
        start_time = time.perf_counter()
        wiki = open_pack(pack)
        open_time = time.perf_counter()
        resolved = resolve(wiki, texts, variant, get_registry().segmenters["rjieba"])
        expanded = expand(wiki, resolved, variant)
        seconds = time.perf_counter() - open_time
        print(
            f"{name}: opened in {open_time - start_time:.3f} s; "
            f"{len(texts):,} texts resolved and expanded in {seconds:.1f} s; "
            f"{len(resolved.senses):,} mentions, "
            f"{len(expanded.senses):,} senses, {len(expanded.additions.values):,} additions"
        )
    print(f"maximum in-link count: {np.diff(wiki.in_links.offsets).max():,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack", type=Path)
    parser.add_argument("--dump", type=Path, help="import this as the pack")
    parser.add_argument("--texts", type=Path, help="resolve and expand this labelled set")
    arguments = parser.parse_args()
    if arguments.dump:
        measure_import(arguments.dump, arguments.pack)
    if arguments.texts:
        measure_linking(arguments.pack, read_set(arguments.texts).texts)


if __name__ == "__main__":
    main()
