"""Which node, group or edge each element belongs to, for a viewer to select and highlight."""

from __future__ import annotations

from typing import NamedTuple

from linework.render.markup import escape
from linework.scene import Element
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
    items: dict[tuple[str, str], Item] = {
        (tag["role"], tag["id"]): Item(tag["role"], tag["id"], tag.get("from"), tag.get("to"))
        for tag in tags
        if tag and tag["role"] in _ROLES
    }
    by_id = {key: items[role, key] for role, key in sorted(items, key=lambda item: item[0])}
    return [
        None
        if not tag
        else (by_id.get(tag["id"]) if tag.get("part", "decoration") == "decoration" else None)
        if tag["role"] == "part"
        else items.get((str(tag["role"]).removesuffix("-text"), tag["id"]))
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


def _attributes(role: str, key: str, start: object, end: object) -> str:
    attributes = f' data-lw-id="{escape(key)}" data-lw-role="{role}"'
    if isinstance(start, str):
        attributes += f' data-lw-from="{escape(start)}"'
    if isinstance(end, str):
        attributes += f' data-lw-to="{escape(end)}"'
    return attributes
