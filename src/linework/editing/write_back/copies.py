"""Read an item that was duplicated on the canvas as a new item with its original's keys.

Excalidraw copies an element's tag along with it, so a copy still names the item that it came from.
"""

from __future__ import annotations

from collections.abc import Mapping

from linework.editing.write_back.values import Item, Values
from linework.scene import Element, Scene
from linework.scene.composites import Composite
from linework.scene.tags import tag_of

_OWN_KEYS = {
    "id", "position", "size", "layer", "nodes", "source", "target", "via", "from_port", "to_port",
    "from_column", "to_column",
}  # fmt: skip
"""These say where an item is and what it joins, which a copy does not share."""


def original_id(composite: Composite) -> str | None:
    tag = None if composite.is_tagged else tag_of(composite.main)
    return tag["id"] if tag else None


def copied_values(original: Item) -> Values:
    return original.model_dump(
        mode="json", by_alias=True, exclude_unset=True, exclude_none=True, exclude=_OWN_KEYS
    )


def with_own_tags(scene: Scene, copies: Mapping[Composite, str]) -> Scene:
    """The scene with each copy tagged with its new id, by which `diff` then tells them apart."""
    retagged: dict[str, Element] = {}
    for copy, name in copies.items():
        for element in copy.elements:
            if tag := tag_of(element):
                retagged[element["id"]] = element | {
                    "customData": {"linework": {**tag, "id": name}}
                }
    elements = [retagged.get(element["id"], element) for element in scene.elements]
    return Scene(scene.document | {"elements": elements}) if retagged else scene
