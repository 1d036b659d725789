"""Decompress a dump and split it into blocks."""

import bz2
import gzip
import os
import re
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from io import BufferedReader
from itertools import chain

import indexed_bzip2

from leiju import InputError, LimitError, Message

BLOCK_BYTES = 8 << 20
MAX_PAGE_BYTES = 256 << 20
_COMPRESSED_BLOCK_BYTES = 1 << 20
_MAX_SHORT_STREAM_BLOCKS = 4
# The size of a stream without content.
_MAX_TRAILER_BYTES = 14
_STREAM_START = re.compile(rb"BZh[1-9]1AY&SY")
_ARCHIVE_SIGNATURES = (b"7z\xbc\xaf", b"PK\x03\x04", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"Rar!")


def iter_decompressed_blocks(
    file: BufferedReader, thread_count: int
) -> Iterator[tuple[bytes, int]]:
    """Yield the content of a plain, bz2 or gzip file, in blocks of about BLOCK_BYTES.

    Each comes with the number of bytes of `file` that have been read, or 0 for a pipe.
    """
    magic = file.peek(8)
    if magic.startswith(_ARCHIVE_SIGNATURES):
        raise InputError(Message("wiki-unsupported-archive"))
    try:
        if not magic.startswith(b"BZh"):
            stream = gzip.GzipFile(fileobj=file) if magic.startswith(b"\x1f\x8b") else file
            blocks = iter(partial(stream.read, BLOCK_BYTES), b"")
        elif file.seekable() and not _is_multistream(file):
            yield from _decompress_long_streams(file, thread_count)
            return
        else:
            blocks = _coalesce_blocks(_decompress_multistream(file, thread_count))
        for block in blocks:
            yield block, file.tell() if file.seekable() else 0
    except EOFError:
        raise InputError(Message("wiki-truncated-archive")) from None
    except (OSError, zlib.error) as error:
        if getattr(error, "errno", None):
            raise
        raise InputError(Message("wiki-damaged-archive")) from None


def split_after_delimiter(blocks: Iterable[bytes], delimiter: bytes) -> Iterator[bytes]:
    """Yield `blocks` regrouped into segments that end with `delimiter`, then the remainder."""
    buffer = b""
    for block in blocks:
        buffer += block
        if (offset := buffer.rfind(delimiter)) >= 0:
            yield buffer[: offset + len(delimiter)]
            buffer = buffer[offset + len(delimiter) :]
        elif len(buffer) > MAX_PAGE_BYTES:
            raise LimitError(Message("wiki-page-too-large", megabytes=MAX_PAGE_BYTES >> 20))
    yield buffer


def map_with_prefetch[T, U](
    function: Callable[[T], U], items: Iterable[T], pool: Executor, prefetch_count: int
) -> Iterator[U]:
    """Map `function` over `items` in order, with at most `prefetch_count` extra tasks pending."""
    pending: deque[Future[U]] = deque()
    for item in items:
        pending.append(pool.submit(function, item))
        if len(pending) > prefetch_count:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _is_multistream(file: BufferedReader) -> bool:
    head = file.read(_MAX_SHORT_STREAM_BLOCKS * _COMPRESSED_BLOCK_BYTES)
    file.seek(0)
    return _STREAM_START.search(head, 1) is not None


def _decompress_long_streams(
    file: BufferedReader, thread_count: int
) -> Iterator[tuple[bytes, int]]:
    """Decompress the bzip2 blocks of each stream in parallel. Errors are those of `bz2`."""
    size = os.fstat(file.fileno()).st_size
    try:
        with indexed_bzip2.open(file, parallelization=thread_count) as stream:
            while block := stream.read(BLOCK_BYTES):
                yield block, stream.tell_compressed() // 8
            unread_size = size - stream.tell_compressed() // 8
    except (RuntimeError, ValueError) as error:
        raise (EOFError if re.search("End of file", str(error)) else OSError) from error
    # The library stops without an error at data that is not a stream.
    if unread_size > _MAX_TRAILER_BYTES:
        raise OSError


def _decompress_multistream(file: BufferedReader, thread_count: int) -> Iterator[bytes]:
    """Decompress short streams in parallel, and sequentially from the first long stream on.

    `indexed_bzip2` cannot read a pipe, and skips a one-block stream whose block header is corrupt.
    """
    blocks = iter(partial(file.read, _COMPRESSED_BLOCK_BYTES), b"")
    buffer = b""

    def iter_complete_streams() -> Iterator[bytes]:
        nonlocal buffer
        for block in blocks:
            buffer += block
            if split_offset := max(
                (start.start() for start in _STREAM_START.finditer(buffer)), default=0
            ):
                streams, buffer = buffer[:split_offset], buffer[split_offset:]
                yield streams
            elif len(buffer) > _MAX_SHORT_STREAM_BLOCKS * _COMPRESSED_BLOCK_BYTES:
                return

    with ThreadPoolExecutor(thread_count) as pool:
        for parts in map_with_prefetch(
            _decompress_short_streams, iter_complete_streams(), pool, thread_count
        ):
            yield from parts
    yield from _decompress_blocks(chain([buffer], blocks))


def _decompress_short_streams(streams: bytes) -> Iterable[bytes]:
    """Decompress up to 4 * BLOCK_BYTES eagerly and the rest lazily, to bound memory use."""
    parts, size, remainder = [], 0, _decompress_blocks([streams])
    while size < 4 * BLOCK_BYTES and (part := next(remainder, None)) is not None:
        parts.append(part)
        size += len(part)
    return chain(parts, remainder)


def _decompress_blocks(blocks: Iterable[bytes]) -> Iterator[bytes]:
    # The bz2 module's readers stop silently at a later stream whose header is corrupt.
    stream = bz2.BZ2Decompressor()
    for block in blocks:
        while block or not (stream.needs_input or stream.eof):
            if stream.eof:
                stream = bz2.BZ2Decompressor()
            yield stream.decompress(block, BLOCK_BYTES)
            block = stream.unused_data if stream.eof else b""
    if not stream.eof:
        raise EOFError


def _coalesce_blocks(parts: Iterable[bytes]) -> Iterator[bytes]:
    pending_parts, size = [], 0
    for part in parts:
        pending_parts.append(part)
        if (size := size + len(part)) >= BLOCK_BYTES:
            yield b"".join(pending_parts)
            pending_parts, size = [], 0
    yield b"".join(pending_parts)
