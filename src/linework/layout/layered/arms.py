"""Lines that leave a node by its side and turn once, in the free part of its row."""

from __future__ import annotations

from collections import defaultdict
from typing import Final

from linework.layout.layered.model import (
    LEFT_WALL,
    LINE,
    NODE,
    PORT_GAP,
    STEM,
    TURN,
    Block,
    Pin,
    Sheet,
)
from linework.layout.layered.place import LINE_TO_LINE, LINE_TO_NODE, reach
from linework.layout.layered.titles import Zones

_SHORTEST: Final = 14
_WALL_GAP: Final = 12


class Arms:
    def __init__(self, sheet: Sheet, zones: Zones) -> None:
        self._sheet, self._zones = sheet, zones
        self._index = {
            block: i
            for number, row in enumerate(sheet.rows)
            for i, block in enumerate(row)
            if block.first == number
        }
        # For each side of a block, its arms: pins that share a trunk are in one list.
        self._taken: dict[tuple[Block, int], list[list[Pin]]] = defaultdict(list)

    def allowed(self, pin: Pin, side: int) -> bool:
        block, end = pin.block, pin.end
        if block.kind == TURN:
            return pin.low * side > 0
        if block.kind != NODE or not end or end.inner or end.label or end.side in (0, -side):
            return False
        box, taken = block.box, self._taken[block, side]
        neighbour = self._sheet.rows[block.first][self._index[block] + side]
        if (side > 0 and block.right > block.left) or (block, neighbour) in self._sheet.bridges:
            return False
        if not taken or self._joins(pin, side):
            return True
        return box.outline == "rectangle" and (
            len(taken) * PORT_GAP <= box.height - 2 * box.corner[1]
        )

    def _joins(self, pin: Pin, side: int) -> bool:
        taken = self._taken[pin.block, side]
        return bool(taken) and pin.share is not None and taken[-1][0].share == pin.share

    def take(self, pin: Pin, side: int, low: float, high: float, limit: float) -> float | None:
        """Give the pin an arm that turns between `low` and `high`, short of `limit`, if it can."""
        block, far = pin.block, pin.far.block
        length = max(_SHORTEST, pin.end.head + STEM) if pin.end else 0
        nearest = block.x + side * (block.left + length)
        if far.kind >= LEFT_WALL and (far.kind == LEFT_WALL) == (side < 0):
            nearest = low
        if side > 0:
            low, high = max(low, nearest), min(high, limit)
        else:
            low, high = max(low, limit), min(high, nearest)
        x = max(low, min(high, far.x))
        if low > high or not self._is_clear(pin, side, x):
            return None
        if self._joins(pin, side):
            self._taken[block, side][-1].append(pin)
        else:
            self._taken[block, side].append([pin])
        pin.arm = side
        return x

    def _is_clear(self, pin: Pin, side: int, x: float) -> bool:
        sheet, block, far = self._sheet, pin.block, pin.far.block
        number, upward = block.first, pin is pin.segment.lower
        if upward and any(
            post.x + start < x < post.x + stop for post, start, stop in self._zones.get(number, ())
        ):
            return False
        row, i = sheet.rows[number], self._index[block] + side
        while row[i].box.parent or row[i].kind < LEFT_WALL:
            other = row[i]
            distance = (other.x - x) * side - reach(other, number, -side)
            if other.kind < LEFT_WALL:
                if distance == 0 and other.kind == LINE and far.kind == LINE:
                    # The arm branches off a trunk that goes on past this row.
                    return any(p.far.block is other for p in (far.downs if upward else far.ups))
                for arm in self._taken.get((other, -side), ()):
                    for theirs in arm:
                        meet = theirs.x == x and theirs.far.block is far and far.kind == LINE
                        if (theirs.x - x) * side < LINE_TO_LINE and not meet:
                            return False
                return distance >= (LINE_TO_NODE if other.kind == NODE else LINE_TO_LINE)
            leaving = (other.kind == LEFT_WALL) == (side < 0)
            if distance >= (0 if leaving else _WALL_GAP):
                if leaving:
                    return True
                return distance >= _WALL_GAP
            past = (x - other.x) * side - reach(other, number, side)
            if past < (_WALL_GAP if leaving else 0):
                return False
            if (
                not leaving
                and other.box is not far.parent
                and other.box not in far.parent.ancestors()
            ):
                return False
            titled = sheet.sideways and other.kind == LEFT_WALL and other.box.title
            if titled and other.first == number:
                return False
            i += side
        return True

    def spread(self) -> None:
        """Set each arm's height, so that the arms of one side do not cross."""
        for (block, side), arms in self._taken.items():
            if len(arms) < 2:
                continue
            arms.sort(key=lambda arm: _nesting(arm[0], side))
            room = block.box.height - 2 * block.box.corner[1]
            step = 2 * (min(20, room / (len(arms) - 1)) // 2)
            for i, arm in enumerate(arms):
                for pin in arm:
                    pin.arm_y = (i - (len(arms) - 1) / 2) * step


def _nesting(pin: Pin, side: int) -> tuple[bool, float]:
    downward = pin is pin.segment.upper
    return downward, -side * pin.x if downward else side * pin.x
