"""Knowledge that can behave as it did when a stored run was fitted."""

from typing import Protocol, runtime_checkable

from leiju.interfaces.context import Knowledge


@runtime_checkable
class VersionedKnowledge(Protocol):
    """Knowledge whose fingerprint also covers how Leiju uses it."""

    def select_version(self, fingerprint: str) -> Knowledge:
        """Return the version of this knowledge that has `fingerprint`, or else itself."""
