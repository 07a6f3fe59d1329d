"""The JSON Schema of DiagramIR for editors: each kind's long form, and its terse forms too."""

from __future__ import annotations

import json
from typing import Any

from linework.ir.models import Diagram
from linework.ir.schema import ANY_TEXT, Schema, any_of, ref
from linework.kinds import DEFAULT_KIND, KINDS


def json_schema() -> Schema:
    """Each entry of `allOf` has the kinds that share a model under `if`, and it under `then`."""
    names: dict[type[Diagram], list[str]] = {}
    for name, kind in KINDS.items():
        names.setdefault(kind.model, []).append(name)
    definitions: dict[str, Schema] = {}
    cases: list[Schema] = []
    for model, kinds in names.items():
        definitions |= _definitions(model)
        case: Schema = {"properties": {"kind": {"enum": kinds}}}
        if DEFAULT_KIND in kinds:  # with no `kind`, a template may be of any
            case["anyOf"] = [{"required": ["kind"]}, {"not": {"required": ["template"]}}]
        else:
            case["required"] = ["kind"]
        cases.append({"if": case, "then": ref(model.__name__)})
    choices = ({"enum": [name], "description": kind.summary} for name, kind in KINDS.items())
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "DiagramIR",
        "type": "object",
        "properties": {"kind": any_of(*choices)},
        "allOf": cases,
        "if": {"required": ["template"], "not": {"required": ["kind"]}},
        "then": any_of(*(case["then"] for case in cases)),
        "$defs": definitions,
    }


def _definitions(model: type[Diagram]) -> dict[str, Schema]:
    """The model's schema, and those nested in it under names such as `Timeline.Edge`."""
    root, prefix = _loosen(model.model_json_schema()), model.__name__
    nested = root.pop("$defs")
    root["properties"]["kind"]["enum"] = [x for x, kind in KINDS.items() if kind.model is model]
    paths = any_of({"type": "string"}, {"type": "array", "items": {"type": "string"}})
    root["properties"]["from"] = paths | {"description": "The files that hold this view's model."}
    model.extend_schema(root["properties"], nested)
    found = {prefix: root} | {f"{prefix}.{name}": each for name, each in nested.items()}
    renamed: dict[str, Schema] = json.loads(
        json.dumps(found).replace('"#/$defs/', f'"#/$defs/{prefix}.')
    )
    return renamed


def _loosen(schema: Any) -> Any:
    """Drop what only clutters completion, and let any scalar stand for text."""
    if isinstance(schema, list):
        return [_loosen(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    choices = [each for each in schema.get("anyOf", ()) if each != {"type": "null"}]
    if len(choices) == 1:
        schema = {key: value for key, value in schema.items() if key != "anyOf"} | choices[0]
    loosened = {
        key: _loosen(value)
        for key, value in schema.items()
        if not (key == "title" and isinstance(value, str)) and key != "default"
    }
    return (
        loosened | ANY_TEXT
        if loosened.get("type") == "string" and "enum" not in schema
        else loosened
    )
