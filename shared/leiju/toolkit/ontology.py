"""A thesaurus as an ontology, and the concepts that each text is about."""

from leiju.knowledge.ontology import VIRTUAL_ROOT
from leiju.knowledge.ontology.matches import find_matches, join_matches
from leiju.knowledge.ontology.subjects import ConceptEvidence
from leiju.knowledge.ontology.summary import summarize_matches
from leiju.knowledge.ontology.thesaurus import convert_thesaurus
from leiju.knowledge.thesaurus.view import restore_thesaurus
from leiju.naming.script import localize_headings

__all__ = [
    "VIRTUAL_ROOT",
    "ConceptEvidence",
    "convert_thesaurus",
    "find_matches",
    "join_matches",
    "localize_headings",
    "restore_thesaurus",
    "summarize_matches",
]
