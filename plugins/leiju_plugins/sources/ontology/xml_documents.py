"""Validate an XML document before it is parsed, and convert OWL/XML to RDF."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from rdflib import OWL, RDF, RDFS, BNode, Graph, Literal, URIRef
from rdflib.collection import Collection
from rdflib.term import Node

from leiju import InputError, Message
from leiju.toolkit.files import format_excerpt

_ENTITY_REFERENCE = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)([^\s&;]+);")
_MAX_EXPANSION_RATIO = 10
_MAX_EQUIVALENT_CLASSES = 20
_XML_NAMESPACE = "{http://www.w3.org/XML/1998/namespace}"
_DECLARATION_TYPES = {
    "Class": OWL.Class,
    "ObjectProperty": OWL.ObjectProperty,
    "DataProperty": OWL.DatatypeProperty,
    "NamedIndividual": OWL.NamedIndividual,
}
_PREDICATES = {
    "SubClassOf": RDFS.subClassOf,
    "ObjectPropertyDomain": RDFS.domain,
    "ObjectPropertyRange": RDFS.range,
    "DataPropertyDomain": RDFS.domain,
}
_OPERATORS = {"ObjectUnionOf": OWL.unionOf, "ObjectIntersectionOf": OWL.intersectionOf}


class _RootReachedError(Exception):
    """Raised at the root element, to stop the parser before it expands any entity in the body."""


def validate_xml(text: str) -> str:
    """Return the root element's IRI. Raise `InputError` for unsafe entities or an unknown root."""
    entity_sizes: dict[str, int] = {}
    roots: list[str] = []

    def record_entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter:
            raise InputError(Message("ontology-external-entity", name=format_excerpt(name)))
        if "&" in value.replace("&amp;", ""):
            raise InputError(Message("ontology-nested-entity", name=format_excerpt(name)))
        entity_sizes[name] = len(value)

    def check_expansion() -> None:
        reference_counts = Counter(_ENTITY_REFERENCE.findall(text)) if entity_sizes else Counter()
        expanded_size = sum(size * reference_counts[name] for name, size in entity_sizes.items())
        if expanded_size > _MAX_EXPANSION_RATIO * len(text):
            raise InputError(Message("ontology-entity-expansion"))

    def handle_root_element(name: str, _: object) -> None:
        roots.append(name)
        raise _RootReachedError

    parser = expat.ParserCreate(namespace_separator="")
    parser.EntityDeclHandler, parser.StartElementHandler = record_entity, handle_root_element
    parser.EndDoctypeDeclHandler = check_expansion
    try:
        with suppress(_RootReachedError):
            parser.Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(
            Message("ontology-invalid-document", syntax="XML", reason=str(error))
        ) from None
    if roots[0] != f"{RDF}RDF" and not is_owl_xml(roots[0]):
        raise InputError(Message("ontology-unexpected-root", name=f"{roots[0]!r:.80}"))
    return roots[0]


def is_owl_xml(root: str) -> bool:
    return root == f"{OWL}Ontology"


def read_owl_xml(text: str) -> Graph:
    """Return the axioms that clustering uses, converted by the OWL 2 mapping to RDF."""
    try:
        return _OwlXmlConverter(ElementTree.fromstring(text)).graph
    except (ElementTree.ParseError, RecursionError) as error:
        raise InputError(
            Message("ontology-invalid-document", syntax="OWL/XML", reason=str(error))
        ) from None


class _OwlXmlConverter:
    def __init__(self, root: Element) -> None:
        if any(key.startswith(f"{{{RDF}}}") for key in root.attrib):
            raise InputError(Message("ontology-no-rdf-root"))
        self.graph = Graph()
        self._base = root.get(f"{_XML_NAMESPACE}base") or root.get("ontologyIRI", "")
        self._prefixes = {"owl": str(OWL), "rdfs": str(RDFS)} | {
            element.get("name", ""): element.get("IRI", "")
            for element in root
            if _get_local_name(element) == "Prefix"
        }
        for axiom in root:
            operands = [
                self._convert_element(operand)
                for operand in axiom
                if _get_local_name(operand) != "Annotation"
            ]
            for triple in self._iter_triples(_get_local_name(axiom), operands):
                self.graph.add(triple)

    def _iter_triples(self, axiom: str, operands: list[Node]) -> Iterator[tuple[Node, Node, Node]]:
        match axiom, operands:
            case "ClassAssertion", [concept, individual]:
                yield individual, RDF.type, concept
            case (("AnnotationAssertion" | "ObjectPropertyAssertion"), [predicate, subject, value]):
                yield subject, predicate, value
            case "EquivalentClasses", _:
                for first, second in permutations(operands[:_MAX_EQUIVALENT_CLASSES], 2):
                    yield first, OWL.equivalentClass, second
            case _, [subject, value] if axiom in _PREDICATES:
                yield subject, _PREDICATES[axiom], value

    def _convert_element(self, element: Element) -> Node:
        tag, text = _get_local_name(element), (element.text or "").strip()
        if tag == "Literal":
            language = element.get(f"{_XML_NAMESPACE}lang", "")
            return Literal(text, lang=language[:2] if re.match("[a-zA-Z]{2}", language) else None)
        if tag in _OPERATORS:
            expression, members = BNode(), BNode()
            Collection(self.graph, members, [self._convert_element(member) for member in element])
            self.graph.add((expression, _OPERATORS[tag], members))
            return expression
        if abbreviated_iri := (text if tag == "AbbreviatedIRI" else element.get("abbreviatedIRI")):
            prefix, _, local_name = abbreviated_iri.partition(":")
            iri = self._prefixes.get(prefix, f"{prefix}:") + local_name
        elif iri := (text if tag == "IRI" else element.get("IRI", "")):
            iri = iri if re.match(r"[a-zA-Z][\w+.-]*:", iri, re.ASCII) else self._base + iri
        else:
            return BNode()
        node = URIRef(iri.replace(" ", "%20"))
        if tag in _DECLARATION_TYPES:
            self.graph.add((node, RDF.type, _DECLARATION_TYPES[tag]))
        return node


def _get_local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
