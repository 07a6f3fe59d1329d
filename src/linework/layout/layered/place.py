"""Give every block its x.

Requires order and sizes. Guarantees that blocks which share a row keep their distance, and that
every title has a gap between the lines that enter its frame. Within that, links are as straight
and frames as tight as they can be, and fans are centred.
"""

from __future__ import annotations

from itertools import pairwise
from math import ceil, inf
from typing import Final

from linework.layout.layered.bridges import bridge_length
from linework.layout.layered.fans import ARM, Fans
from linework.layout.layered.model import (
    GATE,
    LEFT_WALL,
    LINE,
    NODE,
    RIGHT_WALL,
    TITLE_INSET,
    Block,
    Sheet,
)
from linework.layout.layered.springs import RIGID, Springs

LINE_TO_NODE: Final = 16
LINE_TO_LINE: Final = 14
_LABEL_GAP: Final = 12
_LABEL_TO_LINE: Final = 20
_FRAME_GAP: Final = 24

# How hard things are pulled together; fans.py has what pulls against this.
_TIGHT_FRAME: Final = 16
_TIGHT_SHEET: Final = 18, 10  # for a width, and for a height, which the page has more of
_SQUEEZE: Final = 12  # more for a width, if that saves at least the share below
_WORTH: Final = 0.06
_NARROW: Final = 500  # and if the drawing is wider than this, which fits any column
_BRIDGE: Final = 3
_OVERFLOW: Final = 1000
_NEARLY: Final = 1.3  # a drawing that misses its limit by less is still kept as narrow as it can be

_FAR: Final = 1 << 24
_BUDGET: Final = 6_000_000


class Placement:
    """Places the blocks when made, as near to the width `limit` as their order allows."""

    def __init__(self, sheet: Sheet, limit: float) -> None:
        self._blocks, self._spent = sheet.blocks, False
        self._springs = springs = Springs(len(sheet.blocks))
        self._apart = apart = sheet.apart
        fans = Fans(sheet, springs)
        for string in sheet.strings:
            for left, right in pairwise(int(block.place) for block in string):
                springs.add(left, right, apart[left, right], _BRIDGE, 0)
        for (left, right), gap in apart.items():
            springs.add(left, right, gap, 0, RIGID)
        for frame, (left_wall, right_wall) in sheet.walls.items():
            tight = _TIGHT_FRAME if frame.parent else _TIGHT_SHEET[sheet.sideways]
            springs.add(int(left_wall.place), int(right_wall.place), 0, tight, 0)
        least = sheet.least_width
        if least <= _NEARLY * limit < inf:
            springs.add(0, len(sheet.blocks) - 1, int(max(least, limit)), _OVERFLOW, 0)
        self._fans = fans
        self.settle()
        if not sheet.sideways:
            if sheet.blocks[-1].x - sheet.blocks[0].x > _NARROW:
                self._squeeze(least)
        # Sideways a decision's two answers set the height, and they belong on both of its tips.
        elif not any(box.outline == "diamond" for box in sheet.nodes):
            self._squeeze(least)

    def _squeeze(self, least: float) -> None:
        """Let fans go off centre, but only for a drawing that is clearly narrower."""
        first, last = self._blocks[0], self._blocks[-1]
        wanted = (last.x - first.x) * (1 - _WORTH)
        if self._spent or wanted < least:
            return
        xs = [block.x for block in self._blocks]
        spring = self._springs.add(0, len(xs) - 1, 0, _SQUEEZE, 0)
        self.solve()
        if last.x - first.x <= wanted:
            self.settle()
            return
        self._springs.gap[spring] = _FAR
        for block, x in zip(self._blocks, xs, strict=True):
            block.x = x

    def settle(self) -> None:
        """Solve, and centre the fans."""
        self.solve()
        for _ in range(3):
            if self._spent or not self._fans.balance():
                break
            self.solve()

    def ask(self, left: Block, right: Block, gap: float, stiffness: int) -> int:
        """Wish for at least `gap` between the x of two blocks, from the next `solve` on."""
        return self._springs.add(int(left.place), int(right.place), gap, 0, stiffness)

    def withdraw(self, wish: int) -> None:
        self._springs.gap[wish] = -_FAR

    def solve(self) -> None:
        """Once the budget has run out, blocks are only pushed apart from where they are."""
        x = [block.x for block in self._blocks]
        if not self._spent:
            self._spent = not self._springs.solve(_BUDGET)
            x = x if self._spent and any(x) else self._springs.x[:]
        for block, value in zip(
            self._blocks, _pushed(x, self._apart) if self._spent else x, strict=True
        ):
            block.x = value

    def hold(self, left: Block, right: Block, gap: float) -> None:
        """Demand the same of two blocks that share a row."""
        pair = int(left.place), int(right.place)
        self._apart[pair] = max(gap, self._apart.get(pair, gap))
        self._springs.add(*pair, gap, 0, RIGID)


