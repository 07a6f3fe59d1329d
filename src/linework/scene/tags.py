"""`customData.linework`: what ties a generated element to the item that it draws."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

Role = Literal["node", "group", "edge", "node-text", "group-text", "edge-text", "part"]

# `part` is "decoration" for what belongs to the node, group or edge with that id; otherwise it
# is "note", "legend", "lifeline", "activation", "frame" and so on.
Tag = TypedDict(
    "Tag",
    {
        "role": Role,
        "id": str,
        "parent": NotRequired[str | None],
        "from": NotRequired[str],
        "to": NotRequired[str],
        "part": NotRequired[str],
        "name": NotRequired[str],  # what to call a node that has no label and no id to read out
        "dashes": NotRequired[list[float]],  # the lengths of a broken line's dashes and gaps
        "lists_columns": NotRequired[bool],  # on the text that has the names of a table's rows
    },
)


def tag_of(element: Mapping[str, Any]) -> Tag | None:
    """The element's tag, or None if it was drawn by hand."""
    try:
        tag: Tag = element["customData"]["linework"]
        return tag if type(tag["id"]) is type(tag["role"]) is str else None
    except (KeyError, TypeError):  # `customData` is anyone's, and may hold anything
        return None
