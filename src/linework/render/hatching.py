"""Fills made of strokes: hachure, cross-hatch and zigzag."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import ceil, cos, floor, radians, sin

from linework.scene.curves import Contour, Point, rotate
from linework.scene.pen import Pen

_SLANT = radians(-41)


def hatch(polygon: Sequence[Point], style: str, gap: float, pen: Pen) -> list[Contour]:
    """The strokes that fill `polygon`, `gap` apart."""
    lines = _scan(polygon, _SLANT + radians(90), gap, pen)
    if style == "zigzag":
        dx, dy = gap / 2 * cos(_SLANT), gap / 2 * sin(_SLANT)
        lines = [
            ((a[0] + side * dx, a[1] - side * dy), b)
            for a, b in lines
            if a != b
            for side in (-1, 1)
        ]
    strokes = _draw(lines, pen)
    if style == "cross-hatch":
        strokes += _draw(_scan(polygon, _SLANT + radians(180), gap, pen), pen)
    return strokes


def stroke_count(polygon: Sequence[Point], gap: float) -> float:
    """At most how many strokes one direction of hatching takes."""
    closed = zip(polygon, [*polygon[1:], polygon[0]], strict=True)
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in closed) / gap / 2


def _draw(lines: list[tuple[Point, Point]], pen: Pen) -> list[Contour]:
    if pen.roughness:
        return [stroke for start, end in lines for stroke in pen.line(start, end, twice=True)]
    # There and back: a hairline that is drawn twice comes out darker.
    return [[start, end, start] for start, end in lines]


def _scan(
    polygon: Sequence[Point], angle: float, gap: float, pen: Pen
) -> list[tuple[Point, Point]]:
    """Parallel chords: turn the polygon, cut it with level lines, and turn those back.

    Excalidraw walks down in steps of one pixel or, by chance, of one gap, and starts each edge at
    its top corner on the first step that reaches it. The chords' ends show both habits.
    """
    step = gap if pen.roughness >= 1 and pen.random() > 0.7 else 1
    corners = rotate(polygon, angle)
    top = min(y for _, y in corners)
    stride = 1 if step != 1 else _stride(gap)
    rows: dict[int, list[float]] = defaultdict(list)
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        (x0, y0), (x1, y1) = (a, b) if a[1] < b[1] else (b, a)
        first, past = ceil((y0 - top) / step), ceil((y1 - top) / step)
        for row in range(first + -first % stride, past, stride):
            rows[row].append(x0 + (row - first) * step * (x1 - x0) / (y1 - y0))
    ends = [(floor(x + 0.5), top + row * step) for row in sorted(rows) for x in sorted(rows[row])]
    turned = rotate(ends, -angle)
    return list(zip(turned[::2], turned[1::2], strict=True))


def _stride(gap: float) -> int:
    """Walking by pixels, a chord is drawn only on the rows that are exact multiples of the gap."""
    return float(gap).as_integer_ratio()[0]
