"""Ids are unique, and what an element names is there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from linework.scene import Element, Scene
from linework.validate.codes import Finding
from linework.validate.survey import quoted


def references_hold(scene: Scene) -> Iterator[Finding]:
    for key, count in Counter(element["id"] for element in scene.elements).items():
        if count > 1:
            message = f"{count} elements have the id {quoted(key)}"
            yield Finding("reference.duplicate_id", message, (key,))
    # From the stored elements, since one that is not drawn, such as an empty label, still exists.
    live = {
        str(stored.get("id"))
        for stored in scene.document.get("elements") or ()
        if isinstance(stored, dict) and not stored.get("isDeleted")
    }
    for element in scene.elements:
        for code, relation, target in _references(element):
            if target not in live:
                subject = f"the {element['type']} {quoted(element['id'])}"
                message = f"{subject} {relation} {quoted(target)}, which is not in the drawing"
                yield Finding(f"reference.{code}", message, (element["id"],))


def _references(element: Element) -> Iterator[tuple[str, str, str]]:
    if element["type"] == "arrow":
        for end, relation in ("startBinding", "starts at"), ("endBinding", "ends at"):
            if element[end]:
                yield "dangling_binding", relation, element[end]["elementId"]
    elif element["type"] == "text" and element["containerId"]:
        yield "dangling_container", "belongs to", element["containerId"]
    if element["frameId"]:
        yield "dangling_frame", "lies in the frame", element["frameId"]
    # Arrows are left out: Excalidraw itself keeps deleted ones in this list, and ignores them.
    for bound in element["boundElements"] or ():
        if bound["type"] == "text":
            yield "dangling_bound_element", "has the label", bound["id"]
