"""A tree that spreads from its centre to both sides, as a mind map does.

Guarantees: each subtree has a horizontal band of its own, so no two boxes overlap; and each line
stays in the empty strip between a box and its children, so none meets a box or another line.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import accumulate
from math import hypot

from linework.layout.graph import Point, Rect, Route, Size

_TWIG_GAP, _BRANCH_GAP = 8, 20
_REACH, _CENTRE_REACH = 32, 52
_BULGE = 44
"""How much nearer to the middle the highest and lowest branches stand, which rounds the map."""


@dataclass(slots=True)
class Twig:
    size: Size
    parent: int
    """The index of an earlier twig. The first twig is the centre, and its own parent."""
    label: Size | None = None
    """Of the line to its parent."""
    heads: float = 0
    """The straight line that arrowheads need."""


@dataclass(slots=True)
class Spread:
    boxes: list[Rect]
    routes: list[Route] = field(default_factory=list)
    """From parent to child, for each twig after the first."""

    @property
    def width(self) -> float:
        return max(box.x + box.width for box in self.boxes) - min(box.x for box in self.boxes)


def spread(twigs: list[Twig], *, is_round: bool, sides: tuple[int, ...] = (1, -1)) -> Spread:
    """Branches go clockwise from the top. A side is 1 for the right and -1 for the left."""
    children: list[list[int]] = [[] for _ in twigs]
    for index, twig in enumerate(twigs[1:], 1):
        children[twig.parent].append(index)
    bands, stacks = [0.0] * len(twigs), [0.0] * len(twigs)
    for index in reversed(range(len(twigs))):
        twig = twigs[index]
        stacks[index] = sum(bands[child] + _TWIG_GAP for child in children[index]) - _TWIG_GAP
        bands[index] = max(twig.size[1], stacks[index], (twig.label or (0, 0))[1])

    width, height = twigs[0].size
    boxes = [Rect(-width / 2, -height / 2, width, height)] * len(twigs)
    routes: dict[int, Route] = {}
    ways = [0] * len(twigs)

    def place(child: int, way: int, start: Point, bend: float, run: float, y: float) -> None:
        """The line bends until `bend` from the middle, and then runs straight past its label."""
        (width, height), near = twigs[child].size, bend + run
        ways[child] = way
        boxes[child] = Rect(near if way > 0 else -near - width, y - height / 2, width, height)
        route = routes[child] = Route(_curve(start, (way * bend, y), twigs[child].parent == 0))
        if run:
            route.points.append((way * near, y))
        if label := twigs[child].label:
            route.label = way * (bend + 6 + label[0] / 2), y
            route.points.insert(-1, route.label)

    for way, branches in zip(sides, _shared(children[0], bands, len(sides)), strict=True):
        total = sum(bands[branch] for branch in branches)
        gap = max(_BRANCH_GAP, (min(96 * len(branches), 340) - total) / max(1, len(branches)))
        total += gap * (len(branches) - 1)
        middles = _middles(branches, bands, gap, -total / 2)
        run = _run(twigs, branches)
        for branch, y in zip(branches, middles, strict=True):
            tallest = max(total / 2, 120)
            bulge = _BULGE * (1 - (y / tallest) ** 2) * (len(sides) > 1)
            bend = round(width / 2 + (_CENTRE_REACH - 20 * (len(sides) > 1)) + bulge + total / 40)
            start = _on_outline(twigs[0].size, (way * bend, y), is_round)
            place(branch, way, start, bend, run, y)
    for parent in range(1, len(twigs)):
        box, way = boxes[parent], ways[parent]
        edge, level = box.x + box.width * (way > 0), box.y + box.height / 2
        bend = round(abs(edge) + _REACH + min(stacks[parent] / 16, 40))
        run = _run(twigs, children[parent])
        middles = _middles(children[parent], bands, _TWIG_GAP, level - stacks[parent] / 2)
        for child, middle in zip(children[parent], middles, strict=True):
            place(child, way, (edge, level), bend, run, middle)
    return Spread(boxes, [routes[index] for index in range(1, len(twigs))])


def _shared(branches: list[int], bands: list[float], sides: int) -> list[list[int]]:
    """Cut the branches where the two sides come out most alike in height."""
    if sides == 1:
        return [branches]
    heights = [0, *accumulate(bands[branch] + _BRANCH_GAP for branch in branches)]
    cut = min(reversed(range(len(heights))), key=lambda at: abs(2 * heights[at] - heights[-1]))
    return [branches[:cut], branches[cut:][::-1]]


def _middles(twigs: list[int], bands: list[float], gap: float, top: float) -> list[int]:
    tops = accumulate((bands[twig] + gap for twig in twigs), initial=top)
    return [round(y + bands[twig] / 2) for twig, y in zip(twigs, tops, strict=False)]


def _run(twigs: list[Twig], siblings: list[int]) -> float:
    """Siblings stand in line, behind the longest of their labels."""
    labelled = (twigs[index] for index in siblings)
    return max((t.heads + (t.label[0] + 16 if t.label else 0) for t in labelled), default=0)


def _on_outline(size: Size, towards: Point, is_round: bool) -> Point:
    x, y = 2 * towards[0] / size[0], 2 * towards[1] / size[1]
    scale = hypot(x, y) if is_round else (abs(x) ** 8 + abs(y) ** 8) ** (1 / 8)
    return towards[0] / scale, towards[1] / scale


def _curve(start: Point, end: Point, is_spoke: bool) -> list[Point]:
    """Points of a Bézier curve that arrives level. A spoke leaves at a slant, a twig level."""
    (x0, y0), (x3, y3) = start, end
    if abs(y3 - y0) < 1:
        return [start, end]
    x1, y1 = (x0 + (x3 - x0) * 0.25, y0 + (y3 - y0) * 0.5) if is_spoke else ((x0 + x3) / 2, y0)
    x2 = x0 + (x3 - x0) * (0.5 if is_spoke else 0.3)
    points = []
    for t in (0.15, 0.32, 0.5, 0.68, 0.85):
        a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        x, y = a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + (c + d) * y3
        points.append((round(x, 1), round(y, 1)))
    return [start, *points, end]
