"""The OpenAPI document, made from the table of routes and from the registry."""

from __future__ import annotations

import re
from collections.abc import Collection
from importlib import metadata
from typing import Any

from pydantic.json_schema import models_json_schema

from linework.server.routing import Endpoint, endpoints
from linework.tools.registry import tools
from linework.workspace.storage.people import KEY_HEADER

_Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_ANY_TOOL = "/api/tools/{name}"
_LOGIN: _Json = {"login": [], "key": []}
_FAILURE = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {"code": {"type": "string"}, "message": {"type": "string"}},
        }
    },
}


def document(url: str, cookie: str, toolsets: Collection[str]) -> _Json:
    schemas: _Json = {"Failure": _FAILURE}
    paths: dict[str, _Json] = {}
    for tool in tools(toolsets):
        paths[f"/api/tools/{tool.name}"] = {
            "post": {
                "operationId": tool.name,
                "tags": [tool.toolset],
                "description": tool.description,
                "requestBody": _body(_hoisted(tool.input_schema, tool.name, schemas)),
                "responses": _responses(_content({"type": "object"})),
            }
        }
    for endpoint in endpoints():
        if endpoint.path != _ANY_TOOL:
            path = endpoint.path.replace(":path}", "}")
            paths.setdefault(path, {})[endpoint.method.lower()] = _operation(endpoint, schemas)
    _describe_responses(paths, schemas)
    logins = {
        "token": {"type": "http", "scheme": "bearer", "description": "The agent token."},
        "login": {"type": "apiKey", "in": "cookie", "name": cookie},
        "key": {"type": "apiKey", "in": "header", "name": KEY_HEADER},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Linework edit server", "version": metadata.version("linework")},
        "servers": [{"url": url}],
        "security": [{"token": []}, _LOGIN],
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": logins},
    }


def _describe_responses(paths: dict[str, _Json], schemas: _Json) -> None:
    from linework.server.responses import RESPONSES  # building its models would slow the start

    references, definitions = models_json_schema(
        [(model, "validation") for model in RESPONSES.values()], ref_template=_SCHEMAS + "{model}"
    )
    schemas.update(definitions["$defs"])
    for route, model in RESPONSES.items():
        method, path = route.split()
        if path in paths:  # a tool's toolset may not have been chosen
            content = _content(references[model, "validation"])
            paths[path][method.lower()]["responses"] = _responses(content)


def _operation(endpoint: Endpoint, schemas: _Json) -> _Json:
    name = "_".join([endpoint.method.lower(), *re.findall(r"[a-z]+", endpoint.path)])
    needs = f" It takes the role {endpoint.role}." if endpoint.role else ""
    parameters = [
        {"name": key, "in": "path", "required": True, "schema": {"type": "string"}}
        for key in re.findall(r"\{(\w+)", endpoint.path)
    ]
    operation: _Json = {
        "operationId": name,
        "tags": ["server"],
        "description": endpoint.summary + needs,
        "parameters": parameters,
        "responses": _responses({}),
    }
    if endpoint.role is None or endpoint.person:
        operation["security"] = [_LOGIN] if endpoint.person else []
    if endpoint.arguments:
        schema = _hoisted(endpoint.arguments.model_json_schema(), name, schemas)
        if endpoint.method == "POST":
            return operation | {"requestBody": _body(schema)}
        parameters += [
            {"name": key, "in": "query", "required": key in schema.get("required", ()), "schema": x}
            for key, x in schema["properties"].items()
        ]
    return operation


def _hoisted(schema: _Json, owner: str, schemas: _Json) -> _Json:
    """A reference counts from the top of the document, so definitions move to its components."""

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: moved(each) for key, each in value.items()}
        if isinstance(value, list):
            return [moved(each) for each in value]
        return value.replace("#/$defs/", f"{_SCHEMAS}{owner}.") if type(value) is str else value

    own: _Json = moved(schema)
    schemas.update({f"{owner}.{key}": each for key, each in own.pop("$defs", {}).items()})
    return own


def _content(schema: _Json) -> _Json:
    return {"content": {"application/json": {"schema": schema}}}


def _body(schema: _Json) -> _Json:
    return {"required": True, **_content(schema)}


def _responses(success: _Json) -> _Json:
    failure = _content({"$ref": f"{_SCHEMAS}Failure"})
    return {
        "200": {"description": "Done.", **success},
        "default": {"description": "Refused; nothing has changed.", **failure},
    }
