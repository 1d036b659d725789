"""The record of which files in a directory Leiju generated, and from which inputs."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from leiju.filesystem.atomic import INTERNAL_PREFIX
from leiju.filesystem.inputs import Fingerprints

MANIFEST_NAME = f"{INTERNAL_PREFIX}manifest.json"


@dataclass(frozen=True)
class Manifest:
    """The checksum of each generated file by name, and the fingerprints of the inputs."""

    checksums: dict[str, str] = field(default_factory=dict)
    inputs: Fingerprints = frozenset()

    def to_json(self) -> bytes:
        return json.dumps({"sha256": self.checksums, "inputs": sorted(self.inputs)}).encode()


def read_manifest(directory: Path) -> Manifest:
    """Return the manifest of `directory`, which is empty if it is missing or damaged."""
    try:
        stored = json.loads((directory / MANIFEST_NAME).read_bytes())
        checksums = {name: value for name, value in stored["sha256"].items() if is_file_name(name)}
        return Manifest(checksums, frozenset(map(str, stored["inputs"])))
    except OSError, ValueError, LookupError, TypeError, AttributeError:
        return Manifest()


def is_file_name(name: str) -> bool:
    """Return whether `name` is a single path component, which cannot escape its directory."""
    return name == Path(name).name and name not in ("", "..")


def compute_checksum(content: bytes) -> str:
    """Return the SHA-256 of `content`."""
    return hashlib.sha256(content).hexdigest()


def compute_file_checksum(path: Path) -> str | None:
    """Return the SHA-256 of the file at `path`, or None if it is not a regular file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
