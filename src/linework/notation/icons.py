"""The icon beside a label: the built-in glyph of a node's kind, or the author's own."""

from __future__ import annotations

from base64 import b64encode
from hashlib import sha1
from typing import Any

from linework.diagnostics import DiagramError
from linework.layout.graph import Point
from linework.notation.builder import SceneBuilder, part
from linework.notation.paint import Paint
from linework.notation.shapes import Polyline, arc

ICON_SIZE = 20
"""The side of the square that a mark is drawn in."""
ICON_GAP = 8

Circle = tuple[float, float, float]
Glyph = list[Polyline | Circle]

GLYPHS: dict[str, Glyph] = {
    "user": [(10, 6, 3.8), arc(10, 18.5, 7, 5.8, 1, 2)],
    "agent": [
        [(4, 6), (16, 6), (18, 8), (18, 16), (16, 18), (4, 18), (2, 16), (2, 8), (4, 6)],
        [(10, 6), (10, 2)],
        [(7, 11), (7, 13)],
        [(13, 11), (13, 13)],
    ],
    "model": [
        [(10, 1), (12.3, 7.7), (19, 10), (12.3, 12.3), (10, 19), (7.7, 12.3), (1, 10), (7.7, 7.7),
         (10, 1)],
    ],
    "service": [
        [(10, 1.5), (17.5, 5.7), (17.5, 14.3), (10, 18.5), (2.5, 14.3), (2.5, 5.7), (10, 1.5)],
        [(2.5, 5.7), (10, 10), (10, 18.5), (10, 10), (17.5, 5.7)],
    ],
    "graph-store": [
        [(10, 4), (16, 15), (4, 15), (10, 4)], (10, 4, 2.8), (16, 15, 2.8), (4, 15, 2.8),
    ],
}  # fmt: skip

STICK_FIGURE_SIZE = (28, 44)
FIGURE: Glyph = [
    [(14, 14), (14, 29)],
    [(2, 20), (26, 20)],
    [(4, 42), (14, 29), (24, 42)],
    (14, 7.5, 6.5),
]


def draw_glyph(builder: SceneBuilder, name: str, glyph: Glyph, at: Point, paint: Paint) -> None:
    x, y = at
    pen = paint._replace(line="solid", width=1.5)
    for stroke in glyph:
        # Wobble at this size only blurs.
        if isinstance(stroke, tuple):
            cx, cy, r = stroke
            box = (x + cx - r, y + cy - r, 2 * r, 2 * r)
            builder.shape("ellipse", part(name), box, pen, roughness=0)
        else:
            builder.line(part(name), stroke, pen, at=at, roughness=0)


def icon_file(builder: SceneBuilder, name: str, icon: str, color: str) -> dict[str, Any] | None:
    """The icon as a scene's file. One that has no colours of its own takes `color`."""
    if builder.read_icon is None:
        return None
    from xml.etree import ElementTree  # most diagrams have no icon

    try:
        root = ElementTree.fromstring(builder.read_icon(icon))
        if not root.tag.endswith("}svg"):
            raise ElementTree.ParseError("it has no <svg> with an xmlns")
    except DiagramError as error:
        found = error.diagnostics[0]
        builder.report(name, found.code, found.message, found.hint, "error")
        return None
    except (ElementTree.ParseError, ValueError, LookupError) as error:  # or an odd encoding
        builder.report(name, "icon.invalid", f'"{icon}" is not SVG: {error}', severity="error")
        return None
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
    root.attrib = {"xmlns": "http://www.w3.org/2000/svg", "fill": color, **root.attrib}
    root.set("color", color)
    content = ElementTree.tostring(root)
    return {
        "mimeType": "image/svg+xml",
        "id": sha1(content).hexdigest(),
        "dataURL": f"data:image/svg+xml;base64,{b64encode(content).decode()}",
        "created": 1,
    }
