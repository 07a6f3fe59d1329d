"""Find each title a gap between the lines that enter through the top of its frame."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import ceil

from linework.layout.layered.model import (
    GATE,
    TITLE_CLEARANCE,
    TITLE_INSET,
    Block,
    Box,
    Pin,
    Sheet,
)

Zones = dict[int, list[tuple[Block, float, float]]]
"""For a row, the stretches above it that titles need, as offsets from a block's x."""


def reserve_titles(sheet: Sheet) -> tuple[Zones, list[tuple[Block, Block, float]]]:
    """Keep pins out of each title's gap, and return the distances that make it wide enough."""
    zones: Zones = defaultdict(list)
    demands = []
    for frame in sheet.frames:
        if sheet.sideways or not frame.title:
            continue
        left, right = sheet.walls[frame]
        need = ceil(frame.title[0]) + 2 * TITLE_CLEARANCE
        inset = TITLE_INSET - TITLE_CLEARANCE
        # What bounds the gaps: the block, and the offsets of its first and its last line.
        posts: list[tuple[Block, float, float]] = [(left, inset, inset)]
        for block in entering(sheet, frame):
            posts.append((block, _likely(block.ups[0]), _likely(block.ups[-1])))
        posts.append((right, -inset, -inset))
        gaps = list(pairwise(posts))
        lacks = [max(0, need - (b.x + first - a.x - last)) for (a, _, last), (b, first, _) in gaps]
        # The corner is where a title is looked for, and is worth a little width.
        best = min(range(len(gaps)), key=lambda i: lacks[i] + (24 if i else 0))
        (a, _, last), (b, first, _) = gaps[best]
        for pin in a.ups:
            pin.high = max(pin.low, min(pin.high, last - (a.ups[-1].base - pin.base)))
        for pin in b.ups:
            pin.low = min(pin.high, max(pin.low, first + pin.base))
        last = a.ups[-1].high if a.ups else last
        first = b.ups[0].low if b.ups else first
        demands.append((a, b, need + last - first))
        zones[left.first].append((a, last, last + need))
    return zones, demands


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


def _likely(pin: Pin) -> float:
    """Where the pin would go: straight on from its other end, or else to the middle."""
    offset = pin.far.block.x - pin.block.x
    return offset if pin.low <= offset <= pin.high else (pin.low + pin.high) // 2


def title_start(left: float, right: float, width: float, lines: Iterable[float]) -> float | None:
    """The leftmost x at which a title clears the lines, if there is one."""
    start = left + TITLE_INSET
    for x in sorted(lines):
        if x >= start + width + TITLE_CLEARANCE:
            break
        start = max(start, x + TITLE_CLEARANCE)
    return start if start + width <= right - TITLE_INSET else None
