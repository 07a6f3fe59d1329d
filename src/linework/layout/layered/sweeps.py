"""Reorder row after row by where each block's links come from (Sugiyama's barycentres)."""

from __future__ import annotations

from collections import defaultdict
from heapq import heapify, heappop, heappush
from itertools import pairwise

from linework.layout.layered.arrangement import Arrangement, place_of
from linework.layout.layered.model import LEFT_WALL, Block, Box, Sheet


def sweep(arrangement: Arrangement, downward: bool) -> None:
    sheet = arrangement.sheet
    # For each row, the members of each frame that begin there.
    arriving: list[dict[Box, list[Block]]] = [{} for _ in range(len(sheet.channels) + 1)]
    for frame, members in arrangement.members.items():
        for block in members:
            arriving[block.first if downward else block.last].setdefault(frame, []).append(block)
    present: dict[Box, list[Block]] = {frame: [] for frame in sheet.frames}
    at: dict[Block, float] = {}
    after: dict[Block, list[Block]] = defaultdict(list)
    rows = range(len(arriving))
    for row in rows if downward else reversed(rows):
        wanted: dict[Block, float] = {}
        for frame in reversed(arriving[row]):
            newcomers = arriving[row][frame]
            for block in newcomers:
                if block.kind == LEFT_WALL:
                    inside = arriving[row].get(block.box, ())
                    if pulls := [wanted[member] for member in inside if member in wanted]:
                        wanted[block] = sum(pulls) / len(pulls)
                elif pins := block.ups if downward else block.downs:
                    pull = 0.0
                    for pin in pins:
                        pull += at[pin.far.block] + pin.far.tilt
                    wanted[block] = pull / len(pins)
            staying = [block for block in present[frame] if block.first <= row <= block.last]
            for block in staying:
                far = sheet.walls[block.box][1] if block.kind == LEFT_WALL else block
                wanted[block] = (at[block] + at[far]) / 2
            blocks = staying + newcomers
            if len(blocks) > 1:
                blocks = _merge(sorted(blocks, key=place_of), wanted)
                for left, right in pairwise(blocks):
                    after[left].append(right)
            present[frame] = blocks
        at = {}
        _index(sheet, sheet.root, row, present, at)
    for members in arrangement.members.values():
        members[:] = _in_order(members, after)
    arrangement.number()


def _index(
    sheet: Sheet, frame: Box, row: int, present: dict[Box, list[Block]], at: dict[Block, float]
) -> None:
    """Number what the frame has in this row. This recurses only as deep as frames nest."""
    left, right = sheet.walls[frame]
    at[left] = len(at)
    for block in present[frame]:
        if block.first <= row <= block.last:
            if block.kind == LEFT_WALL:
                _index(sheet, block.box, row, present, at)
            else:
                at[block] = len(at)
    at[right] = len(at)


def _merge(blocks: list[Block], wanted: dict[Block, float]) -> list[Block]:
    """Sort by `wanted`. A block that wants nothing keeps its index."""
    pulled = sorted([block for block in blocks if block in wanted], key=wanted.__getitem__)
    if len(pulled) == len(blocks):
        return pulled
    moving = iter(pulled)
    return [next(moving) if block in wanted else block for block in blocks]


def _in_order(members: list[Block], after: dict[Block, list[Block]]) -> list[Block]:
    """One order that agrees with every row's, and otherwise with the old one."""
    index = {block: i for i, block in enumerate(members)}
    waiting = [0] * len(members)
    for block in members:
        for right in after[block]:
            waiting[index[right]] += 1
    ready = [i for i, count in enumerate(waiting) if not count]
    heapify(ready)
    order = []
    while ready:
        order.append(members[heappop(ready)])
        for right in after[order[-1]]:
            waiting[index[right]] -= 1
            if not waiting[index[right]]:
                heappush(ready, index[right])
    return order
