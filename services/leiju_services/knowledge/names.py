"""Validation of user-supplied knowledge names and file names."""

import re
from pathlib import PurePath

from leiju.errors import InputError
from leiju.messages import Message

_NAME_PATTERN = re.compile(r"\w[\w.-]{0,99}")
_MAX_FILE_NAME_LENGTH = 60  # At 4 bytes per character, within the usual limit of 255 bytes.


def check_name(name: str) -> str:
    """Return `name`, or raise `InputError` if it is not a valid knowledge name."""
    if not _NAME_PATTERN.fullmatch(name):
        raise InputError(Message("knowledge-invalid-name", name=f"{name!r:.60}"))
    return name


def sanitize_file_name(name: str) -> str:
    """Return a file name that is valid on any file system and has the suffix of `name`."""
    base_name = re.split(r"[/\\]", name)[-1]
    safe_name = re.sub(r"\.$|[^\w.-]", "_", base_name[-_MAX_FILE_NAME_LENGTH:])
    return safe_name if re.match(r"\w", safe_name) else f"upload{safe_name}"


def build_default_name(file_name: str, digest: str) -> str:
    """Return a name for an upload. Files with different content get different names."""
    return f"{sanitize_file_name(PurePath(file_name).stem)}-{digest[:16]}"
