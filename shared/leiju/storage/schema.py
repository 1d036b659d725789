"""Format 1 of `state.npz`. Every stored key is declared here, never taken from an attribute name.

A key or the meaning of its value may change only with a new `FORMAT_VERSION` and a migration in
`decode_run`. The state of a view is stored as the view returns it.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from leiju.corpus.pandas_index import StoredIndex, store_index
from leiju.corpus.table import Corpus, Table
from leiju.domain.classification import Classification, ConfusedPair
from leiju.domain.cluster import Cluster
from leiju.domain.run import Run, UndoRecord
from leiju.domain.settings import Settings
from leiju.domain.state import ClusterStatistics, GroupStatistics, RunState
from leiju.errors import InputError
from leiju.messages import Message, decode_messages, encode_messages, format_stored_text

FORMAT_VERSION = 1

type Document = dict[str, Any]

# Each table maps a stored key to the attribute that holds its value.
SETTINGS_KEYS = {
    "method": "method",
    "clusters": "clusters",
    "options": "options",
    "seed": "seed",
    "stop_words": "stop_words",
    "dictionary": "dictionary",
    "segmenter": "segmenter",
    "min_score": "min_score",
    "seeds": "seeds",
    "encoder_sample": "encoder_sample",
    "by": "by",
    "period": "period",
    "unit": "unit",
    "tags": "tags",
    "count_by": "count_by",
    "date": "date",
    "weight_column": "weight_column",
    "rating_column": "rating_column",
    "categories": "categories",
    "label_column": "label_column",
}
CLUSTER_KEYS = {
    "id": "id",
    "parent": "parent",
    "name": "name",
    "size": "size",
    "keywords": "keywords",
    "examples": "examples",
    "details": "details",
    "named_by_user": "named_by_user",
    "senders": "senders",
    "first_date": "first_date",
    "last_date": "last_date",
    "mentions": "mentions",
    "batch_sizes": "batch_sizes",
    "trend": "trend",
    "weight": "weight",
    "location": "location",
    "origin": "origin",
    "terms": "terms",
}
CLUSTER_STATISTICS_KEYS = {
    "counts": "counts",
    "vectors": "vectors",
    "sizes": "sizes",
    "salience": "feature_weights",
    "smoothing": "smoothing",
    "damping": "damping",
    "least_fit": "novelty_threshold",
    "dense_factors": "dense_factors",
    "dense_offsets": "dense_offsets",
    "dense_weights": "dense_weights",
}
GROUP_STATISTICS_KEYS = {"sums": "sums", "sizes": "sizes"}
_CLASSIFICATION_KEYS = {
    "labelled_records": "labelled_records",
    "label_depths": "label_depths",
    "accuracy": "accuracy",
    "confused_pairs": "confused_pairs",
    "rows_to_label": "rows_to_label",
    "calibration": "calibration",
}
_ASSIGNMENT_KEYS = {
    "places": "cluster_indices",
    "scores": "scores",
    "runners_up": "runner_up_indices",
    "owned": "profile_indices",
}
_UNDO_KEYS = {
    "edit": "edit",
    "records": "record_indices",
    "moved": "moved_records",
    **_ASSIGNMENT_KEYS,
}
_RUN_KEYS = {"columns": "columns", "versions": "versions", "files": "files", **_ASSIGNMENT_KEYS}
_STATISTICS_KINDS: dict[str, tuple[type[ClusterStatistics | GroupStatistics], dict[str, str]]] = {
    "profiles": (ClusterStatistics, CLUSTER_STATISTICS_KEYS),
    "groups": (GroupStatistics, GROUP_STATISTICS_KEYS),
}
# What reason code -4 means in a run that has no key `method_reason`.
_DEFAULT_METHOD_REASON = "no entry"


def encode_run(run: Run) -> Document:
    """Return `run` as plain data."""
    document = {
        "format": FORMAT_VERSION,
        "settings": encode_settings(run.settings),
        "clusters": list(map(encode_cluster, run.clusters)),
        "corpus": _encode_corpus(run),
        "by_clause": run.settings.unit == "clause",
        "notes": list(map(format_stored_text, run.notes)),
        "state": _encode_state(run.state),
        "history": [
            {
                "clusters": list(map(encode_cluster, record.clusters)),
                **_encode_fields(record, _UNDO_KEYS),
                **_encode_classification(record.classification),
            }
            for record in run.history
        ],
        **_encode_fields(run, _RUN_KEYS),
        **_encode_classification(run.classification),
    }
    if run.method_reason not in (None, _DEFAULT_METHOD_REASON):
        document["method_reason"] = run.method_reason
    if any(note_messages := encode_messages(run.notes)):
        document["note_messages"] = note_messages
    return document


def decode_run(document: Document) -> Run:
    """Invert `encode_run`, for any released format."""
    if document["format"] > FORMAT_VERSION:
        raise InputError(
            Message("storage-later-format", format=document["format"], supported=FORMAT_VERSION)
        )
    history = tuple(
        UndoRecord(
            clusters=_decode_clusters(record),
            classification=_decode_classification(record),
            **_decode_fields(record, _UNDO_KEYS),
        )
        for record in document["history"]
    )
    return Run(
        settings=decode_settings(document["settings"]),
        clusters=_decode_clusters(document),
        corpus=_decode_corpus(document["corpus"]),
        method_reason=document.get("method_reason", _DEFAULT_METHOD_REASON),
        notes=decode_messages(document["notes"], document.get("note_messages")),
        state=_decode_state(document["state"]),
        history=history,
        classification=_decode_classification(document),
        **_decode_fields(document, _RUN_KEYS),
    )


def encode_settings(settings: Settings) -> Document:
    """Return `settings` as JSON values, as runs and job stores hold them."""
    values = settings.model_dump(mode="json")
    return {key: values[attribute] for key, attribute in SETTINGS_KEYS.items()}


def decode_settings(document: Document) -> Settings:
    """Invert `encode_settings`. A missing key takes its default."""
    return Settings.model_validate(_decode_fields(document, SETTINGS_KEYS))


def encode_cluster(cluster: Cluster) -> Document:
    """Return `cluster` as in `clusters.json`, without the counts that the run does not have."""
    fields = _encode_fields(cluster, CLUSTER_KEYS).items()
    nullable_keys = ("parent", "trend") if cluster.batch_sizes else ("parent",)
    return {key: value for key, value in fields if value is not None or key in nullable_keys}


def _decode_clusters(document: Document) -> tuple[Cluster, ...]:
    clusters = []
    for stored in document["clusters"]:
        tuple_keys = stored.keys() & {"keywords", "examples", "batch_sizes", "terms"}
        tuples = {key: tuple(stored[key]) for key in tuple_keys}
        clusters.append(Cluster(**_decode_fields(stored | tuples, CLUSTER_KEYS)))
    return tuple(clusters)


def _encode_classification(classification: Classification | None) -> Document:
    if classification is None:
        return {}
    return {"classification": _encode_fields(classification, _CLASSIFICATION_KEYS)}


def _decode_classification(document: Document) -> Classification | None:
    if (stored := document.get("classification")) is None:
        return None
    tuples = {
        "confused_pairs": tuple(map(ConfusedPair._make, stored["confused_pairs"])),
        "rows_to_label": tuple(stored["rows_to_label"]),
    }
    return Classification(**_decode_fields(stored | tuples, _CLASSIFICATION_KEYS))


def _encode_corpus(run: Run) -> Document:
    corpus, table = run.corpus, run.corpus.table
    equals_column = corpus.texts == table.columns[corpus.text_columns[0]]
    document: Document = {
        "text_columns": corpus.text_columns,
        "texts": None if equals_column else corpus.texts,
    }
    if corpus.index is not None:
        document["index"] = store_index(corpus.index).levels
    if run.row_count < len(run):
        # A row's cells are stored once, however many records it has.
        record_counts = np.diff(run.row_starts, append=len(run))
        document["records"] = np.repeat(np.arange(run.row_count), record_counts)
        table = table.select_records(run.row_starts.tolist())
    return document | {"columns": list(table.columns.items()), "rows": np.array(table.rows)}


def _decode_corpus(document: Document) -> Corpus:
    table = Table(dict(document["columns"]), document["rows"].tolist())
    if "records" in document:
        table = table.select_records(document["records"].tolist())
    text_columns, texts = tuple(document["text_columns"]), document["texts"]
    texts = table.columns[text_columns[0]] if texts is None else texts
    index = StoredIndex(document["index"]) if "index" in document else None
    return Corpus(table, text_columns, texts, index=index)


def _encode_state(state: RunState) -> Document:
    return {
        "passages": state.passages,
        "boilerplate": state.boilerplate,
        "views": state.view_states,
        **({} if state.unit_state is None else {"unit": state.unit_state}),
        **{
            key: _encode_fields(state.statistics, keys)
            for key, (statistics_type, keys) in _STATISTICS_KINDS.items()
            if isinstance(state.statistics, statistics_type)
        },
    }


def _decode_state(document: Document) -> RunState:
    [statistics] = (
        statistics_type(**_decode_fields(document[key], keys))
        for key, (statistics_type, keys) in _STATISTICS_KINDS.items()
        if key in document
    )
    passages = document.get("passages", [])
    return RunState(
        passages, document["boilerplate"], document["views"], statistics, document.get("unit")
    )


def _encode_fields(value: object, keys: Mapping[str, str]) -> Document:
    return {key: getattr(value, attribute) for key, attribute in keys.items()}


def _decode_fields(document: Document, keys: Mapping[str, str]) -> dict[str, Any]:
    return {attribute: document[key] for key, attribute in keys.items() if key in document}
