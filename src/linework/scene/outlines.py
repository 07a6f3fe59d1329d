"""The true outline of each kind of element, from the element's own x and y, before any wobble."""

from __future__ import annotations

from itertools import accumulate, groupby
from math import dist, floor, pi, sin

from linework.scene.curves import Contour, Point, Step
from linework.scene.element_types import LINEAR, Element
from linework.scene.pen import Pen

PEN_WIDTH = 4.25
"""The full width of a freehand stroke, in stroke widths."""
CONSTANT_PEN_WIDTH = 2.8
_ELBOW_RADIUS = 16
_ROUNDABLE = frozenset({"rectangle", "diamond", "line", "embeddable", "iframe"})


def corner_radius(element: Element, side: float) -> float:
    roundness = element["roundness"]
    if not roundness:
        return 0
    if roundness["type"] != 3:
        return side / 4
    most: float = roundness.get("value", 32)
    return min(side / 4, most)


def contour_of(element: Element) -> Contour:
    """The outline of a rectangle or a diamond."""
    return _diamond(element) if element["type"] == "diamond" else _rectangle(element)


def _rectangle(element: Element) -> Contour:
    w, h = element["width"], element["height"]
    if not element["roundness"]:
        return [(0, 0), (w, 0), (w, h), (0, h), (0, 0)]
    r = corner_radius(element, min(w, h))
    return [
        (r, 0),
        (w - r, 0), (w, 0, w, r),
        (w, h - r), (w, h, w - r, h),
        (r, h), (0, h, 0, h - r),
        (0, r), (0, 0, r, 0),
    ]  # fmt: skip


def _diamond(element: Element) -> Contour:
    w, h = element["width"], element["height"]
    x, y = floor(w / 2) + 1, floor(h / 2) + 1
    if not element["roundness"]:
        return [(x, 0), (w, y), (x, h), (0, y), (x, 0)]
    rx, ry = corner_radius(element, x), corner_radius(element, y)
    return [
        (x + rx, ry),
        (w - rx, y - ry), (w, y, w, y, w - rx, y + ry),
        (x + rx, h - ry), (x, h, x, h, x - rx, h - ry),
        (rx, y + ry), (0, y, 0, y, rx, y - ry),
        (x - rx, ry), (x, 0, x, 0, x + rx, ry),
    ]  # fmt: skip


def points_of(element: Element) -> list[Point]:
    return list(map(tuple, element["points"]))


def elbows(points: list[Point]) -> Contour:
    """An orthogonal route with its corners rounded."""
    contour: Contour = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        contour += elbow(before, corner, after)
    contour.append(points[-1])
    return contour


def elbow(before: Point, corner: Point, after: Point) -> tuple[Step, Step]:
    """The line up to a corner, and the curve round it."""
    radius = min(_ELBOW_RADIUS, dist(before, corner) / 2, dist(corner, after) / 2)
    return _towards(corner, before, radius), corner + _towards(corner, after, radius)


def _towards(corner: Point, other: Point, distance: float) -> Point:
    x, y = corner
    dx, dy = other[0] - x, other[1] - y
    if abs(dx) > abs(dy):
        return x + (distance if dx > 0 else -distance), y
    return x, y + (distance if dy > 0 else -distance)


def is_loop(element: Element) -> bool:
    """Whether a line or a freehand stroke ends near enough to its start to hold a fill."""
    points = element["points"]
    return element["type"] != "arrow" and len(points) > 2 and dist(points[0], points[-1]) <= 8


def is_curved(element: Element) -> bool:
    return bool(element["roundness"]) and not element.get("elbowed")


def pen_for(element: Element, *, pinned: bool = False) -> Pen:
    """A fresh pen for `element`. Small shapes get a steadier one, or they would fall apart."""
    roughness = element["roughness"]
    short, long = sorted((element["width"], element["height"]))
    large = (
        (short >= 20 and long >= 50)
        or (short >= 15 and element["roundness"] and element["type"] in _ROUNDABLE)
        or (long >= 50 and element["type"] in LINEAR)
    )
    return Pen(
        element["seed"],
        roughness if large else min(roughness / (3 if long < 10 else 2), 2.5),
        pinned=pinned or roughness < 2,
        twice=element["strokeStyle"] == "solid",
    )


def sketch_line(element: Element) -> tuple[list[Contour], Pen]:
    """The wobbled strokes of a line or of an arrow's shaft, and the pen as it is afterwards."""
    points = points_of(element)
    elbowed = bool(element.get("elbowed"))
    pen = pen_for(element, pinned=elbowed)
    if is_curved(element):
        return pen.curve(points), pen
    if is_loop(element) and element["backgroundColor"] != "transparent":
        points.append(points[0])
    return pen.trace(elbows(points) if elbowed else list(points)), pen


def constant_stroke(element: Element) -> list[Point] | None:
    """The middle of a freehand stroke, if its pen has one width. The pen trails the pointer."""
    pen = element.get("strokeOptions")
    if not pen or pen["variability"] != "constant":
        return None
    lag = pen["streamline"]
    moves = (point for point, _ in groupby(points_of(element)))
    line = list(
        accumulate(moves, lambda a, b: (b[0] + (a[0] - b[0]) * lag, b[1] + (a[1] - b[1]) * lag))
    )
    return line if len(line) > 1 else [line[0], (line[0][0] + 0.1, line[0][1])]


def freehand_outline(element: Element) -> list[Point]:
    """The edge of a freehand stroke, whose width follows the pen's pressure."""
    from perfect_freehand import get_stroke  # generated scenes never need it

    simulated = bool(element.get("simulatePressure"))
    pressures, points = iter(element["pressures"]), element["points"]
    return get_stroke(
        [(x, y) if simulated else (x, y, next(pressures, 0.5)) for x, y in points],
        size=PEN_WIDTH * element["strokeWidth"],
        thinning=0.6,
        streamline=element.get("strokeOptions", {}).get("streamline", 0.5),
        easing=lambda t: sin(t * pi / 2),
        simulate_pressure=simulated,
    )
