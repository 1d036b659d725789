"""The interface of an LLM provider."""

from collections.abc import Mapping
from typing import Any, Protocol

from leiju.interfaces.context import Knowledge

LLM_KIND = "llm"
"""The kind of knowledge that names an LLM. Methods and views never receive it."""


class LanguageModel(Knowledge, Protocol):
    """An opened LLM. Its `fingerprint` identifies the model in the cache of replies."""

    def generate_reply(self, instructions: str, prompt: str, schema: Mapping[str, Any]) -> str:
        """Return the model's reply. Several threads call this at once.

        `schema` is the JSON Schema of a valid reply, for a model that can be constrained by one.
        Raise `InputError` if this request is refused, and `OSError` if the service is unavailable.
        """
