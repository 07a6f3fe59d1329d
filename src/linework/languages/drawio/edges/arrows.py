"""Draws a cell that is an edge: its line or broad arrow, its heads and its label."""

from __future__ import annotations

from itertools import pairwise
from math import dist, hypot

from linework.diagnostics import shortened
from linework.languages.drawio.canvas import PageBuilder, tagged
from linework.languages.drawio.cells import Bounds, Cell
from linework.languages.drawio.edges.heads import head_of, is_known
from linework.languages.drawio.labels import draw_label
from linework.languages.drawio.nodes import DrawnCell
from linework.languages.drawio.placement import point_on_route
from linework.languages.drawio.shapes.figures import path, rounded, towards
from linework.languages.drawio.styles import CellStyle
from linework.scene import Element, build
from linework.scene.curves import Contour, Point, middle, simplify
from linework.scene.tags import Tag

_BROAD = ("flexArrow", "arrow", "link")
_PLAIN = ("connector", "filledEdge", "wire", "rectangle", "")


def draw_edge(canvas: PageBuilder, cell: Cell, tag: Tag) -> DrawnCell:
    style = cell.style
    if not cell.route:
        message = "an edge has no source or no target, and is left out"
        canvas.warn(cell, "drawio.loose_edge", message, severity="info")
        return DrawnCell([])
    unknown = [style[key] for key in ("startArrow", "endArrow") if not is_known(style.get(key, ""))]
    for name in unknown + [style["shape"]] * (style["shape"] not in (*_BROAD, *_PLAIN)):
        message = f'Linework lacks the arrow "{shortened(name)}", so a plain one stands in for it'
        canvas.warn(cell, "drawio.unknown_shape", message)
    arrow, parts = (_broad if style["shape"] in _BROAD else _thin)(canvas, cell, tag)
    arrow["link"] = canvas.link(cell, cell.attributes.get("link"))
    x, y = point_on_route(cell.route, *cell.geometry[:2])
    if not cell.is_relative:
        x, y = middle(cell.route[0], cell.route[-1])
    dx, dy = cell.points.get("offset", (0, 0))
    label = draw_label(canvas, cell, {"role": "edge-text", "id": cell.id}, Bounds(x + dx, y + dy))
    return DrawnCell([*parts, tagged(arrow, tag), *label], arrow)


def _thin(canvas: PageBuilder, cell: Cell, tag: Tag) -> tuple[Element, list[Element]]:
    style, points, pen = cell.style, list(cell.route), canvas.pen(cell.style)
    start = head_of(style, "start", points[0], points[1])
    end = head_of(style, "end", points[-1], points[-2])
    points[0] = towards(points[0], points[1], min(start.inset, dist(*points[:2]) * 0.9))
    points[-1] = towards(points[-1], points[-2], min(end.inset, dist(*points[-2:]) * 0.9))
    is_curved = style.flag("curved") and len(points) > 2
    is_elbowed = False
    if not canvas.for_editing:
        points = _smoothed(points, style)
        points = points if is_curved else canvas.jumps.over(points, style)
        points = _with_legs(points, start.leg, end.leg)
    elif is_curved:
        points, pen["roundness"] = simplify(_smoothed(points, style), 3), {"type": 2}
    else:
        is_square = all(min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 0.01 for a, b in pairwise(points))
        is_elbowed = is_square and style.get("edgeStyle", "none") != "none"
    canvas.count_points(cell, points)
    heads = {"startArrowhead": start.native, "endArrowhead": end.native}
    arrow = build.arrow(canvas.new_id(cell, "edge"), points, elbowed=is_elbowed, **pen, **heads)
    unbroken = canvas.pen(CellStyle(style, dashed="0"))
    return arrow, [
        canvas.line(cell, part.points, tag, **unbroken, **canvas.brush(style, part.fill))
        for part in (*start.parts, *end.parts)
    ]


