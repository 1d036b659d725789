"""Named entities (locations, products, numbers), which distinguish similarly worded events."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from ahocorasick_rs import AhoCorasick
from numpy.typing import NDArray
from scipy import sparse

from leiju import JobContext, View
from leiju.algorithms.arrays import Labels, Sparse
from leiju.toolkit.algorithms import compute_offsets
from leiju.toolkit.text import Documents, TokenRole, get_pos_tag, normalize_text

Entity = tuple[str, str]
"""An entity's kind and name."""

_MAX_SHORT_TEXT_LENGTH = 45
_PROPER_NOUN_KIND = "proper noun"
_SUBJECT_KINDS = ("region", "institution", "brand", "latin")
_QUALIFIER_KINDS = ("brand", "goods", "model", "term", "after ")
_CODE = re.compile(
    r"[a-z]+(?:[ -]?\d[a-z\d]*)?|\d+(?:\.\d+)?"
    r"|[一二三四五六七八九](?=[号期季届轮集])|(?<=周)[一二三四五六]"
)
_DIGITS = str.maketrans("一二三四五六七八九", "123456789", " -")
_MAX_NUMBER_DIGITS = 7


class EntityView(View):
    """A binary column for each entity, then one for each name that occurs as a substring."""

    name = "names"
    weight = 0.01

    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Sparse, Any]:
        extractor = _EntityExtractor(documents, job)
        entities = extractor.list_entities()
        return extractor.build_matrix(entities), entities

    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Sparse:
        return _EntityExtractor(documents, job).build_matrix(list(map(tuple, state)))


def build_qualifier_matrix(
    subjects: Documents,
    regions: Sequence[tuple[int, Entity]],
    job: JobContext,
    entities: list[Entity] | None,
) -> tuple[Sparse, list[Entity]]:
    """Return the matrix of `EntityView` for the kinds that qualify a report's location or product.

    `regions` replace those of the part-of-speech tagger, which has 临街 and 滨河 among them.
    The second value is `entities`, which are fitted if they are None.
    """
    extractor = _EntityExtractor(subjects, job)
    units = _load_word_lists()["units"]["identifying"]
    kinds = (*_QUALIFIER_KINDS, *(f"before {unit}" for unit in units))
    extractor.occurrences = [item for item in extractor.occurrences if item[1][0].startswith(kinds)]
    extractor.occurrences += regions
    entities = extractor.list_entities() if entities is None else [(k, n) for k, n in entities]
    return extractor.build_matrix(entities), entities


class EntityConflictDetector:
    """Compares rows of `EntityView`, or sums of rows."""

    def __init__(self, entities: list[Entity]) -> None:
        self._kinds = np.unique([kind for kind, _ in entities], return_inverse=True)[1]
        self._substring_columns = (
            len(entities) + np.unique([name for _, name in entities], return_inverse=True)[1]
        )

    def __call__(self, left: Sparse, right: Sparse) -> NDArray[np.bool_]:
        """Return a mask of the row pairs in which each row has an entity that the other lacks.

        The two entities must be of the same kind.
        """
        conflicts = np.intersect1d(
            self._find_missing_entities(left, right), self._find_missing_entities(right, left)
        )
        return np.isin(np.arange(left.shape[0]), conflicts >> 32)

    def _find_missing_entities(self, matrix: Sparse, other: Sparse) -> Labels:
        """Return `row << 32 | kind` for each entity of `matrix` whose name `other` lacks."""
        rows, columns = (axis.astype(np.int64) for axis in matrix[:, : len(self._kinds)].nonzero())
        other_rows, other_columns = (axis.astype(np.int64) for axis in other.nonzero())
        is_missing = ~np.isin(
            rows << 32 | self._substring_columns[columns], other_rows << 32 | other_columns
        )
        return np.asarray(rows[is_missing] << 32 | self._kinds[columns[is_missing]])


