"""Route edges between shapes that stay where they are."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from linework.layout.fixed.field import Field
from linework.layout.fixed.geometry import (
    Bounds,
    Shape,
    around,
    bounds_of,
    centre_of,
    heading_of,
    oriented,
    rect_of,
)
from linework.layout.fixed.labels import Spot, spot_by_end, spot_on_line
from linework.layout.fixed.nudge import nudge
from linework.layout.fixed.search import blind_way, find_way
from linework.layout.fixed.space import nearest_free
from linework.layout.fixed.wire import Wire
from linework.layout.graph import Direction, Edge, Point, Route, Size

HEADINGS: dict[Direction | None, int] = {"right": 0, "down": 1, "left": 2, "up": 3}
SEARCH_STEPS = 60_000
"""Shared among the edges: the steps that searches take before they settle for a good way."""
SECOND_THOUGHTS = 120
"""Up to this many edges, each is searched again once it can see all the others."""
MENDS = 400
"""The most edges that are routed again to part them from another or to make room for a label."""
FAILURES = 12
"""So many mends in a row that part nothing show that there is no room, as at a hub."""
TOO_NEAR = 2.5


def route_edges(
    field: Field,
    shapes: Mapping[str, Shape],
    edges: Sequence[Edge],
    direction: Direction | None = None,
) -> list[Route]:
    """Give each edge an orthogonal route and places for its labels.

    `field` holds all that stays, the shapes included, and is left as it was.
    `shapes` has the ends of the edges. With a `direction`, edges prefer to leave and arrive in it.
    """
    wires = [Wire(k, e, _ends(shapes, e), e.via) for k, e in enumerate(edges)]
    router = _Router(field, wires, HEADINGS.get(direction))
    router.draft()
    router.settle(wires)
    router.part_overlaps()
    router.label()
    for wire in wires:
        field.clear(wire.strokes + wire.labels)
    return [_finished(wire) for wire in wires]


def _ends(shapes: Mapping[str, Shape], edge: Edge) -> tuple[Shape, Shape]:
    source, target = (
        replace(shape, level=shape.rect.y + row.level) if row else shape
        for shape, row in zip((shapes[edge.source], shapes[edge.target]), edge.rows, strict=True)
    )
    return source, target


def unshared(edge: Edge, points: list[Point]) -> list[Point]:
    """The route without its last stretches to rows, which other edges to those rows have too."""
    return points[bool(edge.rows[0]) : len(points) - bool(edge.rows[1])]


class _Router:
    def __init__(self, field: Field, wires: list[Wire], flow: int | None) -> None:
        self.field, self.wires, self.flow = field, wires, flow
        self.patience = min(max(SEARCH_STEPS // max(len(wires), 1), 60), 600)
        self.mends = MENDS
        self.cramped: set[Wire] = set()
        """The wires with a label that lies on something else."""

    def _may_mend(self) -> bool:
        return self.mends > 0 and not self.field.is_exhausted

    def draft(self) -> None:
        """Search a way for each edge: short ones first, as they have least choice, loops last."""
        by_length = sorted(self.wires, key=lambda wire: _reach(wire) or math.inf)
        again = 1 < len(self.wires) <= SECOND_THOUGHTS
        for wire in by_length * (1 + again):
            if not self.field.is_exhausted:
                self.field.clear(wire.strokes)
                wire.route.points = find_way(self.field, wire, self.flow, self.patience)
                wire.strokes = self.field.add_line(wire.route.points, "draft", wire.index)
            elif not wire.strokes:
                wire.route.points = blind_way(wire)

    def settle(self, wires: list[Wire]) -> None:
        """Edges that were drawn blindly have no strokes, and are left out of all that follows."""
        wires = [wire for wire in wires if wire.strokes]
        for wire in wires:
            self.field.clear(wire.strokes)
        nudge(self.field, wires)
        for wire in wires:
            wire.strokes = self.field.add_line(wire.route.points, "line", wire.index)

    def mend(self, wire: Wire) -> None:
        """Route one edge again, around all the others as they now lie."""
        self.mends -= 1
        self.field.clear(wire.strokes)
        self.field.clear(wire.labels)
        wire.route, wire.carrier = Route(find_way(self.field, wire, self.flow, self.patience)), None
        wire.strokes = self.field.add_line(wire.route.points, "draft", wire.index)
        self.settle([wire])

    def part_overlaps(self) -> None:
        """Where a channel could not take all its lines, send the longest another way."""
        failures = 0
        for wire in sorted(self.wires, key=_reach, reverse=True):
            if self._may_mend() and failures < FAILURES and self._is_squeezed(wire):
                self.mend(wire)
                failures = failures + 1 if self._is_squeezed(wire) else 0

    def _is_squeezed(self, wire: Wire) -> bool:
        followed = self.field.strokes_followed(unshared(wire.edge, wire.route.points), TOO_NEAR)
        return any(o.owner not in (None, wire.index) for o in followed)

    def label(self) -> None:
        """Put labels where there is room; then move lines apart for the rest; then reroute."""
        labelled = [wire for wire in sorted(self.wires, key=_reach) if _sizes(wire.edge)]
        cramped = [(wire, spot) for wire in labelled if (spot := self._place(wire))]
        if not cramped or self.field.is_exhausted:
            return
        for wire, spot in cramped:
            wire.carrier = spot.segment
        for wire in labelled:
            self.field.clear(wire.labels)
        self.settle(self.wires)
        self.part_overlaps()
        queue = labelled[::-1]
        detoured: set[Wire] = set()
        while queue:
            wire = queue.pop()
            spot = self._place(wire)
            if not (spot and self._may_mend()):
                continue
            owners = dict.fromkeys(o.owner for o in spot.touched)
            others = [self.wires[k] for k in owners if k is not None and k != wire.index]
            if len(others) == len(owners) <= 2 and detoured.isdisjoint(others):
                detoured.add(wire)
                for other in others:
                    self.mend(other)
                    if other not in queue:
                        queue.append(other)
            elif wire.edge.label and not wire.via:
                detoured.add(wire)
                self._detour(wire, spot.centre, wire.edge.label)
                self._place(wire)
        # Where nothing would move aside, a hidden bend is the lesser fault.
        for wire in [wire for wire in labelled if wire in self.cramped]:
            self._place(wire, spare_bends=False)

    def _detour(self, wire: Wire, near: Point, size: Size) -> None:
        """Lead the edge through the nearest place that has room for its label."""

        def touching(area: Bounds) -> list[Bounds]:
            return [o.bounds for o in self.field.under(area) if o.owner != wire.index]

        source, target = (centre_of(shape.bounds) for shape in wire.ends)
        axis = heading_of(source, target) & 1
        place = bounds_of(nearest_free(rect_of(around(near, size)), touching, 14))
        at = centre_of(place)[1 - axis]
        run = oriented(axis, place[axis] - 7, at), oriented(axis, place[axis + 2] + 7, at)
        wire.via = run if source[axis] < target[axis] else run[::-1]
        self.mend(wire)

    def _place(self, wire: Wire, spare_bends: bool = True) -> Spot | None:
        """Place the edge's labels. Return the first spot at which something is in the way."""
        self.field.clear(wire.labels)
        cramped = None
        for name, size in _sizes(wire.edge).items():
            if name == "label":
                spot = spot_on_line(self.field, wire, size, spare_bends)
            else:
                spot = spot_by_end(self.field, wire, name == "target_label", size)
            setattr(wire.route, name, spot.centre)
            wire.labels.append(self.field.add_box(rect_of(around(spot.centre, size)), wire.index))
            cramped = cramped or (spot if spot.touched else None)
        (self.cramped.add if cramped else self.cramped.discard)(wire)
        return cramped


def label_boxes(edge: Edge, route: Route) -> list[Bounds]:
    placed = ((getattr(route, name), size) for name, size in _sizes(edge).items())
    return [around(centre, size) for centre, size in placed if centre]


def _sizes(edge: Edge) -> dict[str, Size]:
    """Of the labels that the edge has, by the name that they have in both Edge and Route."""
    names = "source_label", "target_label", "label"
    return {name: size for name in names if (size := getattr(edge, name))}


def _reach(wire: Wire) -> float:
    return math.dist(*(centre_of(shape.bounds) for shape in wire.ends))


def _finished(wire: Wire) -> Route:
    points = wire.route.points
    for shape, end, inner in (wire.ends[0], 0, 1), (wire.ends[1], -1, -2):
        points[end] = shape.meet(points[end], heading_of(points[end], points[inner]))
    return wire.route
