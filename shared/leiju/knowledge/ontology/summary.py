"""Summarize ontology matches: coverage, candidate terms, cluster composition and row concepts."""

from itertools import islice, pairwise

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.weighting import compute_document_frequency, scale_rows
from leiju.csv_writer import render_csv
from leiju.interfaces.view import Explanation, ExplanationContext
from leiju.knowledge.ontology import ROOT, THESAURUS_FORMAT, Ontology
from leiju.knowledge.ontology.matches import Matches
from leiju.messages import Message, join_messages
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole
from leiju.text.tagging import get_coarse_pos

CANDIDATES_FILE = "ontology_candidates.csv"
_MAX_CANDIDATES = 200
_MAX_CANDIDATES_IN_NOTE = 10
_MAX_CONCEPTS_PER_CELL = 12
_MAX_COMPOSITION_CONCEPTS = 4
_MIN_COMPOSITION_FRACTION = 0.1


def summarize_matches(
    ontology: Ontology, matches: Matches, context: ExplanationContext, high_level_nodes: Labels
) -> Explanation:
    """Describe each cluster by `high_level_nodes`, and list frequent nouns that are not terms."""
    documents = context.documents
    counts, nodes = matches.count_nodes()
    fractions = compute_row_fractions(counts @ ontology.roll_up_nodes(nodes, high_level_nodes))
    compositions = {
        cluster: _format_composition(
            ontology,
            high_level_nodes,
            documents.duplicate_counts[text_indices] @ fractions[text_indices],
        )
        for cluster, text_indices in context.members.items()
    }
    matched_record_count = documents.duplicate_counts[np.unique(matches.text_indices)].sum()
    coverage = matched_record_count / documents.duplicate_counts[context.task.text_indices].sum()
    notes: list[str] = [
        Message("ontology-coverage", share=f"{min(coverage, 1):.0%}", count=len(nodes))
    ]
    if not len(nodes):
        notes[0] = Message("ontology-unmatched")
    candidates = _find_candidate_terms(matches, documents)
    if candidates:
        candidate_list = list(islice(candidates, _MAX_CANDIDATES_IN_NOTE))
        notes.append(Message("ontology-candidates", words=candidate_list, file=CANDIDATES_FILE))
    notes.append(_describe_parsing(ontology))
    table = {"word": list(candidates), "records": list(map(str, candidates.values()))}
    return Explanation(
        columns={"concepts": _format_concept_cells(ontology, matches)},
        details={
            cluster: {"make-up": composition}
            for cluster, composition in compositions.items()
            if composition
        },
        notes=notes,
        files={CANDIDATES_FILE: render_csv(table).decode()},
    )


def _describe_parsing(ontology: Ontology) -> str:
    """Return a note on how the ontology's file was read."""
    statistics = ontology.statistics
    if statistics["format"] == THESAURUS_FORMAT:
        return Message("ontology-from-thesaurus", concepts=statistics["concepts"])
    summary = Message(
        "ontology-read",
        format=statistics["format"],
        concepts=statistics["concepts"],
        individuals=statistics["individuals"],
    )
    return join_messages([summary, *ontology.notes])


def compute_row_fractions(counts: Sparse) -> Sparse:
    """Divide each row by its total."""
    return scale_rows(counts, 1 / np.maximum(counts.sum(1), 1e-9))


def _format_composition(ontology: Ontology, high_level_nodes: Labels, weights: Floats) -> str:
    top_indices = np.argsort(-weights, kind="stable")[:_MAX_COMPOSITION_CONCEPTS]
    selected = [
        index
        for index in top_indices
        if weights[index] > 0 and weights[index] >= _MIN_COMPOSITION_FRACTION * weights.sum()
    ]
    return " + ".join(ontology.names[high_level_nodes[index]] for index in selected)


def _format_concept_cells(ontology: Ontology, matches: Matches) -> list[str]:
    """Format each text's matched nodes in text order, each individual followed by its class."""
    labels = {}
    for node in np.unique(matches.node_indices).tolist():
        parent = ontology.get_parents(node)[0] if node >= ontology.concept_count else ROOT
        suffix = "" if parent == ROOT else f" ({ontology.names[parent]})"
        labels[node] = ontology.names[node] + suffix
    cells = [labels[node] for node in matches.node_indices.tolist()]
    offsets = np.searchsorted(matches.text_indices, np.arange(matches.text_count + 1)).tolist()
    return [
        "; ".join(islice(dict.fromkeys(cells[start:end]), _MAX_CONCEPTS_PER_CELL))
        for start, end in pairwise(offsets)
    ]


def _find_candidate_terms(matches: Matches, documents: Documents) -> dict[str, int]:
    """Return the most frequent unmatched nouns, each with its record count."""
    document_frequency = compute_document_frequency(
        matches.count_unmatched_words(documents), documents.duplicate_counts.astype(np.float64)
    )
    repeated = np.flatnonzero((document_frequency > 1) & (documents.roles == TokenRole.WORD))
    ranked = repeated[np.argsort(-document_frequency[repeated], kind="stable")].tolist()
    nouns = (i for i in ranked if len(documents.words[i]) > 1 and is_noun(documents.words[i]))
    return {documents.words[i]: int(document_frequency[i]) for i in islice(nouns, _MAX_CANDIDATES)}


def is_noun(word: str) -> bool:
    """Return whether `word` is a noun.

    An unknown word is classified by its first and last characters: 藤椒 is a noun, 放盐 is not.
    """
    if get_coarse_pos(word) != "x" or word.isascii():
        return get_coarse_pos(word) in "nex" and not word[0].isdigit()
    return get_coarse_pos(word[0]) not in "vdpm" and get_coarse_pos(word[-1]) in "nex"
