"""Draws a shape that the file itself defines, as `shape=stencil(...)`. Visio imports have many."""

from __future__ import annotations

from math import atan2, degrees, hypot, radians, sqrt
from xml.etree.ElementTree import Element

from linework import limits
from linework.languages.drawio.shapes.figures import (
    Part,
    ShapeOutline,
    arc,
    box,
    oval,
    path,
    polygon,
)
from linework.languages.drawio.styles import CellStyle, number
from linework.scene.curves import Contour, Point, rotate

_STEPS = {
    "move": ("x", "y"),
    "line": ("x", "y"),
    "quad": ("x1", "y1", "x2", "y2"),
    "curve": ("x1", "y1", "x2", "y2", "x3", "y3"),
}


def custom_figure(shape: Element, width: float, height: float, style: CellStyle) -> ShapeOutline:
    """Its paths, boxes and ellipses with their fills. It has no texts and no images."""
    own_width, own_height = (number(shape.get(key)) or 100 for key in "wh")
    sx, sy = width / own_width, height / own_height
    if shape.get("aspect") == "fixed":
        sx = sy = min(sx, sy)
    left, top = (width - own_width * sx) / 2, (height - own_height * sy) / 2
    parts: list[Part] = []
    outlines: list[list[Point]] = []
    fills, count, is_straight = ["fillColor"], 0, False
    for command in (each for section in shape for each in section):
        x, y, w, h = (number(command.get(key)) for key in "xywh")
        if command.tag == "path":
            outlines = _outlines(command)
            is_straight = all(step.tag in ("move", "line", "close") for step in command)
        elif command.tag in ("rect", "roundrect"):
            outlines = [box(x, y, w, h, min(w, h) * number(command.get("arcsize")) / 100).points]
        elif command.tag == "ellipse":
            outlines = [oval(x, y, w, h).points]
        elif command.tag == "fillcolor":
            fills[-1] = command.get("color", "none")
        elif command.tag == "save":
            fills.append(fills[-1])
        elif command.tag == "restore" and len(fills) > 1:
            fills.pop()
        elif command.tag in ("fill", "stroke", "fillstroke") and outlines:
            placed = [[(left + x * sx, top + y * sy) for x, y in each] for each in outlines]
            if is_straight and style.flag("rounded"):
                placed = [polygon(style, *x[:-1]).points if x[0] == x[-1] else x for x in placed]
            count += sum(map(len, placed))
            limits.require(count, limits.LINE_POINTS, "points in one shape")
            if command.tag != "stroke":
                # As one outline that returns to its start, so that inner ones make holes.
                joined = [point for each in placed for point in (*each, each[0], placed[0][0])]
                parts.append(Part(joined, fills[-1], is_stroked=False))
            parts += map(Part, placed if command.tag != "fill" else ())
            outlines, is_straight = [], False
    return ShapeOutline(parts)


def _outlines(commands: Element) -> list[list[Point]]:
    contours: list[Contour] = [[(0, 0)]]
    limits.require(len(commands), limits.NODES, "steps in one shape")
    for command in commands:
        step = tuple(number(command.get(key)) for key in _STEPS.get(command.tag, ()))
        if command.tag == "move":
            contours.append([step])
        elif step:
            contours[-1].append(step)
        elif command.tag == "close":
            contours[-1].append(contours[-1][0])
        elif command.tag == "arc":
            contours[-1] += _arc_to((contours[-1][-1][-2], contours[-1][-1][-1]), command)
    return [path(*each) for each in contours if len(each) > 1]


def _arc_to(start: Point, command: Element) -> list[Point]:
    """SVG's arc, worked out where its ellipse is a unit circle."""
    x, y, rx, ry, tilt, is_large, is_clockwise = (
        number(command.get(key))
        for key in ("x", "y", "rx", "ry", "x-axis-rotation", "large-arc-flag", "sweep-flag")
    )
    [(dx, dy)] = rotate([(x - start[0], y - start[1])], -radians(tilt))
    if min(abs(rx), abs(ry), hypot(dx, dy)) < 1e-6:
        return [(x, y)]
    growth = max(1, hypot(dx / rx, dy / ry) / 2)
    rx, ry = abs(rx) * growth, abs(ry) * growth
    dx, dy = dx / rx, dy / ry
    aside = sqrt(max(0, 1 / (dx * dx + dy * dy) - 0.25)) * (-1 if is_large == is_clockwise else 1)
    cx, cy = dx / 2 - dy * aside, dy / 2 + dx * aside
    first = degrees(atan2(-cy, -cx))
    sweep = (degrees(atan2(dy - cy, dx - cx)) - first) % 360 - (0 if is_clockwise else 360)
    points = arc(start[0] + cx * rx, start[1] + cy * ry, rx, ry, first, first + sweep)
    return rotate(points[1:], radians(tilt), start)
