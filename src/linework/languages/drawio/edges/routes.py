"""Works out an edge's route. A file stores only its ends, its waypoints and the kind of route."""

from __future__ import annotations

from collections.abc import Callable
from math import dist, sqrt

from linework.languages.drawio.cells import Cell
from linework.languages.drawio.edges.ends import Terminal, end_of
from linework.languages.drawio.edges.orthogonal import (
    gap_middle,
    orthogonal_bends,
    through_waypoints,
)
from linework.languages.drawio.styles import CellStyle
from linework.scene.curves import Point

Router = Callable[[Terminal, Terminal, list[Point], CellStyle], list[Point]]
"""From the two ends and the waypoints to the bends between the ends."""


def route_of(edge: Cell, origin: Point) -> list[Point]:
    """At least two points, or none for an edge that lacks an end. Waypoints count from `origin`."""
    source, target = (end_of(edge, origin, is_source=each) for each in (True, False))
    if source is None or target is None:
        return []
    style, bends = edge.style, [(x + origin[0], y + origin[1]) for x, y in edge.waypoints]
    router = None if style.flag("noEdgeStyle") else _ROUTERS.get(style.get("edgeStyle", ""))
    is_orthogonal = style.flag("orthogonal", router not in (None, _isometric))
    has_ports = style.flag("orthogonalLoop") and (source.fixed or target.fixed)
    if source.cell and source.cell is target.cell and len(bends) < 2 and not has_ports:
        router = _loop
    if router:
        bends = router(source, target, bends, style)
    last = target.towards(bends[-1] if bends else source.point, is_orthogonal=is_orthogonal)
    first = source.towards(bends[0] if bends else last, is_orthogonal=is_orthogonal)
    route = [first]
    for point in bends:
        if dist(point, route[-1]) > 0.5 and dist(point, last) > 0.5:
            route.append(point)
    return [*route, last]


def _elbow(axis: int, source: Terminal, target: Terminal, waypoints: list[Point]) -> list[Point]:
    """It leaves and arrives along `axis`, with one leg across between them."""
    across = 1 - axis
    middle = waypoints[0][axis] if waypoints else gap_middle(source, target, axis, from_ports=True)
    bends = []
    for end in source, target:
        is_moved = waypoints and end.spans(waypoints[0], across)
        level = waypoints[0][across] if is_moved else end.point[across]
        bends.append((level, middle) if axis else (middle, level))
    return [x for x in bends if not source.holds(x) and not target.holds(x)]


def _any_elbow(
    source: Terminal, target: Terminal, waypoints: list[Point], style: CellStyle
) -> list[Point]:
    """The style's direction gives way where the shapes leave only the other one."""
    axis = int(style.get("elbow") == "vertical")
    if source.cell and target.cell:
        a, b = source.box, target.box
        if waypoints:
            x, y = waypoints[0]
            is_beside = not min(a.x, b.x) <= x <= max(a.right, b.right)
            is_beyond = not min(a.y, b.y) <= y <= max(a.bottom, b.bottom)
            axis = 0 if is_beside else 1 if is_beyond else axis
        elif max(a.x, b.x) == min(a.right, b.right):
            axis = 1
        elif max(a.y, b.y) == min(a.bottom, b.bottom):
            axis = 0
    return _elbow(axis, source, target, waypoints)


def _entity_relation(
    source: Terminal, target: Terminal, _: list[Point], style: CellStyle
) -> list[Point]:
    """A level stub from the left or the right of each end, and a line between the stubs."""
    stubs, sides = [], []
    for end, other in (source, target), (target, source):
        side = -1 if other.box.right < end.box.x else 1
        if end.fixed and end.cell:
            side = -1 if end.fixed[0] < end.box.centre[0] else 1
        x = end.fixed[0] if end.fixed else end.box.centre[0] + side * end.box.width / 2
        stubs.append((x + side * style.number("segment", 30), end.point[1]))
        sides.append(side)
    (ax, ay), (bx, by) = stubs
    if sides[0] == sides[1]:
        x = max(ax, bx) if sides[0] > 0 else min(ax, bx)
        return [(x, ay), (x, by)]
    if (bx - ax) * sides[0] < 0:
        return [(ax, ay), (ax, (ay + by) / 2), (bx, (ay + by) / 2), (bx, by)]
    return stubs


def _loop(source: Terminal, _: Terminal, waypoints: list[Point], style: CellStyle) -> list[Point]:
    box, reach = source.box, style.number("segment", 10)
    x, y = box.centre
    sides = {"north": (x, box.y - 2 * reach), "south": (x, box.bottom + 2 * reach)}
    sides["east"] = box.x - 2 * reach, y
    px, py = sides.get(style.get("direction", ""), (box.right + 2 * reach, y))
    if waypoints and not source.holds(waypoints[0]):
        px, py = waypoints[0]
    if box.x <= px <= box.right:
        half = max(abs(px - x), reach)
        return [(x - half, py), (x + half, py)]
    half = max(abs(py - y), reach)
    return [(px, y - half), (px, y + half)]


def _isometric(
    source: Terminal, target: Terminal, waypoints: list[Point], style: CellStyle
) -> list[Point]:
    """Legs at 30 degrees from level, with the middle one through the waypoint."""
    (ax, ay), (bx, by) = source.point, target.point
    x, y = waypoints[0] if waypoints else ((ax + bx) / 2, (ay + by) / 2)
    slope = (1 if style.get("elbow") == "vertical" else -1) / sqrt(3)
    bends = []
    for px, py in (ax, ay), (bx, by):
        run = ((y - py) / slope + x - px) / 2
        bends.append((px + run, py + run * slope))
    return bends


_ROUTERS: dict[str, Router] = {
    "orthogonalEdgeStyle": orthogonal_bends,
    "segmentEdgeStyle": lambda source, target, points, _: through_waypoints(source, target, points),
    "elbowEdgeStyle": _any_elbow,
    "sideToSideEdgeStyle": lambda source, target, points, _: _elbow(0, source, target, points),
    "topToBottomEdgeStyle": lambda source, target, points, _: _elbow(1, source, target, points),
    "entityRelationEdgeStyle": _entity_relation,
    "isometricEdgeStyle": _isometric,
    "loopEdgeStyle": _loop,
}