class _EntityExtractor:
    """Extracts entities from the concatenation of all texts."""

    def __init__(self, documents: Documents, job: JobContext) -> None:
        self._tokens = tokens = documents.tokens
        self._string = "".join(np.array(tokens.vocabulary, object)[tokens.ids].tolist())
        token_lengths = np.array(list(map(len, tokens.vocabulary)))[tokens.ids]
        self._text_offsets = compute_offsets(token_lengths)[tokens.offsets]
        self._is_word = documents.roles[documents.token_to_word_index] == TokenRole.WORD
        is_short = (np.diff(self._text_offsets) <= _MAX_SHORT_TEXT_LENGTH).tolist()
        terms = {normalize_text(term) for term in job.settings.dictionary}
        self._candidates = [
            *self._iter_word_entities(terms),
            *self._iter_suffixed_entities(),
            *self._iter_code_entities(),
        ]
        self.occurrences = [
            (text_index, entity)
            for text_index, entity, applies_to_long_text in self._candidates
            if applies_to_long_text or is_short[text_index]
        ]
        # A short text has one subject, so these kinds conflict with each other too.
        self.occurrences += [
            (text_index, (_PROPER_NOUN_KIND, name))
            for text_index, (kind, name) in self.occurrences
            if is_short[text_index] and kind in _SUBJECT_KINDS
        ]

    def list_entities(self) -> list[Entity]:
        entities = sorted({entity for _, entity in self.occurrences})
        # Unseen entities of new texts map to an empty name of their kind, which matches no text.
        return entities + sorted({(kind, "") for kind, _ in entities})

    def build_matrix(self, entities: list[Entity]) -> Sparse:
        """Return the matrix of `EntityView`, with columns for `entities`."""
        index = {entity: column for column, entity in enumerate(entities)}
        cells = [
            (text_index, index.get(entity, index.get((entity[0], ""), -1)))
            for text_index, entity in self.occurrences
        ]
        rows, columns = np.array([cell for cell in cells if cell[1] >= 0], "i").reshape(-1, 2).T
        entity_matrix = _build_binary_matrix(rows, columns, (len(self._tokens), len(entities)))
        substring_matrix = self._find_occurrences(sorted({name for _, name in entities}))
        return sparse.csr_array(sparse.hstack([entity_matrix, substring_matrix], format="csr"))

    def _find_occurrences(self, spellings: list[str]) -> Sparse:
        """Return which texts contain each of `spellings`. ASCII codes match only as whole codes."""
        index = {spelling: column for column, spelling in enumerate(spellings)}
        cells = [
            (text_index, index[name])
            for text_index, (_, name), _ in self._candidates
            if name in index
        ]
        words = [spelling for spelling in spellings if not spelling[:1].isascii()]
        matches = AhoCorasick(words).find_matches_as_indexes(self._string, overlapping=True)
        word_indices, starts, _ = np.array(matches, np.intp).reshape(-1, 3).T
        rows, columns = np.array(cells, np.intp).reshape(-1, 2).T
        rows = np.concatenate([rows, self._find_text_indices(starts)])
        columns = np.concatenate(
            [columns, np.array([index[word] for word in words], int)[word_indices]]
        )
        return _build_binary_matrix(rows, columns, (len(self._tokens), len(spellings)))

    def _find_text_indices(self, starts: Labels) -> Labels:
        return np.searchsorted(self._text_offsets, starts, side="right") - 1

    def _iter_word_entities(self, terms: set[str]) -> Iterator[tuple[int, Entity, bool]]:
        """Yield (text index, entity, whether it also applies in a long text) for single tokens."""
        tokens = self._tokens
        entities = [
            ("term", word) if word in terms else _classify_entity(word)
            for word in tokens.vocabulary
        ]
        positions = np.flatnonzero(
            (np.array(list(map(bool, entities))) & self._is_word)[tokens.ids]
        )
        for text_index, token in zip(
            tokens.find_text_indices(positions).tolist(),
            tokens.ids[positions].tolist(),
            strict=True,
        ):
            if entity := entities[token]:
                yield text_index, entity, entity[0] != _PROPER_NOUN_KIND

    def _iter_suffixed_entities(self) -> Iterator[tuple[int, Entity, bool]]:
        """Yield the names that were segmented apart from their suffix, as 幸福 from 小区."""
        tokens, suffix_to_kind = self._tokens, _load_word_lists()["suffix_to_kind"]
        precedes_suffix = np.array([word in suffix_to_kind for word in tokens.vocabulary])[
            tokens.ids[1:]
        ]
        positions = np.flatnonzero(precedes_suffix & self._is_word[tokens.ids[:-1]])
        for text_index, position in zip(
            tokens.find_text_indices(positions).tolist(), positions, strict=True
        ):
            word, suffix = (tokens.vocabulary[i] for i in tokens.ids[position : position + 2])
            if len(word) > 1 and not _is_region(word) and word not in _load_word_lists()["leads"]:
                yield text_index, (suffix_to_kind[suffix], word), True

    def _iter_code_entities(self) -> Iterator[tuple[int, Entity, bool]]:
        """Yield model codes, Latin names next to Chinese characters, and numbers."""
        string, units = self._string, _load_word_lists()["units"]
        matches = list(_CODE.finditer(string))
        text_indices = self._find_text_indices(
            np.array([match.start() for match in matches], np.intp)
        )
        for text_index, match in zip(text_indices.tolist(), matches, strict=True):
            code = match[0].translate(_DIGITS)
            before, after = string[match.start() - 1], string[match.end()]
            is_minute = before == ":" and string[match.start() - 2].isdigit()
            code = code[-2:] if after == "年" else code
            if code.isalpha():
                if max(before, after) >= "\u3400":
                    yield text_index, ("latin", code), False
            elif code[0].isalpha():
                yield text_index, ("model", code), True
            elif before == "周":
                yield text_index, ("weekday", code), False
            elif len(code) > _MAX_NUMBER_DIGITS or after in units["passing"] or is_minute:
                continue
            elif after in units["identifying"] or after in units["measuring"]:
                yield text_index, (f"before {after}", code + after), after in units["identifying"]
            elif before >= "\u3400":
                yield text_index, (f"after {before}", code), True


