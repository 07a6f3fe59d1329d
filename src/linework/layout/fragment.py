"""The finished layout of part of a graph, which can be placed inside a larger one."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from math import log, sqrt
from typing import Final, NamedTuple

from linework.layout.graph import Point, Rect, Route

CROSSING: Final = 7
"""What a crossing costs, as against one bend."""

EdgeEnd = tuple[int, bool]
"""An edge's index, and whether its source is meant."""


class Measures(NamedTuple):
    width: float
    height: float
    items: int
    crossings: float
    bends: int
    length: float
    """The sum of the roots of the edges' lengths: the first pixels of a detour hurt most."""
    displaced: int = 0
    """How many nodes were moved away from their peers to make the drawing narrower."""

    def cost(self, column: float, max_width: float) -> float:
        """How hard the drawing is to read in the column, in units of about one bend."""
        shrink = max(1, self.width / column)
        unreadable = 1.7 + 5 * log(self.width / max_width) if self.width > max_width else 0
        screens = self.height / shrink / column
        size = log(shrink) + unreadable + screens / 3 + log(1 + self.width * self.height)
        lines = self.bends + CROSSING * self.crossings + self.length / 2
        return lines + self.displaced + (self.items + 4) * size


@dataclass(slots=True)
class Fragment:
    """As on the page, with its top left corner at the origin."""

    width: float = 0
    height: float = 0
    boxes: dict[str, Rect] = field(default_factory=dict)
    titles: dict[str, Rect] = field(default_factory=dict)
    routes: dict[int, Route] = field(default_factory=dict)
    stubs: dict[EdgeEnd, Route] = field(default_factory=dict)
    """The edges that go on outside, each from its end in here as far as the margin."""
    crossings: float = 0

    def add(self, other: Fragment, x: float, y: float) -> None:
        """Copy all but the stubs of `other`, with its corner at x, y."""
        for mine, theirs in (self.boxes, other.boxes), (self.titles, other.titles):
            for name, (left, top, width, height) in theirs.items():
                mine[name] = Rect(left + x, top + y, width, height)
        for index, route in other.routes.items():
            self.routes[index] = carried(route, x, y)
        self.crossings += other.crossings

    def measures(self) -> Measures:
        routes = [route.points for route in self.routes.values()]
        bends = sum(len(points) - 2 for points in routes)
        length = sum(
            sqrt(sum(abs(ax - bx) + abs(ay - by) for (ax, ay), (bx, by) in pairwise(points)))
            for points in routes
        )
        return Measures(self.width, self.height, len(self.boxes), self.crossings, bends, length)


def carried(route: Route, dx: float, dy: float) -> Route:
    def move(point: Point | None) -> Point | None:
        return point and (point[0] + dx, point[1] + dy)

    points = [(x + dx, y + dy) for x, y in route.points]
    return Route(points, move(route.label), move(route.source_label), move(route.target_label))
