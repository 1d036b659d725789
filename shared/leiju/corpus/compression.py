"""Decompress gzip files and zip members, within size limits."""

import io
import re
import zipfile
import zlib

from leiju.corpus.limits import Limits
from leiju.corpus.source import Upload
from leiju.errors import InputError
from leiju.messages import Message

ZIP_SIGNATURE = b"PK\x03\x04"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)
_GZIP_SIGNATURE = b"\x1f\x8b"
_TAR_SIGNATURE, _TAR_SIGNATURE_OFFSET = b"ustar", 257
_CHUNK_BYTES = 2**20


def decompress_gzip(file: Upload, limits: Limits) -> Upload:
    """Return the content of `file`, named without `.gz`, or `file` itself if it is not gzip."""
    if not file.data.startswith(_GZIP_SIGNATURE):
        return file
    import gzip

    try:
        with gzip.open(io.BytesIO(file.data)) as stream:
            # The first pass only measures, so that a rejected file allocates nothing.
            while stream.read(_CHUNK_BYTES):
                limits.check_unpacked_size(stream.tell(), len(file.data))
            stream.seek(0)
            data = stream.read()
    except OSError, EOFError, zlib.error:
        raise InputError(Message("corpus-damaged-gzip")) from None
    if data.startswith(_TAR_SIGNATURE, _TAR_SIGNATURE_OFFSET):
        raise InputError(Message("corpus-tar-archive"))
    return Upload(re.sub(r"(?i)\.gz(ip)?$", "", file.name), data)


def list_zip_members(data: bytes) -> dict[str, int]:
    """Return the declared size of each member of `data`, or none if it is not a valid zip."""
    if not data.startswith(ZIP_SIGNATURE):
        return {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {member.filename: member.file_size for member in archive.infolist()}
    except ZIP_ERRORS:
        return {}


def extract_zip_members(data: bytes, limits: Limits) -> dict[str, bytes]:
    """Return the content of each member of `data`. A corrupt archive raises one of `ZIP_ERRORS`."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_limit("unpacked_bytes", sum(member.file_size for member in archive.infolist()))
        # Bound each read by `file_size`, in case a member is larger than it declares.
        return {
            member.filename: archive.open(member).read(member.file_size + 1)
            for member in archive.infolist()
        }


def build_zip(members: dict[str, bytes]) -> bytes:
    """Return an uncompressed zip archive of `members`."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
