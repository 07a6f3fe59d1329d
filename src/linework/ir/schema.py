"""The pieces that a kind describes its terse forms with, in JSON Schema."""

from __future__ import annotations

from typing import Any

Schema = dict[str, Any]

# An editor's YAML reader takes `1.10` and `no` for a number and a flag. We read them as text.
ANY_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def any_of(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}
