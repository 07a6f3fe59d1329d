"""The parts of the canvas that elements paint, as shapely geometry. It is slow to import."""

from __future__ import annotations

from statistics import median

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Region

from linework.scene import curves, outlines
from linework.scene.bounds import pivot
from linework.scene.curves import Box, Contour
from linework.scene.element_types import Element

__all__ = ["Region", "box", "inside", "merged", "polygons_on", "shows_past", "stroke"]


def box(corners: Box, turned_with: Element | None = None) -> Region:
    region = shapely.box(*corners)
    return _turned(region, turned_with) if turned_with else region


def merged(regions: list[Region]) -> Region:
    return shapely.union_all(regions)


def shows_past(region: Region, covers: list[Region]) -> bool:
    """Whether any of the region is uncovered. Merging many covers is slow, and seldom needed."""
    corners = shapely.get_coordinates(region)
    for x, y in corners[:: len(corners) // 8 + 1]:
        if not shapely.intersects_xy(covers, x, y).any():
            return True
    count = 1
    while not (region - merged(covers[:count])).is_empty:
        if count >= len(covers):
            return True
        count *= 4
    return False


def inside(element: Element) -> Region:
    """What a fill would cover. For a text or an image, that is its box."""
    if element["type"] == "ellipse":
        rx, ry = element["width"] / 2, element["height"] / 2
        return _placed(affinity.scale(shapely.Point(rx, ry).buffer(1), rx, ry), element)
    points = curves.flatten(_contour(element), 0.5)
    return _placed(shapely.make_valid(shapely.Polygon([*points, *points[:1] * 2])), element)


def stroke(element: Element) -> Region:
    """What its outline or its line covers, without wobble or arrowheads."""
    radius = element["strokeWidth"] / 2
    if element["type"] == "freedraw":
        return _placed(_freehand(element), element)
    if element["type"] == "ellipse":
        return inside(element).boundary.buffer(radius)
    line = shapely.LineString(curves.flatten(_contour(element), 0.5))
    return _placed(line.buffer(radius), element)


def _freehand(element: Element) -> Region:
    """A stroke's edge crosses itself, and may enclose what the stroke only circles."""
    if middle := outlines.constant_stroke(element):
        width = outlines.CONSTANT_PEN_WIDTH * element["strokeWidth"]
        return shapely.LineString(middle).buffer(width / 2)
    edge, line = outlines.freehand_outline(element), shapely.LineString(element["points"])
    if len(edge) < 4:
        return shapely.Polygon()
    radius = median(shapely.distance(shapely.points(edge[:: len(edge) // 50 + 1]), line))
    within = shapely.make_valid(shapely.Polygon(edge), method="structure")
    return within.intersection(line.buffer(radius))


def _contour(element: Element) -> Contour:
    if "points" not in element:
        return outlines.contour_of(element)
    points = outlines.points_of(element)
    is_spline = element["type"] != "freedraw" and outlines.is_curved(element)
    return curves.spline([points[0], *points, points[-1]]) if is_spline else list(points)


def _placed(region: Region, element: Element) -> Region:
    return _turned(affinity.translate(region, element["x"], element["y"]), element)


def _turned(region: Region, element: Element, sign: int = 1) -> Region:
    if not element["angle"]:
        return region
    x, y = pivot(element)
    centre = element["x"] + x, element["y"] + y
    return affinity.rotate(region, sign * element["angle"], centre, use_radians=True)


def polygons_on(region: Region, element: Element) -> list[list[list[curves.Point]]]:
    """The rings of each polygon, outermost first, as shares of the element's width and height."""
    x, y, width, height = element["x"], element["y"], element["width"], element["height"]
    parts = shapely.get_parts(_turned(region, element, -1))
    return [
        [
            [((px - x) / width, (py - y) / height) for px, py in ring.coords]
            for ring in (part.exterior, *part.interiors)
        ]
        for part in parts
        if isinstance(part, shapely.Polygon) and not part.is_empty
    ]
