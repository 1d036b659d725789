"""Serve the web page's static files. They contain no user data, so they need no API key."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException, Response

import leiju
from leiju.corpus.cells import format_excerpt
from leiju.messages import Message

router = APIRouter(include_in_schema=False)

# Not `mimetypes`: Windows may map `.js` to text/plain, which browsers refuse to load as a module.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
# A report has inline scripts, so its frame gets an opaque origin and no network access. It cannot
# read the API key.
_VIEWER_POLICY = (
    "sandbox allow-scripts allow-downloads allow-modals; default-src 'none'; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; "
    "form-action 'none'; frame-ancestors 'self'"
)


@router.get("/")
def get_page() -> Response:
    return get_page_file("index.html")


@router.get("/page/{name:path}")
def get_page_file(name: str) -> Response:
    if (path := _list_page_files().get(name)) is None:
        raise HTTPException(404, Message("results-no-page-file", name=format_excerpt(name)))
    headers = {
        "Content-Security-Policy": _VIEWER_POLICY
        if name == "viewer.html"
        else _CONTENT_SECURITY_POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
    }
    return Response(path.read_bytes(), 200, headers, _MEDIA_TYPES[path.suffix])


@cache
def _list_page_files() -> dict[str, Path]:
    """Return every file that may be served, by its URL path below /page/."""
    directories = {
        "": Path(__file__).parents[2] / "page",
        "common/": Path(leiju.__file__).parent / "report" / "assets" / "common",
    }
    return {
        prefix + path.name: path
        for prefix, directory in directories.items()
        for path in directory.iterdir()
        if path.suffix in _MEDIA_TYPES
    }
