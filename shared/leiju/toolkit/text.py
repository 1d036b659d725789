"""Normalized and segmented text."""

from leiju.domain.cluster import LOCATION_COLUMN
from leiju.text.characters import count_characters
from leiju.text.documents import Documents
from leiju.text.normalization import (
    normalize_text,
    normalize_texts,
    strip_markup,
    strip_term_markup,
    to_code_points,
)
from leiju.text.roles import TokenRole
from leiju.text.tagging import get_pos_tag, get_pos_weight

__all__ = [
    "LOCATION_COLUMN",
    "Documents",
    "TokenRole",
    "count_characters",
    "get_pos_tag",
    "get_pos_weight",
    "normalize_text",
    "normalize_texts",
    "strip_markup",
    "strip_term_markup",
    "to_code_points",
]
