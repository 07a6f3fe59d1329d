"""Find places for an edge's labels: one on the line, and one beside each end."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from linework.layout.fixed.field import Field, Obstacle
from linework.layout.fixed.geometry import around, grown, heading_of, oriented
from linework.layout.fixed.wire import Wire
from linework.layout.graph import Point, Size

MARGIN = 3
CORNER = 12
"""How far the curve of a rounded bend reaches."""
ON_BEND = 15
"""A label that hides a bend is worse than one on another line, which can be moved away."""


class Spot(NamedTuple):
    centre: Point
    segment: int
    touched: list[Obstacle]
    """What is in the way there. A frame's border is avoided if it can be, but is not listed."""


def spot_on_line(field: Field, wire: Wire, size: Size, spare_bends: bool) -> Spot:
    """The clear place nearest the middle of a long run, or else the easiest to clear."""
    places = ((centre, k) for _, centre, k in sorted(_along(wire, size)))
    return _best(field, size, places, wire.index, wire.route.points[1:-1] if spare_bends else ())


def spot_by_end(field: Field, wire: Wire, end: int, size: Size) -> Spot:
    points = wire.route.points
    port, bend = (points[-1], points[-2]) if end else points[:2]
    heading = heading_of(port, bend)
    axis, sign = heading & 1, 1 if heading < 2 else -1
    aside = size[1 - axis] / 2 + MARGIN + (6 if wire.edge.heads[end] else 2)
    first = port[axis] + sign * (size[axis] / 2 + MARGIN + 2)
    places = [
        (oriented(axis, first + sign * out, port[1 - axis] + side * (aside + further)), 0)
        for further in (0, 8)
        for out in range(0, 50, 8)
        for side in ((1, -1) if axis else (-1, 1))
    ]
    return _best(field, size, places, None)


def _along(wire: Wire, size: Size) -> Iterator[tuple[float, Point, int]]:
    """Yield places on the line, each with how little it is liked and the index of its segment."""
    points = wire.route.points
    lengths = [math.dist(p, q) for p, q in pairwise(points)]
    total, start = sum(lengths), 0.0
    for k, ((p, q), length) in enumerate(zip(pairwise(points), lengths, strict=True)):
        heading = heading_of(p, q)
        axis, half = heading & 1, size[heading & 1] / 2
        count = min(int(length / 12), 10)
        for n in range(-count, count + 1):
            run = length / 2 + n * length / (2 * count or 1)
            at = start + run
            on_head = min(at - wire.edge.heads[0], total - at - wire.edge.heads[1]) < half + 2
            on_corner = min(run, length - run) < half + 6
            dislike = abs(at - total / 2) * 0.3 + abs(run - length / 2) * 0.4 - min(length, 200) / 5
            centre = oriented(axis, p[axis] + (run if heading < 2 else -run), p[1 - axis])
            yield dislike + 300 * on_corner + 1000 * on_head, centre, k
        start += length


def _best(
    field: Field,
    size: Size,
    places: Iterable[tuple[Point, int]],
    own: int | None,
    bends: Sequence[Point] = (),
) -> Spot:
    options: list[tuple[int, int, Spot]] = []
    for centre, segment in places:
        if options and field.is_exhausted:
            break
        area = grown(around(centre, size), MARGIN)
        left, top, right, bottom = grown(area, CORNER)
        hides_bend = any(left < x < right and top < y < bottom for x, y in bends)
        under = field.under(area)
        under = [o for o in under if own is None or o.owner != own or o.kind == "box"]
        spot = Spot(centre, segment, [o for o in under if o.kind != "border"])
        if not (under or hides_bend):
            return spot
        trouble = sum(1 if o.kind == "border" else 1000 if o.owner is None else 10 for o in under)
        options.append((trouble + ON_BEND * hides_bend, len(options), spot))
    return min(options)[2]
