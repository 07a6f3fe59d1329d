"""Where an element is, as Excalidraw measures it: stroke widths and arrowheads do not count."""

from __future__ import annotations

from math import cos, dist, hypot, sin

from linework.scene import curves
from linework.scene.curves import Box, Point
from linework.scene.element_types import LINEAR, Element
from linework.scene.outlines import is_curved, points_of, sketch_line


def _own_box(element: Element) -> Box:
    """The box before rotation, from the element's x and y."""
    if "points" not in element:
        return 0, 0, element["width"], element["height"]
    if element["type"] in LINEAR and (element["roughness"] or is_curved(element)):
        return curves.extent(curves.cubics(sketch_line(element)[0]))
    return curves.box_around(element["points"])


def pivot(element: Element) -> Point:
    """The point that an element turns about, from its own x and y."""
    left, top, right, bottom = _own_box(element)
    return (left + right) / 2, (top + bottom) / 2


def bounds(element: Element) -> Box:
    """The upright box around an element, rotation and wobble included."""
    x, y = element["x"], element["y"]
    if not (element["angle"] or "points" in element):
        return x, y, x + element["width"], y + element["height"]
    left, top, right, bottom = _turned_box(element) if element["angle"] else _own_box(element)
    return x + left, y + top, x + right, y + bottom


def _turned_box(element: Element) -> Box:
    kind, angle, w, h = element["type"], element["angle"], element["width"], element["height"]
    # Excalidraw measures before it has drawn, so here a line turns about its points' middle.
    left, top, right, bottom = curves.box_around(element.get("points") or [(0, 0), (w, h)])
    x, y = centre = (left + right) / 2, (top + bottom) / 2
    if kind in LINEAR:
        turned = (
            curves.rotate(curves.pairs(cubic), angle, centre)
            for cubic in curves.cubics(sketch_line(element)[0])
        )
        return curves.extent([a + b + c + d for a, b, c, d in turned])
    if kind == "ellipse":
        rx, ry = hypot(x * cos(angle), y * sin(angle)), hypot(y * cos(angle), x * sin(angle))
        return x - rx, y - ry, x + rx, y + ry
    if kind == "diamond":
        corners = [(x, 0), (w, y), (x, h), (0, y)]
    else:
        corners = element.get("points") or [(0, 0), (w, 0), (w, h), (0, h)]
    return curves.box_around(curves.rotate(corners, angle, centre))


def label_centre(arrow: Element, position: float | None = None) -> Point:
    """Where an arrow's label is drawn: its middle point, or the middle of its middle segment.

    A label that was dragged has a `position`, as a share of the arrow's length.
    """
    points = arrow["points"]
    half = len(points) // 2
    if position is not None:
        path = points_of(arrow)
        if is_curved(arrow):
            path = curves.flatten(curves.spline([path[0], *path, path[-1]]), 0.1)
        centre = curves.along(path, position)
    elif len(points) % 2:
        centre = points[half]
    elif half > 1 and arrow["roundness"]:
        drawn = curves.cubics(sketch_line(arrow)[0])
        centre = curves.halfway_along(min(drawn, key=lambda cubic: dist(cubic[6:], points[half])))
    else:
        centre = curves.middle(points[half - 1], points[half])
    if arrow["angle"]:
        [centre] = curves.rotate([centre], arrow["angle"], pivot(arrow))
    return arrow["x"] + centre[0], arrow["y"] + centre[1]
