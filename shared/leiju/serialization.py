"""Serialize plain data without pickle.

Plain data is JSON values, NumPy arrays, CSR arrays and dataclasses marked with
`register_serializable`, in any nesting. Tuples deserialize as lists. The bytes are an `.npz`
archive whose member `tree` holds the JSON, which refers to the other members by name.
"""

import io
import json
from typing import Any

import numpy as np
from scipy import sparse

from leiju.archive import read_arrays, write_arrays
from leiju.messages import decode_messages, encode_messages

_TYPE_KEY = "\x00"
_JSON_MEMBER = "tree"
_NOTE_MESSAGES_KEY = "\x00notes"
_registered_classes: dict[str, type] = {}


def register_serializable[T: type](cls: T) -> T:
    """Allow a dataclass of plain data in the artifacts that steps exchange.

    Its module, class and field names are serialized, so do not use it in a view's stored state.
    The messages in a field named `notes` keep their codes.
    """
    _registered_classes[_get_qualified_name(cls)] = cls
    return cls


def serialize_value(root: object) -> bytes:
    """Return `root` as bytes. Raise `TypeError` if it is not plain data."""
    arrays: dict[str, Any] = {}

    def encode_object(value: object) -> object:
        if isinstance(value, np.ndarray):
            key = str(len(arrays))
            arrays[key] = value
            return {_TYPE_KEY: "array", "key": key}
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, sparse.csr_array):
            parts = [value.data, value.indices, value.indptr]
            return {_TYPE_KEY: "csr", "parts": parts, "shape": value.shape}
        if (class_name := _get_qualified_name(type(value))) in _registered_classes:
            fields = value.__dataclass_fields__  # type: ignore[attr-defined]
            values = {name: getattr(value, name) for name in fields}
            if "notes" in values:
                values[_NOTE_MESSAGES_KEY] = encode_messages(values["notes"])
            return {_TYPE_KEY: class_name, **values}
        raise TypeError(f"{type(value).__name__} is not plain data")

    document = json.dumps(root, default=encode_object, ensure_ascii=False).encode()
    return write_arrays({_JSON_MEMBER: np.frombuffer(document, np.uint8), **arrays})


def deserialize_value(content: bytes) -> Any:
    """Invert `serialize_value`. Raise `ValueError` if `content` is corrupt or was modified."""
    arrays = read_arrays(io.BytesIO(content))

    def get_member(name: str) -> Any:
        if name not in arrays:
            raise ValueError(f"it has no member {name}")
        return arrays[name]

    def decode_object(fields: dict[str, Any]) -> object:
        match fields.pop(_TYPE_KEY, None):
            case None:
                return fields
            case "array":
                return get_member(fields["key"])
            case "csr":
                return sparse.csr_array(tuple(fields["parts"]), shape=tuple(fields["shape"]))
            case class_name if class_name in _registered_classes:
                if stored_messages := fields.pop(_NOTE_MESSAGES_KEY, None):
                    fields["notes"] = list(decode_messages(fields["notes"], stored_messages))
                return _registered_classes[class_name](**fields)
            case class_name:
                raise ValueError(f"it holds an instance of the unknown class {class_name!r:.100}")

    return json.loads(get_member(_JSON_MEMBER).tobytes(), object_hook=decode_object)


def _get_qualified_name(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"
