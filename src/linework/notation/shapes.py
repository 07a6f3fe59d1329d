"""The geometry of node shapes: how large each must be around its text, and its silhouette.

Excalidraw has rectangles, diamonds and ellipses. Any other shape is a closed line, drawn under
an invisible rectangle that takes the bindings. A silhouette keeps within 12 px of that rectangle
wherever a port may lie.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import copysign, cos, hypot, inf, pi, sin
from typing import NamedTuple

from linework.layout.graph import Outline, Point, Size

Polyline = list[Point]

LID = 8
"""Half the height of a cylinder's lid."""
_SLANT = 11
_FOLD = 9


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> Polyline:
    """Clockwise, in half turns from three o'clock; fine enough to pass for a curve."""
    steps = max(4, round(abs(end - start) * (6 + (rx + ry) ** 0.5 * 1.3)))
    return [
        (round((x + rx * u) * 10) / 10, round((y + ry * v) * 10) / 10)
        for u, v in _unit_arc(start, end, steps)
    ]


@lru_cache(256)
def _unit_arc(start: float, end: float, steps: int) -> Polyline:
    angles = (pi * (start + (end - start) * step / steps) for step in range(steps + 1))
    return [(cos(angle), sin(angle)) for angle in angles]


class ShapeGeometry(NamedTuple):
    native: Outline = "rectangle"
    padding: Size = (16, 11)
    wrap: float = 176
    corner: Size = (12, 10)
    drop: float = 0
    """How far below the middle the text sits."""
    shift: float = 0
    """How far right of it."""
    radius: float = 0
    """As a multiple of the theme's."""
    silhouette: Callable[[float, float], Polyline] | None = None
    details: Callable[[float, float], list[Polyline]] | None = None
    """Further lines over the shape."""
    fixed: Size | None = None
    """The size of a symbol, which holds no text."""
    square: bool = False

    def size_around(self, width: float, height: float) -> Size:
        pad_x, pad_y = self.padding
        if self.square:
            return (diameter := max(44, hypot(width, height) + pad_x)), diameter
        if self.native == "diamond":
            # The text's corners touch the sides where width / w + height / h is 1.
            tall = max(64, height * 1.75 + 22, width * 0.62)
            return max(88, (width + 10) / (1 - (height + 2) / tall)), tall
        if self.native == "ellipse":
            tall = height * 1.3 + 26
            return max(88, (width + 18) / (1 - ((height + 2) / tall) ** 2) ** 0.5), tall
        return max(72, width + 2 * pad_x), max(44, height + 2 * pad_y)


def _stadium(w: float, h: float) -> Polyline:
    r = min(h / 2, 24)
    if r == h / 2:
        return arc(w - r, r, r, r, -0.5, 0.5) + arc(r, r, r, r, 0.5, 1.5)
    corners = ((w - r, r), (w - r, h - r), (r, h - r), (r, r))
    return [p for n, (x, y) in enumerate(corners) for p in arc(x, y, r, r, n / 2 - 0.5, n / 2)]


def _hexagon(w: float, h: float) -> Polyline:
    s = _SLANT + 3
    return [(s, 0), (w - s, 0), (w, h / 2), (w - s, h), (s, h), (0, h / 2)]


def _octagon(w: float, h: float) -> Polyline:
    c = 10
    return [(c, 0), (w - c, 0), (w, c), (w, h - c), (w - c, h), (c, h), (0, h - c), (0, c)]


def _slanted(top_left: int, top_right: int) -> Callable[[float, float], Polyline]:
    """1 sets a top corner in; 0 sets in the bottom corner under it."""
    a, b = top_left * _SLANT, top_right * _SLANT
    return lambda w, h: [(a, 0), (w - b, 0), (w - _SLANT + b, h), (_SLANT - a, h)]


def _cylinder(w: float, h: float) -> Polyline:
    return arc(w / 2, LID, w / 2, LID, 1, 2) + arc(w / 2, h - LID, w / 2, LID, 0, 1)


def _rings(w: float, _: float) -> list[Polyline]:
    return [arc(w / 2, LID + drop, w / 2, LID, 0, 1) for drop in (5, 10)]


def _tube(w: float, h: float) -> Polyline:
    return arc(w - LID, h / 2, LID, h / 2, -0.5, 0.5) + arc(LID, h / 2, LID, h / 2, 0.5, 1.5)


def _document(w: float, h: float) -> Polyline:
    wave = [(w * (1 - n / 20), round(h - 4.5 - 4.5 * sin(pi * n / 10), 1)) for n in range(21)]
    return [(0, 0), (w, 0), *wave]


def _cloud(w: float, h: float) -> Polyline:
    """Bumps between points on a rounded box, then stretched to fill the node's own."""
    count = max(7, round((w + h) / 24))
    turns = (2 * pi * (n + 0.3) / count for n in range(count + 1))
    dents = [complex(w * _squarer(cos(turn)), h * 0.8 * _squarer(sin(turn))) for turn in turns]
    points = [
        (a + b) / 2 + (b - a) * complex(x, y)
        for a, b in pairwise(dents)
        for x, y in ((-cos(pi * n / 9) / 2, -0.36 * sin(pi * n / 9)) for n in range(9))
    ]
    left, right = min(p.real for p in points), max(p.real for p in points)
    top, bottom = min(p.imag for p in points), max(p.imag for p in points)
    across, down = w / (right - left), h / (bottom - top)
    return [(round((p.real - left) * across, 1), round((p.imag - top) * down, 1)) for p in points]


def _squarer(value: float) -> float:
    return copysign(abs(value) ** 0.8, value)


def _stack(w: float, h: float) -> Polyline:
    return [(0, 6), (6, 6), (6, 0), (w, 0), (w, h - 6), (w - 6, h - 6), (w - 6, h), (0, h)]


