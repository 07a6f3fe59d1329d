"""Find the cheapest orthogonal way for one edge: A* over a lattice around its two ends.

Requires a field that holds what the edge must mind. Guarantees a line from bounds to bounds that
leaves by the requested sides and passes the waypoints in order. It enters a box only if there is no
way round. It may share its way with drafts, which nudging moves apart.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate, pairwise
from math import inf

from linework.layout.fixed.field import Field
from linework.layout.fixed.geometry import (
    SIDES,
    Bounds,
    Shape,
    between,
    centre_of,
    corners_only,
    grown,
    oriented,
    union,
)
from linework.layout.fixed.lattice import BEND, BLOCKED, CLEARANCE, CROSSING, Lattice
from linework.layout.fixed.wire import Wire
from linework.layout.graph import Point, Side

ATTEMPTS = ((48, 1), (240, 3), (1200, 6))
"""The window's margin, and how much finer its lattice is. The next is tried if a box is entered."""
MAX_GREED = 100
MAX_STEPS = 20_000
"""After so many, a search heads for its target through whatever is in the way."""
LONG_SIDE = 240
"""On a longer side, such as a bar's, a straight line matters more than a port in the middle."""
STEP_EFFORT = 15
"""A step takes as long as reading so many of the field's entries."""


class TooDear(Exception):
    """There is no way under the field's ceiling."""


def find_way(field: Field, wire: Wire, flow: int | None, patience: int) -> list[Point]:
    """`flow` is the heading that edges prefer. After each `patience` steps it grows greedier."""
    edge = wire.edge
    sides = {edge.source_port, edge.target_port} - {None}
    if edge.source == edge.target and not (wire.via or any(edge.rows)) and len(sides) < 2:
        return _loop(field, wire)
    core = union([*(shape.bounds for shape in wire.ends), *(between(p, p) for p in wire.via)])
    # What stands between the ends has to fit in the window, or there is no way round it.
    core = union([core, *(o.bounds for o in field.touching(core) if o.kind == "box")])
    found = []
    for margin, finer in ATTEMPTS:
        lattice = Lattice(field, wire, grown(core, margin), field.most_lines * finer)
        starts, goals = (dict(_ports(field, lattice, wire, end, flow)) for end in (0, 1))
        found.append(_cheapest(lattice, wire, starts, goals, patience))
        if found[-1][0] < BLOCKED:
            break
    return min(found)[1]


def blind_way(wire: Wire) -> list[Point]:
    """Out sideways, and in from above or below: where boxes stand in rows, that misses them."""
    source, target = (centre_of(shape.bounds) for shape in wire.ends)
    facing = (0 if source[0] < target[0] else 2), (3 if source[1] < target[1] else 1)
    stubs = []
    for end, requested in enumerate((wire.edge.source_port, wire.edge.target_port)):
        shape = wire.ends[end]
        sides, bounds = _sides(shape, requested), shape.bounds
        side = facing[end] if facing[end] in sides else sides[0]
        axis, out = side & 1, wire.stub(end) if side < 2 else -wire.stub(end)
        at, middle = bounds[axis + 2 * (side < 2)], centre_of(bounds)[1 - axis]
        middle = middle if shape.level is None else shape.level
        stubs.append([oriented(axis, at, middle), oriented(axis, at + out, middle)])
    points = stubs[0]
    for stop in *wire.via, *reversed(stubs[1]):
        points += [(points[-1][0], stop[1]), stop]
    return corners_only(points)


def _crowd(field: Field, shape: Shape, side: int) -> float:
    """The price of one more port on a side."""
    axis = side & 1
    at = shape.bounds[axis + 2] + 2 if side < 2 else shape.bounds[axis] - 2
    low, high = shape.ports(1 - axis)
    strip = between(oriented(axis, at, low - 1), oriented(axis, at, high + 1))
    taken = sum(o.kind in ("line", "draft") for o in field.touching(strip))
    too_many = max(0.0, taken - (high - low) / 14)
    return taken * max(field.shared_side_price, 60 * shape.pointed) + too_many * CROSSING


