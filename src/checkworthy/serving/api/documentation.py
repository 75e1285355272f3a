"""What BentoML and FastAPI cannot know when they write the OpenAPI document, and the page that shows it."""

import base64
import hashlib
import re
from typing import Any

from fastapi import APIRouter, Response
from fastapi.openapi.docs import get_swagger_ui_html
from pydantic import BaseModel

from checkworthy.reports.report import MEANING
from checkworthy.serving.api.exchange import OPEN_ROUTES
from checkworthy.serving.api.parsing import JSON, MULTIPART
from checkworthy.serving.api.replies import NDJSON
from checkworthy.serving.problems import STATUS_OF

_CLAIM = "Rents rose 40 percent since 2019."
# Swagger UI would fill in every optional field, with values that cannot go together.
_EXAMPLES = {"texts": [_CLAIM, "Thank you."], "text": f"MORENO: Thank you. {_CLAIM}", "input_text": _CLAIM}

router = APIRouter(include_in_schema=False)


class Error(BaseModel):
    """Why a request failed."""

    code: str
    message: str
    request_id: str


@router.api_route("/docs", methods=["GET", "HEAD"])
async def interactive_docs() -> Response:
    """Swagger UI, from the copy that BentoML serves. The policy lets it reach no other host."""
    page = get_swagger_ui_html(
        openapi_url="docs.json",
        title="checkworthy API",
        swagger_js_url="static_content/swagger-ui-bundle.js",
        swagger_css_url="static_content/swagger-ui.css",
        swagger_favicon_url="page/icon.svg",
    )
    (script,) = re.findall(rb"<script>(.*?)</script>", page.body, re.DOTALL)
    page.headers["content-security-policy"] = (
        f"default-src 'self'; script-src 'self' 'sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}'; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"
    )
    return page


def takes(body: type[BaseModel], upload: type[BaseModel] | None = None) -> dict[str, Any]:
    """The `openapi_extra` of a FastAPI route that reads its own body."""
    content = {
        kind: {"schema": schema.model_json_schema(ref_template="#/components/schemas/{model}")}
        for kind, schema in ((JSON, body), (MULTIPART, upload))
        if schema
    }
    return {"requestBody": {"required": True, "content": content}}


def completed(document: dict[str, Any]) -> dict[str, Any]:
    """Add the keys, errors and streams that all routes share, in place of BentoML's own errors and advertising."""
    schemas = document["components"]["schemas"]
    for unused in ("HTTPValidationError", "ValidationError", "InvalidArgument", "NotFound", "InternalServerError"):
        schemas.pop(unused, None)
    schemas["ErrorReply"] = {"properties": {"error": Error.model_json_schema()}, "required": ["error"]}
    error = {JSON: {"schema": {"$ref": "#/components/schemas/ErrorReply"}}}
    codes = {status: [code for code in STATUS_OF if STATUS_OF[code] == status] for status in STATUS_OF.values()}
    errors = {str(status): {"description": ", ".join(names), "content": error} for status, names in codes.items()}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            done = operation["responses"].get(200) or operation["responses"]["200"]
            operation["responses"] = {"200": done, **errors}
            operation["security"] = [] if path in OPEN_ROUTES else [{"apiKey": []}, {"bearer": []}]
            for kind, body in operation.get("requestBody", {}).get("content", {}).items():
                schemas |= body["schema"].pop("$defs", {}) | schemas
                fields = body["schema"]["properties"]
                if kind == JSON and (example := {name: _EXAMPLES[name] for name in _EXAMPLES if name in fields}):
                    body["example"] = example
                if "recall" in fields:
                    done["content"][NDJSON] = {}
    document["components"]["securitySchemes"] = {
        "apiKey": {"type": "apiKey", "in": "header", "name": "x-api-key"},
        "bearer": {"type": "http", "scheme": "bearer"},
    }
    # BentoML says 3.0.2, but its schemas come from pydantic, which writes those of 3.1.
    return document | {"openapi": "3.1.0", "info": {"title": "checkworthy", "version": "1", "description": MEANING}}
