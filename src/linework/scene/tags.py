"""`customData.linework`: what ties a generated element to the item that it draws."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict, cast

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
    },
)


def tag_of(element: Mapping[str, Any]) -> Tag | None:
    """The element's tag, or None if it was drawn by hand."""
    custom = element.get("customData")
    tag = custom.get("linework") if isinstance(custom, dict) else None
    if isinstance(tag, dict) and isinstance(tag.get("id"), str) and "role" in tag:
        return cast(Tag, tag)
    return None
