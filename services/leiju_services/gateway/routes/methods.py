"""The installed methods."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from leiju.interfaces.registry import get_registry
from leiju.interfaces.selective import SelectiveMethod
from leiju_services.gateway.problems import describe_error_responses

router = APIRouter(
    prefix="/v1/methods", tags=["methods"], responses=describe_error_responses(401, 403)
)


class MethodDescription(BaseModel):
    """A clustering method."""

    model_config = ConfigDict(extra="allow")

    name: str
    summary: str
    needs: list[str] = Field(description="The kinds of knowledge that it cannot run without.")
    default_knowledge: list[str] = Field(
        description="The kinds whose built-in content it uses, unless a job gives the name `none`."
    )
    optional_knowledge: list[str] | None = Field(
        description="The other kinds that it can use; null for all that some view reads."
    )
    needs_one_of: list[str] = Field(description="Kinds of which it needs at least one.")
    selective: bool = Field(description="Whether it finds small groups, and so takes no count.")
    options: dict[str, Any] = Field(description="The JSON Schema of its options.")


@router.get("")
def list_methods() -> list[MethodDescription]:
    """List the methods, as `leiju methods --json` does."""
    return [
        MethodDescription(**method.get_description(), selective=isinstance(method, SelectiveMethod))
        for method in get_registry().methods.values()
    ]
