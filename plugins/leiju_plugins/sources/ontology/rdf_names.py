"""Select the display name and the synonyms of each node in an RDF graph."""

import re
from collections import defaultdict
from urllib.parse import unquote

from rdflib import RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from leiju_plugins.sources.ontology.parsed import Item

_SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_PREFERRED, _LABEL, _SYNONYM = range(3)
_SIMPLIFIED, _TRADITIONAL, _ENGLISH, _OTHER_LANGUAGE = range(4)
_PREDICATE_RANKS = {
    SKOS.prefLabel: _PREFERRED,
    _SKOS_XL.prefLabel: _PREFERRED,
    RDFS.label: _LABEL,
    URIRef("http://schema.org/name"): _LABEL,
    URIRef("https://schema.org/name"): _LABEL,
    SKOS.altLabel: _SYNONYM,
    SKOS.hiddenLabel: _SYNONYM,
    _SKOS_XL.altLabel: _SYNONYM,
    URIRef("http://schema.org/alternateName"): _SYNONYM,
    URIRef("https://schema.org/alternateName"): _SYNONYM,
    URIRef("http://www.geneontology.org/formats/oboInOwl#hasExactSynonym"): _SYNONYM,
}
_HAN = re.compile("[\u3400-\u9fff]")
_WORD_BOUNDARY = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
_TRADITIONAL_LANGUAGE_TAGS = ("zh-hant", "zh-tw", "zh-hk")


class LabelIndex:
    """Labels by node. The display name prefers Chinese; all other labels become synonyms."""

    def __init__(self, graph: Graph) -> None:
        self._labels: defaultdict[Node, list[tuple[int, int, str]]] = defaultdict(list)
        for predicate, rank in _PREDICATE_RANKS.items():
            for subject, value in graph.subject_objects(predicate):
                label = (
                    value
                    if isinstance(value, Literal)
                    else graph.value(value, _SKOS_XL.literalForm)
                )
                if isinstance(label, Literal) and (text := " ".join(label.split())):
                    self._labels[subject].append((_get_language_rank(label), rank, text))

    def build_item(self, iri: Node) -> Item:
        labels = self._labels.get(iri, [])
        encoded_name = str(iri).partition("#")[2] or re.split("[/:]", str(iri).rstrip("/#"))[-1]
        local_name = unquote(encoded_name)
        # The IRI's local name is a label if it is Chinese, or if the node has no Chinese or
        # English label. An empty text stands for the unmodified local name.
        if _HAN.search(local_name):
            labels = [
                *labels,
                (_SIMPLIFIED, _LABEL, ""),
                (_SIMPLIFIED, _SYNONYM, local_name.replace("_", " ")),
            ]
        elif not any(language <= _ENGLISH and rank < _SYNONYM for language, rank, _ in labels):
            labels = [
                *labels,
                (_ENGLISH, _LABEL, ""),
                (_ENGLISH, _SYNONYM, _WORD_BOUNDARY.sub(" ", local_name)),
            ]
        sorted_labels = sorted(labels, key=lambda label: (label[1] == _SYNONYM, label))
        name, *synonyms = dict.fromkeys(text or local_name for _, _, text in sorted_labels)
        return Item(name, local_name, synonyms)


def _get_language_rank(label: Literal) -> int:
    language = (label.language or "").lower()
    if _HAN.search(label) and language[:2] in ("", "zh"):
        return _TRADITIONAL if language.startswith(_TRADITIONAL_LANGUAGE_TAGS) else _SIMPLIFIED
    return _ENGLISH if language[:2] in ("", "en", "zh") else _OTHER_LANGUAGE
