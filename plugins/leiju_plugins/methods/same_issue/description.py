"""Give each group of reports its location, and a subject as its name."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from leiju import Explanation, ExplanationContext
from leiju.algorithms.arrays import Labels, Sparse
from leiju.toolkit.text import LOCATION_COLUMN, normalize_text, strip_markup
from leiju_plugins.methods.same_issue.subjects import format_subject
from leiju_plugins.methods.same_issue.vocabulary import LocationKind

_MAX_CANDIDATES = 20
_MIN_BODY_LOCATION_TEXTS = 3
_MAX_ADDRESS_GAP = 12
_MIN_MENTION_SHARE = 0.5
# A longer name is preferred while it keeps this share of the mentions: 伊景园滨河苑 to 滨河苑.
_MIN_RELATIVE_MENTIONS = 0.7
_PREFERRED_NAME_LENGTHS = 10, 24


def describe_groups(
    context: ExplanationContext, blocks: Mapping[str, Sparse], state: Mapping[str, Any]
) -> Explanation:
    """Return each group's name, and a column with the location of each text's group."""
    location_names, kinds = list(state["locations"]), list(state["locations"].values())
    names, cells = {}, [""] * len(context.texts)
    for cluster_id, text_indices in context.members.items():
        rows = np.searchsorted(context.task.text_indices, text_indices)
        problems = blocks["problem"][rows]
        centralities = problems @ problems.sum(0)
        order = np.argsort(-centralities, kind="stable")[:_MAX_CANDIDATES]
        texts = [context.texts[index] for index in text_indices[order].tolist()]
        subjects = [format_subject(text, state["subject_line"]) for text in texts]
        location, districts = _select_location(blocks, rows, location_names, kinds)
        # A lone mention in a body may be a landmark, and a district may be the writer's own.
        if len(rows) < _MIN_BODY_LOCATION_TEXTS and location not in normalize_text(
            "\n".join(subjects)
        ):
            location, districts = "", []
        region = next((name for name in districts if _is_in_district(name, location, texts)), "")
        relative_centralities = centralities[order] / max(centralities.max(), 1e-6)
        names[cluster_id] = max(
            zip(subjects, relative_centralities, strict=True),
            key=lambda pair: pair[1] * _rate_subject(pair[0], location),
        )[0]
        cell = "".join(_find_spelling(name, texts) for name in (region, location))
        for text_index in text_indices.tolist():
            cells[text_index] = cell
    return Explanation(names=names, columns={LOCATION_COLUMN: cells})


def _select_location(
    blocks: Mapping[str, Sparse], rows: Labels, names: Sequence[str], kinds: Sequence[int]
) -> tuple[str, list[str]]:
    """Return the main location that most of `rows` mention, if any, and their districts."""
    columns, counts = np.unique(blocks["mentioned"][rows].indices, return_counts=True)
    is_frequent = (counts > _MIN_MENTION_SHARE * len(rows)) | (counts == len(rows))
    mentions = dict(zip(columns[is_frequent].tolist(), counts[is_frequent].tolist(), strict=True))
    main_columns = sorted(mentions.keys() & set(blocks["main"][rows].indices.tolist()))
    if not main_columns:
        return "", []
    best = max(main_columns, key=lambda column: (-kinds[column], mentions[column]))
    location = max(
        (
            names[column]
            for column in main_columns
            if names[best] in names[column]
            and mentions[column] >= _MIN_RELATIVE_MENTIONS * mentions[best]
        ),
        key=len,
    )
    districts = [
        names[column]
        for column in sorted(mentions, key=lambda column: -mentions[column])
        if kinds[column] == LocationKind.REGION and names[column].endswith(("区", "县"))
    ]
    return location, [name for name in districts if name not in location]


def _is_in_district(district: str, location: str, texts: Sequence[str]) -> bool:
    """Return whether one of `texts` has `district` and then `location` in one address."""
    pattern = re.compile(
        rf"{re.escape(district)}[\w()]{{0,{_MAX_ADDRESS_GAP}}}{re.escape(location)}"
    )
    return any(pattern.search(normalize_text(text)) for text in texts)


def _rate_subject(subject: str, location: str) -> float:
    """Return a factor that prefers a subject of moderate length that names `location`."""
    min_length, max_length = _PREFERRED_NAME_LENGTHS
    length_factor = min(len(subject) / min_length, max_length / max(len(subject), 1), 1) ** 0.5
    return float(length_factor * (1 if location in normalize_text(subject) else 0.6))


def _find_spelling(name: str, texts: Sequence[str]) -> str:
    """Return the normalized `name` as the first of `texts` that has it spells it."""
    for text in map(strip_markup, texts):
        if (start := normalize_text(text).find(name)) >= 0:
            return text[start : start + len(name)]
    return name
