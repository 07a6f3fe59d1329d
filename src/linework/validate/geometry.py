"""Shapes as numbers: one at a time in plain arithmetic, all at once on shapely and numpy."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from linework.scene import Element, curves
from linework.scene.curves import Point

Array = NDArray[Any]

TOUCH = 1.0
"""An intrusion this deep, in pixels, is touching and no fault."""

_PAIRS_AT_ONCE = 2_000_000
_MOST_PAIRS = 250_000

_UNIT_OUTLINES: dict[str, list[Point]] = {
    "rectangle": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "ellipse": [(math.cos(i * math.tau / 24), math.sin(i * math.tau / 24)) for i in range(24)],
}


class TooCrowded(Exception):
    """Listing the pairs that meet would take quadratic time."""


class Figure(NamedTuple):
    """A rectangle, diamond or ellipse, turned about its centre."""

    x: float
    y: float
    half_width: float
    half_height: float
    angle: float
    form: str

    @classmethod
    def of(cls, element: Element) -> Figure:
        dx, dy, kind = element["width"] / 2, element["height"] / 2, element["type"]
        form = kind if kind in _UNIT_OUTLINES else "rectangle"
        return cls(element["x"] + dx, element["y"] + dy, dx, dy, element["angle"], form)

    def corners(self) -> list[Point]:
        x, y, dx, dy, angle, form = self
        points = [(x + u * dx, y + v * dy) for u, v in _UNIT_OUTLINES[form]]
        return curves.rotate(points, angle, (x, y)) if angle else points

    def holds(self, points: Sequence[Point], slack: float = 2 * TOUCH) -> bool:
        """Whether every point is inside, when the figure is grown by `slack`."""
        x, y, dx, dy, angle, form = self
        dx, dy = dx + slack, dy + slack
        for px, py in curves.rotate(points, -angle, (x, y)) if angle else points:
            u, v = abs(px - x) / dx, abs(py - y) / dy
            if u > 1 or v > 1:
                return False
            if (form == "diamond" and u + v > 1) or (form == "ellipse" and u * u + v * v > 1):
                return False
        return True


def polygons(figures: Sequence[Figure], inset: float = TOUCH) -> Array:
    """The figures' outlines, each moved inwards by `inset`."""
    result = np.empty(len(figures), dtype=object)
    for form, unit in _UNIT_OUTLINES.items():
        chosen = [index for index, figure in enumerate(figures) if figure.form == form]
        if not chosen:
            continue
        x, y, dx, dy, angle = np.array([figures[index][:5] for index in chosen]).T[:, :, None]
        u, v = np.array(unit).T
        if form == "diamond":  # Its sides are slanted, so its tips move further than `inset`.
            scale = np.maximum(1 - inset * np.hypot(dx, dy) / np.maximum(dx * dy, 0.01), 0.01)
            dx, dy = dx * scale, dy * scale
        else:
            dx, dy = np.maximum(dx - inset, 0.01), np.maximum(dy - inset, 0.01)
        # Complex numbers, so that one product turns every point.
        points = (u * dx + 1j * v * dy) * np.exp(1j * angle) + (x + 1j * y)
        result[chosen] = shapely.polygons(points.view(float).reshape(len(chosen), -1, 2))
    return result


class Segments:
    """The straight pieces of all routes."""

    def __init__(self, routes: Sequence[Sequence[Point]]) -> None:
        points = np.array([point for route in routes for point in route], dtype=float)
        owners = np.repeat(np.arange(len(routes)), [len(route) for route in routes])
        starts, ends = points[:-1], points[1:]
        real = (owners[:-1] == owners[1:]) & (starts != ends).any(axis=1)
        self.starts: Array = starts[real]
        self.ends: Array = ends[real]
        self.owners: Array = owners[1:][real]
        """The index of each one's route."""

    def lines(self) -> Array:
        return np.asarray(shapely.linestrings(np.stack([self.starts, self.ends], axis=1)))

    def boxes(self) -> Array:
        low = np.minimum(self.starts, self.ends) - TOUCH / 2
        high = np.maximum(self.starts, self.ends) + TOUCH / 2
        return np.asarray(shapely.box(*low.T, *high.T))


class Index:
    """Finds which geometries meet, in near-linear time or not at all."""

    def __init__(self, geometries: Array) -> None:
        self.geometries = geometries
        self._tree = shapely.STRtree(geometries)

    def near(self, others: Array) -> tuple[Array, Array]:
        """Indices into `others` and into this index, of the pairs whose boxes meet, in order."""
        step = max(1, _PAIRS_AT_ONCE // max(1, len(self.geometries)))
        allowance = _MOST_PAIRS + 20 * len(others)
        found = [np.empty((2, 0), dtype=int)]
        for start in range(0, len(others), step):
            pairs = self._tree.query(others[start : start + step])
            pairs[0] += start
            found.append(pairs)
            allowance -= pairs.shape[1]
            if allowance < 0:
                raise TooCrowded
        theirs, ours = np.concatenate(found, axis=1)
        order = np.lexsort((ours, theirs))
        return theirs[order], ours[order]

    def meeting(self, others: Array, theirs: Array, ours: Array) -> Iterator[tuple[int, int]]:
        """Those of the candidate pairs that do intersect."""
        met = shapely.intersects(others[theirs], self.geometries[ours])
        return zip(theirs[met].tolist(), ours[met].tolist(), strict=True)
