"""Open an ontology file, and cache its compiled form by content hash."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import leiju
from leiju.corpus import Limits, Upload
from leiju.toolkit.files import get_cache_directory, load_source, prefix_errors, write_cache_file

if TYPE_CHECKING:
    from leiju.toolkit.knowledge import Ontology

LIMITS = Limits(file_bytes=256 * 2**20, unpacked_bytes=512 * 2**20, rows=2_000_000)
# Increment whenever the compiled output for an unchanged file changes.
_CACHE_FORMAT = 4
# Matches content pasted from a chat or a web page with its Markdown code fence.
_MARKDOWN_FENCE = re.compile(r"```[^\n]*\n(.*)```\s*", re.DOTALL)


class _TableUpload(Upload):
    """An upload that reports the suffix `.csv`, so that any non-RDF text is parsed as a table."""

    @property
    def suffix(self) -> str:
        return ".csv"


def open_ontology(location: str) -> Ontology:
    """Return the ontology in the file at `location`, in any supported format."""
    return _load_memoized_ontology(*read_file(location))


@lru_cache(maxsize=1)
def _load_memoized_ontology(file: Upload, fingerprint: str) -> Ontology:
    """Memoize the last ontology: notebooks reopen one file, and its matcher is slow to build."""
    return load_ontology(file, fingerprint)


def read_file(location: str) -> tuple[Upload, str]:
    """Return the file at `location` and its SHA-256 fingerprint."""
    path = Path(location)
    with prefix_errors(path):
        data = load_source(path, LIMITS).data
    return Upload(location, data), hashlib.sha256(data).hexdigest()


def get_cache_path(fingerprint: str, suffix: str) -> Path:
    return (
        get_cache_directory("ontologies")
        / f"{fingerprint}-{leiju.__version__}-{_CACHE_FORMAT}{suffix}"
    )


def load_ontology(file: Upload, fingerprint: str) -> Ontology:
    # Importing `Ontology` registers it with `deserialize_value`.
    from leiju.toolkit.files import deserialize_value, serialize_value
    from leiju.toolkit.knowledge import Ontology  # noqa: F401

    cache_path = get_cache_path(fingerprint, ".npz")
    try:
        ontology: Ontology = deserialize_value(cache_path.read_bytes())
    except OSError, ValueError, LookupError, TypeError:
        ontology = _compile_file(file, fingerprint)
        write_cache_file(cache_path, serialize_value(ontology))
    return ontology


def _compile_file(file: Upload, fingerprint: str) -> Ontology:
    from leiju.corpus import decode, read_grid
    from leiju.toolkit.files import is_workbook
    from leiju_plugins.sources.ontology.compiler import compile_ontology
    from leiju_plugins.sources.ontology.rdf import read_graph
    from leiju_plugins.sources.ontology.sheets import read_sheet
    from leiju_plugins.sources.ontology.syntaxes import detect_syntax, parse_graph
    from leiju_plugins.sources.ontology.trees import read_tree

    with prefix_errors(file):
        text = "" if is_workbook(file.data) else decode(file.data)
        if fence_match := _MARKDOWN_FENCE.fullmatch(text):
            text = fence_match[1]
        if syntax := detect_syntax(text, file.suffix):
            return compile_ontology(read_graph(*parse_graph(text, syntax)), fingerprint)
        if tree := read_tree(text, file.suffix, LIMITS):
            return compile_ontology(tree, fingerprint)
    grid = read_grid(_TableUpload(file.name, file.data), limits=LIMITS)
    with prefix_errors(file):
        return compile_ontology(read_sheet(grid, LIMITS), fingerprint)
