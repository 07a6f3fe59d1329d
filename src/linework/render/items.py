"""Which node, group or edge each element belongs to, for a viewer to select and highlight."""

from __future__ import annotations

from typing import Any, NamedTuple

from linework.render.markup import escape
from linework.scene import Element
from linework.scene.normalise import word
from linework.scene.tags import Tag, tag_of

_ROLES = ("node", "group", "edge")


class Item(NamedTuple):
    role: str
    id: str
    start: str | None = None
    end: str | None = None


def item_attributes(elements: list[Element]) -> list[str]:
    """For each element, the data attributes of its item; empty if it belongs to none."""
    items = items_of(elements)
    written = {item: _attributes(*item) if item else "" for item in set(items)}
    return [written[item] for item in items]


def items_of(elements: list[Element]) -> list[Item | None]:
    """By its tag where an element has one, and otherwise by its bindings."""
    tags = [tag_of(element) for element in elements]
    items = _by_tags(tags)
    if all(tags):
        return items
    tagged = {
        each["id"]: item for each, tag, item in zip(elements, tags, items, strict=True) if tag
    }
    known = _by_bindings(elements, tagged) | tagged
    return [
        item if tag else known.get(each.get("containerId") or each["id"])
        for each, tag, item in zip(elements, tags, items, strict=True)
    ]


def _by_tags(tags: list[Tag | None]) -> list[Item | None]:
    items: dict[tuple[str, str], Item] = {}
    for tag in filter(None, tags):
        if tag["role"] in _ROLES:
            item = Item(tag["role"], tag["id"], word(tag.get("from")), word(tag.get("to")))
            items[item.role, item.id] = items[f"{item.role}-text", item.id] = item
            if item.role == "node" or ("part", item.id) not in items:
                items["part", item.id] = item
    return [
        items.get((str(tag["role"]), tag["id"]))
        if tag and tag.get("part", "decoration") == "decoration"
        else None
        for tag in tags
    ]


def _by_bindings(elements: list[Element], tagged: dict[str, Item | None]) -> dict[str, Item | None]:
    """In what is drawn by hand, a node is what has a label or an arrow bound to it."""
    items: dict[str, Item | None] = {}
    nodes = {element.get("containerId") for element in elements}
    for element in elements:
        if element["type"] == "arrow":
            ends: list[Any] = [
                (element.get(key) or {}).get("elementId") for key in ("startBinding", "endBinding")
            ]
            nodes.update(ends)
            if any(ends):
                names = [item.id if (item := tagged.get(end)) else end for end in ends]
                items[element["id"]] = Item("edge", element["id"], *names)
    for element in elements:
        if element["id"] in nodes and element["type"] != "arrow":
            items[element["id"]] = Item("node", element["id"])
    return items


def _attributes(role: str, key: str, start: str | None, end: str | None) -> str:
    attributes = f' data-lw-id="{escape(key)}" data-lw-role="{role}"'
    if start:
        attributes += f' data-lw-from="{escape(start)}"'
    if end:
        attributes += f' data-lw-to="{escape(end)}"'
    return attributes
