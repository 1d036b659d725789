import bz2
import os
import random
from concurrent.futures import ThreadPoolExecutor

import indexed_bzip2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leiju import InputError
from leiju_plugins.sources.wikipedia import streams

CONTENT = random.Random(0).randbytes(170_000).hex().encode()
# Level 1 gives a block for each 100 kB.
SINGLE_STREAM = bz2.compress(CONTENT, 1)
BLOCK_MAGIC = 0x314159265359


def decompress_file(directory, data, thread_count=2):
    (directory / "dump").write_bytes(data)
    with (directory / "dump").open("rb") as file:
        return list(streams.iter_decompressed_blocks(file, thread_count))


def flip_bit(data, bit_index):
    return (int.from_bytes(data) ^ 1 << 8 * len(data) - 1 - bit_index).to_bytes(len(data))


def find_block_offsets(data):
    bits, magic = f"{int.from_bytes(data):0{8 * len(data)}b}", f"{BLOCK_MAGIC:048b}"
    offsets = [bits.find(magic)]
    while (offset := bits.find(magic, offsets[-1] + 1)) >= 0:
        offsets.append(offset)
    return offsets


def test_a_single_stream_is_decompressed_by_several_threads(tmp_path, monkeypatch):
    thread_counts, open_stream = [], indexed_bzip2.open

    def record_open(file, parallelization):
        thread_counts.append(parallelization)
        return open_stream(file, parallelization)

    monkeypatch.setattr(indexed_bzip2, "open", record_open)
    monkeypatch.setattr(streams, "BLOCK_BYTES", 100_000)
    blocks, positions = zip(*decompress_file(tmp_path, SINGLE_STREAM, 3), strict=True)
    assert (b"".join(blocks), thread_counts) == (CONTENT, [3])
    assert list(positions) == sorted(positions)
    assert positions[-1] == pytest.approx(len(SINGLE_STREAM), abs=14)


@pytest.mark.parametrize("thread_count", [1, 2])
def test_a_corrupt_block_header_is_never_skipped(tmp_path, thread_count):
    short_streams = b"".join(bz2.compress(CONTENT[i : i + 999]) for i in range(0, 3996, 999))
    for data in (SINGLE_STREAM, short_streams, bz2.compress(b"one block")):
        for offset in find_block_offsets(data):
            with pytest.raises(InputError, match=r"damaged|truncated"):
                decompress_file(tmp_path, flip_bit(data, offset + 9), thread_count)


@settings(max_examples=25)
@given(st.integers(32, 8 * len(SINGLE_STREAM) - 9))
def test_a_flipped_bit_never_changes_the_content(tmp_path_factory, bit_index):
    try:
        blocks = decompress_file(tmp_path_factory.getbasetemp(), flip_bit(SINGLE_STREAM, bit_index))
    except InputError:
        return
    assert b"".join(block for block, _ in blocks) == CONTENT


@pytest.mark.parametrize("size", [4, 9000, len(SINGLE_STREAM) - 3])
def test_a_truncated_single_stream_is_reported(tmp_path, size):
    with pytest.raises(InputError, match="truncated"):
        decompress_file(tmp_path, SINGLE_STREAM[:size])


def test_data_after_a_single_stream_is_reported(tmp_path):
    with pytest.raises(InputError, match="damaged"):
        decompress_file(tmp_path, SINGLE_STREAM + b"X" + SINGLE_STREAM[1:])


def test_a_single_stream_is_read_from_a_pipe():
    read_descriptor, write_descriptor = os.pipe()

    def write_stream():
        with os.fdopen(write_descriptor, "wb") as file:
            file.write(SINGLE_STREAM)

    with ThreadPoolExecutor(1) as pool, os.fdopen(read_descriptor, "rb") as file:
        pool.submit(write_stream)
        blocks = [block for block, _ in streams.iter_decompressed_blocks(file, 2)]
    assert b"".join(blocks) == CONTENT
