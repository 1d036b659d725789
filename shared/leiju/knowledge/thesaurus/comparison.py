"""The full concept vectors by which a text is compared with the name of a category."""

from leiju.interfaces.view import SemanticBlock
from leiju.knowledge.thesaurus.embedding import ConceptOperator
from leiju.knowledge.thesaurus.model import Thesaurus
from leiju.text.documents import Documents

_CONCEPT_WEIGHT, _DOMAIN_WEIGHT, _NGRAM_WEIGHT = 1.0, 0.3, 2.0


def build_concept_blocks(thesaurus: Thesaurus, documents: Documents) -> list[SemanticBlock]:
    """Return the concepts of the words, their domains, and the concepts of their n-grams."""
    operator, count = ConceptOperator.from_documents(thesaurus, documents), len(thesaurus.paths)
    return [
        SemanticBlock(_CONCEPT_WEIGHT, operator.words[:, :count]),
        SemanticBlock(_DOMAIN_WEIGHT, operator.words[:, count:]),
        SemanticBlock(_NGRAM_WEIGHT, operator.ngrams, operator.ngram_features[:, :count]),
    ]
