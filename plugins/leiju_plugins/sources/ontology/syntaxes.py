"""Detect the RDF syntax of a text and parse it, without network or file access."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from rdflib import Dataset, Graph

from leiju import InputError, Message
from leiju_plugins.sources.ontology.xml_documents import is_owl_xml, read_owl_xml, validate_xml

BASE_IRI = "http://leiju.invalid/"
"""The base for relative IRIs, fixed so that the result does not depend on the file's path."""

_COMMENTS = re.compile(r"(?:\s++|#[^\n]*+)*+")
_SYNTAX_PREFIXES = {
    "XML": r"<[?!]|<[^\W\d][\w.:-]*+\s+[\w:.-]+\s*=",
    "Turtle": r"@(?:prefix|base)\b|(?i:prefix\s+\S*:\s*<|base\s+<)|(?:<[^>\n]*>|_:\S+)\s*(?:<|a\s)",
    "OWL functional syntax": r"(?:Prefix|Ontology)\s*\(",
    "OWL Manchester": r"(?:Prefix|Ontology):\s",
    "OBO": r"format-version:|\[Term\]",
}
_SYNTAX_MARKERS = {
    "JSON-LD": r'"@(?:context|graph|id)"\s*:',
    "Turtle": r"@prefix\s",
    "XML": "<rdf:RDF",
}
_SYNTAX_BY_SUFFIX = {".ttl": "Turtle", ".nt": "Turtle", ".rdf": "XML", ".jsonld": "JSON-LD"}
_XML_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")


def detect_syntax(text: str, suffix: str) -> str | None:
    """Return the RDF syntax, or None for a table. Content takes precedence over `suffix`."""
    start = comments.end() if (comments := _COMMENTS.match(text)) else 0
    prefix_matches = (
        name for name, pattern in _SYNTAX_PREFIXES.items() if re.compile(pattern).match(text, start)
    )
    # RDF after a stray first line must raise an RDF syntax error, not be parsed as a table.
    marker_matches = (name for name, pattern in _SYNTAX_MARKERS.items() if re.search(pattern, text))
    return next(prefix_matches, None) or next(marker_matches, _SYNTAX_BY_SUFFIX.get(suffix))


def parse_graph(text: str, syntax: str) -> tuple[Graph, str]:
    """Return the parsed graph and its format name. The syntax "XML" is RDF/XML or OWL/XML."""
    if syntax == "Turtle":
        format_name = "Turtle/N-Triples"
        return _parse_with_fallback(text, format_name, "ox-turtle", "turtle"), format_name
    if syntax == "JSON-LD":
        _validate_json_ld(text)
        return _parse_with_fallback(text, syntax, "ox-json-ld", "json-ld"), syntax
    if syntax != "XML":
        raise InputError(Message("ontology-unsupported-syntax", syntax=syntax))
    # `text` is already decoded, so its declared encoding no longer applies.
    text = _XML_DECLARATION.sub("", text)
    if is_owl_xml(validate_xml(text)):
        return read_owl_xml(text), "OWL/XML"
    return _parse_with_fallback(text, "RDF/XML", "ox-xml", "xml"), "RDF/XML"


def _parse_with_fallback(text: str, syntax: str, fast_format: str, fallback_format: str) -> Graph:
    """Parse with Oxigraph (ten times faster), or else with rdflib, which accepts invalid IRIs."""
    # Only JSON-LD can hold named graphs.
    is_json_ld = syntax == "JSON-LD"

    def parse_text(store: str, format_name: str) -> Graph:
        graph = Dataset(store, default_union=True) if is_json_ld else Graph(store)
        graph.parse(data=text.encode(), format=format_name, publicID=BASE_IRI)
        return graph

    cause: Exception | None = None
    try:
        return parse_text("Oxigraph", fast_format)
    except ImportError:
        pass  # On Windows, pyoxigraph needs the Visual C++ runtime.
    except (SyntaxError, ValueError) as error:
        cause = error
    # rdflib's JSON-LD parser silently drops what is invalid.
    if not (cause and is_json_ld):
        try:
            with _suppress_rdflib_warnings():
                return parse_text("default", fallback_format)
        except Exception as error:  # Its parsers raise many types, with less precise messages.
            cause = cause or error
    reason = " ".join(str(cause).split())[:200]
    raise InputError(Message("ontology-invalid-syntax", syntax=syntax, reason=reason))


@contextmanager
def _suppress_rdflib_warnings() -> Iterator[None]:
    logger = logging.getLogger("rdflib.term")
    logger.disabled, was_disabled = True, logger.disabled
    try:
        yield
    finally:
        logger.disabled = was_disabled


def _validate_json_ld(text: str) -> None:
    def reject_remote_contexts(fields: dict[str, object]) -> dict[str, object]:
        links = [fields.get("@import"), fields.get("@context")]
        while links:
            if isinstance(link := links.pop(), list):
                links += link  # rdflib also fetches the links in nested lists.
            elif isinstance(link, str):
                raise InputError(Message("ontology-linked-context", link=link[:100]))
        return fields

    try:
        json.loads(text, object_hook=reject_remote_contexts)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(
            Message("ontology-invalid-document", syntax="JSON", reason=str(error))
        ) from None
