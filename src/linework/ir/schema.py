"""The JSON Schema of DiagramIR for editors: the models' long form, and the terse forms too."""

from __future__ import annotations

from typing import Any, get_args

from linework.ir import vocabulary as words
from linework.ir.models import Diagram
from linework.ir.shorthand import DIRECTIONS

Schema = dict[str, Any]

# An editor's YAML reader takes `1.10` and `no` for a number and a flag. We read them as text.
ANY_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_ARROW = r"\s(<->|->|<-|--)\s"
_XY: Schema = {"type": "object", "required": ["x", "y"]}


def json_schema() -> Schema:
    generated = _loosen(Diagram.model_json_schema())
    defs: dict[str, Schema] = generated.pop("$defs")
    root = generated["properties"]
    edge, frame, remark, node = (defs[name] for name in ("Edge", "Frame", "Remark", "Node"))

    node["properties"]["branches"] = {"type": "array", "description": "Of a mind map's node."}
    node["properties"]["attributes"]["items"] = _any(ANY_TEXT, {"type": "object"})
    node["properties"]["size"] = _any(_ref("Size"), {"type": "array", "maxItems": 2})
    for holder in (node, defs["Note"]):
        holder["properties"]["position"] = _any(holder["properties"]["position"], _XY)
    edge["properties"]["via"]["items"] = _any(edge["properties"]["via"]["items"], _XY)
    for holder in (generated, defs["Group"]):
        holder["properties"]["direction"]["enum"] += [word.upper() for word in DIRECTIONS]
    for holder in (node, defs["Group"], edge):
        holder["properties"]["class"] = _any(ANY_TEXT, holder["properties"]["class"])

    defs["EdgeOptions"] = {key: value for key, value in edge.items() if key != "required"}
    terse_edges = {
        "type": "object",
        "minProperties": 1,
        "properties": edge["properties"],
        "patternProperties": {_ARROW: _any(ANY_TEXT, _ref("EdgeOptions"))},
        "additionalProperties": False,
    }
    frame["properties"] |= dict.fromkeys(get_args(words.FrameKind), _any(ANY_TEXT, _ref("Steps")))
    remark["properties"] |= {"over": _any(ANY_TEXT, {"type": "array"})}
    remark["properties"] |= dict.fromkeys(("left_of", "right_of"), ANY_TEXT)
    del frame["required"]
    remark["required"] = ["note"]
    steps = map(_ref, ("Edge", "Frame", "Remark", "Activate", "Deactivate"))
    step = _any({"type": "string", "pattern": _ARROW}, terse_edges, *steps)
    defs["Steps"] = _any({"type": "array", "items": step}, terse_edges)
    root["edges"] = frame["properties"]["edges"] = _ref("Steps")

    for key, name in (("nodes", "Node"), ("groups", "Group")):
        by_id = _any(ANY_TEXT, {"type": "array"}, _ref(name))
        root[key] = _any({"type": "object", "additionalProperties": by_id}, {"type": "array"})
    root["classes"]["additionalProperties"] = _any(ANY_TEXT, _ref("Look"))
    root["notes"]["items"] = _any(ANY_TEXT, _ref("Note"))
    root["numbered"]["type"] = ["integer", "boolean"]
    flows = {"type": "array", "items": {"enum": list(get_args(words.Flow))}}
    root["legend"] = _any({"type": "boolean"}, flows, root["legend"])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "DiagramIR",
        **generated,
        "$defs": defs,
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _any(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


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
