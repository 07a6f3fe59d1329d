"""The text that Excalidraw adds when it exports: titles over frames, and links on embeds."""

from __future__ import annotations

from bisect import bisect_right

from linework.scene import Element, build
from linework.text import FontSet

TITLE_COLOR = "#999998"
"""As good as Excalidraw's #999999, yet told apart from it, since titles darken differently."""

HELVETICA = 2


def frame_title(frame: Element, fonts: FontSet) -> Element:
    unnamed = "Frame" if frame["type"] == "frame" else "AI Frame"
    name: str = unnamed if frame.get("name") is None else frame["name"]
    name, room = name.replace("\n", " ")[:1000], frame["width"]
    if fonts.width(name, HELVETICA, 14) > room:
        fitting = bisect_right(
            range(len(name)), room, key=lambda n: fonts.width(f"{name[:n]}...", HELVETICA, 14)
        )
        name = f"{name[: max(0, fitting - 1)]}..."
    block = fonts.block(name, HELVETICA, 14)
    at = frame["x"], frame["y"] - 20.5
    title = build.text("title", at, block, name, HELVETICA, 14, strokeColor=TITLE_COLOR)
    return title | {"text": name, "textAlign": "left", "lineHeight": 1.25, "height": 17.5}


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
