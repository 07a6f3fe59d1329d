"""Text: which element it belongs to, when and where it is painted, and what it says."""

from __future__ import annotations

from linework.scene.bounds import label_centre
from linework.scene.curves import Box
from linework.scene.kinds import ALIGNMENTS, EMBEDS, Element
from linework.text import font_set

LONGEST_LINE = 10_000
"""The characters that are drawn. resvg's time grows with the square of a line's length."""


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
    free: list[Element] = []
    embeds: list[Element] = []
    for element in elements:
        if element["type"] == "text":
            key = element.get("containerId") or claimed.get(element["id"], "")
            if key in containers:
                labels.setdefault(key, []).append(element)
                continue
        (embeds if element["type"] in EMBEDS else free).append(element)
    ordered = []
    for element in free + embeds:
        ordered.append(element)
        if element["id"] in labels and element["type"] != "text":
            for label in labels.pop(element["id"]):
                ordered.append(_placed(label, element))
    return ordered


def _placed(label: Element, container: Element) -> Element:
    if label.get("containerId") != container["id"]:
        label = label | {"containerId": container["id"]}
    if container["type"] != "arrow":
        return label
    x, y = label_centre(container)
    return label | {"x": x - label["width"] / 2, "y": y - label["height"] / 2}


def words_of(text: Element) -> str:
    """As typed, before wrapping, unless that is not what is shown: plugins keep raw text there."""
    typed, shown = text.get("originalText"), str(text["text"])
    if typed == shown or not isinstance(typed, str):
        return shown
    return typed if "".join(typed.split()) == "".join(shown.split()) else shown


def text_box(text: Element) -> Box:
    """Where its lines are drawn, before rotation. The size that a file stores can be wrong."""
    lines, size, fonts = text["text"].split("\n"), text["fontSize"], font_set()
    width = max(fonts.width(line[:LONGEST_LINE], text["fontFamily"], size) for line in lines)
    left = text["x"] + ALIGNMENTS.get(text["textAlign"], 0.0) * (text["width"] - width)
    return left, text["y"], left + width, text["y"] + len(lines) * size * text["lineHeight"]
