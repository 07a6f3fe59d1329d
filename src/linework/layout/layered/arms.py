"""Lines that leave a node by its side and turn once, in the free part of its row."""

from __future__ import annotations

from collections import defaultdict
from itertools import chain
from math import ceil
from typing import Final

from linework.layout.layered.model import (
    LEFT_WALL,
    LINE,
    NODE,
    PORT_GAP,
    RIGHT_WALL,
    STEM,
    TURN,
    WIDE_HEAD,
    Block,
    Pin,
    Sheet,
)
from linework.layout.layered.place import LINE_TO_LINE, LINE_TO_NODE, reach

_SHORTEST: Final = 14
_STAGGER: Final = 7
_WALL_GAP: Final = 12


class Arms:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._index = {
            block: i
            for number, row in enumerate(sheet.rows)
            for i, block in enumerate(row)
            if block.first == number
        }
        # For each side of a block, its arms: pins that share a trunk are in one list.
        self._taken: dict[tuple[Block, int], list[list[Pin]]] = defaultdict(list)

    def _allowed(self, pin: Pin, side: int) -> bool:
        block = pin.block
        if block.kind == TURN:
            return pin.low * side > 0
        if not pin.may_turn(side):
            return False
        box, taken = block.box, self._taken[block, side]
        if (block, self._sheet.rows[block.first][self._index[block] + side]) in self._sheet.bridges:
            return False
        if not taken or self._joins(pin, side):
            return True
        # An end label needs the side to itself.
        if any(each.end and each.end.label for each in (pin, taken[0][0])):
            return False
        return box.outline == "rectangle" and (
            len(taken) * PORT_GAP <= box.height - 2 * box.corner[1]
        )

    def _joins(self, pin: Pin, side: int) -> bool:
        taken = self._taken[pin.block, side]
        return bool(taken) and pin.share is not None and taken[-1][0].share == pin.share

    def find(self, pin: Pin, side: int, low: float, high: float) -> float | None:
        """Where between `low` and `high` an arm for the pin could turn, if anywhere."""
        if not self._allowed(pin, side):
            return None
        far = pin.far.block
        nearest = pin.block.x + side * arm_reach(pin, side)
        if far.kind != (RIGHT_WALL if side > 0 else LEFT_WALL):
            low, high = (max(low, nearest), high) if side > 0 else (low, min(high, nearest))
        x = max(low, min(high, far.x))
        return x if low <= high and self._is_clear(pin, side, x) else None

    def take(self, pin: Pin, side: int) -> None:
        if self._joins(pin, side):
            self._taken[pin.block, side][-1].append(pin)
        else:
            self._taken[pin.block, side].append([pin])
        pin.arm = side

    def _is_clear(self, pin: Pin, side: int, x: float) -> bool:
        block, far = pin.block, pin.far.block
        number, upward = block.first, pin is pin.segment.lower
        zones = self._sheet.zones.get(number, ()) if upward else ()
        if any(post.x + start < x < post.x + stop for post, start, stop in zones):
            return False
        row = self._sheet.rows[number]
        for other in row[self._index[block] + side :: side]:
            if other.kind >= LEFT_WALL:
                if other.box.parent and not self._may_pass(pin, side, x, other):
                    return False
                continue
            distance = (other.x - x) * side - reach(other, number, -side)
            if distance == 0 and other.kind == LINE and far.kind == LINE:
                # The arm branches off a trunk that goes on past this row.
                return any(p.far.block is other for p in (far.downs if upward else far.ups))
            for theirs in chain(*self._taken.get((other, -side), ())):
                meet = theirs.x == x and theirs.far.block is far and far.kind == LINE
                if (theirs.x - x) * side < LINE_TO_LINE and not meet:
                    return False
            return distance >= (LINE_TO_NODE if other.kind == NODE else LINE_TO_LINE)
        return True

    def _may_pass(self, pin: Pin, side: int, x: float, wall: Block) -> bool:
        """Whether the arm stops well short of the wall, or has reason and room to cross it."""
        leaving = (wall.kind == LEFT_WALL) == (side < 0)
        inside, outside = wall.left + wall.right, _WALL_GAP
        beyond = (x - wall.x) * side
        if beyond <= -(inside if leaving else outside):
            return True
        if beyond < (outside if leaving else inside) or (pin.end and pin.end.label):
            return False
        goal = pin.far.block.parent
        if not (leaving or wall.box.lane or wall.box is goal or wall.box in goal.ancestors()):
            return False
        titled = self._sheet.sideways and wall.kind == LEFT_WALL and wall.box.title
        return not (titled and wall.first == pin.block.first)

    def _faces_arm(self, pin: Pin, side: int) -> bool:
        """Whether its arrow and one across the trunk would look like one with two heads."""
        far = pin.far.block
        if (
            far.kind != LINE
            or not (pin.end and pin.end.head)
            or pin.block.box.outline != "rectangle"
        ):
            return False
        branches = far.downs if pin is pin.segment.lower else far.ups
        return any(branch.far.arm == -side for branch in branches)

    def spread(self) -> None:
        """Set each arm's height, so that the arms of one side do not cross."""
        for (block, side), arms in self._taken.items():
            if len(arms) == 1 and self._faces_arm(arms[0][0], side):
                arms[0][0].arm_y = side * min(
                    _STAGGER, max(0, block.box.height // 2 - block.box.corner[1])
                )
            if len(arms) < 2:
                continue
            arms.sort(key=lambda arm: _nesting(arm[0], side))
            room = block.box.height - 2 * block.box.corner[1]
            step = 2 * (min(20, room / (len(arms) - 1)) // 2)
            for i, arm in enumerate(arms):
                for pin in arm:
                    pin.arm_y = (i - (len(arms) - 1) / 2) * step


def arm_reach(pin: Pin, side: int) -> float:
    """The least distance from the block's x at which an arm can turn."""
    block, end = pin.block, pin.end
    if not end:
        return block.left
    length = max(
        _SHORTEST,
        end.head + STEM * (1 + (end.head >= WIDE_HEAD)),
        ceil(end.label[0]) + 12 if end.label else 0,
    )
    return max(block.left + length, block.right + 8 if side > 0 else 0)


def _nesting(pin: Pin, side: int) -> tuple[bool, float]:
    downward = pin is pin.segment.upper
    return downward, -side * pin.x if downward else side * pin.x