def _sides(shape: Shape, requested: Side | None) -> Sequence[int]:
    possible = range(4) if shape.level is None else (0, 2)
    return [side for side in possible if SIDES[side] == requested] or possible


def _ports(
    field: Field, lattice: Lattice, wire: Wire, end: int, flow: int | None
) -> Iterator[tuple[tuple[int, int, int], float]]:
    """Yield (column, row, heading of the edge there) and the price, for each port of one end."""
    shape, requested = wire.ends[end], (wire.edge.source_port, wire.edge.target_port)[end]
    if flow is not None:
        source, target = (s.bounds for s in wire.ends)
        behind, ahead = (source, target) if flow < 2 else (target, source)
        if ahead[flow & 1] < behind[(flow & 1) + 2]:
            flow = None
    for side in _sides(shape, requested):
        axis = side & 1
        heading = side ^ 2 if lattice.inward[end] != bool(end) else side
        price = _crowd(field, shape, side)
        if flow is None:
            # Of two mirrored corners always the same one, so that fans come out symmetric.
            price += 4 * (end != axis)
        elif heading != flow:
            lateral = 60 if end else 10 if shape.outline == "diamond" else 45
            price += 80 if heading == flow ^ 2 else lateral
        stop = bisect_left(lattice.lines[axis], shape.bounds[axis + 2 * (side < 2)])
        lines, (low, high) = lattice.lines[1 - axis], shape.ports(1 - axis)
        middle = centre_of(shape.bounds)[1 - axis]
        weight = 4 if shape.pointed else 1.05 * min(1, LONG_SIDE / max(high - low, 1))
        for line in range(bisect_left(lines, low - 1e-6), bisect_right(lines, high + 1e-6)):
            off = abs(lines[line] - middle) * weight
            yield ((line, stop, heading) if axis else (stop, line, heading)), price + off


_State = tuple[int, int, int, int]
"""Column, row, heading, and how many waypoints are behind."""


