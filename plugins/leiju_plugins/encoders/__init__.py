"""Sentence encoders: a sentence-transformers model, an embeddings endpoint or a file of vectors."""

from leiju import Knowledge, Source, View, get_registry, hookimpl


@hookimpl
def leiju_sources() -> list[Source]:
    summary = "encoder-source-help"
    return [Source("encoder", summary, _open_encoder)]


@hookimpl
def leiju_encoders() -> list[Source]:
    return [Source("openai", "encoder-openai-help", _open_endpoint)]


@hookimpl
def leiju_views() -> list[View]:
    from leiju_plugins.encoders.view import EmbeddingView

    return [EmbeddingView()]


def _open_encoder(location: str) -> Knowledge:
    from leiju_plugins.encoders.local import open_local_encoder

    prefix, _, remainder = location.partition(":")
    source = get_registry().encoders.get(prefix)
    return source.open(remainder) if source else open_local_encoder(location)


def _open_endpoint(location: str) -> Knowledge:
    from leiju_plugins.encoders.endpoint import EndpointModel

    return EndpointModel(location)
