"""Reading users' files, caching, and serialization."""

from leiju.archive import CORRUPT_DATA_ERRORS, read_arrays
from leiju.cache import create_cache_directory, get_cache_directory, write_cache_file
from leiju.cache_scope import use_cache_directory
from leiju.corpus.cells import (
    filter_nonblank,
    format_excerpt,
    format_value_list,
    infer_column_role,
    is_data_value,
    sample_evenly,
)
from leiju.corpus.header import MAX_HEADER_SEARCH_ROWS, find_header
from leiju.corpus.limits import DEFAULT_LIMITS
from leiju.corpus.list_documents import parse_yaml
from leiju.corpus.source import load_source, prefix_errors, replace_surrogates
from leiju.corpus.table import Row
from leiju.corpus.workbook import is_workbook
from leiju.csv_writer import render_csv
from leiju.filesystem.atomic import is_empty_directory, populate_directory, write_atomically
from leiju.serialization import deserialize_value, register_serializable, serialize_value

__all__ = [
    "CORRUPT_DATA_ERRORS",
    "DEFAULT_LIMITS",
    "MAX_HEADER_SEARCH_ROWS",
    "Row",
    "create_cache_directory",
    "deserialize_value",
    "filter_nonblank",
    "find_header",
    "format_excerpt",
    "format_value_list",
    "get_cache_directory",
    "infer_column_role",
    "is_data_value",
    "is_empty_directory",
    "is_workbook",
    "load_source",
    "parse_yaml",
    "populate_directory",
    "prefix_errors",
    "read_arrays",
    "register_serializable",
    "render_csv",
    "replace_surrogates",
    "sample_evenly",
    "serialize_value",
    "use_cache_directory",
    "write_atomically",
    "write_cache_file",
]
