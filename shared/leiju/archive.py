"""Read and write named arrays in an `.npz` file, with validated headers and checksums."""

import io
import lzma
import math
import tokenize
import zipfile
import zlib
from collections.abc import Mapping
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

CORRUPT_DATA_ERRORS = (
    *(ArithmeticError, EOFError, LookupError, OSError, RuntimeError, SyntaxError, TypeError),
    *(ValueError, lzma.LZMAError, tokenize.TokenError, zipfile.BadZipFile, zlib.error),
)
"""The exceptions that zipfile, json and NumPy raise on corrupt data."""
_CHECKSUM_MEMBER = "seal"


def write_arrays(arrays: Mapping[str, NDArray[Any]]) -> bytes:
    """Return an archive of `arrays` whose last member lists the CRC-32 of the others."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:

        def add_member(name: str, array: NDArray[Any]) -> None:
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write_array(member, array, allow_pickle=False)

        for name, array in arrays.items():
            add_member(name, array)
        add_member(_CHECKSUM_MEMBER, np.array(_list_checksums(archive), "<u4"))
    return buffer.getvalue()


def read_arrays(file: IO[bytes], max_bytes: float = math.inf) -> dict[str, NDArray[Any]]:
    """Return the arrays in `file`, or raise ValueError if it is corrupt or exceeds `max_bytes`.

    The checksum member is optional, and is verified if present.
    """
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > max_bytes:
                raise ValueError(f"it is over the limit of {max_bytes:,} bytes once unpacked")
            arrays = {
                member.filename.removesuffix(".npy"): _read_member(archive, member)
                for member in members
            }
            checksums = arrays.pop(_CHECKSUM_MEMBER, None)
            if checksums is not None and checksums.tolist() != _list_checksums(archive):
                raise ValueError("it was changed after Leiju wrote it")
    except CORRUPT_DATA_ERRORS as error:
        raise ValueError(f"{error!s:.200}") from error
    return arrays


def _list_checksums(archive: zipfile.ZipFile) -> list[int]:
    names = sorted(set(archive.namelist()) - {f"{_CHECKSUM_MEMBER}.npy"})
    return [archive.getinfo(name).CRC for name in names]


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> NDArray[Any]:
    with archive.open(member) as file:
        is_first_version = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, _, dtype = read_header(file)
        if dtype.hasobject:
            raise ValueError(f"{member.filename} is pickled, as a pandas column is without list()")
        # NumPy allocates the size in the header, and zipfile verifies the CRC only at the member's
        # end.
        expected_size = file.tell() + math.prod(shape) * dtype.itemsize
        if expected_size != member.file_size:
            raise ValueError(
                f"{member.filename}: shape={shape} and dtype={dtype} require {expected_size} "
                f"bytes, but the member has {member.file_size}"
            )
        file.seek(0)
        return npy.read_array(file, allow_pickle=False)
