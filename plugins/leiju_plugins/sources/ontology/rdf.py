"""Read concepts, individuals and properties from OWL, RDFS and SKOS statements."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from rdflib import OWL, RDF, RDFS, SKOS, XSD, BNode, Graph, URIRef
from rdflib.term import Node

from leiju import InputError, Message
from leiju_plugins.sources.ontology.parsed import ParsedOntology
from leiju_plugins.sources.ontology.rdf_names import LabelIndex

_BUILT_IN_NAMESPACES = (
    str(OWL),
    str(RDF),
    str(RDFS),
    str(XSD),
    "http://www.w3.org/2004/02/skos/",
    "http://www.w3.org/2008/05/skos-xl#",
)
_CONCEPT_TYPES = {OWL.Class, RDFS.Class, SKOS.Concept}
_PROPERTY_TYPES = {
    RDF.Property,
    OWL.ObjectProperty,
    OWL.DatatypeProperty,
    OWL.TransitiveProperty,
    OWL.SymmetricProperty,
}
_NON_INDIVIDUAL_TYPES = {OWL.Ontology, SKOS.ConceptScheme, OWL.AnnotationProperty, RDFS.Datatype}


def read_graph(graph: Graph, format_name: str) -> ParsedOntology:
    """Return the items that `graph` states explicitly. No reasoner runs."""
    types: defaultdict[Node, set[Node]] = defaultdict(set)
    for subject, rdf_type in graph.subject_objects(RDF.type):
        if _is_user_defined(subject):
            types[subject].add(rdf_type)
    label_index, parsed = LabelIndex(graph), ParsedOntology(format_name)
    properties = {node for node, node_types in types.items() if node_types & _PROPERTY_TYPES}
    properties |= set(filter(_is_user_defined, graph.subjects(RDFS.domain)))
    non_individuals = properties | {
        node for node, node_types in types.items() if node_types & _NON_INDIVIDUAL_TYPES
    }
    classes = {
        node: list(filter(_is_user_defined, node_types))
        for node, node_types in types.items()
        if node not in non_individuals
    }
    links = _list_broader_links(graph)
    concepts = {node for node, node_types in types.items() if node_types & _CONCEPT_TYPES}
    concepts = concepts.union(*links, *classes.values())
    if not concepts:
        raise InputError(Message("ontology-no-concepts", count=len(graph)))
    parsed.concepts = {node: label_index.build_item(node) for node in concepts}
    for child, parent in links:
        parsed.concepts[child].parents.append(parent)
    _attach_orphans(graph, parsed, classes)
    for node, node_types in classes.items():
        if node not in concepts and (node_types or OWL.NamedIndividual in types[node]):
            parsed.individuals[node] = individual = label_index.build_item(node)
            individual.parents += node_types
    for node in properties:
        domain, range_ = (
            [
                member
                for member in _list_property_classes(graph, node, predicate)
                if member in concepts
            ]
            for predicate in (RDFS.domain, RDFS.range)
        )
        parsed.properties.append(item := label_index.build_item(node))
        item.parents += domain
        parsed.relations += product(domain, range_)
    parsed.relations += [
        pair for pair in graph.subject_objects(SKOS.related) if {*pair} <= concepts
    ]
    if imports := sorted(map(str, graph.objects(None, OWL.imports))):
        parsed.notes.append(Message("ontology-imports-skipped", imports=", ".join(imports)[:200]))
    return parsed


def _is_user_defined(node: Node) -> bool:
    """Return whether `node` is an IRI outside the built-in namespaces (unlike owl:Thing)."""
    return isinstance(node, URIRef) and not str(node).startswith(_BUILT_IN_NAMESPACES)


def _list_broader_links(graph: Graph) -> list[tuple[Node, Node]]:
    links = [*graph.subject_objects(SKOS.broader)]
    links += [(child, parent) for parent, child in graph.subject_objects(SKOS.narrower)]
    for child, parent in graph.subject_objects(RDFS.subClassOf):
        links += [
            (child, member) for member in _expand_members(graph, [parent], OWL.intersectionOf)
        ]
    # A class defined as the intersection "Pizza and ..." is a subclass of Pizza.
    for child, equivalent in graph.subject_objects(OWL.equivalentClass):
        if isinstance(equivalent, BNode):
            links += [
                (child, member)
                for member in _expand_members(graph, [equivalent], OWL.intersectionOf)
            ]
    # A link to a built-in class such as owl:Thing becomes a self-link, so the child is kept.
    return [
        (child, parent if _is_user_defined(parent) else child)
        for child, parent in links
        if _is_user_defined(child)
    ]


def _attach_orphans(graph: Graph, parsed: ParsedOntology, classes: dict[Node, list[Node]]) -> None:
    """Give each parentless concept its equivalent class, or else its rdf:type, as a parent."""
    for key, item in parsed.concepts.items():
        item.parents = [parent for parent in item.parents if parent != key]
    for pair in sorted(graph.subject_objects(OWL.equivalentClass), key=str):
        for child, parent in (pair, pair[::-1]):
            orphan, equivalent = parsed.concepts.get(child), parsed.concepts.get(parent)
            if orphan and equivalent and not orphan.parents and child not in equivalent.parents:
                orphan.parents.append(parent)
    for node, node_types in classes.items():
        if (concept := parsed.concepts.get(node)) and not concept.parents:
            concept.parents += [rdf_type for rdf_type in node_types if rdf_type != node]


def _list_property_classes(graph: Graph, node: Node, predicate: URIRef) -> list[Node]:
    return _expand_members(graph, graph.objects(node, predicate), OWL.unionOf)


def _expand_members(graph: Graph, nodes: Iterable[Node], operator: URIRef) -> list[Node]:
    """Return `nodes`, with each anonymous `operator` expression replaced by its members."""
    members: list[Node] = []
    for node in nodes:
        if isinstance(node, BNode) and (items := graph.value(node, operator)):
            try:
                members += graph.items(items)
            except ValueError:
                raise InputError(Message("ontology-cyclic-list")) from None
        else:
            members.append(node)
    return members