def _inner_ring(w: float, h: float) -> list[Polyline]:
    return [arc(w / 2, h / 2, w / 2 - 4, h / 2 - 4, 0, 2)]


GEOMETRIES = {
    "rectangle": ShapeGeometry(),
    "rounded": ShapeGeometry(radius=1),
    "soft": ShapeGeometry(radius=2.4, padding=(18, 11), corner=(16, 14)),
    "stadium": ShapeGeometry(padding=(20, 11), corner=(18, 12), silhouette=_stadium),
    "subroutine": ShapeGeometry(
        padding=(23, 11),
        corner=(16, 10),
        details=lambda w, h: [[(x, 0), (x, h)] for x in (8, w - 8)],
    ),
    "circle": ShapeGeometry("ellipse", (14, 0), wrap=100, square=True),
    "double-circle": ShapeGeometry("ellipse", (22, 0), wrap=100, square=True, details=_inner_ring),
    "ellipse": ShapeGeometry("ellipse", wrap=140),
    "diamond": ShapeGeometry("diamond", wrap=116),
    "hexagon": ShapeGeometry(padding=(23, 11), corner=(22, 10), silhouette=_hexagon),
    "octagon": ShapeGeometry(corner=(16, 14), silhouette=_octagon),
    "cylinder": ShapeGeometry(padding=(16, 17), corner=(14, 14), drop=5, silhouette=_cylinder),
    "ringed-cylinder": ShapeGeometry(
        padding=(16, 22), corner=(14, 14), drop=10, silhouette=_cylinder, details=_rings
    ),
    "tube": ShapeGeometry(
        padding=(24, 11),
        shift=-6,
        corner=(20, 10),
        silhouette=_tube,
        details=lambda w, h: [arc(w - LID, h / 2, LID, h / 2, 0.5, 1.5)],
    ),
    "parallelogram": ShapeGeometry(padding=(22, 11), corner=(20, 10), silhouette=_slanted(1, 0)),
    "parallelogram-left": ShapeGeometry(
        padding=(22, 11), corner=(20, 10), silhouette=_slanted(0, 1)
    ),
    "trapezoid": ShapeGeometry(padding=(22, 11), corner=(20, 10), silhouette=_slanted(1, 1)),
    "trapezoid-down": ShapeGeometry(padding=(22, 11), corner=(20, 10), silhouette=_slanted(0, 0)),
    "flag": ShapeGeometry(
        padding=(22, 11),
        shift=4,
        silhouette=lambda w, h: [(0, 0), (w, 0), (w, h), (0, h), (_SLANT, h / 2)],
    ),
    "document": ShapeGeometry(padding=(16, 14), corner=(12, 14), drop=-3, silhouette=_document),
    "note": ShapeGeometry(
        padding=(14, 10),
        wrap=210,
        corner=(16, 14),
        silhouette=lambda w, h: [(0, 0), (w - _FOLD, 0), (w, _FOLD), (w, h), (0, h)],
        details=lambda w, _: [[(w - _FOLD, 0), (w - _FOLD, _FOLD), (w, _FOLD)]],
    ),
    "stack": ShapeGeometry(
        padding=(19, 14),
        corner=(14, 14),
        drop=3,
        shift=-3,
        silhouette=_stack,
        details=lambda w, h: [[(6, 6), (w - 6, 6), (w - 6, h - 6)]],
    ),
    "banded": ShapeGeometry(padding=(16, 15), drop=4, details=lambda w, _: [[(0, 8), (w, 8)]]),
    "cloud": ShapeGeometry(padding=(30, 25), wrap=130, corner=(36, 26), silhouette=_cloud),
    "text": ShapeGeometry(padding=(6, 4)),
    "stick-figure": ShapeGeometry(padding=(6, 3), wrap=130),
    "initial": ShapeGeometry("ellipse", fixed=(18, 18)),
    "final": ShapeGeometry("ellipse", fixed=(24, 24)),
    "history": ShapeGeometry("ellipse", (8, 0), square=True),
    "choice": ShapeGeometry("diamond", fixed=(32, 32)),
    "fork": ShapeGeometry(corner=(8, 8), radius=0.3, fixed=(80, 8)),
}

KIND_SHAPES = {
    "process": "rounded", "decision": "diamond", "user": "stadium", "agent": "soft",
    "model": "octagon", "api": "hexagon", "service": "rounded", "tool": "subroutine",
    "memory": "stack", "database": "cylinder", "vector-store": "ringed-cylinder",
    "graph-store": "cylinder", "queue": "tube", "document": "document", "external": "rounded",
    "state": "soft", "entity": "banded", "actor": "stick-figure", "note": "note",
}  # fmt: skip


@lru_cache(512)
def lines_of(shape: str, width: float, height: float) -> tuple[Polyline, list[Polyline]]:
    """From the top left corner: its closed silhouette, if it has one, and its details."""
    geometry = GEOMETRIES[shape]
    silhouette = geometry.silhouette(width, height) if geometry.silhouette else []
    return silhouette + silhouette[:1], geometry.details(width, height) if geometry.details else []


def inset(silhouette: Sequence[Point], start: Point, step: Point) -> float:
    """How far from `start`, on the bounding box, the silhouette is met along an axis `step`."""
    along, across = (0, 1) if step[0] else (1, 0)
    level, nearest, a = start[across], inf, silhouette[-1]
    for b in silhouette:
        if (a[across] - level) * (b[across] - level) <= 0 and a[across] != b[across]:
            hit = a[along] + (b[along] - a[along]) * (level - a[across]) / (b[across] - a[across])
            nearest = min(nearest, abs(hit - start[along]))
        a = b
    return 0 if nearest == inf else nearest
