"""Self-loops, which hang one under the other on the right of their node."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import Final, NamedTuple

from linework.layout.graph import Route
from linework.layout.layered.model import END_LABEL_GAP, END_LABEL_RISE, STEM, Box, Link
from linework.layout.layered.outline import half_width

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


def fits_beside(box: Box, link: Link) -> bool:
    """Whether the loop can hang beside the box, which grows for it if it may."""
    if box.frame or link.source.inner or link.target.inner:
        return False
    loops = [_measure(loop) for loop in [*box.loops, link]]
    need: float = _height(loops)
    if box.outline == "rectangle":
        need += 2 * max(0, box.corner[1] - min(loops[0].over, loops[-1].under))
    else:
        need /= 0.7
    if need > box.height * (1 if box.rigid else _GROWTH):
        return False
    box.height = max(box.height, 2 * ceil(need / 2))
    return True


def loop_reach(box: Box) -> int:
    """How far the loops and their labels stand out."""
    return max(_measure(link).reach for link in box.loops)


def draw_loops(box: Box) -> Iterator[tuple[Link, Route]]:
    loops = [_measure(link) for link in box.loops]
    side = box.x + ceil(box.width / 2)
    y = -_height(loops) / 2
    for link, loop in zip(box.loops, loops, strict=True):
        first, second = y + loop.over, y + loop.over + loop.spread
        x, top, bottom = side + loop.length, box.y + first, box.y + second
        start, stop = box.x + half_width(box, first), box.x + half_width(box, second)
        route = Route([(start, top), (x, top), (x, bottom), (stop, bottom)])
        if link.label and loop.label_outside:
            route.label = x, (top + bottom) / 2
        elif link.label:
            route.label = x - 12 - link.label[0] / 2, top
        if size := link.source.label:
            route.source_label = (
                side + END_LABEL_GAP + size[0] / 2,
                top - END_LABEL_RISE - size[1] / 2,
            )
        if size := link.target.label:
            below = bottom + END_LABEL_GAP + size[1] / 2
            route.target_label = side + END_LABEL_GAP + size[0] / 2, below
        yield link, route
        y = second + loop.under + _APART


def _height(loops: list[_Loop]) -> int:
    return sum(loop.over + loop.spread + loop.under + _APART for loop in loops) - _APART


def _measure(link: Link) -> _Loop:
    source, target = link.source, link.target
    width, height = link.label or (0, 0)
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
