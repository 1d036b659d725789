"""Write an ontology as a SKOS concept scheme in Turtle."""

import hashlib
import json
from collections.abc import Iterator

import numpy as np

from leiju.toolkit.algorithms import replace_values
from leiju.toolkit.knowledge import ROOT, Ontology, TermKind
from leiju.toolkit.ontology import VIRTUAL_ROOT
from leiju.toolkit.text import normalize_text

_TURTLE_HEADER = """\
@prefix : <urn:leiju:skos#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .

:scheme a skos:ConceptScheme .
"""
_DIGEST_BYTES = 8


def render_skos(ontology: Ontology, language: str = "") -> str:
    """Return the Turtle text, whose labels have the tag `language` unless that is empty.

    SKOS has no individuals, so their terms become alternative labels of their concepts.
    """
    return "\n".join([_TURTLE_HEADER, *_format_concepts(ontology, language and f"@{language}")])


def _format_concepts(ontology: Ontology, language_tag: str) -> Iterator[str]:
    concept_count, names = ontology.concept_count, ontology.names
    senses = replace_values(ontology.senses, (ontology.senses.data != TermKind.PART).astype("f"))
    concept_terms = (
        senses[:, :concept_count]
        + senses[:, concept_count:] @ ontology.parents[concept_count:, :concept_count]
    ).T.tocsr()
    concept_terms.eliminate_zeros()
    first_concept = ROOT + (names[ROOT] == VIRTUAL_ROOT)
    iris = _build_iris(ontology)
    related = {concept: list[int]() for concept in range(concept_count)}
    for source, target in ontology.relations.tolist():
        related[source].append(target)
    for concept in range(first_concept, concept_count):
        start, end = concept_terms.indptr[concept : concept + 2]
        terms = map(ontology.terms.__getitem__, np.sort(concept_terms.indices[start:end]).tolist())
        own_term = normalize_text(names[concept])
        parents = [iris[node] for node in ontology.get_parents(concept) if node >= first_concept]
        objects = {
            "prefLabel": [_format_literal(names[concept]) + language_tag],
            "inScheme" if parents else "topConceptOf": [":scheme"],
            "broader": parents,
            "related": [iris[node] for node in related[concept]],
            "altLabel": [_format_literal(t) + language_tag for t in terms if t != own_term],
        }
        lines = [f"skos:{name} {', '.join(values)}" for name, values in objects.items() if values]
        yield " ;\n    ".join([f"{iris[concept]} a skos:Concept", *lines]) + " .\n"


def _build_iris(ontology: Ontology) -> list[str]:
    """Return an IRI for each concept, which stays the same while its id and path do."""
    iris: dict[str, None] = {}
    for concept, concept_id in enumerate(ontology.ids):
        key = f"{concept_id}\n{ontology.format_path(concept)}".encode()
        iri = f":c{hashlib.blake2b(key, digest_size=_DIGEST_BYTES).hexdigest()}"
        iris[f"{iri}_{concept}" if iri in iris else iri] = None
    return list(iris)


def _format_literal(text: str) -> str:
    # A JSON string is a Turtle string.
    return json.dumps(text, ensure_ascii=False)
