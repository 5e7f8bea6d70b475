"""The operations as JSON Schema and OpenAPI."""

import inspect
import json
import re
from collections.abc import Iterable
from itertools import chain
from types import UnionType
from typing import Any, NamedTuple, get_args

import msgspec

from tilewise.operations.operation import Operation
from tilewise.operations.replies import ErrorJson

Schema = dict[str, Any]

_PLACE = "#/components/schemas/{name}"
_QUERY_METHODS = ("GET", "DELETE")


class Route(NamedTuple):
    operation: Operation
    method: str
    path: str
    takes_file: bool

    @property
    def has_json_body(self) -> bool:
        return not self.takes_file and self.method not in _QUERY_METHODS


def routes_of(operations: Iterable[Operation]) -> list[Route]:
    routes = []
    for each in operations:
        if each.route:
            method, path = each.route.split()
            routes.append(Route(each, method, path, takes_file=False))
        if each.upload:
            routes.append(Route(each, "POST", each.upload, takes_file=True))
    return routes


def reply_of(operation: Operation) -> Any:
    """The type of its reply, or of each of its events."""
    return get_args(operation.reply)[0] if operation.is_stream else operation.reply


def schemas(types: Iterable[Any]) -> tuple[list[Schema], dict[str, Schema]]:
    """The schema of each type, and those that they refer to, by their names without "Json"."""
    # msgspec takes no union of tuples, which a stream's events are, so it gets each by itself.
    options = [get_args(kind) if isinstance(kind, UnionType) else [kind] for kind in types]
    found = msgspec.json.schema_components([*chain(*options)], ref_template=_PLACE)
    listed, components = json.loads(re.sub(r'(?<=\w)Json"', '"', json.dumps(found)))
    own = [[listed.pop(0) for _ in each] for each in options]
    return [{"anyOf": each} if each[1:] else each[0] for each in own], components


def resolved(schema: Schema, components: dict[str, Schema]) -> Schema:
    return components[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def openapi(operations: list[Operation], version: str) -> Schema:
    routes = routes_of(operations)
    types = [kind for each in routes for kind in (each.operation.request, reply_of(each.operation))]
    (error, *own), components = schemas([ErrorJson, *types])
    paths: dict[str, Schema] = {}
    for route, request, reply in zip(routes, own[::2], own[1::2], strict=True):
        media = "text/event-stream" if route.operation.is_stream else "application/json"
        paths.setdefault(f"/api/{route.path}", {})[route.method.lower()] = {
            "operationId": route.operation.name + "_file" * route.takes_file,
            "summary": inspect.getdoc(route.operation.function),
            "tags": [route.operation.module],
            **_input(route, resolved(request, components)),
            "responses": {
                "200": {"description": "The reply.", "content": {media: {"schema": reply}}},
                "4XX": {
                    "description": "An error.",
                    "content": {"application/json": {"schema": error}},
                },
            },
        }
    info = {"title": "Tilewise", "version": version}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": components}}


def _input(route: Route, request: Schema) -> Schema:
    """The request's keys, each where this route takes it."""
    keys = {key: schema for key, schema in request["properties"].items() if key != "file"}
    places = {key: "path" if f"{{{key}}}" in route.path else "query" for key in keys}
    in_body = [key for key in keys if places[key] == "query" and route.has_json_body]
    parameters = [
        {"name": key, "in": places[key], "required": key in request["required"], "schema": schema}
        for key, schema in keys.items()
        if key not in in_body
    ]
    required = [key for key in in_body if key in request["required"]]
    body = request | {"properties": {key: keys[key] for key in in_body}, "required": required}
    content: Schema = {"application/octet-stream": {}} if route.takes_file else {}
    content |= {"application/json": {"schema": body}} if in_body else {}
    return {"parameters": parameters} | ({"requestBody": {"content": content}} if content else {})
