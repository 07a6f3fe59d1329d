"""Route edges between boxes on a grid, where most have a plain way that needs no search."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import pairwise, product
from math import dist

from linework.layout.fixed.constraints import as_drawn, field_of, shapes_of
from linework.layout.fixed.field import Field, Obstacle
from linework.layout.fixed.geometry import (
    SIDES,
    Shape,
    around,
    centre_of,
    grown,
    heading_of,
    oriented,
    rect_of,
)
from linework.layout.fixed.router import label_boxes, route_edges
from linework.layout.graph import Edge, Graph, Layout, Point, Route, Size

_CLEARANCE = 4
_TURN = 22
"""From a box to the first bend."""
_APART = 14
"""Between straight edges that join the same two boxes."""


def route_directly(graph: Graph, layout: Layout) -> None:
    """Fill in the routes: straight or with a bend or two where that is clear, else by search."""
    field, shapes, edges = (
        field_of(graph, layout),
        shapes_of(graph, layout),
        as_drawn(graph, layout),
    )
    routes = {k: Route([(0, 0), (0, 0)]) for k, edge in enumerate(edges) if not edge.shows}
    pairs = Counter(frozenset((edge.source, edge.target)) for edge in edges if edge.shows)
    seen: Counter[frozenset[str]] = Counter()
    trunks: dict[Hashable, list[Obstacle]] = defaultdict(list)
    for is_bent in False, True:
        for k, edge in enumerate(edges):
            if k in routes or edge.via or edge.source_label or edge.target_label:
                continue
            pair = frozenset((edge.source, edge.target))
            shift = (seen[pair] - (pairs[pair] - 1) / 2) * _APART
            seen[pair] += 1
            keys = _trunks_of(edge) if pairs[pair] == 1 else []
            shared = [stroke for key in keys for stroke in trunks[key]]
            a, b = shapes[edge.source], shapes[edge.target]
            for points in _bent(edge, a, b, shared) if is_bent else _straight(a, b, shift):
                if route := _route(field, shapes, edge, points, shared):
                    routes[k], strokes = route, field.add_line(route.points)
                    for key in keys:
                        trunks[key] += strokes
                    for box in label_boxes(edge, route):
                        field.add_box(rect_of(box))
                    break
    rest = [k for k in range(len(edges)) if k not in routes]
    # Ports that send an edge round a title or a neighbour make a worse picture than free ends.
    free = [replace(edges[k], source_port=None, target_port=None) for k in rest]
    routes.update(zip(rest, route_edges(field, shapes, free) if rest else (), strict=True))
    layout.routes = [routes[k] for k in range(len(edges))]


def _straight(a: Shape, b: Shape, shift: float) -> Iterator[list[Point]]:
    """Through the middle of the smaller box, or else of the stretch that the two share."""
    for axis in 0, 1:
        (low_a, high_a), (low_b, high_b) = a.ports(1 - axis), b.ports(1 - axis)
        low, high = max(low_a, low_b), min(high_a, high_b)
        is_forward = a.bounds[axis + 2] < b.bounds[axis]
        if low > high or not (is_forward or b.bounds[axis + 2] < a.bounds[axis]):
            continue
        start, end = a.bounds[axis + 2 * is_forward], b.bounds[axis + 2 * (not is_forward)]
        for level in (low + high) / 2 + shift, high - min(_APART, (high - low) / 2):
            if low <= level <= high:
                yield [oriented(axis, start, level), oriented(axis, end, level)]


def _bent(edge: Edge, a: Shape, b: Shape, shared: list[Obstacle]) -> Iterator[list[Point]]:
    """Between its ports, or else between sides that face the other box."""
    if edge.source_port and edge.target_port:
        sides = [(SIDES.index(edge.source_port), SIDES.index(edge.target_port))]
    else:
        down, across = (
            [side for side in pair if _is_beyond(a, b, side)] for pair in ((1, 3), (0, 2))
        )
        sides = [(side, side ^ 2) for side in down + across]
        sides += [(x, y ^ 2) for x, y in (*product(down, across), *product(across, down))]
        sides += (
            [(1, 1), (3, 3)]
            if across and not down
            else [(0, 0), (2, 2)] * bool(down and not across)
        )
    for shift in 0, _APART:
        for leaves, arrives in sides:
            start, end = _port(a, leaves, b, shift), _port(b, arrives, a, shift)
            axis = leaves & 1
            if arrives & 1 != axis:
                yield [start, oriented(axis, end[axis], start[1 - axis]), end]
                continue
            out = _TURN if leaves < 2 else -_TURN
            if leaves == arrives:
                turns = [(max if leaves < 2 else min)(start[axis], end[axis]) + out]
            else:
                trunks = [x.bounds[axis] for x in shared if x.bounds[axis] == x.bounds[axis + 2]]
                middle = (start[axis] + end[axis]) // 2
                turns = [*trunks, middle, start[axis] + out, end[axis] - out]
                turns = [x for x in turns if (x - start[axis]) * (end[axis] - x) > 0]
            for at in dict.fromkeys(turns):
                yield [start, *(oriented(axis, at, tip[1 - axis]) for tip in (start, end)), end]


def _is_beyond(a: Shape, b: Shape, side: int) -> bool:
    """Whether all of `b` lies past that side of `a`."""
    axis, (first, second) = side & 1, (a, b) if side < 2 else (b, a)
    return first.bounds[axis + 2] < second.bounds[axis]


def _port(shape: Shape, side: int, other: Shape, shift: float) -> Point:
    """The middle of a side, moved by `shift` towards the other box."""
    axis = side & 1
    (low, high), middle = shape.ports(1 - axis), centre_of(shape.bounds)[1 - axis]
    at = middle + (shift if centre_of(other.bounds)[1 - axis] > middle else -shift)
    return oriented(axis, shape.bounds[axis + 2 * (side < 2)], min(max(at, low), high))


def _trunks_of(edge: Edge) -> list[Hashable]:
    """Edges that look alike may run together from a port that they both leave by, or to one."""
    ends = ("from", edge.source, edge.source_port), ("to", edge.target, edge.target_port)
    return [(*end, edge.look) for end in ends if end[2] and edge.look is not None]


def _route(
    field: Field, shapes: dict[str, Shape], edge: Edge, points: list[Point], shared: list[Obstacle]
) -> Route | None:
    """None unless the way is clear. It may follow the `shared` strokes, but not with its label."""
    if any(a == b for a, b in pairwise(points)):
        return None
    leaves, arrives = heading_of(*points[:2]), heading_of(*points[:-3:-1])
    if edge.source_port not in (None, SIDES[leaves]) or edge.target_port not in (
        None,
        SIDES[arrives],
    ):
        return None
    ends = shapes[edge.source], shapes[edge.target]
    if field.boxes_entered(points, [end.bounds for end in ends], _CLEARANCE) or any(
        stroke not in shared for stroke in field.strokes_followed(points, 2 * _CLEARANCE)
    ):
        return None
    if len(points) > 2 and not edge.source_port and field.crossings(points):
        return None  # a search may find a way round
    runs = dist(*points[:2]), dist(*points[-2:])
    if any(run < head + _CLEARANCE for run, head in zip(runs, edge.heads, strict=True)):
        return None
    label = edge.label and _label_place(field, points, edge.label, max(edge.heads))
    if edge.label and not label:
        return None
    tips = ends[0].meet(points[0], leaves), ends[1].meet(points[-1], arrives)
    return Route([tips[0], *points[1:-1], tips[1]], label)


def _label_place(field: Field, points: list[Point], size: Size, head: float) -> Point | None:
    """The free place nearest the middle of a segment, with the longest tried first."""
    for (ax, ay), (bx, by) in sorted(pairwise(points), key=lambda segment: -dist(*segment)):
        length = dist((ax, ay), (bx, by))
        slack = int((length - size[ax == bx]) / 2 - max(head, _CLEARANCE))
        for offset in (
            sorted(range(-slack, slack + 1, max(4, slack // 8)), key=abs) if slack >= 0 else ()
        ):
            share = 0.5 + offset / length
            centre = round(ax + (bx - ax) * share, 1), round(ay + (by - ay) * share, 1)
            if not field.under(grown(around(centre, size), 2)):
                return centre
    return None
