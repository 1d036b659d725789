"""LLMs that write clusters' names and summaries."""

from leiju import InputError, Knowledge, Source, get_registry, hookimpl
from leiju.messages import Message


@hookimpl
def leiju_sources() -> list[Source]:
    summary = "llm-source-help"
    return [
        Source(
            "llm",
            summary,
            _open_llm,
            is_needed_to_assign=False,
            metavar="LLM",
            accepts_upload=False,
        )
    ]


@hookimpl
def leiju_llms() -> list[Source]:
    return [Source("openai", "llm-openai-help", _open_chat_model)]


def _open_llm(location: str) -> Knowledge:
    providers = get_registry().llms
    prefix, separator, remainder = location.partition(":")
    if not separator or prefix not in providers:
        raise InputError(Message("llm-invalid-location", providers=sorted(providers)))
    return providers[prefix].open(remainder)


def _open_chat_model(location: str) -> Knowledge:
    from leiju_plugins.llms.chat import ChatModel

    return ChatModel(location)
