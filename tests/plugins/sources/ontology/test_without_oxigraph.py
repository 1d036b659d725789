"""pyoxigraph cannot be imported on Windows without the Visual C++ runtime."""

import json
import subprocess
import sys

import pytest

from leiju import InputError
from leiju.interfaces.registry import open_knowledge
from leiju_plugins.sources.ontology.syntaxes import parse_graph

CLASS_IRI = "http://www.w3.org/2002/07/owl#Class"
SCRIPT = """
import sys
sys.modules["pyoxigraph"] = None
from leiju import InputError
from leiju.interfaces.registry import open_knowledge
for path in sys.argv[1:]:
    try:
        print(open_knowledge({"ontology": path})["ontology"].fingerprint)
    except InputError as error:
        print(ascii(error))
"""
DOCUMENTS = {
    "a.ttl": f"<http://example.org/苹果> a <{CLASS_IRI}> .",
    "a.jsonld": json.dumps({"@id": "http://example.org/苹果", "@type": CLASS_IRI}),
    "a.rdf": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    f'<rdf:Description rdf:about="http://example.org/苹果"><rdf:type rdf:resource="{CLASS_IRI}"/>'
    "</rdf:Description></rdf:RDF>",
    "invalid.ttl": "@prefix : <http://example.org/> . :a :b",
}


def test_rdflib_parses_every_syntax_to_the_same_ontology(tmp_path):
    paths = [tmp_path / name for name in DOCUMENTS]
    for path in paths:
        path.write_text(DOCUMENTS[path.name], "utf-8")
    output = subprocess.check_output([sys.executable, "-c", SCRIPT, *paths], text=True)
    *fingerprints, error = output.splitlines()
    expected = [open_knowledge({"ontology": path})["ontology"].fingerprint for path in paths[:-1]]
    assert fingerprints == expected
    assert "not valid Turtle" in error


def test_a_context_link_in_a_nested_list_is_refused():
    with pytest.raises(InputError, match="links are not followed"):
        parse_graph(json.dumps({"@context": [["context.jsonld"]]}), "JSON-LD")
