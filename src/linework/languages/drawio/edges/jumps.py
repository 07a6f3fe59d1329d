"""The small bridges by which an edge jumps over the edges that were drawn before it."""

from __future__ import annotations

from itertools import pairwise
from math import dist

from linework import limits
from linework.languages.drawio.shapes.figures import arc
from linework.languages.drawio.styles import CellStyle
from linework.scene.curves import Point, box_around
from linework.spatial import Index

# Along the line and away from it, in halves of a jump's width.
_BRIDGES: dict[str, list[Point]] = {
    "arc": arc(0, 0, 1, 1, 180, 0),
    "sharp": [(-1, 0), (-1, 1), (1, 1), (1, 0)],
}


class Jumps:
    """One page's edges so far. They are indexed only once an edge asks for jumps."""

    def __init__(self) -> None:
        self._waiting: list[list[Point]] = []
        self._legs: Index[tuple[Point, Point]] = Index()

    def over(self, points: list[Point], style: CellStyle) -> list[Point]:
        """The line with its jumps, if its style has any. Later edges jump over it."""
        jumping = points
        if bridge := _BRIDGES.get(style.get("jumpStyle", "")):
            while self._waiting:
                for leg in pairwise(self._waiting.pop()):
                    self._legs.add(leg, box_around(leg))
            half = max(1, (style.number("jumpSize", 6) - 2) / 2 + style.number("strokeWidth", 1))
            jumping = points[:1]
            for a, b in pairwise(points):
                jumping += [*self._bridges(a, b, bridge, half), b]
        if not style.flag("noJump"):
            self._waiting.append(points)
        return jumping

    def _bridges(self, a: Point, b: Point, bridge: list[Point], half: float) -> list[Point]:
        length, crossings = dist(a, b) or 1, []
        ux, uy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        for leg in self._legs.touching(box_around([a, b])):
            (p, before), (q, after) = (
                ((x - a[0]) * ux + (y - a[1]) * uy, (y - a[1]) * ux - (x - a[0]) * uy)
                for x, y in leg
            )
            if min(before, after) < -0.5 and max(before, after) > 0.5:
                crossings.append(p + (q - p) * before / (before - after))
        limits.require(self._legs.effort, limits.OVERLAPS, "overlaps")
        # A bridge rises upwards, or to the right of an upright line.
        side = half if ux > 0.01 or (ux > -0.01 and uy > 0) else -half
        points, done = [], 0.0
        for at in sorted(crossings):
            if done < at - half and at + half < length:
                for x, y in bridge:
                    along, away = at + x * half, y * side
                    points.append((a[0] + ux * along + uy * away, a[1] + uy * along - ux * away))
                done = at + half
        return points
