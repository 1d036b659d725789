"""The settings, knowledge kinds and limits that this server supports."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from leiju.corpus import Limits
from leiju.domain.settings import SettingKind, Settings, list_setting_names
from leiju.interfaces.registry import get_registry
from leiju.messages import format_help, localize_schema
from leiju_services.gateway.context import get_context
from leiju_services.gateway.problems import describe_error_responses

router = APIRouter(
    prefix="/v1/settings", tags=["methods"], responses=describe_error_responses(401, 403)
)


class Choices(BaseModel):
    """The data for building a job form, except the methods' options."""

    settings: dict[str, Any] = Field(description="The JSON Schema of a job's settings.")
    knowledge: dict[str, str] = Field(description="Each installed kind, with its accepted sources.")
    uploadable_knowledge: list[str] = Field(description="The kinds that one file can hold.")
    view_knowledge: list[str] = Field(description="The kinds that some installed view reads.")
    limits: Limits


@router.get("")
def describe_settings(request: Request) -> Choices:
    """Describe the settings, the kinds of knowledge and this server's limits on input."""
    registry, schema = get_registry(), localize_schema(Settings.model_json_schema())
    schema["properties"]["method"]["enum"] = list(registry.methods)
    schema["properties"]["segmenter"]["enum"] = sorted(registry.segmenters)
    for name in list_setting_names(SettingKind.COLUMN):
        schema["properties"][name]["format"] = "column"
    kinds = {kind: format_help(source.summary) for kind, source in registry.sources.items()}
    return Choices(
        settings=schema,
        knowledge=kinds,
        uploadable_knowledge=[kind for kind in kinds if registry.sources[kind].accepts_upload],
        view_knowledge=sorted({kind for view in registry.views.values() for kind in view.needs}),
        limits=get_context(request).limits,
    )
