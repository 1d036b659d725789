"""Load a path or an upload as bytes, and decode bytes to text."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from leiju.corpus.limits import Limits
from leiju.errors import InputError
from leiju.messages import Message

_UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Windows-1252 is a candidate so that it is not taken for GBK or Big5. It is never decoded: it fits
# almost any bytes, so it is also the result for a damaged Chinese file.
_WESTERN_ENCODING = "cp1252"
_ENCODINGS = (*_UNICODE_ENCODINGS, "gb18030", "big5hkscs", _WESTERN_ENCODING)
_ASCII_RUN = re.compile(rb"[\x01-\x7f]{16,}")
_NON_ASCII = re.compile(rb"[^\x01-\x7f]")
_SHORTENED_BYTES = 2**19


@dataclass(frozen=True)
class Upload:
    """A file in memory. If `name` has no suffix, the format is detected from `data`."""

    name: str
    data: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        """The name's suffix in lower case, with its dot."""
        return PurePath(self.name).suffix.lower()


Source = Path | Upload


@contextmanager
def prefix_errors(source: Source) -> Iterator[None]:
    """Prefix each InputError with the name of `source`, and convert OSError to InputError."""
    name = replace_surrogates(source.name if isinstance(source, Upload) else str(source))
    try:
        yield
    except InputError as error:
        raise type(error)(Message("core-prefixed", name=name, cause=error)) from None
    except OSError as error:
        error_name = errno.errorcode.get(error.errno or 0)
        cause = Message("corpus-unreadable-path", error=error_name, reason=error.strerror or error)
        raise InputError(Message("core-prefixed", name=name, cause=cause)) from None


def load_source(source: Source, limits: Limits) -> Upload:
    """Read `source` into memory, or raise LimitError if it exceeds `limits.file_bytes`."""
    if isinstance(source, Path):
        size = source.stat().st_size
        limits.check_limit("file_bytes", size)
        with source.open("rb") as file:
            # A pipe or a device reports no size, and may never end.
            source = Upload(source.name, file.read(size or limits.file_bytes + 1))
    limits.check_limit("file_bytes", len(source.data))
    return source


def decode(data: bytes) -> str:
    """Decode `data`, remove byte-order marks, and normalize line endings to `\\n`."""
    import chardet

    encoding = chardet.detect(
        _shorten_ascii_runs(data),
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    if encoding is None or encoding == _WESTERN_ENCODING:
        raise InputError(Message("corpus-not-text"))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(Message("corpus-damaged-text", offset=error.start)) from None
    # Concatenated files contain several byte-order marks, and DOS tools end a file with Ctrl-Z.
    return normalize_newlines(text.replace("\ufeff", "").removesuffix("\x1a"))


def _shorten_ascii_runs(data: bytes) -> bytes:
    """Shorten the ASCII runs near the start, since chardet scores only the first kilobytes."""
    first_match = _NON_ASCII.search(data)
    end = (first_match.start() if first_match else len(data)) + _SHORTENED_BYTES
    return _ASCII_RUN.sub(_shorten_ascii_run, data[:end]) + memoryview(data)[end:]


def _shorten_ascii_run(match: re.Match[bytes]) -> bytes:
    """Remove a multiple of 4 bytes from the middle, which keeps UTF-16 and UTF-32 aligned."""
    run = match[0]
    return run[: 6 + len(run) % 4] + run[-6:]


def normalize_newlines(text: str) -> str:
    """Convert every line ending in `text` to `\\n`."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def replace_surrogates(text: str) -> str:
    """Replace lone surrogates, which UTF-8 cannot encode, with U+FFFD."""
    try:
        text.encode("utf-8")
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text
