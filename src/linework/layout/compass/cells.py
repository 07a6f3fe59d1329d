"""Give each node a cell of a grid, so that as many edges as possible run the way they ask for.

Groups are filled from the inside out, and each is then placed as one piece. Guarantees that a
group is a rectangle of cells that holds its members and nothing else.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import ceil, sqrt
from typing import NamedTuple

from linework.layout.graph import Direction, Graph

STEPS: dict[Direction, tuple[int, int]] = {
    "right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1),
}  # fmt: skip
_WRONG_WAY, _ASKEW, _IN_THE_WAY = 12, 3, 7
"""What each fault costs, as against a cell of length."""
_REACH = 2
"""How many cells from where an edge wants it a piece is tried."""
_LOOSE_COLUMNS = 4

Cell = tuple[int, int]


class CellRange(NamedTuple):
    """Cells from `left` and `top` up to, but without, `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int

    def moved(self, x: int, y: int) -> CellRange:
        return CellRange(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def cells(self) -> Iterator[Cell]:
        return product(range(self.left, self.right), range(self.top, self.bottom))

    @property
    def middle(self) -> Cell:
        return (self.left + self.right - 1) // 2, (self.top + self.bottom - 1) // 2


class _Wish(NamedTuple):
    """An edge as one piece sees it: the piece should lie `step` away from `other`."""

    other: str
    step: Cell
    own_end: Cell
    other_end: Cell
    """Each counts from its piece's top left cell."""


def place_in_cells(graph: Graph) -> dict[str, CellRange]:
    """The area of each node and group."""
    parents = {x.id: x.parent for x in graph.nodes} | {x.id: x.parent for x in graph.groups}
    members: dict[str | None, list[str]] = defaultdict(list)
    for name, parent in parents.items():
        members[parent].append(name)

    def fill(scope: str | None) -> dict[str, CellRange]:
        pieces = {name: fill(name) for name in members.get(scope, ())}
        corners = _arranged(
            {name: inner[name] for name, inner in pieces.items()}, _wishes(graph, pieces)
        )
        areas = {
            name: area.moved(*corners[piece])
            for piece, inner in pieces.items()
            for name, area in inner.items()
        }
        if scope is not None:
            areas[scope] = _around(list(areas.values()) or [CellRange(0, 0, 1, 1)])
        return areas

    return fill(None)


def _wishes(graph: Graph, pieces: dict[str, dict[str, CellRange]]) -> dict[str, list[_Wish]]:
    piece_of = {name: piece for piece, inner in pieces.items() for name in inner}
    wishes: dict[str, list[_Wish]] = {piece: [] for piece in pieces}
    for edge in graph.edges if len(pieces) > 1 else ():
        a, b = piece_of.get(edge.source), piece_of.get(edge.target)
        if a is not None and b is not None and a != b:
            x, y = (sum(STEPS[way][axis] for way in edge.toward) for axis in (0, 1))
            start, end = pieces[a][edge.source].middle, pieces[b][edge.target].middle
            wishes[b].append(_Wish(a, (x, y), end, start))
            wishes[a].append(_Wish(b, (-x, -y), start, end))
    return wishes


def _arranged(sizes: dict[str, CellRange], wishes: dict[str, list[_Wish]]) -> dict[str, Cell]:
    """The top left cell of each piece. Sets of pieces that no edge joins fill rows."""
    waiting, clusters = dict.fromkeys(sizes), []
    while waiting:
        cluster = _Cluster(sizes, wishes)
        name: str | None = next(iter(waiting))
        while name is not None:
            del waiting[name]
            cluster.add(name)
            name = cluster.next_piece()
        clusters.append(cluster.areas)
    extents = [_around(list(areas.values())) for areas in clusters]
    widest = max((each.right - each.left for each in extents), default=1)
    columns = max(widest, min(len(clusters), 3), min(_LOOSE_COLUMNS, ceil(sqrt(len(clusters)))))
    corners: dict[str, Cell] = {}
    x = y = bottom = 0
    for areas, extent in zip(clusters, extents, strict=True):
        if x + extent.right - extent.left > columns:
            x, y = 0, bottom
        for piece, area in areas.items():
            corners[piece] = area.left - extent.left + x, area.top - extent.top + y
        x, bottom = x + extent.right - extent.left, max(bottom, y + extent.bottom - extent.top)
    return corners


class _Cluster:
    """Pieces that edges join, placed one at a time where each costs least."""

    def __init__(self, sizes: dict[str, CellRange], wishes: dict[str, list[_Wish]]) -> None:
        self.sizes, self.wishes = sizes, wishes
        self.areas: dict[str, CellRange] = {}
        self.filled: set[Cell] = set()
        self.crossed: set[Cell] = set()
        """The cells that a straight edge runs through."""
        self.pull: dict[str, int] = {}
        """For each piece that could come next, how much its edges say about its place."""

    def next_piece(self) -> str | None:
        return max(self.pull, key=self.pull.__getitem__, default=None)

    def add(self, name: str) -> None:
        size = self.sizes[name]
        wishes = [wish for wish in self.wishes[name] if wish.other in self.areas]
        area = self._best(size, wishes) if wishes else size
        self.areas[name] = area
        self.filled.update(area.cells())
        self.pull.pop(name, None)
        for wish in wishes:
            self.crossed.update(self._run(area, wish))
        for wish in self.wishes[name]:
            if wish.other not in self.areas:
                is_straight = wish.step.count(0) == 1
                self.pull[wish.other] = self.pull.get(wish.other, 0) + 2 + is_straight

    def _best(self, size: CellRange, wishes: list[_Wish]) -> CellRange:
        ideals = [self._ideal(size, wish) for wish in wishes[:4]]
        starts = dict.fromkeys(product((x for x, _ in ideals), (y for _, y in ideals)))
        if len(wishes) == 1:
            ideal = size.moved(*ideals[0])
            if self.filled.isdisjoint(ideal.cells()) and self.crossed.isdisjoint(ideal.cells()):
                return ideal
        reach = _REACH
        while True:
            shifts = sorted(range(-reach, reach + 1), key=lambda shift: (abs(shift), -shift))
            places = dict.fromkeys(
                (x + dx, y + dy) for x, y in starts for dx in shifts for dy in shifts
            )
            tried = (size.moved(*place) for place in places)
            if free := [area for area in tried if self.filled.isdisjoint(area.cells())]:
                return min(free, key=lambda area: self._cost(area, wishes))
            reach *= 2

    def _ideal(self, size: CellRange, wish: _Wish) -> Cell:
        """Next to the other piece along the step, and with the two ends in line across it."""
        other = self.areas[wish.other]
        x, y = (
            other[axis + 2]
            if step > 0
            else other[axis] - size[axis + 2]
            if step < 0
            else other[axis] + wish.other_end[axis] - wish.own_end[axis]
            for axis, step in enumerate(wish.step)
        )
        return x, y

    def _cost(self, area: CellRange, wishes: list[_Wish]) -> float:
        cost: float = _IN_THE_WAY * (not self.crossed.isdisjoint(area.cells()))
        for wish in wishes:
            other = self.areas[wish.other]
            for axis, step in enumerate(wish.step):
                apart = area[axis] + wish.own_end[axis] - other[axis] - wish.other_end[axis]
                is_past = (
                    area[axis] >= other[axis + 2] if step > 0 else area[axis + 2] <= other[axis]
                )
                cost += abs(apart)
                if step:
                    cost += _WRONG_WAY * (not is_past) + 2 * abs(apart)
                elif apart and any(wish.step):
                    cost += _ASKEW
            cost += _IN_THE_WAY * (not self.filled.isdisjoint(self._run(area, wish)))
        return cost

    def _run(self, area: CellRange, wish: _Wish) -> Iterator[Cell]:
        """The cells between two pieces whose ends are in line."""
        other = self.areas[wish.other]
        x, y = area.left + wish.own_end[0], area.top + wish.own_end[1]
        if y == other.top + wish.other_end[1]:
            return product(range(min(area.right, other.right), max(area.left, other.left)), [y])
        if x == other.left + wish.other_end[0]:
            return product([x], range(min(area.bottom, other.bottom), max(area.top, other.top)))
        return iter(())


def _around(areas: list[CellRange]) -> CellRange:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return CellRange(min(lefts), min(tops), max(rights), max(bottoms))
