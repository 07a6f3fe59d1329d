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
                labels.setdefault(key, []).append(_placed(element, containers[key]))
                continue
        free.append(element)
    free.sort(key=lambda element: element["type"] in EMBEDS)
    return [each for element in free for each in (element, *labels.pop(element["id"], ()))]


def _placed(label: Element, container: Element) -> Element:
    label = label | {"containerId": container["id"]}
    if container["type"] == "arrow":
        x, y = label_centre(container)
        label["x"], label["y"] = x - label["width"] / 2, y - label["height"] / 2
    return label