def _cheapest(
    lattice: Lattice,
    wire: Wire,
    starts: dict[tuple[int, int, int], float],
    goals: dict[tuple[int, int, int], float],
    patience: int,
) -> tuple[float, list[Point]]:
    (xs, ys), prices, last_leg = lattice.lines, lattice.prices, len(wire.via)
    stops = [(bisect_left(xs, x), bisect_left(ys, y)) for x, y in wire.via]
    aims = [between(p, p) for p in wire.via]
    aims.append(union((xs[i], ys[j], xs[i], ys[j]) for i, j, _ in goals))
    legs = [_distance(a, b) for a, b in pairwise(aims)]
    beyond = list(accumulate(reversed(legs), initial=0.0))[::-1]
    least, ceiling = min(goals.values()), lattice.field.ceiling

    def estimate(i: int, j: int, heading: int, leg: int) -> float:
        x0, y0, x1, y1 = aims[leg]
        x, y = xs[i], ys[j]
        dx = x0 - x if x < x0 else x1 - x if x > x1 else 0
        dy = y0 - y if y < y0 else y1 - y if y > y1 else 0
        ahead, aside = (dy, dx) if heading & 1 else (dx, dy)
        bends = 2 if ahead and (ahead < 0) == (heading < 2) else 1 if aside else 0
        return abs(dx) + abs(dy) + bends * BEND + beyond[leg]

    # Entries: priority, estimate (below zero once a port is reached), cost, state, state before.
    heap: list[tuple[float, float, float, _State, _State | None]] = []
    for port, cost in starts.items():
        rest = estimate(*port, 0)
        heap.append((cost + rest, rest, cost, (*port, 0), None))
    heapify(heap)
    before: dict[_State, _State | None] = {}
    cheapest: dict[tuple[int, int, int], float] = {}
    greed, steps, sizes = 1.0, 0, (len(xs) - 1, len(ys) - 1)
    while heap:
        _, rest, cost, state, previous = heappop(heap)
        if cost + rest > ceiling:
            raise TooDear
        if rest < 0:
            trail: list[Point] = []
            at: _State | None = state
            while at:
                trail.append((xs[at[0]], ys[at[1]]))
                at, previous = previous, previous and before[previous]
            return cost, corners_only(trail[::-1])
        i, j, heading, leg = state
        if state in before or (previous and cost >= cheapest[i, j, leg] + BEND):
            continue
        before[state] = previous
        steps += 1
        lattice.field.effort += STEP_EFFORT
        if (steps % patience == 0 and greed < MAX_GREED) or steps == MAX_STEPS:
            greed *= BLOCKED if steps == MAX_STEPS else 1.4 if greed < 2 else 2
            heap = [(c + greed * max(r, 0), r, c, s, p) for _, r, c, s, p in heap]
            heapify(heap)
        for turn in (heading, (heading + 1) & 3, (heading - 1) & 3) if previous else (heading,):
            axis = turn & 1
            step, line = (j, i) if axis else (i, j)
            to = step + 1 if turn < 2 else step - 1
            if not 0 <= to <= sizes[axis]:
                continue
            ni, nj = (i, to) if axis else (to, j)
            passed = leg
            while passed < last_leg and stops[passed] == (ni, nj):
                passed += 1
            price = (prices[axis][line] or lattice.price(axis, line))[step if turn < 2 else to]
            total = cost + price if turn == heading else cost + price + BEND
            after = (ni, nj, turn, passed)
            if passed == last_leg and (ni, nj, turn) in goals:
                whole = total + goals[ni, nj, turn] - least
                heappush(heap, (whole, -1, whole, after, state))
            # Coming here a bend dearer than an earlier way gains nothing, whatever the heading.
            known = cheapest.get((ni, nj, passed), inf)
            if total < known + BEND and total < ceiling and after not in before:
                if total < known:
                    cheapest[ni, nj, passed] = total
                rest = estimate(ni, nj, turn, passed)
                heappush(heap, (total + greed * rest, rest, total, after, state))
    if ceiling < inf:
        raise TooDear
    # Only a way that crosses itself would do, as between boxes that lie on each other.
    return inf, blind_way(wire)


def _distance(a: Bounds, b: Bounds) -> float:
    return sum(max(0, a[axis] - b[axis + 2], b[axis] - a[axis + 2]) for axis in (0, 1))


def _loop(field: Field, wire: Wire) -> list[Point]:
    """A bracket on the side that has most room for it and its label."""
    shape, edge = wire.ends[0], wire.edge
    requested, label = edge.source_port or edge.target_port, edge.label or (0, 0)
    options: list[tuple[float, int, list[Point]]] = []
    for side in [SIDES.index(requested)] if requested else (0, 3, 2, 1):
        axis, sign = side & 1, 1 if side < 2 else -1
        base = shape.bounds[axis + 2 * (side < 2)]
        low, high = shape.ports(1 - axis)
        middle = (low + high) / 2
        half = max(
            min(4, shape.rect[3 - axis] / 3),
            min((high - low) / 2, max(12, label[1 - axis] / 2 + 10)),
        )
        full = max(wire.stub(0), wire.stub(1)) + 4 + label[axis] / 2
        for depth in full, full * 0.7:
            tip, first, second = base + sign * depth, middle - half, middle + half
            corners = (base, first), (tip, first), (tip, second), (base, second)
            points = [oriented(axis, *corner) for corner in corners]
            reach = oriented(axis, tip + sign * (label[axis] / 2 + CLEARANCE / 2), second)
            room = between(oriented(axis, base + sign * 2, first), reach)
            price = _crowd(field, shape, side) + (depth < full) * 4 * CROSSING
            price += sum(BLOCKED if o.kind == "box" else CROSSING for o in field.under(room))
            options.append((price, len(options), points))
    return min(options)[2]
