"""A thesaurus lists words under concepts, and concepts under domains. One ships with Leiju."""

from leiju.knowledge.thesaurus.files import load_builtin_thesaurus
from leiju.knowledge.thesaurus.matching import ConceptMatches, match_concepts
from leiju.knowledge.thesaurus.model import GENERAL_CONCEPT, Thesaurus

__all__ = [
    "GENERAL_CONCEPT",
    "ConceptMatches",
    "Thesaurus",
    "load_builtin_thesaurus",
    "match_concepts",
]
