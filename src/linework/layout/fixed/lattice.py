"""The grid of lines that the router searches for one edge, and the cost of each step."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import pairwise

from linework.layout.fixed.field import Field, Obstacle
from linework.layout.fixed.geometry import EPSILON, Bounds, between, encloses, grown, oriented
from linework.layout.fixed.wire import Wire

# Prices are in pixels of length.
BEND = 75
CROSSING = 130
BORDER_CROSSING = 55
BLOCKED = 1_000_000
"""Finite, so that even a box that is walled in gets its edge."""

CLEARANCE = 18
LINE_GAP = 12
GRAZE = 4
"""A line nearer than this to a box counts as entering it."""


class Lattice:
    """A grid over a window of the field. A line is priced only when the search steps on it."""

    def __init__(self, field: Field, wire: Wire, window: Bounds, most_lines: int) -> None:
        self.field = field
        source, target = (shape.bounds for shape in wire.ends)
        self.inward = (
            source != target and encloses(source, target),
            source != target and encloses(target, source),
        )
        """For each end, whether it is a frame around the other, and so is met from inside."""
        self._ends = [(wire.ends[k].bounds, wire.stub(k)) for k in (0, 1) if not self.inward[k]]
        lanes = [_lanes(field, o) for o in field.touching(window) if o.kind != "draft"]
        self.lines = [_lines(wire, lanes, window, axis, most_lines) for axis in (0, 1)]
        self.prices: list[list[list[float] | None]] = [
            [None] * len(self.lines[1 - axis]) for axis in (0, 1)
        ]
        self._lengths = [[b - a for a, b in pairwise(lines)] for lines in self.lines]

    def price(self, axis: int, line: int) -> list[float]:
        """What each step costs on a line that runs along `axis`."""
        stops, at, across = self.lines[axis], self.lines[1 - axis][line], 1 - axis
        lengths = self._lengths[axis]
        steps = self.prices[axis][line] = lengths.copy()

        def charge(b: Bounds, each_pixel: float, once: float = 0) -> None:
            first = max(bisect_right(stops, b[axis] + EPSILON) - 1, 0)
            last = min(bisect_left(stops, b[axis + 2] - EPSILON), len(steps))
            for k in range(first, last):
                steps[k] += each_pixel * lengths[k] + once

        strip = between(oriented(axis, stops[0], at - 12), oriented(axis, stops[-1], at + 12))
        for obstacle in self.field.touching(strip):
            b = obstacle.bounds
            apart = max(b[across] - at, at - b[across + 2])
            if obstacle.ends is None:
                if apart < GRAZE:
                    charge(b, 0, BLOCKED)
                elif apart < 12:
                    charge(b, 0.6)
            elif b[across + 2] - b[across] < 1:
                if obstacle.kind == "draft":
                    if apart < 6:
                        charge(b, 0.1)
                elif apart < 3:
                    charge(b, 200, 2000)
                elif apart < 9:
                    charge(b, 1)
            elif apart < 0 or (apart == 0 and obstacle.kind == "line"):
                p, q = obstacle.ends
                where = p[axis] + (q[axis] - p[axis]) * (at - p[across]) / (q[across] - p[across])
                half = (BORDER_CROSSING if obstacle.kind == "border" else CROSSING) / 2
                half *= self.field.caution
                # Half to arrive and half to leave, so that a stroke on a lattice line counts once.
                for k in bisect_left(stops, where) - 1, bisect_right(stops, where) - 1:
                    if 0 <= k < len(steps):
                        steps[k] += half
        for b, stub in self._ends:
            apart = max(b[across] - at, at - b[across + 2])
            if apart < GRAZE:
                charge(b, 0, BLOCKED)
            elif apart < stub - 2:
                charge(b, 0.5, (stub - apart) * 50)
        return steps


def _lanes(field: Field, obstacle: Obstacle) -> Bounds:
    """Lines pass at a clearance, or midway where the next box is too near for that."""
    if obstacle.lanes is None:
        b = obstacle.bounds
        lanes = list(grown(b, LINE_GAP if obstacle.kind == "line" else CLEARANCE))
        if obstacle.kind == "box":
            for other in field.touching(grown(b, 2 * CLEARANCE)):
                if other.kind in ("box", "border"):
                    o = other.bounds
                    for axis in 0, 1:
                        if o[1 - axis] < b[3 - axis] and b[1 - axis] < o[3 - axis]:
                            if b[axis] - o[axis + 2] >= 2 * GRAZE:
                                lanes[axis] = max(lanes[axis], (b[axis] + o[axis + 2]) / 2)
                            elif o[axis] - b[axis + 2] >= 2 * GRAZE:
                                lanes[axis + 2] = min(lanes[axis + 2], (b[axis + 2] + o[axis]) / 2)
        obstacle.lanes = lanes[0], lanes[1], lanes[2], lanes[3]
    return obstacle.lanes


def _lines(wire: Wire, lanes: list[Bounds], window: Bounds, axis: int, most: int) -> list[float]:
    """The coordinates that the ends need, and as many of the obstacles' lanes as `most` allows."""
    low, high = window[axis], window[axis + 2]
    needed = {low, high, *(point[axis] for point in wire.via)}
    for k, shape in enumerate(wire.ends):
        near, far, stub = shape.bounds[axis], shape.bounds[axis + 2], wire.stub(k)
        needed |= {near - stub, near, (near + far) / 2, far, far + stub}
        if axis and (shape.header or shape.level is not None):
            needed.add(sum(shape.ports(1)) / 2)
    (a0, a1), (b0, b1) = (shape.ports(axis) for shape in wire.ends)
    if max(a0, b0) <= min(a1, b1):
        needed.add((max(a0, b0) + min(a1, b1)) / 2)
    offered = sorted({at for lane in lanes for at in lane[axis::2] if low < at < high})
    spacing = (high - low) / most if len(offered) > most else 2
    last = low
    for at in offered:
        if at - last >= spacing:
            needed.add(last := at)
    return sorted(needed)
