"""Turn orthogonal routes into curves.

A route is taken as the control polygon of a B-spline, which is drawn tighter at each corner where
it would touch something. Excalidraw draws a round arrow as a uniform Catmull-Rom spline through
its points, so the result is the points that make it follow that B-spline. Their number is odd and
the middle one is the label's centre, since that is where Excalidraw puts a label.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from operator import truediv

from linework.layout.fixed.constraints import as_drawn, field_of
from linework.layout.fixed.field import Field, Obstacle
from linework.layout.fixed.geometry import Bounds, around, corners_only, encloses, grown, rect_of
from linework.layout.fixed.router import SECOND_THOUGHTS, label_boxes
from linework.layout.graph import Edge, Graph, Layout, Point, Route

REACHES = (math.inf, 120, 70, 40, 24, 14, 8, 4)
"""How far from a corner the curve may begin to turn, from the loosest to the tightest."""
MARGIN = 5
HEAD_ROOM = 8
LONGEST = 5_000_000
"""Of all routes together. A curve needs a point every few hundred pixels."""


def can_be_curved(layout: Layout) -> bool:
    steps = (step for route in layout.routes for step in pairwise(route.points))
    return sum(math.dist(p, q) for p, q in steps) <= LONGEST


def curved(graph: Graph, layout: Layout) -> Layout:
    """The same layout, with each route's points those of a round arrow."""
    routes = curve_routes(field_of(graph, layout), as_drawn(graph, layout), layout.routes)
    return replace(layout, routes=routes)


def curve_routes(field: Field, edges: Sequence[Edge], square: Sequence[Route]) -> list[Route]:
    """Curve orthogonal routes. The field holds all that stays, and not these routes."""
    routes = list(square)
    held = [_occupy(field, e, route, route.points) for e, route in zip(edges, routes, strict=True)]
    crossings = [
        0 if field.is_exhausted else field.crossings(route.points, own)
        for route, own in zip(routes, held, strict=True)
    ]
    # In the first round a curve still has to mind the corners that its neighbours will lose.
    for _ in range(2 if 1 < len(edges) <= SECOND_THOUGHTS else 1):
        for k, edge in enumerate(edges):
            if field.is_exhausted:
                routes[k] = _hugging(edge, square[k])
                continue
            field.clear(held[k])
            bent = _curve(field, edge, square[k], crossings[k])
            if bent or routes[k] is square[k]:
                routes[k] = bent or _hugging(edge, square[k])
            held[k] = _occupy(field, edge, routes[k], flattened(routes[k].points))
    return routes


def _curve(field: Field, edge: Edge, route: Route, crossings: int) -> Route | None:
    """The loosest curve that touches nothing in the field.

    It is drawn tighter where that keeps it to this many `crossings`.
    """
    corners = corners_only(route.points)
    options: list[tuple[int, int, Route]] = []
    for tightness in (0, 2, 4) if len(corners) > 2 else (0,):
        bent = _clear_curve(field, edge, route, corners, tightness)
        if not bent:
            break
        extra = field.crossings(flattened(bent.points, 2)) - crossings
        if extra <= 0:
            return bent
        options.append((extra, tightness, bent))
    return min(options)[2] if options else None


def _clear_curve(
    field: Field, edge: Edge, route: Route, corners: list[Point], start: int
) -> Route | None:
    # The boxes that the route starts in are its own: a diamond's bounds reach past its outline.
    tips = (around(end, (2, 2)) for end in (corners[0], corners[-1]))
    own = [o.bounds for tip in tips for o in field.under(tip) if not o.ends]
    tightness, inner = [start] * len(corners), range(1, len(corners) - 1)
    while max(tightness) < len(REACHES):
        line = _smoothed(corners, [REACHES[t] for t in tightness], edge.heads)
        faults = field.boxes_entered(_outside(line, own), (), MARGIN if max(tightness) < 5 else 0)
        faults += [p for p in edge.via if math.dist(p, _at(line, _nearest(line, p))) > MARGIN]
        if not faults and (place := _label_place(field, edge, line, route.label)) is not None:
            bent = _bent(edge, route, line, place)
            if not field.boxes_entered(_outside(flattened(bent.points), own), (), -0.5):
                return bent
        if not inner:
            break
        for k in {min((math.dist(corners[k], at), k) for k in inner)[1] for at in faults} or inner:
            tightness[k] += 1
    return None


