"""Which node, group or edge each element belongs to, for a viewer to select and highlight."""

from __future__ import annotations

from typing import NamedTuple

from linework.render.markup import escape
from linework.scene import Element
from linework.scene.normalise import word
from linework.scene.tags import tag_of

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
    tags = [tag_of(element) for element in elements]
    if not any(tags):
        return _by_bindings(elements)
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


def _by_bindings(elements: list[Element]) -> list[Item | None]:
    """In a drawing made by hand, a node is what has a label or an arrow bound to it."""
    items, nodes = {}, {element.get("containerId") for element in elements}
    for element in elements:
        if element["type"] == "arrow":
            ends = [
                (element.get(key) or {}).get("elementId") for key in ("startBinding", "endBinding")
            ]
            nodes.update(ends)
            if any(ends):
                items[element["id"]] = Item("edge", element["id"], *ends)
    for element in elements:
        if element["id"] in nodes and element["type"] != "arrow":
            items[element["id"]] = Item("node", element["id"])
    return [items.get(each.get("containerId") or each["id"]) for each in elements]


def _attributes(role: str, key: str, start: str | None, end: str | None) -> str:
    attributes = f' data-lw-id="{escape(key)}" data-lw-role="{role}"'
    if start:
        attributes += f' data-lw-from="{escape(start)}"'
    if end:
        attributes += f' data-lw-to="{escape(end)}"'
    return attributes
