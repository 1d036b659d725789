"""Ontologies, thesauri, wiki indexes and encoders, and the views over them."""

from leiju.knowledge.encoder import Encoder, PrecomputedVectors
from leiju.knowledge.ontology import ROOT, Ontology, TermKind
from leiju.knowledge.ontology.matches import Matches
from leiju.knowledge.ontology.summary import compute_row_fractions, is_noun
from leiju.knowledge.ontology.taxonomy import build_taxonomy
from leiju.knowledge.ontology.vectorizer import (
    ConceptVectorizer,
    WeightedTerms,
    compute_position_weights,
    compute_view_weight,
)
from leiju.knowledge.ontology.view import VIEW_NAME, OntologyView, get_ontology
from leiju.knowledge.senses.candidates import Senses
from leiju.knowledge.senses.selection import (
    compute_corpus_support,
    select_most_related_concepts,
    select_supported_senses,
)
from leiju.knowledge.senses.verification import VerifiedWikiView, verify_senses
from leiju.knowledge.thesaurus import (
    ConceptMatches,
    Thesaurus,
    load_builtin_thesaurus,
    match_concepts,
)
from leiju.knowledge.thesaurus.files import open_thesaurus
from leiju.knowledge.thesaurus.view import ThesaurusView, restore_thesaurus
from leiju.knowledge.wiki.keys import Keys, RollingHash, find_key_indices, hash_names
from leiju.knowledge.wiki.view import WikiView, count_titles, get_wiki

__all__ = [
    "ROOT",
    "VIEW_NAME",
    "ConceptMatches",
    "ConceptVectorizer",
    "Encoder",
    "Keys",
    "Matches",
    "Ontology",
    "OntologyView",
    "PrecomputedVectors",
    "RollingHash",
    "Senses",
    "TermKind",
    "Thesaurus",
    "ThesaurusView",
    "VerifiedWikiView",
    "WeightedTerms",
    "WikiView",
    "build_taxonomy",
    "compute_corpus_support",
    "compute_position_weights",
    "compute_row_fractions",
    "compute_view_weight",
    "count_titles",
    "find_key_indices",
    "get_ontology",
    "get_wiki",
    "hash_names",
    "is_noun",
    "load_builtin_thesaurus",
    "match_concepts",
    "open_thesaurus",
    "restore_thesaurus",
    "select_most_related_concepts",
    "select_supported_senses",
    "verify_senses",
]
