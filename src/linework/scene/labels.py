"""Bound text: which element it belongs to, and so when and where it is painted."""

from __future__ import annotations

from linework.scene.bounds import label_centre
from linework.scene.kinds import EMBEDS, Element


def in_paint_order(elements: list[Element]) -> list[Element]:
    """Each label straight after its container, arrow labels where they show, and embeds last.

    A file may record the bond on either side. Afterwards `containerId` has it.
    """
    containers = {element["id"]: element for element in elements if element["type"] != "text"}
    claimed = {
        bound["id"]: key
        for key, container in containers.items()
        for bound in container.get("boundElements") or ()
        if bound["type"] == "text"
    }
    labels: dict[str, list[Element]] = {}
    free = []
    for element in elements:
        if element["type"] == "text":
            key = element.get("containerId") or claimed.get(element["id"], "")
            if key in containers:
                labels.setdefault(key, []).append(element)
                continue
        free.append(element)
    free.sort(key=lambda element: element["type"] in EMBEDS)
    ordered = []
    for element in free:
        ordered.append(element)
        if element["id"] in labels and element["type"] != "text":
            ordered += _placed(labels.pop(element["id"]), element)
    return ordered


def _placed(labels: list[Element], container: Element) -> list[Element]:
    labels = [label | {"containerId": container["id"]} for label in labels]
    if container["type"] == "arrow":
        x, y = label_centre(container)
        for label in labels:
            label["x"], label["y"] = x - label["width"] / 2, y - label["height"] / 2
    return labels
