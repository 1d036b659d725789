import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju.archive import read_arrays, write_arrays

ARRAYS = {"a": np.arange(3000), "b": np.ones((2, 2))}
VALID_ARCHIVE = write_arrays(ARRAYS)


def test_arrays_round_trip():
    np.testing.assert_equal(read_arrays(io.BytesIO(VALID_ARCHIVE)), ARRAYS)


@given(st.integers(-500, 250), st.integers(0, 7))
def test_a_flipped_bit_is_rejected_or_changes_no_array(offset, bit):
    corrupt_archive = bytearray(VALID_ARCHIVE)
    corrupt_archive[offset] ^= 1 << bit
    try:
        arrays = read_arrays(io.BytesIO(corrupt_archive))
    except ValueError:
        return
    # A corrupt comment length in the central directory hides the members after that entry.
    assert list(arrays) in (["a"], ["a", "b"])
    for name in arrays:
        np.testing.assert_array_equal(arrays[name], ARRAYS[name], strict=True)


def test_an_archive_that_was_edited_and_saved_again_is_rejected():
    with np.load(io.BytesIO(VALID_ARCHIVE)) as arrays:
        np.savez(edited := io.BytesIO(), **{**arrays, "a": arrays["a"] + 1})
    with pytest.raises(ValueError, match="changed after"):
        read_arrays(edited)


def test_a_header_that_declares_terabytes_is_rejected_before_allocation():
    header = {"descr": "<f4", "fortran_order": False, "shape": (10**9, 10**4)}
    with (
        zipfile.ZipFile(file := io.BytesIO(), "w") as archive,
        archive.open("a.npy", "w") as member,
    ):
        np.lib.format.write_array_header_1_0(member, header)
    with pytest.raises(ValueError, match=r"a\.npy: shape=.* require 40000000000128 bytes"):
        read_arrays(file)


def test_the_limit_is_on_the_unpacked_size():
    np.savez_compressed(file := io.BytesIO(), a=np.zeros(10_000))
    with pytest.raises(ValueError, match="limit of 9,000"):
        read_arrays(file, 9000)
