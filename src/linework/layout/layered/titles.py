"""Find each title a gap between the lines that enter through the top of its frame."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from math import ceil
from typing import Final

from linework.layout.layered.model import (
    GATE,
    TITLE_CLEARANCE,
    TITLE_INSET,
    Block,
    Box,
    Sheet,
)
from linework.layout.layered.place import Placement

_CORNER: Final = 16
"""The corner is where a title is looked for, which is worth this much width."""


def reserve_titles(sheet: Sheet, placement: Placement) -> bool:
    """Keep pins out of each title's gap and widen it as needed. Return whether anything moved.

    Requires ports, to see where the lines would like to be.
    """
    moved = False
    for frame in sheet.frames:
        if sheet.sideways or not frame.title:
            continue
        left, right = sheet.walls[frame]
        need = ceil(frame.title[0]) + 2 * TITLE_CLEARANCE
        inset = TITLE_INSET - TITLE_CLEARANCE
        # What bounds the gaps: a block, and the offsets from it of its first and its last line.
        posts: list[tuple[Block, float, float]] = [(left, inset, inset)]
        posts += [(b, b.ups[0].x - b.x, b.ups[-1].x - b.x) for b in entering(sheet, frame)]
        posts.append((right, -inset, -inset))
        gaps = list(pairwise(posts))
        lacks = [max(0, need - (b.x + first - a.x - last)) for (a, _, last), (b, first, _) in gaps]
        best = min(range(len(gaps)), key=lambda i: lacks[i] + (_CORNER if i else 0))
        (a, _, last), (b, first, _) = gaps[best]
        for pin in a.ups:
            pin.high = max(pin.low, min(pin.high, last - (a.ups[-1].base - pin.base)))
        for pin in b.ups:
            pin.low = min(pin.high, max(pin.low, first + pin.base))
        last = max(last, a.ups[-1].high) if a.ups else last
        first = min(first, b.ups[0].low) if b.ups else first
        placement.hold(a, b, need + last - first)
        sheet.zones.setdefault(left.first, []).append((a, last, last + need))
        moved = moved or b.x - a.x < need + last - first
    return moved


def entering(sheet: Sheet, frame: Box) -> list[Block]:
    """The blocks whose lines pass the frame's title."""
    left, right = sheet.walls[frame]
    return [
        block
        for block in sheet.blocks[int(left.place) : int(right.place)]
        if block.first == left.first
        and block.ups
        and not (block.kind == GATE and block.box is frame)
    ]


def title_start(left: float, right: float, width: float, lines: Iterable[float]) -> float | None:
    """The leftmost x at which a title clears the lines, if there is one."""
    start = left + TITLE_INSET
    for x in sorted(lines):
        if x >= start + width + TITLE_CLEARANCE:
            break
        start = max(start, x + TITLE_CLEARANCE)
    return start if start + width <= right - TITLE_INSET else None
