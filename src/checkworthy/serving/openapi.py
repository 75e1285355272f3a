"""The OpenAPI document, made from the route table and its schemas."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from checkworthy.reports import MEDIA_TYPES
from checkworthy.serving import schemas
from checkworthy.serving.exchange import JSON, NDJSON
from checkworthy.serving.problems import STATUS_OF
from checkworthy.serving.routes import ROUTES, Route

PROBES = {
    "/livez": "Whether the worker answers",
    "/readyz": "Whether the models are warm and the service is not stopping",
    "/metrics": "Prometheus metrics of all workers",
}
_SCHEMAS = "#/components/schemas/{model}"


def document() -> dict[str, Any]:
    models = [schemas.ErrorReply, *(model for route in ROUTES for model in (route.reply, *route.bodies.values()))]
    _, definitions = models_json_schema([(model, "validation") for model in models if model], ref_template=_SCHEMAS)
    paths: dict[str, Any] = {route.path: {route.method.lower(): _operation(route)} for route in ROUTES}
    for path, summary in PROBES.items():
        replies = {"200": {"description": "Yes", "content": {"text/plain": {}}}, **_errors()}
        paths[path] = {"get": {"summary": summary, "security": [], "responses": replies}}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "checkworthy",
            "version": "1",
            "description": "A score says how much a sentence is worth checking, not whether it is false.",
        },
        "paths": paths,
        "security": [{"apiKey": []}, {"bearer": []}],
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {
                "apiKey": {"type": "apiKey", "in": "header", "name": "x-api-key"},
                "bearer": {"type": "http", "scheme": "bearer"},
            },
        },
    }


def _operation(route: Route) -> dict[str, Any]:
    content = {JSON: _holding(route.reply)} if route.reply else {kind: {} for kind in MEDIA_TYPES.values()}
    if route.reply is schemas.ResultsReply:
        content[NDJSON] = {}
    operation: dict[str, Any] = {
        "summary": route.summary,
        "responses": {"200": {"description": "Done", "content": content}, **_errors()},
    }
    if route.bodies:
        bodies = {kind: _holding(model) for kind, model in route.bodies.items()}
        operation["requestBody"] = {"required": True, "content": bodies}
    if "{text}" in route.path:
        operation["parameters"] = [{"name": "text", "in": "path", "required": True, "schema": {"type": "string"}}]
    return operation


def _errors() -> dict[str, Any]:
    return {
        str(status): {
            "description": ", ".join(code for code in STATUS_OF if STATUS_OF[code] == status),
            "content": {JSON: _holding(schemas.ErrorReply)},
        }
        for status in STATUS_OF.values()
    }


def _holding(model: type[BaseModel]) -> dict[str, Any]:
    return {"schema": {"$ref": _SCHEMAS.format(model=model.__name__)}}
