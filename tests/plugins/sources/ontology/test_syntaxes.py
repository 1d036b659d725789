import json
import socket

import pytest

from leiju import InputError
from tests.ontologies import PREFIXES, open_ontology_content

RDF_XML = """<?xml version="1.0"?><!DOCTYPE rdf:RDF {}>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
  <rdfs:Class rdf:about="http://example.org/a"><rdfs:label>{}</rdfs:label></rdfs:Class>
</rdf:RDF>"""


@pytest.fixture
def canary_url():
    """Yield the URL of a local listener, and assert on teardown that nothing connected to it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/x"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_imports_are_reported_and_not_fetched(canary_url):
    ontology = open_ontology_content(
        PREFIXES + f":o a owl:Ontology ; owl:imports <{canary_url}> . :甲 a owl:Class ."
    )
    assert ontology.notes == [f"Its imports were not read: {canary_url}."]


def test_a_linked_context_is_rejected_at_any_depth(canary_url, tmp_path):
    (tmp_path / "context.json").write_text('{"@context": {}}', "utf-8")
    for url in (canary_url, (tmp_path / "context.json").as_uri()):
        for document in (
            {"@context": url},
            {"@graph": [{"@context": [{}, url]}]},
            {"@context": {"@import": url}},
            {"@context": {"a": {"@id": "http://example.org/a", "@context": url}}},
        ):
            with pytest.raises(InputError, match="links are not followed"):
                open_ontology_content(json.dumps(document), "a.jsonld")


def test_external_entities_are_rejected(canary_url, tmp_path):
    (tmp_path / "private.txt").write_text("private", "utf-8")
    for url in (canary_url, (tmp_path / "private.txt").as_uri()):
        with pytest.raises(InputError, match="external"):
            open_ontology_content(RDF_XML.format(f'[<!ENTITY a SYSTEM "{url}">]', "&a;"))


def test_an_external_doctype_is_not_fetched(canary_url):
    assert open_ontology_content(RDF_XML.format(f'SYSTEM "{canary_url}"', "茶")).names == ["茶"]


def test_flat_entities_are_expanded():
    assert open_ontology_content(RDF_XML.format('[<!ENTITY a "茶">]', "绿&a;")).names == ["绿茶"]


@pytest.mark.parametrize("ampersand", ["&", "&#38;"])
def test_nested_entities_are_rejected(ampersand):
    nested = "".join(f'<!ENTITY e{i + 1} "{f"{ampersand}e{i};" * 10}">' for i in range(3))
    with pytest.raises(InputError, match="nested"):
        open_ontology_content(RDF_XML.format(f'[<!ENTITY e0 "ha">{nested}]', "&e3;"))


def test_a_long_entity_used_many_times_is_rejected():
    with pytest.raises(InputError, match="many times larger"):
        open_ontology_content(RDF_XML.format(f'[<!ENTITY a "{"x" * 1000}">]', "&a;" * 1000))
