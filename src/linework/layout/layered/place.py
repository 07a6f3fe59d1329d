"""Give every block its x.

Requires order and sizes. Guarantees that blocks which share a row keep their distance, and that
every title has a gap between the lines that enter its frame. Within that, links are as straight
and frames as tight as they can be, and fans are centred.
"""

from __future__ import annotations

from math import ceil, inf
from typing import Final

from linework.layout.layered.fans import Fans
from linework.layout.layered.model import (
    GATE,
    LEFT_WALL,
    LINE,
    NODE,
    RIGHT_WALL,
    TITLE_INSET,
    Block,
    Box,
    Sheet,
)
from linework.layout.layered.springs import RIGID, Springs
from linework.layout.layered.titles import Zones, reserve_titles

LINE_TO_NODE: Final = 18
LINE_TO_LINE: Final = 14
_LABEL_GAP: Final = 10
_FRAME_GAP: Final = 24
_LANE_GAP: Final = 8
_TIGHT_FRAME: Final = 24
_TIGHT_SHEET: Final = 2
_OVERFLOW: Final = 1000
_BUDGET: Final = 6_000_000


def place_blocks(sheet: Sheet, limit: float) -> Zones:
    """Stay within the width `limit` if the order allows. Return the room kept for titles."""
    springs = Springs(len(sheet.blocks))
    fans = Fans(sheet, springs)
    apart = _separations(sheet)
    for (left, right), gap in apart.items():
        springs.add(left, right, gap, 0, RIGID)
    for frame, (left_wall, right_wall) in sheet.walls.items():
        left, right = int(left_wall.place), int(right_wall.place)
        apart[left, right] = gap = max(apart.get((left, right), 0), _least_width(sheet, frame))
        springs.add(left, right, gap, _TIGHT_FRAME if frame.parent else _TIGHT_SHEET, RIGID)
    least = _pushed([0] * len(sheet.blocks), apart)[-1]
    if least <= limit < inf:
        springs.add(0, len(sheet.blocks) - 1, int(limit), _OVERFLOW, 0)

    def solve() -> None:
        x = springs.x if springs.solve(_BUDGET) else _pushed(springs.x[:], apart)
        for block, value in zip(sheet.blocks, x, strict=True):
            block.x = value

    solve()
    for _ in range(3):
        if not fans.balance():
            break
        solve()
    if fans.clear_corners():
        solve()
    zones, demands = reserve_titles(sheet)
    for left_block, right_block, gap in demands:
        left, right = int(left_block.place), int(right_block.place)
        apart[left, right] = max(gap, apart.get((left, right), gap))
        springs.add(left, right, gap, 0, RIGID)
    if any(right.x - left.x < gap for left, right, gap in demands):
        solve()
        if fans.balance():
            solve()
    return zones


def _least_width(sheet: Sheet, frame: Box) -> float:
    if not frame.parent:
        return 0
    left, right = sheet.walls[frame]
    title = ceil(frame.title[0]) + 2 * TITLE_INSET if frame.title and not sheet.sideways else 0
    return max(title, left.right + right.left)


def _separations(sheet: Sheet) -> dict[tuple[int, int], float]:
    """The least distance between the x of neighbours in a row, by their places."""
    apart: dict[tuple[int, int], float] = {}
    for number, row in enumerate(sheet.rows):
        left = row[0]
        for right in row[1:]:
            pair = int(left.place), int(right.place)
            if pair not in apart or number in (left.label_row, right.label_row):
                gap = reach(left, number, 1) + reach(right, number, -1)
                gap += _gap(sheet, left, right, number)
                apart[pair] = max(gap, apart.get(pair, 0))
            left = right
    return apart


def reach(block: Block, row: int, side: int) -> float:
    """How far the block extends to the left (-1) or the right (1) in that row."""
    if block.label_row == row and block.kind == LINE and block.link and block.link.label:
        return ceil(block.link.label[0] / 2)
    return block.right if side > 0 else block.left


def _gap(sheet: Sheet, left: Block, right: Block, row: int) -> float:
    if left.kind == LEFT_WALL or right.kind == RIGHT_WALL:
        return 0
    if left.kind == NODE and right.kind == NODE:
        return ceil(sheet.node_gap)
    if left.kind == RIGHT_WALL and right.kind == LEFT_WALL:
        return _LANE_GAP if left.box.lane and right.box.lane else _FRAME_GAP
    if left.kind in (NODE, RIGHT_WALL) and right.kind in (NODE, LEFT_WALL):
        return _FRAME_GAP
    if NODE in (left.kind, right.kind):
        return LINE_TO_NODE
    if GATE in (left.kind, right.kind):
        return LINE_TO_NODE + 6
    return _LABEL_GAP + 2 if row in (left.label_row, right.label_row) else LINE_TO_LINE


def _pushed(x: list[float], apart: dict[tuple[int, int], float]) -> list[float]:
    """Move blocks right until all keep their distance."""
    for (left, right), gap in sorted(apart.items()):
        x[right] = max(x[right], x[left] + gap)
    return x