def _outside(line: list[Point], own: list[Bounds]) -> list[Point]:
    """The line from where it gets clear of the boxes at its ends until it nears them again."""
    zones = [grown(bounds, MARGIN + 1) for bounds in own]
    clear = [k for k, p in enumerate(line) if not any(encloses(z, (*p, *p)) for z in zones)]
    return line[clear[0] : clear[-1] + 1] if clear else []


def _bent(edge: Edge, route: Route, line: list[Point], middle: float) -> Route:
    # Excalidraw sizes a head by the last chord, so that is kept to one length.
    lengths = _lengths(line)
    run, at = max(edge.heads) + HEAD_ROOM, _at([(length, 0) for length in lengths], middle)[0]
    first = _place_of(lengths, min(run, at * 0.6))
    last = _place_of(lengths, lengths[-1] - min(run, (lengths[-1] - at) * 0.6))
    places = sorted({first, middle, last, *range(math.ceil(first), math.ceil(last))})
    inner = _through([_at(line, place) for place in places], places.index(middle), run)
    points = [line[0], *inner, line[-1]]
    return replace(route, points=points, label=edge.label and points[len(points) // 2])


def flattened(points: Sequence[Point], steps: int = 4) -> list[Point]:
    """The line that Excalidraw draws through the points of a round arrow."""
    padded = [points[0], *points, points[-1]]
    line = [points[0]]
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        for step in range(1, steps + 1):
            t = step / steps
            wa, wd = -t * (1 - t) ** 2 / 2, -t * t * (1 - t) / 2
            wc = t * t * (3 - 2 * t) - wa
            wb = 1 - wa - wc - wd
            line.append((
                wa * a[0] + wb * b[0] + wc * c[0] + wd * d[0],
                wa * a[1] + wb * b[1] + wc * c[1] + wd * d[1],
            ))  # fmt: skip
    return line


def _occupy(field: Field, edge: Edge, route: Route, line: list[Point]) -> list[Obstacle]:
    return field.add_line(line) + [field.add_box(rect_of(b)) for b in label_boxes(edge, route)]


def _hugging(edge: Edge, route: Route) -> Route:
    """The curve that keeps closest to the route, for when no curve is clear of everything."""
    corners = corners_only(route.points)
    line = _smoothed(corners, [REACHES[-1]] * len(corners), edge.heads)
    return _bent(edge, route, line, _nearest(line, route.label or line[len(line) // 2]))


def _towards(p: Point, q: Point, share: float) -> Point:
    return p[0] + (q[0] - p[0]) * share, p[1] + (q[1] - p[1]) * share


def _smoothed(
    corners: list[Point], reaches: list[float], heads: tuple[float, float]
) -> list[Point]:
    """A fine polyline along the cubic B-spline, straight under the arrowheads."""
    first, last = (
        _towards(p, q, min(head / (math.dist(p, q) or 1), 0.4))
        for p, q, head in ((corners[0], corners[1], heads[0]), (corners[-1], corners[-2], heads[1]))
    )
    inner = [first, *corners[1:-1], last]
    control = [first]
    for k, (p, q) in enumerate(pairwise(inner)):
        length = math.dist(p, q)
        if k > 0 and reaches[k] < length / 2:
            control.append(_towards(p, q, reaches[k] / length))
        if k < len(inner) - 2 and reaches[k + 1] < length / 2:
            control.append(_towards(q, p, reaches[k + 1] / length))
        control.append(q)
    for _ in range(3 if len(corners) > 2 else 0):
        halves = [_towards(p, q, 0.5) for p, q in pairwise(control)]
        finer = [first, halves[0]]
        for point, (before, after) in zip(control[1:], pairwise(halves), strict=False):
            finer += _towards(point, _towards(before, after, 0.5), 0.5), after
        control = [*finer, last]
    line = [corners[0]]
    for point in [*control, corners[-1]]:
        if (length := math.dist(line[-1], point)) > 1e-6:
            start, pieces = line[-1], min(math.ceil(length / 16), 32)
            line += [_towards(start, point, (n + 1) / pieces) for n in range(pieces)]
    return line if len(line) > 1 else corners


def _lengths(line: list[Point]) -> list[float]:
    return list(accumulate((math.dist(p, q) for p, q in pairwise(line)), initial=0.0))


def _nearest(line: list[Point], point: Point) -> float:
    """The place on the line nearest the point, as an index with a fraction."""
    options = []
    for k, (p, q) in enumerate(pairwise(line)):
        along = (point[0] - p[0]) * (q[0] - p[0]) + (point[1] - p[1]) * (q[1] - p[1])
        share = min(max(along / (math.dist(p, q) ** 2 or 1), 0), 1)
        options.append((math.dist(point, _towards(p, q, share)), k + share))
    return min(options)[1]


def _at(line: list[Point], place: float) -> Point:
    k = min(int(place), len(line) - 2)
    return _towards(line[k], line[k + 1], place - k)


def _place_of(totals: list[float], total: float) -> float:
    k = min(bisect_right(totals, total), len(totals) - 1) - 1
    return k + (total - totals[k]) / (totals[k + 1] - totals[k] or 1)


def _label_place(field: Field, edge: Edge, line: list[Point], old: Point | None) -> float | None:
    """A clear place for the label, at the middle or else near where it was, if there is one."""
    lengths = _lengths(line)
    shares = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)
    places = [_place_of(lengths, lengths[-1] * share) for share in shares]
    if not (edge.label and old):
        return places[0]
    for place in places[0], _nearest(line, old), *places[1:]:
        if not field.under(grown(around(_at(line, place), edge.label), 2)):
            return place
    return None


def _through(line: list[Point], middle: int, end_spacing: float) -> list[Point]:
    """Points on the line, closer where it bends, with its point `middle` in the middle of them."""
    lengths = [math.dist(p, q) for p, q in pairwise(line)]
    angles = [math.atan2(q[1] - p[1], q[0] - p[0]) for p, q in pairwise(line)]
    spacing = [end_spacing * 1.3] * len(line)
    for k, (a, b) in enumerate(pairwise(angles), 1):
        turn = abs(math.remainder(b - a, math.tau)) * (min(lengths[k - 1 : k + 1]) > 1e-3)
        radius = (lengths[k - 1] + lengths[k]) / 2 / (turn + 1e-9)
        spacing[k] = max(min(radius * 0.7, 4 * math.sqrt(radius), 400), 5)
    # A uniform spline overshoots where the spacing jumps, so it may only change gradually.
    for k in range(1, len(line)):
        spacing[k] = min(spacing[k], spacing[k - 1] + 0.5 * lengths[k - 1])
    for k in range(len(line) - 2, -1, -1):
        spacing[k] = min(spacing[k], spacing[k + 1] + 0.5 * lengths[k])
    means = (sum(pair) / 2 for pair in pairwise(spacing))
    totals = list(accumulate(map(truediv, lengths, means), initial=0.0))
    if not totals[-1]:
        return line[:1]
    share = min(max(totals[middle] / totals[-1], 0.001), 0.999)
    stretch = min(max(share / (1 - share), (1 - share) / share), 4)
    count = 2 * math.ceil(totals[-1] * stretch / 2)
    points = []
    for n in range(count + 1):
        t = n / count
        warped = share * t / (share * t + (1 - share) * (1 - t))
        x, y = _at(line, _place_of(totals, warped * totals[-1]))
        points.append((round(x, 2), round(y, 2)))
    return points