def _smoothed(points: list[Point], style: CellStyle) -> list[Point]:
    """A curve bends towards each corner, and passes through the middles of the inner legs."""
    if len(points) < 3:
        return points
    if style.flag("curved"):
        joints = [*(middle(a, b) for a, b in pairwise(points[1:-1])), points[-1]]
        curves: Contour = [(*a, *b) for a, b in zip(points[1:-1], joints, strict=True)]
        return path(points[0], *curves)
    if style.flag("rounded"):
        smooth = path(*rounded(points, style.number("arcSize", 20) / 2))
        return [smooth[0], *(b for a, b in pairwise(smooth) if a != b)]
    return points


def _with_legs(points: list[Point], first: float, last: float) -> list[Point]:
    """The same line, with its first and last legs of those lengths where there is room."""
    if first and last and len(points) == 2 and dist(*points) < first + last:
        return [points[0], middle(*points), points[1]]
    return _with_last_leg(_with_last_leg(points, last)[::-1], first)[::-1]


def _with_last_leg(points: list[Point], length: float) -> list[Point]:
    tip, kept = points[-1], points[:-1]
    # On a curve the last leg is a chord, so the points that it passes are dropped.
    while len(kept) > 1 and dist(kept[-1], tip) < length and _is_gentle(kept[-2], kept[-1], tip):
        kept.pop()
    if length and dist(kept[-1], tip) > length + 0.5:
        kept.append(towards(tip, kept[-1], length))
    return [*kept, tip]


def _is_gentle(a: Point, b: Point, c: Point) -> bool:
    return dist(a, b) + dist(b, c) < 1.01 * dist(a, c)


def _broad(canvas: PageBuilder, cell: Cell, tag: Tag) -> tuple[Element, list[Element]]:
    """Its outline, and an unseen arrow that ties it to its ends."""
    style, route, shape = cell.style, cell.route, cell.style["shape"]
    stroke = style.number("strokeWidth", 1)
    width = style.number("width", 4 if shape == "link" else 10) + max(0, stroke - 1)
    spine, tips = list(route), []
    for end, at, next_at in ("start", 0, 1), ("end", -1, -2):
        tip: list[Point] = []
        if shape != "link" and style.flag(f"{end}Arrow"):
            length = 30 if shape == "arrow" else 3 * style.number(f"{end}Size", 6) + stroke
            spine[at] = towards(
                route[at], route[next_at], min(length, dist(route[at], route[next_at]) * 0.95)
            )
            half = (width + style.number(f"{end}Width", 20) + stroke) / 2
            barbs = (_beside([spine[at], route[at]], side * half)[0] for side in (1, -1))
            tip = [next(barbs), route[at], next(barbs)]
        tips.append(tip)
    spine = _smoothed(spine, style) if style.flag("curved") else spine
    left, right = _beside(spine, width / 2), _beside(spine[::-1], width / 2)
    pen = canvas.pen(style)
    if shape == "link":
        parts = [canvas.line(cell, side, tag, **pen) for side in (left, right)]
    else:
        outline = [*left, *tips[1], *right, *tips[0], left[0]]
        parts = [canvas.line(cell, outline, tag, **pen, **canvas.brush(style))]
    heads = {
        f"{end}Arrowhead": "arrow" if tip else None
        for end, tip in zip(("start", "end"), tips, strict=True)
    }
    key = canvas.new_id(cell, "edge")
    return build.arrow(key, route, elbowed=False, strokeColor="transparent", **heads), parts


def _beside(points: list[Point], distance: float) -> list[Point]:
    """The parallel line on the left, with mitred corners."""
    normals = [
        ((by - ay) / length, (ax - bx) / length)
        for (ax, ay), (bx, by) in pairwise(points)
        for length in [hypot(bx - ax, by - ay) or 1]
    ]
    moved = []
    for (x, y), (ax, ay), (bx, by) in zip(
        points, normals[:1] + normals, normals + normals[-1:], strict=True
    ):
        reach = distance / max(0.25, 1 + ax * bx + ay * by)
        moved.append((x + (ax + bx) * reach, y + (ay + by) * reach))
    return moved
