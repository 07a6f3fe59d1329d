"""Bounds, headings and outlines, written so that one piece of code serves both axes.

Axis 0 is x and axis 1 is y. Bounds span `b[axis]` to `b[axis + 2]`. A heading is 0 to 3, clockwise
from east, so `heading & 1` is its axis and `heading ^ 2` its opposite.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from linework.layout.graph import Outline, Point, Rect, Side, Size

Bounds = tuple[float, float, float, float]

SIDES: tuple[Side, ...] = ("right", "bottom", "left", "top")
"""By the heading that leaves through them."""
EPSILON = 0.01


def bounds_of(rect: Rect) -> Bounds:
    return rect.x, rect.y, rect.x + rect.width, rect.y + rect.height


def rect_of(bounds: Bounds) -> Rect:
    return Rect(bounds[0], bounds[1], bounds[2] - bounds[0], bounds[3] - bounds[1])


def around(centre: Point, size: Size) -> Bounds:
    (x, y), (width, height) = centre, size
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def between(p: Sequence[float], q: Sequence[float]) -> Bounds:
    x0, x1 = (p[0], q[0]) if p[0] < q[0] else (q[0], p[0])
    y0, y1 = (p[1], q[1]) if p[1] < q[1] else (q[1], p[1])
    return x0, y0, x1, y1


def oriented(axis: int, along: float, across: float) -> Point:
    """The point that is at `along` on `axis`."""
    return (across, along) if axis else (along, across)


def centre_of(bounds: Bounds) -> Point:
    return (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2


def grown(bounds: Bounds, margin: float) -> Bounds:
    return bounds[0] - margin, bounds[1] - margin, bounds[2] + margin, bounds[3] + margin


def union(many: Iterable[Bounds]) -> Bounds:
    x0, y0, x1, y1 = zip(*many, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def overlaps(a: Bounds, b: Bounds) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def encloses(outer: Bounds, inner: Bounds) -> bool:
    return outer[0] <= inner[0] <= inner[2] <= outer[2] and (
        outer[1] <= inner[1] <= inner[3] <= outer[3]
    )


def enters(p: Point, q: Point, bounds: Bounds) -> bool:
    """Whether the segment, at any slant, passes through the inside of the bounds."""
    first, last = 0.0, 1.0
    for axis in 0, 1:
        low, high, step = bounds[axis] - p[axis], bounds[axis + 2] - p[axis], q[axis] - p[axis]
        if step:
            low, high = (low / step, high / step) if step > 0 else (high / step, low / step)
            first, last = max(first, low), min(last, high)
        elif not low < 0 < high:
            return False
    return first < last


def cross(p: Point, q: Point, u: Point, v: Point) -> bool:
    """Whether the segments pq and uv cross."""

    def leftwards(a: Point, b: Point, c: Point) -> bool:
        return (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0])

    return leftwards(p, q, u) != leftwards(p, q, v) and leftwards(u, v, p) != leftwards(u, v, q)


def heading_of(p: Sequence[float], q: Sequence[float]) -> int:
    dx, dy = q[0] - p[0], q[1] - p[1]
    return (0 if dx > 0 else 2) if abs(dx) > abs(dy) else (1 if dy > 0 else 3)


def corners_only(points: Sequence[Point]) -> list[Point]:
    """The same orthogonal line without repeated points or points inside a straight run."""
    kept = [points[0]]
    for point in points[1:]:
        if math.dist(point, kept[-1]) < EPSILON:
            continue
        if len(kept) > 1 and heading_of(*kept[-2:]) & 1 == heading_of(kept[-1], point) & 1:
            kept.pop()
        kept.append(point)
    return kept if len(kept) > 1 else [points[0], points[-1]]


@dataclass(frozen=True)
class Shape:
    """What an edge ends on."""

    rect: Rect
    outline: Outline = "rectangle"
    corner: Size = (10, 10)
    """How far ports keep from the ends of its horizontal and of its vertical sides."""
    angle: float = 0
    """Radians, clockwise about the centre."""
    header: float = 0
    """The height of a table's header, which is all of its side that an edge to no row meets."""
    level: float | None = None
    """If the edge meets a table's row, the y at which it does, on the left or the right."""

    @cached_property
    def polygon(self) -> list[Point]:
        if self.outline == "rectangle":
            unit = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        else:
            count = 4 if self.outline == "diamond" else 64
            turns = [math.tau * k / count for k in range(count)]
            unit = [(math.cos(turn), math.sin(turn)) for turn in turns]
        cx, cy = centre_of(bounds_of(self.rect))
        a, b = self.rect.width / 2, self.rect.height / 2
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return [(cx + u * a * cos - v * b * sin, cy + u * a * sin + v * b * cos) for u, v in unit]

    @cached_property
    def bounds(self) -> Bounds:
        if not self.angle:
            return bounds_of(self.rect)
        return union((x, y, x, y) for x, y in self.polygon)

    @property
    def pointed(self) -> bool:
        """Whether a port looks right only near the middle of a side."""
        return self.outline != "rectangle" or bool(self.angle)

    def ports(self, axis: int) -> tuple[float, float]:
        """The range on `axis` in which a line across that axis may meet the shape."""
        if axis and self.level is not None:
            return self.level, self.level
        low, high = self.bounds[axis], self.bounds[axis + 2]
        high = low + self.header if axis and self.header else high
        inset = (high - low) * 0.22 if self.pointed else min(self.corner[axis], (high - low) / 2)
        return low + inset, high - inset

    def towards(self, point: Point) -> Point:
        """Where a line from the centre to a point outside leaves the outline."""
        centre = centre_of(bounds_of(self.rect))
        for p, q in zip(self.polygon, self.polygon[1:] + self.polygon[:1], strict=True):
            if cross(centre, point, p, q):
                dx, dy, ex, ey = (
                    point[0] - centre[0],
                    point[1] - centre[1],
                    q[0] - p[0],
                    q[1] - p[1],
                )
                share = ((p[0] - centre[0]) * ey - (p[1] - centre[1]) * ex) / (dx * ey - dy * ex)
                return centre[0] + dx * share, centre[1] + dy * share
        return centre

    def meet(self, point: Point, side: int) -> Point:
        """Where a line that reaches the bounds at `point`, on `side`, meets the outline."""
        if not self.pointed:
            return point
        axis, at = side & 1, point[1 - (side & 1)]
        found = [
            p[axis] + (q[axis] - p[axis]) * (at - p[1 - axis]) / (q[1 - axis] - p[1 - axis])
            for p, q in zip(self.polygon, self.polygon[1:] + self.polygon[:1], strict=True)
            if (p[1 - axis] <= at) != (q[1 - axis] <= at)
        ]
        nearest = min(found, key=lambda along: abs(along - point[axis]), default=point[axis])
        return oriented(axis, round(nearest, 2), at)