def _classify_entity(word: str) -> Entity | None:
    word_lists = _load_word_lists()
    if len(word) < 2 or word.isascii() or word in word_lists["not_names"]:
        return None
    if word in word_lists["word_to_kind"]:
        return word_lists["word_to_kind"][word], word
    for suffix_start in range(2, len(word)):
        if kind := word_lists["suffix_to_kind"].get(word[suffix_start:]):
            return kind, word[:suffix_start]
    if (tag := get_pos_tag(word, guess=True)) == "ns":
        return "region", word
    is_caller = word.endswith(tuple(word_lists["titles"]))
    return (_PROPER_NOUN_KIND, word) if tag[:2] in ("nr", "nt", "nz") and not is_caller else None


def _is_region(word: str) -> bool:
    return word.endswith(tuple(_load_word_lists()["region_endings"]))


def _build_binary_matrix(rows: Labels, columns: Labels, shape: tuple[int, int]) -> Sparse:
    cells = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), np.float32), cells), shape=shape).sign()


@cache
def _load_word_lists() -> dict[str, Any]:
    word_lists = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))

    def build_kind_map(table: str) -> dict[str, str]:
        return {word: kind for kind, words in word_lists[table].items() for word in words.split()}

    return {
        **{name: frozenset(word_lists[name].split()) for name in ("not_names", "leads", "titles")},
        "units": word_lists["units"],
        "word_to_kind": build_kind_map("listed"),
        "suffix_to_kind": build_kind_map("endings"),
        "region_endings": word_lists["endings"]["region"].split(),
    }
