"""Measure and route self-loops, which hang on the right of their node."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import Final, NamedTuple

from linework.layout.graph import Route
from linework.layout.layered.model import END_LABEL_GAP, END_LABEL_RISE, STEM, Arc, Vertex
from linework.layout.layered.route.outline import half_width

_SPREAD: Final = 22
_APART: Final = 10
_GROWTH: Final = 1.8


class _Loop(NamedTuple):
    length: int
    spread: int
    over: int
    under: int
    """How far its labels reach above its first line, and below its second."""
    reach: int
    label_outside: bool
    """The label is on the far line, which it fits better than the first."""


def fits_beside(vertex: Vertex, arc: Arc) -> bool:
    """Whether the loop can hang beside the vertex, which grows for it if it may."""
    if vertex.is_cluster or arc.source.inner or arc.target.inner:
        return False
    loops = [_measure(loop) for loop in [*vertex.loops, arc]]
    need: float = _height(loops)
    if vertex.outline == "rectangle":
        need += 2 * max(0, vertex.corner[1] - min(loops[0].over, loops[-1].under))
    else:
        need /= 0.7
    if need > vertex.height * (1 if vertex.rigid else _GROWTH):
        return False
    vertex.height = max(vertex.height, 2 * ceil(need / 2))
    return True


def loop_reach(vertex: Vertex) -> int:
    """How far the loops and their labels stand out."""
    return max(_measure(arc).reach for arc in vertex.loops)


def draw_loops(vertex: Vertex) -> Iterator[tuple[Arc, Route]]:
    loops = [_measure(arc) for arc in vertex.loops]
    side = vertex.x + ceil(vertex.width / 2)
    y = -_height(loops) / 2
    for arc, loop in zip(vertex.loops, loops, strict=True):
        first, second = y + loop.over, y + loop.over + loop.spread
        x, top, bottom = side + loop.length, vertex.y + first, vertex.y + second
        start, stop = vertex.x + half_width(vertex, first), vertex.x + half_width(vertex, second)
        route = Route([(start, top), (x, top), (x, bottom), (stop, bottom)])
        if arc.label and loop.label_outside:
            route.label = x, (top + bottom) / 2
        elif arc.label:
            route.label = x - 12 - arc.label[0] / 2, top
        if size := arc.source.label:
            route.source_label = (
                side + END_LABEL_GAP + size[0] / 2,
                top - END_LABEL_RISE - size[1] / 2,
            )
        if size := arc.target.label:
            below = bottom + END_LABEL_GAP + size[1] / 2
            route.target_label = side + END_LABEL_GAP + size[0] / 2, below
        yield arc, route
        y = second + loop.under + _APART


def _height(loops: list[_Loop]) -> int:
    return sum(loop.over + loop.spread + loop.under + _APART for loop in loops) - _APART


def _measure(arc: Arc) -> _Loop:
    source, target = arc.source, arc.target
    width, height = arc.label or (0, 0)
    first, second = source.label or (0, 0), target.label or (0, 0)
    length = max(source.head, target.head) + STEM + 4
    length = max(length, first[0] + 2 * END_LABEL_GAP, second[0] + 2 * END_LABEL_GAP)
    over = first[1] and first[1] + END_LABEL_RISE
    under = second[1] and second[1] + END_LABEL_GAP
    if height > width:
        length = ceil(length + width / 2)
        spread = 2 * ceil(height / 2) + 24
        return _Loop(length, spread, ceil(over), ceil(under), ceil(length + width / 2), True)
    if width:
        before = max(source.head + 12, first[0] and first[0] + END_LABEL_GAP + 4)
        length = max(length, before + width + 12)
    spread = max(_SPREAD, ceil(height / 2) + 12)
    over = max(over, height / 2)
    # The same room above and below keeps a single loop in the middle of the side.
    room = ceil(max(over, under))
    return _Loop(ceil(length), spread, room, room, ceil(length), False)
