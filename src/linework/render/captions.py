"""The box and the link that Excalidraw exports in place of embedded web content."""

from __future__ import annotations

from linework.scene import Element, build
from linework.text import HELVETICA, FontSet


def embed(element: Element, fonts: FontSet) -> tuple[Element, Element]:
    """The box that stands for embedded web content, and the label on it."""
    box = element | {"type": "rectangle"}
    no_stroke, no_fill = (
        element[key] == "transparent" for key in ("strokeColor", "backgroundColor")
    )
    if no_stroke and no_fill:
        box |= {"roughness": 0, "backgroundColor": "#d3d3d3", "fillStyle": "solid"}
    elif element["type"] == "iframe" and no_fill:
        box["backgroundColor"] = "#f4f4f6"
    words = (
        "IFrame element" if element["type"] == "iframe" else element["link"] or "Empty Web-Embed"
    )
    words, width = words[:2000], element["width"]
    size = max(min(width / 2, width / len(words)), width / 30, 1)
    block = fonts.block(words, HELVETICA, size, max(size, width - 20))
    at = (
        element["x"] + (width - block.width) / 2,
        element["y"] + (element["height"] - block.height) / 2,
    )
    color = "#000000" if no_stroke else element["strokeColor"]
    label = build.text("label", at, block, words, HELVETICA, size, strokeColor=color)
    return box, label | {"angle": element["angle"]}
