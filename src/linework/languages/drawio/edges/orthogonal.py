"""Routes of level and upright legs, as draw.io draws them. They avoid only their own two shapes."""

from __future__ import annotations

from itertools import pairwise
from math import ceil, dist

from linework.languages.drawio.cells import Bounds
from linework.languages.drawio.edges.ends import Terminal
from linework.languages.drawio.styles import CellStyle
from linework.scene.curves import Point

Side = tuple[int, int]
"""The axis along which a leg leaves it, and the sign of that direction."""

_SIDES: dict[str, Side] = {"west": (0, -1), "north": (1, -1), "east": (0, 1), "south": (1, 1)}


def orthogonal_bends(
    source: Terminal, target: Terminal, waypoints: list[Point], style: CellStyle
) -> list[Point]:
    stubs = _stub(style, "source", "start"), _stub(style, "target", "end")
    is_short = source.fixed and target.fixed and dist(source.fixed, target.fixed) < sum(stubs)
    if waypoints or is_short:
        return through_waypoints(source, target, waypoints)
    leaving, entering = _sides(source, target, style)
    sides = _side_of_port(source) or leaving, _side_of_port(target) or entering
    return _best_route(source, target, sides, stubs)[1:-1]


def through_waypoints(source: Terminal, target: Terminal, waypoints: list[Point]) -> list[Point]:
    """Legs are level and upright by turns, and each waypoint says where the next one lies."""
    if not waypoints:
        bends = [(target.point[0], source.point[1])]
    else:
        points = list(waypoints)
        points[0] = _snapped(points[0], source)
        points[-1] = _snapped(points[-1], target)
        # `kept` is the coordinate that stays the same along the current leg.
        kept = _first_kept(source, target, points)
        at = _with(source.point, kept, points[0][kept])
        bends = [] if _is_in_line(source, points[0], kept) else [at]
        for point in points:
            kept = 1 - kept
            bends.append(at := _with(at, kept, point[kept]))
        if not _is_in_line(target, at, kept):
            bends.append(_with(target.point, kept, at[kept]))
    while bends and source.holds(bends[0]):
        del bends[0]
    while bends and target.holds(bends[-1]):
        del bends[-1]
    return bends


def _with(point: Point, axis: int, value: float) -> Point:
    return (point[0], value) if axis else (value, point[1])


def _snapped(point: Point, end: Terminal) -> Point:
    for axis in 0, 1:
        if end.fixed and abs(point[axis] - end.fixed[axis]) < 1:
            point = _with(point, axis, end.fixed[axis])
    return point


def _is_in_line(end: Terminal, point: Point, axis: int) -> bool:
    return end.fixed[axis] == point[axis] if end.fixed else end.spans(point, axis)


def _first_kept(source: Terminal, target: Terminal, points: list[Point]) -> int:
    """The first leg runs straight from the source if it can, or else the last to the target."""
    upright, level = (_is_in_line(source, points[0], axis) for axis in (0, 1))
    if upright != level:
        return int(level)
    upright, level = (_is_in_line(target, points[-1], axis) for axis in (0, 1))
    if upright or level:
        return int(upright if len(points) % 2 else level)
    return 1


def _stub(style: CellStyle, end: str, head: str) -> float:
    """How far a route runs straight out of a shape before it may turn."""
    key = f"{end}JettySize" if f"{end}JettySize" in style else "jettySize"
    if style.get(key) != "auto":
        return style.number(key, 10)
    size = style.number(f"{head}Size", 6) if style.flag(f"{head}Arrow") else 0
    return 10 * max(2, ceil(size / 10 + 1))


def _gap(a: Bounds, b: Bounds, axis: int) -> tuple[float, int]:
    """The room between two boxes, which is negative if they overlap, and the way from a to b."""
    after, before = b[axis] - a[axis] - a[axis + 2], a[axis] - b[axis] - b[axis + 2]
    return (before, -1) if before >= after else (after, 1)


def gap_middle(source: Terminal, target: Terminal, axis: int, *, from_ports: bool = False) -> float:
    a, b = (Bounds(*x.fixed) if from_ports and x.fixed else x.box for x in (source, target))
    return (max(a[axis], b[axis]) + min(a[axis] + a[axis + 2], b[axis] + b[axis + 2])) / 2


def _allowed_sides(end: Terminal, style: CellStyle, name: str) -> list[Side]:
    if not end.cell:
        return list(_SIDES.values())
    named = end.cell.style.get("portConstraint") or style.get(f"{name}PortConstraint", "")
    return [side for word, side in _SIDES.items() if word in named] or list(_SIDES.values())


