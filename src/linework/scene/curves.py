"""Plane geometry of points and Bézier curves."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import cos, dist, sin, sqrt

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""
Step = tuple[float, ...]
"""Two numbers for a line, four for a quadratic curve, six for a cubic; the last two are its end."""
Contour = list[Step]
"""A starting point, then the steps of one unbroken stroke."""


def rotate(points: Iterable[Sequence[float]], angle: float, about: Point = (0, 0)) -> list[Point]:
    """Turn clockwise on the screen, by radians."""
    c, s, (cx, cy) = cos(angle), sin(angle), about
    return [((x - cx) * c - (y - cy) * s + cx, (x - cx) * s + (y - cy) * c + cy) for x, y in points]


def box_around(points: Sequence[Sequence[float]]) -> Box:
    left, top = right, bottom = points[0]
    for x, y in points:
        if x < left:
            left = x
        elif x > right:
            right = x
        if y < top:
            top = y
        elif y > bottom:
            bottom = y
    return left, top, right, bottom


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def intersection(a: Box, b: Box) -> Box:
    """It ends before it starts if they share nothing."""
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def pairs(step: Step) -> list[Point]:
    return list(zip(step[::2], step[1::2], strict=True))


def as_cubic(before: Sequence[float], step: Step) -> Step:
    """A curved step, which follows `before`, as a cubic."""
    if len(step) == 6:
        return step
    (x0, y0), (cx, cy, x, y) = before[-2:], step
    leaving = x0 + 2 * (cx - x0) / 3, y0 + 2 * (cy - y0) / 3
    return *leaving, x + 2 * (cx - x) / 3, y + 2 * (cy - y) / 3, x, y


def _blend(a: float, b: float, c: float, d: float, t: float) -> float:
    u = 1 - t
    return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d)


def point_on(cubic: Step, t: float) -> Point:
    """`cubic` holds all four control points."""
    x0, y0, x1, y1, x2, y2, x3, y3 = cubic
    return _blend(x0, x1, x2, x3, t), _blend(y0, y1, y2, y3, t)


def cubics(contours: Iterable[Contour]) -> list[Step]:
    """The four control points of each step. Requires contours of cubics alone."""
    return [before[-2:] + step for contour in contours for before, step in pairwise(contour)]


def halfway_along(cubic: Step) -> Point:
    """The middle by arc length, as Excalidraw reckons it: from samples that stop one step short."""
    samples = [point_on(cubic, i / 20) for i in range(20)]
    lengths = [0.0, *accumulate(dist(a, b) for a, b in pairwise(samples))]
    if not lengths[-1]:
        return samples[0]
    after = bisect_left(lengths, lengths[-1] / 2)
    back = (lengths[after] - lengths[-1] / 2) / (lengths[after] - lengths[after - 1])
    return point_on(cubic, (after - back) / 19)


def extent(curves: Sequence[Step]) -> Box:
    """The tight box of cubics."""
    columns = list(zip(*curves, strict=True))
    (left, right), (top, bottom) = _range(*columns[::2]), _range(*columns[1::2])
    return left, top, right, bottom


def _range(*controls: Sequence[float]) -> tuple[float, float]:
    """Along one axis. A curve keeps between its control points, so few need to be solved."""
    ends = [*controls[0], *controls[3]]
    low, high = min(ends), max(ends)
    for p, q, r, s in zip(*controls, strict=True):
        if not (low <= q <= high and low <= r <= high):
            for value in _extremes(p, q, r, s):
                low, high = min(low, value), max(high, value)
    return low, high


def _extremes(p: float, q: float, r: float, s: float) -> list[float]:
    a, b, c = s - p + 3 * (q - r), p - 2 * q + r, q - p
    if abs(a) < 1e-9:
        roots = [-c / b / 2] if b else []
    elif (square := b * b - a * c) >= 0:
        roots = [(sqrt(square) - b) / a, (-sqrt(square) - b) / a]
    else:
        roots = []
    return [_blend(p, q, r, s, t) for t in roots if 0 < t < 1]


def spline(guides: Sequence[Point]) -> Contour:
    """The Catmull-Rom curve through all but the first and last guide, which only steer it."""
    contour: Contour = [guides[1]]
    for (ax, ay), (bx, by), (cx, cy), (dx, dy) in zip(
        guides, guides[1:], guides[2:], guides[3:], strict=False
    ):
        leaving = bx + (cx - ax) / 6, by + (cy - ay) / 6
        contour.append((*leaving, cx + (bx - dx) / 6, cy + (by - dy) / 6, cx, cy))
    return contour


def flatten(contour: Contour, tolerance: float) -> list[Point]:
    """A polyline that follows `contour`, made by halving each curve until it is flat enough."""
    points = pairs(contour[0])
    for before, step in pairwise(contour):
        if len(step) == 2:
            points += pairs(step)
            continue
        cubic = before[-2:] + as_cubic(before, step)
        _halve(points, tolerance, 7, *map(complex, cubic[::2], cubic[1::2]))
    return points


def _halve(points: list[Point], tolerance: float, halvings: int, *cubic: complex) -> None:
    """Add the ends of the flat pieces of a curve."""
    a, b, c, d = cubic
    u, v = 3 * b - 2 * a - d, 3 * c - 2 * d - a
    if not halvings or max(u.real**2, v.real**2) + max(u.imag**2, v.imag**2) < tolerance:
        points.append((d.real, d.imag))
        return
    ab, bc, cd = a + (b - a) / 2, b + (c - b) / 2, c + (d - c) / 2
    abc, bcd = ab + (bc - ab) / 2, bc + (cd - bc) / 2
    split = abc + (bcd - abc) / 2
    _halve(points, tolerance, halvings - 1, a, ab, abc, split)
    _halve(points, tolerance, halvings - 1, split, bcd, cd, d)


def middle(a: Sequence[float], b: Sequence[float]) -> Point:
    return a[0] + (b[0] - a[0]) / 2, a[1] + (b[1] - a[1]) / 2


def along(points: Sequence[Point], share: float) -> Point:
    """The point at this share of a polyline's length."""
    left = share * sum(dist(a, b) for a, b in pairwise(points))
    for a, b in pairwise(points):
        if left < (length := dist(a, b)):
            return a[0] + (b[0] - a[0]) * left / length, a[1] + (b[1] - a[1]) * left / length
        left -= length
    return points[-1]


def simplify(points: Sequence[Point], tolerance: float) -> list[Point]:
    """Drop the points that matter less than `tolerance` (Douglas and Peucker, 1973)."""
    kept = [points[0]]
    spans = [(0, len(points) - 1)]
    # A zigzag makes this quadratic; past a generous allowance the remaining points all stay.
    allowance = 40 * len(points)
    while spans:
        first, last = spans.pop()
        allowance -= last - first
        if allowance < 0:
            kept += points[first + 1 : last + 1]
            continue
        gaps = [
            squared_gap(point, points[first], points[last]) for point in points[first + 1 : last]
        ]
        if gaps and (widest := max(gaps)) > tolerance**2:
            split = first + 1 + gaps.index(widest)
            spans += (split, last), (first, split)
        else:
            kept.append(points[last])
    return kept


def squared_gap(point: Point, a: Point, b: Point) -> float:
    """From `point` to the segment from `a` to `b`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    t = min(1, max(0, along))
    return (point[0] - (a[0] + dx * t)) ** 2 + (point[1] - (a[1] + dy * t)) ** 2
