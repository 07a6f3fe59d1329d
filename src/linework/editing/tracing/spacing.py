"""Turn the photo's marks into pixels, by stretching each axis wherever more room is needed.

Requires aligned pieces. Guarantees that marks keep their order on both axes, that equal marks stay
equal, that siblings are apart with room for the connectors between them, and that containers
hold their members and titles.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable

from linework.editing.tracing.figures import SketchFigures
from linework.editing.tracing.sketch import Piece
from linework.layout.fixed.geometry import Bounds, grown
from linework.layout.graph import Point, Rect
from linework.spatial import Index

_SQUEEZE = 0.6
"""Of the photo's own gaps, this share is kept even where nothing needs it."""
_GAP, _CONNECTOR_GAP, _CONTAINER_GAP, _PADDING, _TURN = 26, 44, 14, 22, 34


class AxisMap:
    """Maps the photo's coordinates to pixels, and never closer than `scale` makes them."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self._constraints: dict[float, list[tuple[float, float]]] = defaultdict(list)
        self._marks: list[float] = []
        self._places: dict[float, float] = {}

    def keep(self, before: float, after: float, distance: float) -> None:
        if before < after:
            self._constraints[after].append((before, distance))

    def solve(self, marks: set[float]) -> None:
        self._marks = sorted(marks or {0})
        last, at = 0.0, 0.0
        for mark in self._marks:
            needs = (
                self._places[before] + distance for before, distance in self._constraints[mark]
            )
            at = self._places[mark] = max([at + (mark - last) * self.scale, *needs])
            last = mark

    def __call__(self, value: float) -> int:
        after = bisect_right(self._marks, value)
        low = self._marks[max(after - 1, 0)]
        slope = self.scale
        if 0 < after < len(self._marks):
            high = self._marks[after]
            slope = (self._places[high] - self._places[low]) / (high - low)
        return round(self._places[low] + (value - low) * slope)


class Places:
    def __init__(self, figures: SketchFigures, scale: float) -> None:
        self._figures, self.axes = figures, (AxisMap(scale), AxisMap(scale))

    def point(self, drawn: Point) -> Point:
        return self.axes[0](drawn[0]), self.axes[1](drawn[1])

    def box(self, piece: Piece) -> Rect:
        left, top, right, bottom = (
            self.axes[side & 1](piece.marks[side]) + reach
            for side, reach in enumerate(self._figures.body(piece))
        )
        return Rect(left, top, right - left, bottom - top)


def space(figures: SketchFigures, gap_factor: float) -> Places:
    sketch = figures.sketch
    scale = figures.scale * (1 if sketch.in_pixels else _SQUEEZE)
    places = Places(figures, scale)
    axes, gap = places.axes, _GAP * gap_factor
    for siblings in sketch.sibling_sets:
        # Only pieces that would touch at the least scale can be too close at all.
        index: Index[Piece] = Index()
        for piece in siblings:
            x0, y0, x1, y1 = (
                mark * scale + reach
                for mark, reach in zip(piece.marks, figures.room(piece), strict=True)
            )
            for other in index.touching(grown((x0, y0, x1, y1), gap)):
                between = _CONTAINER_GAP if piece.is_container and other.is_container else _GAP
                _separate(axes, piece, other, figures.room, (between * gap_factor,) * 2)
            index.add(piece, (x0, y0, x1, y1))
    for connector, figure in zip(sketch.connectors, figures.edges, strict=True):
        width, height = figure.label_size() or (0, 0)
        least = _CONNECTOR_GAP * gap_factor + figure.heads[0]
        ends = sketch.pieces[connector.source], sketch.pieces[connector.target]
        _separate(axes, *ends, figures.body, (least + width, least + height))
        for first, second in ends, ends[::-1]:
            _step_aside(axes, figures, first, second)
            _meet_bar(axes, first, second)
            _pass_titles(axes[0], figures, first, second)
    for piece, size in figures.sizes.items():
        if (k := piece.long_axis) is not None:
            axes[k].keep(piece.marks[k], piece.marks[k + 2], size[k])
    for container in figures.groups:
        _enclose(axes, figures, container, _PADDING * gap_factor)
    for k, axis in enumerate(axes):
        axis.solve({mark for piece in sketch.pieces.values() for mark in piece.marks[k::2]})
    return places


def _separate(
    axes: tuple[AxisMap, AxisMap], a: Piece, b: Piece, reach: Callable[[Piece], Bounds], gaps: Point
) -> None:
    """Keep two pieces apart, on an axis that parts them in the photo: the one that costs least."""
    ways = []
    for k, axis in enumerate(axes):
        for first, second in (a, b), (b, a):
            if first.drawn[k + 2] <= second.drawn[k]:
                before, after = first.marks[k + 2], second.marks[k]
                distance = reach(first)[k + 2] + gaps[k] - reach(second)[k]
                ways.append((distance - (after - before) * axis.scale, k, before, after, distance))
    if ways:
        _, k, before, after, distance = min(ways)
        axes[k].keep(before, after, distance)


def _step_aside(axes: tuple[AxisMap, AxisMap], figures: SketchFigures, a: Piece, b: Piece) -> None:
    """Joined shapes that are not in line must be well out of it, or an arrow cannot turn."""
    for k, axis in enumerate(axes):
        is_beyond = a.marks[k] < b.drawn[k] or a.drawn[k + 2] < b.marks[k]
        is_a_point = k not in (a.long_axis, b.long_axis) and not (a.is_container or b.is_container)
        if is_beyond and is_a_point:
            reach = max(figures.body(a)[k + 2], figures.body(b)[k + 2])
            axis.keep(a.marks[k], b.marks[k], reach + _TURN)


def _pass_titles(across: AxisMap, figures: SketchFigures, inner: Piece, outer: Piece) -> None:
    """An arrow that comes straight down needs its shape clear of the titles on its way."""
    if inner.sides_towards(outer) != [3] or inner.is_container:
        return
    for container, figure in figures.groups.items():
        left, top, right, _ = container.marks
        is_on_the_way = outer.marks[3] < top < inner.marks[1] and left < inner.marks[0] < right
        if figure.title_size and is_on_the_way:
            across.keep(left, inner.marks[0], figure.title_size[0] + _TURN)


def _meet_bar(axes: tuple[AxisMap, AxisMap], bar: Piece, other: Piece) -> None:
    """A shape that faces a bar stays clear of its corners, so that their arrow runs straight."""
    if (k := bar.long_axis) is not None and bar.marks[k] < other.marks[k] < bar.marks[k + 2]:
        axes[k].keep(bar.marks[k], other.marks[k], _TURN)
        axes[k].keep(other.marks[k], bar.marks[k + 2], _TURN)


def _enclose(
    axes: tuple[AxisMap, AxisMap], figures: SketchFigures, container: Piece, padding: float
) -> None:
    width, height = figures.groups[container].title_size or (0, 0)
    for k, axis in enumerate(axes):
        low, high = container.marks[k::2]
        axis.keep(low, high, (width, height)[k] + 2 * padding)
        for member in container.members:
            room = figures.room(member)
            inset = _CONTAINER_GAP if member.is_container else padding
            axis.keep(low, member.marks[k], inset + height * k - room[k])
            axis.keep(member.marks[k + 2], high, inset + room[k + 2])