def separate(sheet: Sheet) -> None:
    """Requires order and sizes. Sets `apart` and `least_width`."""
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
        if sheet.node_gap > 2 * LINE_TO_NODE:
            # A line or a wall between two nodes is no longer enough to keep them apart.
            for left, right in pairwise(block for block in row if block.kind == NODE):
                pair = int(left.place), int(right.place)
                apart[pair] = max(
                    apart.get(pair, 0), left.right + right.left + ceil(sheet.node_gap)
                )
    for frame in sheet.frames[1:]:
        left, right = sheet.walls[frame]
        title = ceil(frame.title[0]) + 2 * TITLE_INSET if frame.title and not sheet.sideways else 0
        apart[int(left.place), int(right.place)] = max(title, left.right + right.left)
    sheet.apart = apart
    sheet.least_width = _pushed([0] * len(sheet.blocks), apart)[-1]


def reach(block: Block, row: int, side: int) -> float:
    """How far the block extends to the left (-1) or the right (1) in that row."""
    if block.label_row == row and block.kind == LINE and block.link and block.link.label:
        return ceil(block.link.label[0] / 2)
    return block.right if side > 0 else block.left


def _gap(sheet: Sheet, left: Block, right: Block, row: int) -> float:
    if left.kind == LEFT_WALL or right.kind == RIGHT_WALL:
        return 0
    if left.kind == NODE and right.kind == NODE:
        if link := sheet.bridges.get((left, right)):
            return bridge_length(sheet, link)
        return ceil(sheet.node_gap)
    if left.kind == RIGHT_WALL and right.kind == LEFT_WALL:
        return 0 if left.box.lane and right.box.lane else _FRAME_GAP
    if left.kind in (NODE, RIGHT_WALL) and right.kind in (NODE, LEFT_WALL):
        return _FRAME_GAP
    if NODE in (left.kind, right.kind):
        node, other = (left, right) if left.kind == NODE else (right, left)
        return ARM + 8 if other.kind == LINE and on_trunk(node, other) else LINE_TO_NODE
    if GATE in (left.kind, right.kind):
        return LINE_TO_NODE + 6
    # A label that stood as near to a bare line as to another label would seem to be that line's.
    return (LINE_TO_LINE, _LABEL_TO_LINE, _LABEL_GAP)[(left.label_row, right.label_row).count(row)]


def on_trunk(node: Block, line: Block) -> bool:
    """Whether the node branches off the trunk that the line carries on past it."""
    return any(
        pin.far.block.kind == LINE and pin.may_turn(-1) and pin.far.block is theirs[0].far.block
        for mine, theirs in ((node.ups, line.ups), (node.downs, line.downs))
        for pin in mine
    )


def _pushed(x: list[float], apart: dict[tuple[int, int], float]) -> list[float]:
    """Move blocks right until all keep their distance."""
    for pair in sorted(apart):
        left, right = pair
        if x[left] + apart[pair] > x[right]:
            x[right] = x[left] + apart[pair]
    return x
