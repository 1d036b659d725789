"""Responses that a browser saves as a file."""

import re
from pathlib import PurePath
from urllib.parse import quote

from fastapi import Response

from leiju_services.knowledge.names import sanitize_file_name


def create_download_response(
    content: bytes, media_type: str, source_name: str | None, name_suffix: str
) -> Response:
    """Return an attachment named `<stem of source_name>-<name_suffix>`, sanitized for a header."""
    name = f"{PurePath(sanitize_file_name(source_name or 'leiju')).stem}-{name_suffix}"
    ascii_name = re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)
    disposition = f"attachment; filename=\"{ascii_name}\"; filename*=UTF-8''{quote(name)}"
    headers = {
        "Content-Disposition": disposition,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "private, no-cache",
    }
    return Response(content, 200, headers, media_type)
