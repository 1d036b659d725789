"""Import dumps as a pack: parse their chunks in parallel, then merge the batches."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from io import BufferedReader
from itertools import chain, islice
from pathlib import Path

import numpy as np

from leiju import InputError, Message
from leiju.toolkit.algorithms import Ragged
from leiju.toolkit.files import is_empty_directory, populate_directory, prefix_errors
from leiju_plugins.sources.wikipedia.batch import Batch
from leiju_plugins.sources.wikipedia.graph import link_pages
from leiju_plugins.sources.wikipedia.json_lines import JsonChunk, iter_json_chunks
from leiju_plugins.sources.wikipedia.mediawiki import XmlChunk, iter_xml_chunks
from leiju_plugins.sources.wikipedia.names import NameIndexBuilder, add_senses, add_titles
from leiju_plugins.sources.wikipedia.pack import MANIFEST, PackWriter
from leiju_plugins.sources.wikipedia.page_index import PageIndex
from leiju_plugins.sources.wikipedia.parts import check_parts_complete
from leiju_plugins.sources.wikipedia.streams import iter_decompressed_blocks, map_with_prefetch

ProgressCallback = Callable[[str, float], None]
_Chunk = XmlChunk | JsonChunk
_WorkItem = tuple[Path, _Chunk, Batch]
_READ_PROGRESS_FRACTION = 0.85
_MAX_SERIAL_CHUNKS = 2
_MAX_DEFAULT_WORKERS = 32


def import_pack(
    dumps: Sequence[Path],
    output_directory: Path,
    worker_count: int | None = None,
    report_progress: ProgressCallback = lambda stage, fraction: None,
    *,
    allow_partial: bool = False,
) -> dict[str, int]:
    """Write a pack to `output_directory` atomically, and return its counts by item type."""
    if not allow_partial:
        check_parts_complete(dumps)
    if output_directory.resolve().exists() and not is_empty_directory(output_directory):
        raise InputError(Message("wiki-output-exists", path=output_directory))
    worker_count = worker_count or _count_cores()
    with ExitStack() as stack:
        with prefix_errors(output_directory):
            temporary_directory = stack.enter_context(
                populate_directory(output_directory, MANIFEST)
            )
        work_items = _iter_work_items(dumps, temporary_directory, worker_count, report_progress)
        batches = _read_chunks(stack.enter_context(closing(work_items)), worker_count)
        return _merge_batches(batches, PackWriter(temporary_directory), report_progress)


def _iter_work_items(
    dumps: Sequence[Path],
    temporary_directory: Path,
    thread_count: int,
    report_progress: ProgressCallback,
) -> Generator[_WorkItem]:
    """Yield (dump path, chunk, output batch) for each chunk of `dumps`."""
    sizes = []
    for dump in dumps:
        with prefix_errors(dump):
            sizes.append(dump.stat().st_size)

    def iter_blocks(file: BufferedReader, previous_size: int) -> Generator[bytes]:
        for block, position in iter_decompressed_blocks(file, thread_count):
            fraction = (previous_size + position) / max(sum(sizes), 1)
            report_progress("read", _READ_PROGRESS_FRACTION * fraction)
            yield block

    for dump_index, dump in enumerate(dumps):
        with (
            prefix_errors(dump),
            dump.open("rb") as file,
            # The decompression threads must stop before `file` is closed.
            closing(iter_blocks(file, sum(sizes[:dump_index]))) as blocks,
        ):
            if not (first_block := next(blocks, b"")):
                raise InputError(Message("wiki-empty-file"))
            is_xml = first_block[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
            all_blocks = chain([first_block], blocks)
            chunks: Iterator[_Chunk] = (
                iter_xml_chunks(all_blocks) if is_xml else iter_json_chunks(all_blocks)
            )
            for chunk_index, chunk in enumerate(chunks):
                yield dump, chunk, Batch(temporary_directory / f"{dump_index}-{chunk_index}")


def _read_chunks(work_items: Iterator[_WorkItem], worker_count: int) -> list[Batch]:
    first_items = list(islice(work_items, _MAX_SERIAL_CHUNKS + 1))
    if worker_count == 1 or len(first_items) <= _MAX_SERIAL_CHUNKS:
        return list(map(_read_chunk, chain(first_items, work_items)))
    pool = ProcessPoolExecutor(
        worker_count, multiprocessing.get_context("spawn"), _initialize_worker
    )
    try:
        return list(
            map_with_prefetch(_read_chunk, chain(first_items, work_items), pool, 2 * worker_count)
        )
    finally:
        pool.shutdown(cancel_futures=True)


def _read_chunk(work_item: _WorkItem) -> Batch:
    dump, chunk, batch = work_item
    with prefix_errors(dump):
        pages = list(chunk.iter_pages())
    batch.write_pages(pages, chunk.capitalises)
    return batch


def _initialize_worker() -> None:
    """Ignore SIGINT, which the main process handles, and exit when the main process does."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # Links are millions of acyclic tuples; cycle detection would take a tenth of the run
    # time.
    gc.set_threshold(1_000_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _merge_batches(
    batches: Sequence[Batch], writer: PackWriter, report_progress: ProgressCallback
) -> dict[str, int]:
    report_progress("titles", _READ_PROGRESS_FRACTION)
    page_index, names = PageIndex(batches), NameIndexBuilder()
    writer.write_part("titles", Ragged.from_texts(page_index.titles))
    writer.write_part("leads", page_index.build_leads())
    writer.write_part("redirects", redirects := page_index.build_redirects())
    writer.write_part("categories", page_index.categories)
    writer.write_part("category_titles", Ragged.from_texts(page_index.category_titles))
    report_progress("senses", 0.88)
    add_titles(names, page_index)
    disambiguation_pages = add_senses(names, page_index)
    report_progress("links", 0.9)
    in_links, mutual_links = link_pages(page_index, names)
    writer.write_part("in_links", in_links)
    writer.write_part("mutual_links", mutual_links)
    report_progress("names", 0.97)
    writer.write_part("names", names.build_excluding_pages(disambiguation_pages))
    is_article = page_index.redirect_targets[:-1] == np.arange(len(page_index))
    counts = {
        "articles": int(np.count_nonzero(is_article)),
        "redirects": len(redirects.values),
        "disambiguation pages": len(disambiguation_pages),
        "categories": len(page_index.category_titles),
        "links": len(in_links.values),
    }
    writer.write_manifest(counts)
    return counts


def _count_cores() -> int:
    available_cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    # Windows limits a pool to 61 processes, and one reader cannot supply more workers than
    # this.
    return min(len(available_cores) or os.cpu_count() or 1, _MAX_DEFAULT_WORKERS)
