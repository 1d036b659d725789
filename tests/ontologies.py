"""Small ontologies for tests, and helpers to open and inspect them."""

import tempfile
from pathlib import Path

from leiju_plugins.sources.ontology.files import open_ontology

EXAMPLE = Path(__file__).parent.parent / "examples" / "cooking"
COOKING = EXAMPLE / "cooking.ttl"
PREFIXES = """\
@prefix : <http://example.org/食#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
PAPER = (
    PREFIXES
    + """
:食材 a owl:Class . :菜肴 a owl:Class . :餐馆 a owl:Class ; rdfs:label "饭店"@zh-Hans .
:肉食 a owl:Class ; rdfs:subClassOf :食材 .
:禽肉 a owl:Class ; rdfs:subClassOf :肉食 .
:主料 a owl:ObjectProperty ; rdfs:domain :菜肴 ; rdfs:range :食材 .
:番茄炒蛋 a :菜肴 ; rdfs:label "西红柿炒蛋" .
:鸡肉 a :食材, :禽肉 .
"""
)


def open_ontology_content(content, name="ontology.ttl"):
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return open_ontology(str(path))


def build_outline(ontology):
    """Return the path of each node, with `*` appended for an individual."""
    return {
        ontology.format_path(node) + "*" * (node >= ontology.concept_count)
        for node in range(1, len(ontology.names))
    }


def list_term_senses(ontology, term):
    nodes = ontology.senses[[ontology.terms.index(term)]].indices
    return [ontology.format_path(node) for node in nodes]
