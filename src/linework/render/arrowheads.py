"""The geometry of arrowheads. The caller strokes and fills them."""

from __future__ import annotations

from functools import lru_cache
from math import cos, hypot, radians, sin
from typing import Literal, NamedTuple

from linework.scene import Element
from linework.scene.curves import Point

Fill = Literal["ink", "page"]


class Arrowhead(NamedTuple):
    """Straight strokes between pairs of points; a filled polygon; or a circle about one point."""

    points: list[Point]
    """From the tip."""
    fill: Fill | None = None
    radius: float = 0

    def at(self, tip: Point) -> list[Point]:
        return [(tip[0] + x, tip[1] + y) for x, y in self.points]


Head = tuple[Point, list[Arrowhead]]
"""Its tip, and its figures."""

# Each head as its size and its parts: a figure, and how far behind the tip it stands, in sizes.
_HEADS: dict[str, tuple[float, tuple[tuple[str, float], ...]]] = {
    "arrow": (25, (("barbs", 0),)),
    "bar": (15, (("bar", 0),)),
    "dot": (15, (("circle", 0),)),
    "circle": (15, (("circle", 0),)),
    "triangle": (15, (("triangle", 0),)),
    "diamond": (12, (("diamond", 0),)),
    "crowfoot_one": (20, (("one", 0),)),
    "crowfoot_many": (20, (("many", 0),)),
    "crowfoot_one_or_many": (20, (("many", 0), ("one", 0))),
    "cardinality_one": (20, (("one", 0),)),
    "cardinality_exactly_one": (20, (("one", -0.5), ("one", 0))),
    "cardinality_zero_or_one": (20, (("zero", 1.125), ("one", -0.5))),
    "cardinality_many": (15, (("many", 0),)),
    "cardinality_one_or_many": (15, (("many", 0), ("wide one", -1 / 3))),
    "cardinality_zero_or_many": (15, (("many", 0), ("zero", 1.5))),
}
_UNKNOWN = (15, (("wide barbs", 0.0),))
_COS, _SIN = cos(radians(25)), sin(radians(25))
# The corners of each figure, in sizes: back along the shaft, and across it.
_CORNERS: dict[str, tuple[Point, ...]] = {
    "barbs": (
        (cos(radians(20)), sin(radians(20))),
        (0, 0),
        (cos(radians(20)), -sin(radians(20))),
        (0, 0),
    ),
    "wide barbs": ((_COS, _SIN), (0, 0), (_COS, -_SIN), (0, 0)),
    "bar": ((0, 1), (0, 0), (0, -1), (0, 0)),
    "triangle": ((0, 0), (_COS, _SIN), (_COS, -_SIN), (0, 0)),
    "diamond": ((0, 0), (_COS, _SIN), (2, 0), (_COS, -_SIN), (0, 0)),
    "one": ((_COS, _SIN), (_COS, -_SIN)),
    "wide one": ((_COS * 4 / 3, _SIN * 4 / 3), (_COS * 4 / 3, -_SIN * 4 / 3)),
    "many": ((1 - _COS, -_SIN), (1, 0), (1 - _COS, _SIN), (1, 0)),
}


def heads(arrow: Element, start: Point, after: Point, before: Point, end: Point) -> list[Head]:
    """They point from `after` to `start` and from `before` to `end`, all on the shaft as drawn."""
    found, points = [], arrow["points"]
    for name, tip, behind, (x0, y0), (x1, y1) in (
        (arrow.get("startArrowhead"), start, after, points[0], points[1]),
        (arrow.get("endArrowhead"), end, before, points[-1], points[-2]),
    ):
        if name and tip != behind:
            back = behind[0] - tip[0], behind[1] - tip[1]
            found.append((tip, _figures(name, back, (x1 - x0, y1 - y0), arrow["strokeWidth"])))
    return found


@lru_cache(256)
def _figures(name: str, behind: Point, leg: Point, width: float) -> list[Arrowhead]:
    """`leg` is the last segment as stored, from the tip."""
    kind = name.removesuffix("_outline")
    size, parts = _HEADS.get(kind, _UNKNOWN)
    reach, last_leg = hypot(*behind), hypot(*leg)
    size = min(size, last_leg / (4 if kind == "diamond" else 2))
    ux, uy = behind[0] / reach * size, behind[1] / reach * size
    fill: Fill = "ink" if kind == name else "page"
    figures = []
    for part, back in parts:
        left, top = ux * back, uy * back
        if part == "circle":
            figures.append(Arrowhead([(0, 0)], fill, abs(size + width - 2) / 2))
        elif part == "zero":
            radius = 0.4 * abs(min(size, 15) + width - 2)
            figures.append(Arrowhead([(left, top)], "page", radius))
        else:
            points = [(left + a * ux + b * uy, top + a * uy - b * ux) for a, b in _CORNERS[part]]
            if part == "diamond" and last_leg:
                # Its far corner lies along the stored segment, however the shaft bends.
                points[2] = 2 * size * leg[0] / last_leg, 2 * size * leg[1] / last_leg
            figures.append(Arrowhead(points, fill if part in ("triangle", "diamond") else None))
    return figures
