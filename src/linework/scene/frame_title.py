"""The title that Excalidraw writes over a frame when it exports."""

from __future__ import annotations

from bisect import bisect_right

from linework.scene import build
from linework.scene.element_types import Element
from linework.text import HELVETICA, FontSet

TITLE_COLOR = "#999998"
"""As good as Excalidraw's #999999, yet told apart from it, since titles darken differently."""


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