def _side_of_port(end: Terminal) -> Side | None:
    """The side that a fixed port lies on. At a corner, that is the top or the bottom."""
    if not (end.fixed and end.cell):
        return None
    sides = (1, -1), (1, 1), (0, -1), (0, 1)
    return next((x for x in sides if abs(end.fixed[x[0]] - _edge_of(end.box, x)) <= 1), None)


def _edge_of(box: Bounds, side: Side) -> float:
    return box[side[0]] + box[side[0] + 2] * (side[1] > 0)


def _sides(source: Terminal, target: Terminal, style: CellStyle) -> tuple[Side, Side]:
    """Shapes that lie diagonally are joined by one bend, and others by sides that face."""
    (across, east), (down, south) = (_gap(source.box, target.box, axis) for axis in (0, 1))
    exits, entries = [(0, east), (1, south)], [(0, -east), (1, -south)]
    may_exit = _allowed_sides(source, style, "source")
    may_enter = _allowed_sides(target, style, "target")
    if across > 0 and down > 0 and exits[0] in may_exit and entries[1] in may_enter:
        return exits[0], entries[1]
    if across > 0 and down > 0 and exits[1] in may_exit and entries[0] in may_enter:
        return exits[1], entries[0]
    if down > 0:
        exits.reverse()
    if down > 0 or across <= 0:
        entries.reverse()
    return (
        next((side for side in exits if side in may_exit), may_exit[0]),
        next((side for side in entries if side in may_enter), may_enter[0]),
    )


def _best_route(
    source: Terminal, target: Terminal, sides: tuple[Side, Side], stubs: tuple[float, float]
) -> list[Point]:
    """Of the routes that leave by those sides, the clear one with the fewest bends."""
    ends = source, target
    first, last = (
        end.fixed or _with(end.point, side[0], _edge_of(end.box, side))
        for end, side in zip(ends, sides, strict=True)
    )
    a, b = (
        _with(point, side[0], _edge_of(end.box, side) + side[1] * stub)
        for point, end, side, stub in zip((first, last), ends, sides, stubs, strict=True)
    )
    # Each choice is a leg across the middle of the gap, round both shapes, or at the end of a stub.
    choices = []
    for axis in 0, 1:
        rooms = source.box.grown(stubs[0]), target.box.grown(stubs[1])
        low, high = min(x[axis] for x in rooms), max(x[axis] + x[axis + 2] for x in rooms)
        gap, way = _gap(source.box, target.box, axis)
        middle = gap_middle(source, target, axis) + way * (stubs[0] - stubs[1]) / 2
        for rank, value in enumerate((middle, a[axis], b[axis], low, high)):
            route = straightened([first, a, _with(a, axis, value), _with(b, axis, value), b, last])
            is_wrong = not (_leaves(route, sides[0]) and _leaves(route[::-1], sides[1]))
            crossings = _crossings(route, source.box) + _crossings(route[::-1], target.box)
            length = round(sum([dist(p, q) for p, q in pairwise(route)]))
            is_between = rank == 0 and gap > 0
            is_cramped = not is_between and len(route) > 3 and _is_cramped(route, a, b)
            choices.append(
                ((is_wrong, crossings, is_cramped, len(route), not is_between, length), route)
            )
    return min(choices)[1]


def _is_cramped(route: list[Point], a: Point, b: Point) -> bool:
    """Whether it turns before the end of a stub."""
    return any(
        dist(end, turn) < dist(end, stub) - 0.01
        for end, turn, stub in ((route[0], route[1], a), (route[-1], route[-2], b))
    )


def straightened(points: list[Point]) -> list[Point]:
    """Without the points at which a route of level and upright legs does not turn."""
    kept = points[:1]
    for point in points[1:]:
        while len(kept) > 1 and any(
            abs(kept[-2][axis] - kept[-1][axis]) < 0.01 > abs(kept[-1][axis] - point[axis])
            for axis in (0, 1)
        ):
            kept.pop()
        if len(kept) == 1 or dist(point, kept[-1]) >= 0.01:
            kept.append(point)
    return kept


def _leaves(route: list[Point], side: Side) -> bool:
    return (route[1][side[0]] - route[0][side[0]]) * side[1] > 0


def _crossings(route: list[Point], box: Bounds) -> int:
    """How many legs run through the box or along it, other than the one that leaves it."""
    left, top, right, bottom = box.x - 0.5, box.y - 0.5, box.right + 0.5, box.bottom + 0.5
    return sum(
        min(ax, bx) < right and max(ax, bx) > left and min(ay, by) < bottom and max(ay, by) > top
        for (ax, ay), (bx, by) in pairwise(route[1:])
    )
