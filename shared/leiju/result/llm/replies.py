"""Request, validate and cache an LLM's replies."""

import contextlib
import hashlib
import json
import logging
import re
import unicodedata
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, field_validator

from leiju.cache import get_cache_directory, write_cache_file
from leiju.errors import InputError
from leiju.interfaces.language_model import LanguageModel
from leiju.messages import Message
from leiju.result.llm.prompts import load_instructions

_log = logging.getLogger(__name__)
_CONCURRENCY = 4
MAX_NAME_CHARACTERS, MAX_SUMMARY_CHARACTERS = 60, 400
_SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string", "maxLength": MAX_NAME_CHARACTERS},
        "summary": {"type": "string", "maxLength": MAX_SUMMARY_CHARACTERS},
        "duplicates": {
            "type": "array",
            "items": {"type": "string", "maxLength": 20},
            "maxItems": 5,
        },
    },
    "required": ["name", "summary", "duplicates"],
    "additionalProperties": False,
}


def _clean_line(text: str) -> str:
    """Return `text` on one line, without control, format or unassigned characters."""
    visible = (c for c in text if c.isspace() or not unicodedata.category(c).startswith("C"))
    line = " ".join("".join(visible).split())
    if not any(map(str.isalnum, line)):
        raise ValueError("it has no letter or digit")
    return line


type _Line = Annotated[str, AfterValidator(_clean_line)]


class Description(BaseModel):
    """A valid reply. Any other key is ignored."""

    name: _Line = Field(max_length=MAX_NAME_CHARACTERS)
    summary: _Line = Field(max_length=MAX_SUMMARY_CHARACTERS)
    duplicates: list[str] = []

    @field_validator("name")
    @classmethod
    def _reject_cluster_id(cls, name: str) -> str:
        if re.fullmatch(r"C\d+(?:\.\d+)*", name):
            raise ValueError("it repeats an id from the prompt")
        return name

    @field_validator("duplicates", mode="before")
    @classmethod
    def _keep_strings(cls, value: Any) -> list[str]:
        values = value if isinstance(value, list) else [value]
        return [item for item in values if isinstance(item, str)]


def parse_reply(reply: str) -> Description | None:
    """Return the JSON object in `reply`, after any reasoning and inside any code fence."""
    answer = reply.rpartition("</think>")[2]
    try:
        return Description.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
    except ValueError:
        return None


def request_descriptions(
    model: LanguageModel, prompts: Mapping[str, str]
) -> dict[str, Description | str]:
    """Return, for each of `prompts`, a description or the reason why there is none."""
    paths = {key: _get_cache_path(model, prompt) for key, prompt in prompts.items()}
    cached = {key: reply for key, path in paths.items() if (reply := _read_cached_reply(path))}
    missing_keys = [key for key in prompts if key not in cached]
    if missing_keys:
        # A warning is shown by default, and data is about to leave the process.
        _log.warning(Message("llm-requests", count=len(missing_keys), cached=len(cached)))
    outages: list[str] = []

    def request_description(key: str) -> Description | str:
        if outages:
            return outages[0]
        try:
            reply = parse_reply(model.generate_reply(load_instructions(), prompts[key], _SCHEMA))
        except InputError as error:
            return Message("llm-refused", cause=error)
        except OSError as error:
            outages.append(Message("llm-unavailable", cause=error))
            return outages[0]
        if reply is None:
            return Message("llm-invalid-reply")
        write_cache_file(paths[key], reply.model_dump_json().encode())
        return reply

    with ThreadPoolExecutor(_CONCURRENCY) as pool:
        replies = dict(zip(missing_keys, pool.map(request_description, missing_keys), strict=True))
    return {**cached, **replies}


def _get_cache_path(model: LanguageModel, prompt: str) -> Path:
    request = json.dumps([model.fingerprint, load_instructions(), prompt])
    return get_cache_directory("llm") / f"{hashlib.sha256(request.encode()).hexdigest()}.json"


def _read_cached_reply(path: Path) -> Description | None:
    with contextlib.suppress(OSError, ValueError):
        return Description.model_validate_json(path.read_bytes())
    return None
