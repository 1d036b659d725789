"""The view that separates what a report's problem is from where it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from leiju import Explanation, ExplanationContext, JobContext, View
from leiju.algorithms.arrays import Sparse
from leiju.toolkit.algorithms import compute_offsets
from leiju.toolkit.text import Documents
from leiju_plugins.methods.same_issue import problems
from leiju_plugins.methods.same_issue.detection import detect_reports
from leiju_plugins.methods.same_issue.entities import build_qualifier_matrix
from leiju_plugins.methods.same_issue.locations import (
    Location,
    LocationFinder,
    learn_locations,
    list_regions,
    select_main_locations,
)
from leiju_plugins.methods.same_issue.subjects import (
    Span,
    SubjectLine,
    find_subject,
    skip_salutation,
)
from leiju_plugins.methods.same_issue.vocabulary import LocationKind

# Only this many tokens of a body are read. A location must be among its first characters.
_MAX_BODY_TOKENS, _MAX_LOCATION_OFFSET = 400, 80
# By `LocationKind`: how strongly a shared location suggests one issue.
_SPECIFICITIES = 1, 0.6, 0.45, 0
_LATE_MENTION_WEIGHT = 0.5
_SHORT_LENGTH, _LONG_LENGTH = 30, 120


@dataclass(frozen=True)
class _Report:
    """The first tokens of a text, with the subject first if it is a title line."""

    token_ids: NDArray[np.int32]
    words: list[str]
    text: str
    subject: Span
    body_start: int


class ReportView(View):
    """Its columns are the blocks of `split_blocks`. It has none unless the texts are reports."""

    name = "reports"
    weight = 0.01

    def __init__(self, mode: str) -> None:
        self._mode = mode

    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Sparse, Any]:
        if (line := detect_reports(documents, self._mode)) is None:
            return sparse.csr_array((len(documents), 0), dtype=np.float32), None
        state: dict[str, Any] = {"subject_line": line}
        return _build_matrix(documents, state, job), state

    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Sparse:
        if state is None:
            return sparse.csr_array((len(documents), 0), dtype=np.float32)
        return _build_matrix(documents, dict(state), job)

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        from leiju_plugins.methods.same_issue.description import describe_groups

        state = context.task.view_states[self.name]
        if state is None:
            return Explanation()
        return describe_groups(context, split_blocks(context.task.views[self.name], state), state)


def split_blocks(matrix: Sparse, state: Mapping[str, Any]) -> dict[str, Sparse]:
    """Return the column blocks of a matrix of `ReportView`, by name.

    The first three are those of `build_problem_blocks`. `main` and `mentioned` have a column for
    each location. `located` is 1 if the text has a main location, even one without a column.
    `length` runs from 0 for one sentence to 1 for a long text. `qualifiers` is as in `EntityView`.
    """
    names, widths = zip(*state["widths"], strict=True)
    bounds = pairwise([0, *accumulate(widths)])
    return {name: matrix[:, start:end] for name, (start, end) in zip(names, bounds, strict=True)}


def _build_matrix(documents: Documents, state: dict[str, Any], job: JobContext) -> Sparse:
    """Return the matrix of `ReportView`, and fit the entries that `state` lacks."""
    reports = [_read_report(documents, i, state["subject_line"]) for i in range(len(documents))]
    known_kinds = state.get("locations", {})
    finder = LocationFinder(
        known_kinds | learn_locations([report.words for report in reports], known_kinds)
    )
    location_lists = [finder.find_locations(report.text) for report in reports]
    main_lists = list(map(_select_main_names, reports, location_lists, strict=True))
    if "locations" not in state:
        kinds = {item.name: item.kind for locations in location_lists for item in locations}
        state["locations"] = {name: int(kinds[name]) for name in sorted(kinds)}
    columns = {name: column for column, name in enumerate(state["locations"])}
    subjects, bodies, headings = zip(
        *map(_divide_tokens, reports, location_lists, strict=True), strict=True
    )
    problem_blocks, state["problems"] = problems.build_problem_blocks(
        documents, subjects, bodies, state.get("problems")
    )
    regions = [
        (index, entity)
        for index, (report, locations) in enumerate(zip(reports, location_lists, strict=True))
        for entity in list_regions([item for item in locations if item.end <= report.subject[1]])
    ]
    qualifiers, state["qualifiers"] = build_qualifier_matrix(
        _replace_tokens(documents, headings), regions, job, state.get("qualifiers")
    )
    lengths = [len(report.text) for report in reports]
    main_rows = [
        {name: _SPECIFICITIES[kind] / len(kinds) ** 0.5 for name, kind in kinds.items()}
        for kinds in main_lists
    ]
    blocks = {
        **problem_blocks,
        "main": _build_name_matrix(main_rows, columns),
        "mentioned": _build_name_matrix(
            list(map(_weigh_mentions, reports, location_lists, strict=True)), columns
        ),
        "located": _build_column([bool(names) for names in main_lists]),
        "length": _build_column(np.interp(lengths, (_SHORT_LENGTH, _LONG_LENGTH), (0, 1))),
        "qualifiers": qualifiers,
    }
    state["widths"] = [(name, block.shape[1]) for name, block in blocks.items()]
    return sparse.csr_array(sparse.hstack(list(blocks.values()), format="csr", dtype=np.float32))


def _read_report(documents: Documents, text_index: int, line: SubjectLine) -> _Report:
    tokens = documents.tokens
    token_ids = tokens.ids[tokens.offsets[text_index] : tokens.offsets[text_index + 1] - 1]
    if line == "last":
        words = tokens.get_tokens(text_index)
        if "\n" in words:
            end = len(words) - 1 - words[::-1].index("\n")
            token_ids = np.concatenate(
                [token_ids[end + 1 :], token_ids[end : end + 1], token_ids[:end]]
            )
        line = "first"
    token_ids = token_ids[:_MAX_BODY_TOKENS]
    words = [tokens.vocabulary[token_id] for token_id in token_ids.tolist()]
    text = "".join(words)
    subject = find_subject(text, line)
    return _Report(token_ids, words, text, subject, skip_salutation(text, subject[1]))


def _weigh_mentions(report: _Report, locations: Sequence[Location]) -> dict[str, float]:
    limit = report.body_start + _MAX_LOCATION_OFFSET
    return {
        item.name: 1 if item.start < limit else _LATE_MENTION_WEIGHT for item in reversed(locations)
    }


def _select_main_names(report: _Report, locations: Sequence[Location]) -> dict[str, int]:
    """Return the kind of each name in the subject, or else the first site in the body."""
    in_subject = select_main_locations(
        [item for item in locations if item.end <= report.subject[1]]
    )
    if not in_subject:
        limit = report.body_start + _MAX_LOCATION_OFFSET
        in_opening = select_main_locations([item for item in locations if item.start < limit])
        in_subject = [item for item in in_opening if item.kind == LocationKind.SITE][:1]
    return {item.name: item.kind for item in in_subject}


def _divide_tokens(
    report: _Report, locations: Sequence[Location]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
    """Return the token ids of the subject and the body without locations, and the whole subject."""
    offsets = compute_offsets(list(map(len, report.words)))
    is_location = np.zeros(len(report.text) + 1, np.bool_)
    for location in locations:
        is_location[location.start : location.end] = True
    starts, ends = offsets[:-1], offsets[1:]
    is_problem = ~(is_location[starts] | is_location[ends - 1])
    in_subject = (starts >= report.subject[0]) & (starts < report.subject[1])
    token_ids = report.token_ids
    return (
        token_ids[in_subject & is_problem],
        token_ids[(starts >= report.body_start) & is_problem],
        token_ids[in_subject],
    )


def _replace_tokens(documents: Documents, id_arrays: Sequence[NDArray[np.int32]]) -> Documents:
    terminated = [np.append(token_ids, np.int32(0)) for token_ids in id_arrays]
    offsets = compute_offsets(list(map(len, terminated)))
    tokens = replace(documents.tokens, ids=np.concatenate(terminated), offsets=offsets)
    return replace(documents, tokens=tokens)


def _build_name_matrix(
    weight_maps: Sequence[Mapping[str, float]], columns: Mapping[str, int]
) -> Sparse:
    return problems.build_row_matrix(
        [
            {columns[name]: weight for name, weight in row.items() if name in columns}
            for row in weight_maps
        ],
        len(columns),
    )


def _build_column(values: ArrayLike) -> Sparse:
    return sparse.csr_array(np.array(values, np.float32)[:, None])
