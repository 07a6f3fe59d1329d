"""The shapes that Linework draws, by draw.io's names for them."""

from __future__ import annotations

from linework.languages.drawio.cells import Bounds
from linework.languages.drawio.shapes import general, uml
from linework.languages.drawio.shapes.figures import Orientation, Shape, box, oval
from linework.languages.drawio.styles import CellStyle
from linework.scene.curves import Point

SHAPES: dict[str, Shape] = general.SHAPES | uml.SHAPES

_POLYGONS = ("triangle", "hexagon", "parallelogram", "trapezoid", "step")


def perimeter_of(bounds: Bounds, style: CellStyle) -> list[Point]:
    """The closed line at which edges stop. The style names it apart from the shape."""
    turn, name = Orientation.of(bounds, style), style.get("perimeter", "").partition("Perimeter")[0]
    w, h = turn.width, turn.height
    points: list[Point] = [(0, 0), (w, 0), (w, h), (0, h), (0, 0)]
    if name == "ellipse":
        points = oval(0, 0, w, h).points
    elif name == "rhombus":
        points = [(w / 2, 0), (w, h / 2), (w / 2, h), (0, h / 2), (w / 2, 0)]
    elif name in _POLYGONS:
        points = SHAPES[name](w, h, CellStyle(style, rounded="0")).parts[0].points
    elif name == "lifeline":
        points = box(w / 2 - 0.5, 0, 1, h).points
    elif name == "backbone":
        points = box(0, h / 2 - 0.5, w, 1).points
    elif name == "center":
        points = []
    return turn.placed(points)
