"""Read input files: tables, the texts to cluster, and word lists."""

from leiju.corpus.formats import read_grid, read_table
from leiju.corpus.limits import Limits
from leiju.corpus.named_lists import read_named_lists
from leiju.corpus.source import Source, Upload, decode
from leiju.corpus.table import Corpus, Grid, Table
from leiju.corpus.texts import from_texts, read_corpus
from leiju.corpus.words import read_words

__all__ = [
    "Corpus",
    "Grid",
    "Limits",
    "Source",
    "Table",
    "Upload",
    "decode",
    "from_texts",
    "read_corpus",
    "read_grid",
    "read_named_lists",
    "read_table",
    "read_words",
]
