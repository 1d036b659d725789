"""An OpenAI-compatible chat completions endpoint."""

import contextlib
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from leiju import InputError
from leiju.messages import Message
from leiju_plugins.endpoints.client import EndpointClient, RejectedRequestError

_MAX_TOKENS = 2000  # It leaves room for a reasoning model's hidden tokens.


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class ChatModel:
    """Named as `URL#MODEL`. The key, if one is needed, is `LEIJU_LLM_API_KEY`."""

    def __init__(self, location: str) -> None:
        self._client = EndpointClient(
            location, "/chat/completions", "endpoint-llm", "LEIJU_LLM_API_KEY"
        )
        self.fingerprint = self._client.fingerprint
        self._accepts_options = True

    def generate_reply(self, instructions: str, prompt: str, schema: Mapping[str, Any]) -> str:
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": prompt},
        ]
        response_format = {
            "type": "json_schema",
            "json_schema": {"name": "reply", "schema": schema},
        }
        options = {"temperature": 0, "max_tokens": _MAX_TOKENS, "response_format": response_format}
        content = None
        if self._accepts_options:
            with contextlib.suppress(RejectedRequestError):
                content = self._client.post_json({"messages": messages, **options})
        if content is None:
            content = self._client.post_json({"messages": messages})
            self._accepts_options = False
        try:
            return _Completion.model_validate_json(content).choices[0].message.content or ""
        except ValidationError:
            raise InputError(Message("llm-no-completion")) from None
