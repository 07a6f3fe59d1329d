"""Sketchy strokes that wobble as Excalidraw's do for the same seed.

A pen draws all of one shape from one stream of random numbers, so the order of the calls, and of
the draws inside each call, is part of the picture. The method is that of Wood et al., "Sketchy
Rendering for Information Visualization" (2012), with the constants of Rough.js 4.6.4.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, cos, hypot, pi, sin, sqrt, tau

from linework.scene.curves import Contour, Point, as_cubic, spline

_REACH = 2.0
"""How far a point strays at roughness 1, in pixels."""
_MOST_GUIDES = 120
"""Of an ellipse. Only one that is over 11,000 pixels across would ask for more."""


class Pen:
    """`pinned` keeps the ends of each stroke in place; `twice` goes over each outline again."""

    __slots__ = ("_seed", "_state", "pinned", "roughness", "twice")

    def __init__(self, seed: int, roughness: float, *, pinned: bool, twice: bool) -> None:
        self._seed = self._state = seed
        self.roughness = roughness
        self.pinned = pinned
        self.twice = twice

    def random(self) -> float:
        """The next number in [0, 1)."""
        self._state = self._state * 48271 & 0x7FFFFFFF
        return self._state / 0x80000000

    def _stray(self, reach: float) -> float:
        self._state = state = self._state * 48271 & 0x7FFFFFFF
        return (state / 0x40000000 - 1) * reach * self.roughness

    def near(self, x: float, y: float, reach: float = _REACH) -> Point:
        return x + self._stray(reach), y + self._stray(reach)

    def line(self, start: Sequence[float], end: Sequence[float], twice: bool) -> list[Contour]:
        """A slightly bowed line. The second pass strays half as far as the first."""
        x, y = start[-2:]
        dx, dy = end[0] - x, end[1] - y
        length = hypot(dx, dy)
        # A hand is steadier, for its length, on a long line.
        care = 1.0 if length < 200 else 0.4 if length > 500 else 1.233334 - 0.0016668 * length
        farthest = min(_REACH, length / 10) * care
        stray, near, pinned = self._stray, self.near, self.pinned
        strokes: list[Contour] = []
        for reach in (farthest, farthest / 2) if twice else (farthest,):
            share = 0.2 + 0.2 * self.random()
            bowed_x, bowed_y = x + stray(dy * care / 100), y + stray(-dx * care / 100)
            first = (x, y) if pinned else near(x, y, reach)
            controls = near(bowed_x + dx * share, bowed_y + dy * share, reach)
            later = near(bowed_x + 2 * dx * share, bowed_y + 2 * dy * share, reach)
            last = (end[0], end[1]) if pinned else near(end[0], end[1], reach)
            strokes.append([first, controls + later + last])
        return strokes

    def trace(self, contour: Contour) -> list[Contour]:
        """Each step of `contour` as a stroke of its own. Curved steps keep their ends."""
        strokes: list[Contour] = []
        for before, step in pairwise(contour):
            if len(step) == 2:
                strokes += self.line(before, step, self.twice)
                continue
            ax, ay, bx, by, x, y = as_cubic(before, step)
            for reach in (_REACH, _REACH + 0.3) if self.twice else (_REACH,):
                controls = self.near(ax, ay, reach) + self.near(bx, by, reach)
                strokes.append([before[-2:], (*controls, x, y)])
        return strokes

    def curve(self, points: Sequence[Point]) -> list[Contour]:
        """A smooth line through `points`."""
        passes = [(self, 1 + 0.2 * self.roughness)]
        if self.twice:
            fresh = Pen(self._seed + 1, self.roughness, pinned=self.pinned, twice=False)
            passes.append((fresh, 1.5 + 0.33 * self.roughness))
        guides = [points[0], *points, points[-1]]
        return [spline([pen.near(x, y, reach) for x, y in guides]) for pen, reach in passes]

    def radii(self, rx: float, ry: float, looseness: float) -> tuple[float, float, float]:
        """The radii with which an ellipse comes out, and the angle between its guide points."""
        girth = sqrt(tau * sqrt((rx * rx + ry * ry) / 2))
        step = tau / ceil(min(_MOST_GUIDES, max(9, 9 / sqrt(200) * girth)))
        return rx + self._stray(rx * looseness), ry + self._stray(ry * looseness), step

    def ellipse(
        self, centre: Point, rx: float, ry: float, step: float
    ) -> tuple[list[Contour], list[Point]]:
        """The strokes of an ellipse, and the points that its first lap passes through."""
        most = self.roughness * (0.4 + 0.6 * self.random())
        overshoot = step * self.roughness * (0.1 + (most - 0.1) * self.random())
        if not self.roughness:
            angles = [-step / 4, 0.0]
            while angles[-1] + step / 4 <= tau:
                angles.append(angles[-1] + step / 4)
            angles += 0, step / 4
            exact = [(centre[0] + rx * cos(a), centre[1] + ry * sin(a)) for a in angles]
            return [spline(exact)], exact[1:-2]
        laps = [self._lap(centre, rx, ry, step, 1, overshoot)]
        if self.twice:
            laps.append(self._lap(centre, rx, ry, step, 1.5, 0))
        return [spline(lap) for lap in laps], laps[0][1:-3]

    def _lap(
        self, centre: Point, rx: float, ry: float, step: float, reach: float, overshoot: float
    ) -> list[Point]:
        """Once round from about the top, curling inwards where the pen lands and lifts."""
        start = self._stray(0.5) - pi / 2
        polar = [(0.9, start - step)]
        polar += [(1, start + step * i) for i in range(ceil((tau - 0.01) / step))]
        polar += (1, start + overshoot / 2), (0.98, start + overshoot), (0.9, start + overshoot / 2)
        x, y = centre
        return [self.near(x + r * rx * cos(a), y + r * ry * sin(a), reach) for r, a in polar]

    def for_filling(self) -> Pen:
        """The pen that goes on to paint a solid fill: one pass, and more careless."""
        roughness = self.roughness and self.roughness + 0.8
        return Pen(self._state, roughness, pinned=self.pinned, twice=False)
