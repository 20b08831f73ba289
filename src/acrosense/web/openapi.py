"""The API's OpenAPI description. Replies are msgspec records, whose schemas FastAPI cannot derive."""

from typing import Any

import msgspec
from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi

import acrosense
from acrosense.web.views import View

_REFERENCE = "#/components/schemas/{name}"


class Fault(msgspec.Struct):
    detail: str


def documented(
    name: str, reply: object, media: str = "application/json", body: object = None, query: object = None
) -> dict[str, Any]:
    """The route arguments that describe an operation. Its words are in the locale files, under `name`."""
    words = View().text
    (replied, fault, asked), components = msgspec.json.schema_components(
        [reply, Fault, body], ref_template=_REFERENCE
    )
    failures = {422: "The request is not valid."}
    extra: dict[str, Any] = {"x-schemas": components}
    if query:
        [fields] = msgspec.json.schema(query)["$defs"].values()
        extra["parameters"] = [
            {"name": field, "in": "query", "required": field in fields["required"], "schema": schema}
            for field, schema in fields["properties"].items()
        ]
    if body:
        extra["requestBody"] = {"required": True, "content": {"application/json": {"schema": asked}}}
        failures |= {413: "The body is over the limit.", 503: "Too many long texts are waiting."}
    responses = {
        status: {"description": cause, "content": {"application/json": {"schema": fault}}}
        for status, cause in failures.items()
    }
    return {
        "operation_id": name,
        "summary": words(f"api.{name}"),
        "description": words(f"api.{name}_help"),
        "response_class": Response,
        "responses": {200: {"content": {media: {"schema": replied}}}, **responses},
        "openapi_extra": extra,
    }


def describe(app: FastAPI) -> dict[str, Any]:
    description = get_openapi(title=app.title, version=acrosense.__version__, routes=app.routes)
    schemas = description.setdefault("components", {}).setdefault("schemas", {})
    for operations in description["paths"].values():
        for operation in operations.values():
            schemas.update(operation.pop("x-schemas"))
    return description
