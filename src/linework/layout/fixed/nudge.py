"""Slide the segments of routed edges apart, to the middle of their channels and along their sides.

Requires orthogonal lines that are not themselves in the field. Guarantees that no segment slides
into or past anything in the field, off its side or off a waypoint. Segments that share a channel
take the order with the fewest crossings, and close up only where the channel is too narrow.
The plan is that of Wybrow, Marriott and Stuckey, "Orthogonal Connector Routing" (2009).
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import pairwise

from linework.layout.fixed.field import Field
from linework.layout.fixed.geometry import (
    EPSILON,
    between,
    centre_of,
    corners_only,
    heading_of,
    oriented,
)
from linework.layout.fixed.lattice import CLEARANCE, GRAZE, LINE_GAP
from linework.layout.fixed.wire import Wire
from linework.layout.graph import Point
from linework.spatial import Index

RUN_GAP = 14
PORT_GAP = 22
SLACK = 90
"""How far a segment may be pushed beyond where it is and where it wants to be."""
OVERHANG = 6
"""Segments whose ends come this near are kept out of line, lest they read as one."""


@dataclass(slots=True, eq=False)
class _Segment:
    wire: Wire
    index: int
    at: float
    span: tuple[float, float]
    want: float = 0
    hard: list[float] = field(default_factory=lambda: [-math.inf, math.inf])
    """The range that it never leaves."""
    soft: list[float] = field(default_factory=lambda: [-math.inf, math.inf])
    """The range in which it has all the clearance that it would like."""
    ease: float = 1
    """The share of its gaps and clearances for which there is room."""
    label: Point = (0, 0)
    """The size of the label that it carries: across it, and along it."""
    is_port: bool = False
    below: list[tuple[_Segment, float]] = field(default_factory=list)
    above: list[tuple[_Segment, float]] = field(default_factory=list)
    least: float = 0
    most: float = 0

    def wall(self, at: float, upper: bool, clearance: float, minimum: float = 0) -> None:
        if upper:
            self.soft[1] = min(self.soft[1], at - clearance)
            self.hard[1] = min(self.hard[1], max(at - minimum, self.at))
        else:
            self.soft[0] = max(self.soft[0], at + clearance)
            self.hard[0] = max(self.hard[0], min(at + minimum, self.at))

    def limit(self, upper: int) -> float:
        eased = self.hard[upper] + (self.soft[upper] - self.hard[upper]) * self.ease
        return min(max(eased, self.hard[0]), self.hard[1])


def nudge(field: Field, wires: Sequence[Wire]) -> None:
    # Sliding on one axis changes which segments are side by side on the other, hence two rounds.
    for axis in (0, 1, 0, 1) if len(wires) > 1 else (0, 1):
        segments = [segment for wire in wires for segment in _segments(field, wire, axis)]
        ordered = _ordered(segments, axis)
        _make_room(ordered)
        # Straight edges choose first: they are the ones that the eye expects on the centre line.
        for segment, at in _spread(ordered, [s for s in ordered if len(s.wire.route.points) == 2]):
            segment.hard, segment.soft = [at, at], [at, at]
        for segment, at in _spread(ordered, ordered):
            points = segment.wire.route.points
            for k in segment.index, segment.index + 1:
                points[k] = oriented(axis, at, points[k][1 - axis])
        for wire in wires:
            wire.route.points = corners_only(wire.route.points)


def _segments(field: Field, wire: Wire, axis: int) -> Iterator[_Segment]:
    """The segments that slide along `axis`, each with its range and its target."""
    points, across = wire.route.points, 1 - axis
    last = len(points) - 2
    for index, (p, q) in enumerate(pairwise(points)):
        if heading_of(p, q) & 1 == axis:
            continue
        low, high = sorted((p[across], q[across]))
        segment = _Segment(wire, index, p[axis], (low, high), is_port=index in (0, last))
        if index == wire.carrier and wire.edge.label:
            segment.label = wire.edge.label[axis], wire.edge.label[across]
        arms = [points[k][axis] for k in (index - 1, index + 2) if 0 <= k < len(points)]
        shapes = [wire.ends[end] for end, k in enumerate((0, last)) if index == k]
        # A straight edge keeps to the centre line of the pointed end, or else of the smaller one.
        shapes.sort(key=lambda shape: (not shape.pointed, shape.rect[2 + axis]))
        for shape in shapes:
            for upper, at in enumerate(shape.ports(axis)):
                segment.wall(at, bool(upper), 0)
        for end, (k, port) in enumerate(((1, points[0]), (last - 1, points[-1]))):
            if index == k:
                least = wire.stub(end) - 2 if wire.edge.heads[end] else 2 * GRAZE
                segment.wall(port[axis], port[axis] > segment.at, wire.stub(end), least)
        _hold_waypoints(segment, axis)
        step = not shapes and min(arms) < segment.at < max(arms)
        if wire.edge.source == wire.edge.target or not (shapes or step):
            segment.want = segment.at
        elif shapes:
            centres = [centre_of(shape.bounds)[axis] for shape in shapes]
            fitting = [at for at in centres if segment.hard[0] <= at <= segment.hard[1]]
            segment.want = fitting[0] if fitting else sum(segment.hard) / 2
        else:
            segment.want = sum(arms) / 2
        channel = _mind_obstacles(field, segment, axis)
        if step:
            segment.want = (max(channel[0], min(arms)) + min(channel[1], max(arms))) / 2
        yield segment


def _hold_waypoints(segment: _Segment, axis: int) -> None:
    """A segment stays on a waypoint, and never cuts one off from the segments next to it."""
    points, index = segment.wire.route.points, segment.index
    for point in segment.wire.via:
        for k in range(max(index - 1, 0), min(index + 2, len(points) - 1)):
            x0, y0, x1, y1 = between(points[k], points[k + 1])
            if x0 <= point[0] <= x1 and y0 <= point[1] <= y1:
                far = points[k if k < index else k + 1][axis]
                for upper in (False, True) if k == index else (far > segment.at,):
                    segment.wall(point[axis], upper, 0)


def _mind_obstacles(field: Field, segment: _Segment, axis: int) -> list[float]:
    """Narrow the segment's range to its channel, and return the channel's walls."""
    at, (low, high) = segment.at, segment.span
    reach = SLACK + segment.label[0] / 2
    first, last = min(at, segment.want) - reach, max(at, segment.want) + reach
    segment.wall(first, False, 0)
    segment.wall(last, True, 0)
    channel = [-math.inf, math.inf]
    first, last = first - CLEARANCE, last + CLEARANCE
    area = between(oriented(axis, first, low - GRAZE + 1), oriented(axis, last, high + GRAZE - 1))
    for obstacle in field.touching(area):
        near, far = obstacle.bounds[axis], obstacle.bounds[axis + 2]
        if near <= at <= far:
            continue
        clearance = max(LINE_GAP if obstacle.ends else CLEARANCE, segment.label[0] / 2 + 6)
        segment.wall(near if near > at else far, near > at, clearance, GRAZE)
        if near > at:
            channel[1] = min(channel[1], near)
        else:
            channel[0] = max(channel[0], far)
    return channel


def _ordered(segments: list[_Segment], axis: int) -> list[_Segment]:
    """Link the segments that could meet, and list them so that every link points forwards."""
    index: Index[int] = Index()
    later: list[list[int]] = [[] for _ in segments]
    waiting = [0] * len(segments)
    for k, b in enumerate(segments):
        low = oriented(axis, b.hard[0] - RUN_GAP / 2, b.span[0] - OVERHANG / 2)
        area = between(low, oriented(axis, b.hard[1] + RUN_GAP / 2, b.span[1] + OVERHANG / 2))
        for other in index.touching(area):
            first, second = (other, k) if _goes_below(segments[other], b, axis) else (k, other)
            later[first].append(second)
            waiting[second] += 1
        index.add(k, area)
    ready = [(s.at, k) for k, s in enumerate(segments) if not waiting[k]]
    heapify(ready)
    by_place = iter(sorted(range(len(segments)), key=lambda k: segments[k].at))
    rank: dict[int, int] = {}
    while len(rank) < len(segments):
        # Where the preferences form a cycle, the present order decides.
        k = heappop(ready)[1] if ready else next(k for k in by_place if k not in rank)
        rank[k] = len(rank)
        for other in later[k]:
            waiting[other] -= 1
            if not waiting[other] and other not in rank:
                heappush(ready, (segments[other].at, other))
    for k, others in enumerate(later):
        for other in others:
            a, b = segments[k], segments[other]
            a, b = (a, b) if rank[k] < rank[other] else (b, a)
            gap = _gap(a, b)
            a.above.append((b, gap))
            b.below.append((a, gap))
    return [segments[k] for k in rank]


def _gap(a: _Segment, b: _Segment) -> float:
    if a.wire is b.wire:
        return RUN_GAP
    length = max(a.span[1], b.span[1]) - min(a.span[0], b.span[0])
    staggered = length > a.label[1] + b.label[1] + 60
    labels = max(a.label[0], b.label[0]) if staggered else a.label[0] + b.label[0]
    return max(PORT_GAP if a.is_port and b.is_port else RUN_GAP, labels / 2 + 10)


def _goes_below(a: _Segment, b: _Segment, axis: int) -> bool:
    """Whether `a`, which is of the earlier edge, should have the lower coordinate."""
    level = abs(a.at - b.at) < EPSILON
    free = a.hard[0] <= b.at <= a.hard[1] and b.hard[0] <= a.at <= b.hard[1]
    if a.wire is b.wire or not (level or free):
        return a.at < b.at
    ours, theirs = a.wire.route.points, b.wire.route.points
    heading = heading_of(ours[a.index], ours[a.index + 1])
    along = 1 if heading == heading_of(theirs[b.index], theirs[b.index + 1]) else -1
    ahead = _parting(ours, a.index, 1, theirs, b.index, along)
    behind = -_parting(ours, a.index, -1, theirs, b.index, -along)
    if not level and ahead + behind == 0:
        return a.at < b.at
    if len(ours) == len(theirs) == 2:
        return True
    on_the_right = (ahead or behind or 1) > 0
    return on_the_right == ((heading + 1) & 3 >= 2)


def _parting(ours: list[Point], i: int, di: int, theirs: list[Point], j: int, dj: int) -> int:
    """Follow two segments until the lines part: 1 if ours leaves to the right, -1 to the left."""
    i, j = i + (di > 0), j + (dj > 0)
    while True:
        heading = heading_of(ours[i - di], ours[i])
        we, they = _turn(ours, i, di, heading), _turn(theirs, j, dj, heading)
        lead = (ours[i][heading & 1] - theirs[j][heading & 1]) * (1 if heading < 2 else -1)
        if abs(lead) > EPSILON:
            return we if lead < 0 else -they
        if we != they or not we:
            return (we > they) - (we < they)
        i, j = i + di, j + dj


def _turn(points: list[Point], at: int, step: int, heading: int) -> int:
    if not 0 <= at + step < len(points):
        return 0
    return 1 if heading_of(points[at], points[at + step]) == (heading + 1) & 3 else -1


def _bound(ordered: list[_Segment]) -> None:
    """Work out how low and how high each segment can lie, given all the others."""
    for s in ordered:
        s.least = max([s.limit(0), *(o.least + gap * min(s.ease, o.ease) for o, gap in s.below)])
    for s in reversed(ordered):
        s.most = min([s.limit(1), *(o.most - gap * min(s.ease, o.ease) for o, gap in s.above)])


def _make_room(ordered: list[_Segment]) -> None:
    """Shrink gaps and clearances step by step, but only along chains that do not fit."""
    tight = ordered
    for ease in 0.85, 0.7, 0.55, 0.42, 0.3, 0.2, 0.1, 0:
        _bound(tight)
        tight = [s for s in tight if s.least > s.most + EPSILON]
        if not tight:
            return
        for segment in tight:
            segment.ease = ease


def _spread(ordered: list[_Segment], chosen: list[_Segment]) -> list[tuple[_Segment, float]]:
    """Place the chosen near their targets: the mean of pushing all up and of pushing all down."""
    if not chosen:
        return []
    _bound(ordered)
    targets = {s: min(max(round(s.want), s.least), s.most) for s in chosen}
    targets |= {s: s.want for s in chosen if s.is_port and s.least <= s.want <= s.most}
    up: dict[_Segment, float] = {}
    down: dict[_Segment, float] = {}
    for s in ordered:
        pushes = (up[o] + gap * min(s.ease, o.ease) for o, gap in s.below)
        up[s] = min(max([targets.get(s, s.least), *pushes]), s.most)
    for s in reversed(ordered):
        pushes = (down[o] - gap * min(s.ease, o.ease) for o, gap in s.above)
        down[s] = max(min([targets.get(s, s.most), *pushes]), s.least)
    return [(s, min(max(round((up[s] + down[s]) / 2, 2), s.hard[0]), s.hard[1])) for s in chosen]
