"""The clause unit: each clause is a record that keeps the number and cells of its row."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, override

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.corpus.table import Corpus
from leiju.domain.assignments import Assignments
from leiju.domain.cluster import Cluster, ClusterNode
from leiju.domain.counting import count_distinct_values
from leiju.domain.numeric_columns import read_ratings
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.interfaces.context import JobContext
from leiju.interfaces.unit import RowSplit, TextUnit
from leiju.interfaces.view import View
from leiju.messages import Message
from leiju.naming.phrases import PhraseFilterFactory
from leiju.pipeline.units.facets import FacetView
from leiju.pipeline.units.mentions import count_mentions
from leiju.pipeline.units.passages import build_theme_filters, find_passages
from leiju.text.clauses import ClauseSplitter
from leiju.text.documents import Documents, build_documents
from leiju.text.excerpts import truncate_text
from leiju.text.normalization import normalize_texts
from leiju.text.sentiment import demote_filler_words, find_negated_texts
from leiju.text.tokens import Tokens

MAX_CLAUSES = 3_000_000
MAX_OUTPUT_CHARACTERS = 500_000_000
"""The output repeats a row's cells for each of its clauses."""
_MAX_REPEATED_LENGTH, _ABBREVIATED_LENGTH = 500, 20


class ClauseUnit(TextUnit):
    name = "clause"
    # A row need not be counted under a theme for every one of its clauses.
    default_min_score = 0.6
    column_names = ("polarity", "tone")

    @override
    def split_rows(
        self, corpus: Corpus, job: JobContext, passages: list[str] | None = None
    ) -> RowSplit:
        if any(getattr(source, "is_row_aligned", False) for source in job.knowledge.values()):
            raise InputError(Message("feedback-vectors-need-rows"))
        distinct_texts = sorted(set(corpus.texts))
        if passages is None:
            passages = find_passages(distinct_texts, job.tokenizer)
        clause_lists = ClauseSplitter(passages)(distinct_texts)
        clauses_by_text = dict(zip(distinct_texts, clause_lists, strict=True))
        clause_counts = np.array([len(clauses_by_text[text]) for text in corpus.texts], np.intp)
        _check_limits(corpus, clause_counts)
        texts = [clause for text in corpus.texts for clause in clauses_by_text[text]]
        return RowSplit(texts, np.repeat(np.arange(len(clause_counts)), clause_counts), passages)

    @override
    def build_documents(
        self,
        tokens: Tokens,
        duplicate_counts: NDArray[np.int64],
        stop_words: Sequence[str],
        boilerplate: list[list[str]] | None,
    ) -> Documents:
        # No boilerplate is removed: split_rows dropped footers, and a heading gives the subject.
        return demote_filler_words(build_documents(tokens, duplicate_counts, stop_words, []))

    @override
    def find_unusable(self, documents: Documents) -> NDArray[np.bool_]:
        return ~documents.get_content_mask()

    @override
    def create_views(self) -> Sequence[View]:
        return [FacetView()]

    @override
    def fit_state(self, corpus: Corpus, settings: Settings) -> Any:
        # A run on rows imports this module, but never needs the rules.
        from leiju.text.sentiment_model import fit_sentiment_model

        column = settings.rating_column
        return fit_sentiment_model(
            normalize_texts([text.strip() for text in corpus.texts]),
            np.unique(corpus.table.rows, return_inverse=True)[1],
            read_ratings(corpus.table, column) if column else None,
        )

    @override
    def build_columns(
        self, texts: Sequence[str], documents: Documents, unit_state: Any
    ) -> dict[str, Sequence[str]]:
        from leiju.text.sentiment_model import judge_clauses

        signs = judge_clauses(normalize_texts(texts), unit_state) * documents.get_usable_mask()
        return {
            "polarity": np.where(find_negated_texts(documents), "negated", "affirmed").tolist(),
            "tone": [("", "praise", "complaint")[sign] for sign in signs.tolist()],
        }

    @override
    def build_phrase_filters(
        self, documents: Documents, passages: Sequence[str], columns: Mapping[str, Sequence[str]]
    ) -> PhraseFilterFactory:
        return build_theme_filters(documents, passages, np.array(columns["tone"]))

    @override
    def revise_names(
        self,
        clusters: tuple[Cluster, ...],
        nodes: Sequence[ClusterNode],
        documents: Documents,
        columns: Mapping[str, Sequence[str]],
    ) -> tuple[Cluster, ...]:
        from leiju.pipeline.units.neutral_names import neutralize_names

        return neutralize_names(clusters, nodes, documents, np.array(columns["tone"]))

    @override
    def get_ranking_ids(self, corpus: Corpus) -> list[Labels]:
        return [np.array(corpus.table.rows)]

    @override
    def compute_cluster_counts(self, assignments: Assignments) -> Mapping[str, Sequence[Any]]:
        row_counts = count_distinct_values(assignments, np.array(assignments.corpus.table.rows))
        return {"size": row_counts, "mentions": count_mentions(assignments)}

    @override
    def count_parts(self, assignments: Assignments) -> dict[str, int]:
        return {"clauses": len(assignments)}

    @override
    def get_part_columns(self, assignments: Assignments) -> dict[str, Sequence[str]]:
        return {"clause": assignments.corpus.texts}

    @override
    def get_input_columns(self, corpus: Corpus) -> Mapping[str, list[str]]:
        """Give a long cell in full with its row's first clause, and abbreviated with the others."""
        is_repeat = np.diff(corpus.table.rows, prepend=0) == 0
        return {
            name: [
                _abbreviate_cell(cell) if is_repeated else cell
                for cell, is_repeated in zip(cells, is_repeat.tolist(), strict=True)
            ]
            for name, cells in corpus.table.columns.items()
        }

    @override
    def get_row_texts(self, corpus: Corpus) -> Sequence[str]:
        columns = [corpus.table.columns[name] for name in corpus.text_columns]
        # The clauses of a row share one string.
        return list(map(cache("\n".join), zip(*columns, strict=True)))

    @override
    def get_part_number(self, assignments: Assignments, record_index: int) -> int:
        row = assignments.corpus.table.rows[record_index]
        return record_index - assignments.get_record_range(row).start + 1


def _abbreviate_cell(cell: str) -> str:
    return cell if len(cell) <= _MAX_REPEATED_LENGTH else truncate_text(cell, _ABBREVIATED_LENGTH)


def _check_limits(corpus: Corpus, clause_counts: Labels) -> None:
    columns = corpus.table.columns.values()
    character_count = sum(
        sum(map(len, cells)) + int((clause_counts - 1) @ [len(_abbreviate_cell(c)) for c in cells])
        for cells in columns
    )
    if clause_counts.sum() > MAX_CLAUSES or character_count > MAX_OUTPUT_CHARACTERS:
        raise InputError(
            Message(
                "feedback-too-many-clauses",
                count=int(clause_counts.sum()),
                characters=character_count,
                max_count=MAX_CLAUSES,
                max_characters=MAX_OUTPUT_CHARACTERS,
            )
        )
