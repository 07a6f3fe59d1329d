"""Self-loops, which hang one under the other on the right of their node."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil

from linework.layout.graph import Point
from linework.layout.layered.model import STEM, Box, Link
from linework.layout.layered.outline import half_width

_SPREAD = 20
_APART = 12


def fits_beside(box: Box, link: Link) -> bool:
    """Whether the loop can hang beside the box, which grows for it if it may."""
    if box.frame or any(end.inner or end.label for end in (link.source, link.target)):
        return False
    need: float = sum(_spread(loop) + _APART for loop in [*box.loops, link]) - _APART
    need = need + 2 * box.corner[1] if box.outline == "rectangle" else need / 0.7
    if need > box.height * (1 if box.rigid else 1.8):
        return False
    box.height = max(box.height, 2 * ceil(need / 2))
    return True


def loop_reach(box: Box) -> int:
    """How far the loops and their labels stand out."""
    return max(_length(link) + ceil(link.label[0] / 2 if link.label else 0) for link in box.loops)


def draw_loops(box: Box) -> Iterator[tuple[Link, list[Point], Point]]:
    """Each loop's points, and the centre of its label."""
    top = (_APART - sum(_spread(link) + _APART for link in box.loops)) / 2
    for link in box.loops:
        bottom = top + _spread(link)
        x = box.x + ceil(box.width / 2) + _length(link)
        points = [
            (box.x + half_width(box, top), box.y + top),
            (x, box.y + top),
            (x, box.y + bottom),
            (box.x + half_width(box, bottom), box.y + bottom),
        ]
        yield link, points, (x, box.y + (top + bottom) / 2)
        top = bottom + _APART


def _spread(link: Link) -> int:
    return max(_SPREAD, 2 * ceil(link.label[1] / 2) + 12 if link.label else 0)


def _length(link: Link) -> int:
    run = max(link.source.head, link.target.head) + STEM + 4
    return ceil(max(run, link.label[0] / 2 + 8 if link.label else 0))
