"""The terse forms of nodes, groups and edges, as JSON Schema."""

from __future__ import annotations

from typing import get_args

from linework.ir import vocabulary as words
from linework.ir.schema import ANY_TEXT, Schema, any_of, ref
from linework.ir.shorthand import DIRECTIONS

_ARROW = r"\s(<->|->|<-|--)\s"
_XY: Schema = {"type": "object", "required": ["x", "y"]}
_VIEW_KEYS = {
    "collapse": "Groups that are each drawn as one node.",
    "show": "Only these: ids, globs, `class:NAME` or `kind:NAME`.",
    "hide": "All but these: ids, globs, `class:NAME` or `kind:NAME`.",
    "around": "Only what is near this id.",
    "highlight": "What stays bright while the rest is dimmed.",
}


def extend_graph_schema(
    keys: Schema, definitions: dict[str, Schema], undrawn: dict[str, set[str]]
) -> None:
    """Also takes out the `undrawn` keys. Leaves the schema of `edges` in the definition `Steps`."""
    steps = keys["edges"]["items"].get("oneOf") or [keys["edges"]["items"]]
    node_ref, group_ref = (keys[key]["additionalProperties"] for key in ("nodes", "groups"))
    node, group, edge, note = (
        definitions[each["$ref"].rpartition("/")[2]]["properties"]
        for each in (node_ref, group_ref, steps[0], keys["notes"]["items"])
    )
    node["attributes"]["items"] = any_of(ANY_TEXT, {"type": "object"})
    node["size"] = any_of(ref("Size"), {"type": "array", "maxItems": 2})
    for holder in (node, note):
        holder["position"] = any_of(holder["position"], _XY)
    edge["via"]["items"] = any_of(edge["via"]["items"], _XY)
    edge["toward"] = any_of(edge["toward"]["items"], edge["toward"])
    for holder in (keys, group):
        holder["direction"]["enum"] += [word.upper() for word in DIRECTIONS]
    for holder in (node, group, edge):
        holder["class"] = any_of(ANY_TEXT, holder["class"])
    holders = {"diagram": keys, "node": node, "group": group, "edge": edge, "note": note}
    for role, names in undrawn.items():
        for name in names:
            del holders[role][name]

    definitions["EdgeOptions"] = {
        "type": "object",
        "properties": edge,
        "additionalProperties": False,
    }
    terse_edges = definitions["EdgeOptions"] | {
        "minProperties": 1,
        "patternProperties": {_ARROW: any_of(ANY_TEXT, ref("EdgeOptions"))},
    }
    step = any_of({"type": "string", "pattern": _ARROW}, terse_edges, *steps)
    definitions["Steps"] = any_of({"type": "array", "items": step}, terse_edges)
    keys["edges"] = ref("Steps")
    for key, item in (("nodes", node_ref), ("groups", group_ref)):
        by_id = any_of(ANY_TEXT, {"type": "array"}, item)
        keys[key] = any_of({"type": "object", "additionalProperties": by_id}, {"type": "array"})
    group["nodes"] = any_of(group["nodes"], keys["nodes"]["anyOf"][0])
    group["groups"] = keys["groups"]
    terms = any_of(ANY_TEXT, {"type": "array", "items": any_of(ANY_TEXT, {"type": "object"})})
    keys |= {key: terms | {"description": text} for key, text in _VIEW_KEYS.items()}
    keys["depth"] = {
        "type": "integer",
        "minimum": 0,
        "description": "How many steps `around` goes.",
    }
    keys["notes"]["items"] = any_of(ANY_TEXT, keys["notes"]["items"])
    keys["numbered"]["type"] = ["integer", "boolean"]
    listed = any_of({"enum": [*get_args(words.Flow), *get_args(words.NodeKind)]}, ANY_TEXT)
    keys["legend"]["anyOf"] = [
        {"type": "boolean"},
        {"type": "array", "items": listed},
        {"type": "object", "propertyNames": listed, "additionalProperties": ANY_TEXT},
    ]
