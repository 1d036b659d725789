"""Convert typed values, from workbooks, Parquet files and data frames, to string cells."""

import json
from datetime import datetime, time
from decimal import Decimal

from leiju.corpus.source import normalize_newlines, replace_surrogates

# Compared by name, so that pandas is not imported.
_MISSING_TYPES = ("NoneType", "NAType", "NaTType")


def is_missing_value(value: object) -> bool:
    """Return whether `value` is None, or pandas' NA or NaT."""
    return type(value).__name__ in _MISSING_TYPES


def format_value(value: object) -> str:
    """Return `value` as a cell. A missing value is empty, and a list of strings is joined."""
    if isinstance(value, str):
        return normalize_newlines(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        if value.is_integer():
            return str(int(Decimal(str(value))))
        return f"{value:.15g}" if value == value else ""  # NaN differs from itself
    if is_missing_value(value):
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return normalize_newlines("\n".join(value))
    if isinstance(value, list | dict):
        return replace_surrogates(json.dumps(value, ensure_ascii=False, default=str, skipkeys=True))
    return str(value)
