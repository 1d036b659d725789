"""Render a run as an OWL ontology in Turtle: clusters are classes, and terms their subclasses."""

import json
import re
from collections.abc import Iterator

from leiju import Cluster, Run

_TURTLE_HEADER = """\
@prefix : <urn:leiju:draft#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

<urn:leiju:draft> a owl:Ontology ;
    rdfs:comment "类聚生成的本体草稿，有待审核。"@zh, "A draft by Leiju, to be reviewed."@en .
"""
_INVALID_NAME_CHARACTER = re.compile(r"[^A-Za-z0-9\u3400-\u9fff]")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")


def render_draft_ontology(result: Run) -> str:
    """Return the Turtle text. It is formatted directly, because rdflib is slower than the run."""
    return "\n".join(
        [_TURTLE_HEADER, *map(_format_cluster, result.clusters), *_format_terms(result)]
    )


def _format_cluster(cluster: Cluster) -> str:
    properties = ["a owl:Class", f"rdfs:label {_format_literal(cluster.name)}"]
    if cluster.parent:
        properties.append(f"rdfs:subClassOf :{cluster.parent}")
    if cluster.keywords:
        properties.append(f"rdfs:comment {_format_literal('、'.join(cluster.keywords))}")
    return _format_statement(f":{cluster.id}", properties)


def _format_terms(result: Run) -> Iterator[str]:
    records = {text.strip(): record for record, text in enumerate(result.corpus.texts)}
    labels, reasons = result.labels, result.reasons
    for term, record in sorted(records.items()):
        if not term:
            continue
        if labels[record] is None:
            # List it as an individual: a class without a parent would become a top-level branch.
            comment = _format_literal(f"未归类 unassigned: {reasons[record]}")
            properties = ["a owl:NamedIndividual", f"rdfs:comment {comment}"]
        else:
            properties = ["a owl:Class", f"rdfs:subClassOf :{labels[record]}"]
            properties.append(
                f"rdfs:comment {_format_literal(result.columns['entry_opening'][record])}"
            )
            if nearest := result.columns["nearest_term"][record]:
                properties.append(f"rdfs:seeAlso {_build_local_name(nearest)}")
        yield _format_statement(
            _build_local_name(term),
            [properties[0], f"rdfs:label {_format_literal(term)}", *properties[1:]],
        )


def _format_statement(subject: str, properties: list[str]) -> str:
    return f"{subject} " + " ;\n    ".join(properties) + " .\n"


def _build_local_name(term: str) -> str:
    """Return a local name derived only from `term`, distinct from other terms and cluster ids."""
    return ":term_" + _INVALID_NAME_CHARACTER.sub(lambda match: f"_{ord(match[0]):X}_", term)


def _format_literal(text: str) -> str:
    # A JSON string is a Turtle string. Control characters would stop Protégé saving it as XML.
    return json.dumps(_CONTROL_CHARACTER.sub(" ", text), ensure_ascii=False)
