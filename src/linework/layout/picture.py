"""A finished piece of a drawing, which can be set into a larger one."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from math import log, sqrt

from linework.layout.graph import Point, Rect, Route

EdgeEnd = tuple[int, bool]
"""An edge's index, and whether its source is meant."""


@dataclass(slots=True)
class Picture:
    """As on the page, with its top left corner at the origin."""

    width: float = 0
    height: float = 0
    boxes: dict[str, Rect] = field(default_factory=dict)
    titles: dict[str, Rect] = field(default_factory=dict)
    routes: dict[int, Route] = field(default_factory=dict)
    stubs: dict[EdgeEnd, Route] = field(default_factory=dict)
    """The edges that go on outside, each from its end in here as far as the margin."""
    crossings: float = 0
    displaced: int = 0
    """How many nodes were moved away from their peers to make it narrower."""

    def add(self, other: Picture, x: float, y: float) -> None:
        """Copy all but the stubs of `other`, with its corner at x, y."""
        for mine, theirs in (self.boxes, other.boxes), (self.titles, other.titles):
            for name, (left, top, width, height) in theirs.items():
                mine[name] = Rect(left + x, top + y, width, height)
        for index, route in other.routes.items():
            self.routes[index] = moved(route, x, y)
        self.crossings += other.crossings
        self.displaced += other.displaced

    @property
    def bends(self) -> int:
        return sum(len(route.points) - 2 for route in self.routes.values())

    def count_crossings(self) -> int:
        """Of each pair of edges, so a line across a trunk counts once for every edge in it."""
        across, down = [], []
        for route in self.routes.values():
            for a, b in pairwise(route.points):
                if a[1] == b[1]:
                    across.append((a[1], min(a[0], b[0]), max(a[0], b[0])))
                else:
                    down.append((a[0], min(a[1], b[1]), max(a[1], b[1])))
        return sum(
            top < y < bottom
            for y, left, right in across
            for x, top, bottom in down
            if left < x < right
        )

    def cost(self, column: float, max_width: float) -> float:
        """How hard it is to read in the column, in units of about one bend."""
        shrink = max(1, self.width / column)
        items = len(self.boxes) + 4
        unreadable = 1.5 + 5 * log(self.width / max_width) if self.width > max_width else 0
        screens = self.height / shrink / column
        size = log(shrink) + unreadable + screens / 3 + log(1 + self.width * self.height) / 2
        length = sum(
            sqrt(sum(abs(ax - bx) + abs(ay - by) for (ax, ay), (bx, by) in pairwise(route.points)))
            for route in self.routes.values()
        )
        return self.bends + 7 * self.crossings + self.displaced + length / 2 + items * size


def moved(route: Route, dx: float, dy: float) -> Route:
    def move(point: Point | None) -> Point | None:
        return point and (point[0] + dx, point[1] + dy)

    points = [(x + dx, y + dy) for x, y in route.points]
    return Route(points, move(route.label), move(route.source_label), move(route.target_label))
