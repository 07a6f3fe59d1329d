"""Reorder row after row by where each block's links come from (Sugiyama's barycentres)."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import pairwise

from linework.layout.layered.arrangement import Arrangement, place_of
from linework.layout.layered.model import LEFT_WALL, Block, Box, Sheet


def sweep(arrangement: Arrangement, downward: bool) -> bool:
    """Return whether anything moved."""
    sheet = arrangement.sheet
    # For each row, the members of each frame that begin there.
    arriving: list[dict[Box, list[Block]]] = [{} for _ in range(len(sheet.channels) + 1)]
    for frame, members in arrangement.members.items():
        for block in members:
            arriving[block.first if downward else block.last].setdefault(frame, []).append(block)
    present: dict[Box, list[Block]] = {frame: [] for frame in sheet.frames}
    at: dict[Block, float] = {}
    neighbours: list[tuple[Block, Block]] = []
    rows = range(len(arriving))
    for row in rows if downward else reversed(rows):
        wanted: dict[Block, float] = {}
        for frame in reversed(arriving[row]):
            blocks = arriving[row][frame][:]
            for block in blocks:
                if block.kind == LEFT_WALL:
                    inside = arriving[row].get(block.box, ())
                    if pulls := [wanted[member] for member in inside if member in wanted]:
                        wanted[block] = sum(pulls) / len(pulls)
                elif pins := block.ups if downward else block.downs:
                    pull = 0.0
                    for pin in pins:
                        pull += at[pin.far.block] + pin.far.tilt
                    wanted[block] = pull / len(pins)
            for block in present[frame]:
                if block.first <= row <= block.last:
                    blocks.append(block)
                    far = sheet.walls[block.box][1] if block.kind == LEFT_WALL else block
                    wanted[block] = (at[block] + at[far]) / 2
            if len(blocks) > 1:
                blocks.sort(key=place_of)
                blocks = _merge(blocks, wanted)
                neighbours += pairwise(blocks)
            present[frame] = blocks
        at = {}
        _index(sheet, sheet.root, row, present, at)
    if moved := any(left.place > right.place for left, right in neighbours):
        _reorder(arrangement, neighbours)
    return moved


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


def _reorder(arrangement: Arrangement, neighbours: list[tuple[Block, Block]]) -> None:
    """Take an order that agrees with every row's, and otherwise with the old one."""
    rights: dict[Block, list[Block]] = {}
    waiting: dict[Block, int] = {}
    for left, right in neighbours:
        rights.setdefault(left, []).append(right)
        waiting[right] = waiting.get(right, 0) + 1
    for members in arrangement.members.values():
        ready = [(block.place, block) for block in members if block not in waiting]
        members.clear()
        while ready:
            block = heappop(ready)[1]
            members.append(block)
            for right in rights.get(block, ()):
                waiting[right] -= 1
                if not waiting[right]:
                    heappush(ready, (right.place, right))
    arrangement.number()
