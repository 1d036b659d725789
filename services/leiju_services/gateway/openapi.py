"""The parts of the OpenAPI schema that FastAPI cannot infer."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from leiju.messages import localize_schema
from leiju_services.gateway.problems import Problem

_SCHEMA_REFERENCE = "#/components/schemas/{model}"
_models: list[type[BaseModel]] = [Problem]


def describe_request_body(
    *, json: type[BaseModel] | None = None, form: type[BaseModel] | None = None
) -> dict[str, Any]:
    """Return the `openapi_extra` of a route that parses its own `json` or `form` body."""
    content = {}
    for media_type, model in {"application/json": json, "multipart/form-data": form}.items():
        if model:
            _models.append(model)
            content[media_type] = {
                "schema": {"$ref": _SCHEMA_REFERENCE.format(model=model.__name__)}
            }
    return {"requestBody": {"required": True, "content": content}}


def extend_openapi_schema(app: FastAPI, *, requires_api_key: bool) -> None:
    """Add the request bodies, `Problem` and the security scheme to the schema of `app`."""
    document = app.openapi()
    _, schemas = models_json_schema(
        [(model, "validation") for model in _models], ref_template=_SCHEMA_REFERENCE
    )
    document["components"]["schemas"] |= schemas["$defs"]
    document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"key": []}] if requires_api_key else [{}, {"key": []}]
    app.openapi = lambda: localize_schema(document)  # type: ignore[method-assign]
