"""Upload, list and delete the knowledge that jobs refer to by name."""

from typing import Self

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from leiju.domain.validation import validate_model
from leiju_services.gateway.context import get_context
from leiju_services.gateway.openapi import describe_request_body
from leiju_services.gateway.problems import describe_error_responses
from leiju_services.gateway.submission import get_form_file
from leiju_services.knowledge.cache import KnowledgeReference

router = APIRouter(
    prefix="/v1/knowledge", tags=["knowledge"], responses=describe_error_responses(401, 403, 503)
)


class KnowledgeUpload(BaseModel):
    """One file of knowledge."""

    model_config = ConfigDict(extra="forbid")

    file: str = Field(description="Its suffix is kept.", json_schema_extra={"format": "binary"})
    kind: str = Field(description="The flag of `leiju cluster` that takes it, such as ontology.")
    name: str | None = Field(
        None,
        description="Up to 100 letters, digits, dots and dashes. Default: from the content digest.",
    )


class NamedKnowledge(BaseModel):
    """Knowledge that a job can name."""

    kind: str
    name: str
    offered: bool = Field(description="Whether it was registered with `--offer`.")
    digest: str | None = Field(description="The hash of its files; null for an external service.")
    size: int | None = Field(description="In bytes.")

    @classmethod
    def from_reference(cls, reference: KnowledgeReference, *, offered: bool) -> Self:
        return cls(
            kind=reference.kind,
            name=reference.name,
            offered=offered,
            digest=reference.digest,
            size=reference.size,
        )


@router.post(
    "",
    status_code=201,
    responses=describe_error_responses(400, 409, 413, 422, 507),
    openapi_extra=describe_request_body(form=KnowledgeUpload),
)
async def upload_knowledge(request: Request) -> NamedKnowledge:
    """Validate and store a file. Reusing a name rebinds it; earlier jobs keep the old content."""
    gateway = get_context(request)
    async with request.form() as form:
        file = get_form_file(form)
        fields = validate_model(KnowledgeUpload, {**form, "file": file.filename or ""})
        reference = await gateway.run_upload(
            lambda: gateway.job_service.knowledge_registry.store_upload(
                fields.kind, fields.name, fields.file, file.file
            )
        )
    return NamedKnowledge.from_reference(reference, offered=False)


@router.get("")
def list_knowledge(request: Request) -> list[NamedKnowledge]:
    """List the sources registered with `--offer`, and the uploads."""
    registry = get_context(request).job_service.knowledge_registry
    entries = [
        NamedKnowledge.from_reference(reference, offered=True)
        for reference in registry.list_registered_sources()
    ]
    entries += [
        NamedKnowledge.from_reference(reference, offered=False)
        for reference in registry.list_uploads()
    ]
    return sorted(entries, key=lambda entry: (entry.kind, entry.name))


@router.delete("/{kind}/{name}", status_code=204, responses=describe_error_responses(404, 409, 422))
def delete_knowledge(request: Request, kind: str, name: str) -> None:
    """Remove every version of an upload, and its cached copies. No job may still use it."""
    get_context(request).job_service.delete_knowledge(kind, name)
    get_context(request).purge_caches()
