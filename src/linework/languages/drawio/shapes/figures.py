"""What a shape is drawn from: polylines in its own box, which are then turned into place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import ceil, cos, dist, radians, sin, sqrt
from typing import NamedTuple

from linework.languages.drawio.cells import Bounds
from linework.languages.drawio.styles import CellStyle
from linework.scene.curves import Contour, Point, Step, flatten, rotate

Margins = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_QUARTER_TURNS = {"south": 1, "west": 2, "north": 3}


class Part(NamedTuple):
    points: list[Point]
    fill: str | None = None
    """The key of the style that has its colour, or else a colour. It must then be closed."""
    is_stroked: bool = True
    is_dashed: bool = False
    """Whatever the style says."""


class ShapeOutline(NamedTuple):
    parts: Sequence[Part] = ()
    native: str | None = None
    """The type of Excalidraw element that draws its body, under any parts."""
    radius: float = 0
    """Of a native rectangle's corners."""
    margins: Margins = (0, 0, 0, 0)
    """Between its box and its label's."""


Shape = Callable[[float, float, CellStyle], ShapeOutline]
"""Draws a shape of that width and height, as it looks when it faces east."""


class Orientation(NamedTuple):
    """How a figure gets from its own box to the page."""

    width: float
    height: float
    centre: Point
    quarter_turns: int
    flips: tuple[bool, bool]
    rotation: float
    """In degrees, clockwise."""

    @classmethod
    def of(cls, box: Bounds, style: CellStyle) -> Orientation:
        turns = _QUARTER_TURNS.get(style.get("direction", ""), 0)
        size = (box.height, box.width) if turns % 2 else (box.width, box.height)
        flips = style.flag("flipH"), style.flag("flipV")
        return cls(*size, box.centre, turns, flips, style.number("rotation"))

    def placed(self, points: Iterable[Point]) -> list[Point]:
        moved = [(x - self.width / 2, y - self.height / 2) for x, y in points]
        for _ in range(self.quarter_turns):
            moved = [(-y, x) for x, y in moved]
        (cx, cy), (sx, sy) = self.centre, (-1 if flip else 1 for flip in self.flips)
        moved = [(cx + sx * x, cy + sy * y) for x, y in moved]
        return rotate(moved, radians(self.rotation), self.centre) if self.rotation else moved

    def turned(self, margins: Margins) -> Margins:
        """Those of the figure as they lie on the page, before rotation."""
        left, top, right, bottom = (margins[(side - self.quarter_turns) % 4] for side in range(4))
        left, right = (right, left) if self.flips[0] else (left, right)
        top, bottom = (bottom, top) if self.flips[1] else (top, bottom)
        return left, top, right, bottom


def path(*steps: Step) -> list[Point]:
    """Each step is a point, or a curve's control points and its end."""
    return [(each[0], each[1]) for each in flatten(list(steps), 0.1)]


def solid(*steps: Step, fill: str | None = "fillColor") -> Part:
    points = path(*steps)
    return Part(points if points[0] == points[-1] else [*points, points[0]], fill)


def stroke(*steps: Step) -> Part:
    return Part(path(*steps))


def polygon(style: CellStyle, *corners: Point) -> Part:
    """Its corners are rounded if the style says so."""
    if not style.flag("rounded"):
        return solid(*corners)
    start = (corners[0][0] + corners[-1][0]) / 2, (corners[0][1] + corners[-1][1]) / 2
    return solid(*rounded([start, *corners, start], style.number("arcSize", 20) / 2))


def rounded(points: Sequence[Point], radius: float) -> Contour:
    contour: Contour = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        start, end = (towards(corner, x, min(radius, dist(corner, x) / 2)) for x in (before, after))
        contour += start, (*corner, *end)
    return [*contour, points[-1]]


def towards(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> list[Point]:
    """About that centre, in degrees clockwise from the east."""
    per_turn = min(max(7 * sqrt(max(abs(rx), abs(ry))), 12), 120)
    count = max(2, ceil(per_turn * abs(end - start) / 360))
    angles = (radians(start + (end - start) * step / count) for step in range(count + 1))
    return [(x + rx * cos(angle), y + ry * sin(angle)) for angle in angles]


def oval(x: float, y: float, width: float, height: float, fill: str | None = "fillColor") -> Part:
    return solid(*arc(x + width / 2, y + height / 2, width / 2, height / 2, 0, 360)[:-1], fill=fill)


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    radius: float = 0,
    fill: str | None = "fillColor",
) -> Part:
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    if radius <= 0:
        return solid(*corners, fill=fill)
    r = min(radius, width / 2, height / 2)
    left, top, right, bottom = x + r, y + r, x + width - r, y + height - r
    centres = (right, bottom), (left, bottom), (left, top), (right, top)
    arcs = (arc(*centre, r, r, 90 * n, 90 * n + 90) for n, centre in enumerate(centres))
    return solid(*(point for each in arcs for point in each), fill=fill)


def corner_radius(width: float, height: float, style: CellStyle) -> float:
    if not style.flag("rounded"):
        return 0
    if style.flag("absoluteArcSize"):
        return max(0, min(width, height, style.number("arcSize", 20)) / 2)
    return min(width, height) * max(0, min(style.number("arcSize", 15), 50)) / 100


def sized(style: CellStyle, whole: float, share: float, pixels: float, most: float = 1) -> float:
    """`size` is a share of the whole, or pixels with `fixedSize`. These are their defaults."""
    size = (
        style.number("size", pixels)
        if style.flag("fixedSize")
        else whole * style.number("size", share)
    )
    return max(0, min(size, whole * most))
