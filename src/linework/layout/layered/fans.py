"""The springs that make links straight and fans symmetric."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from typing import Final

from linework.layout.layered.model import GATE, LEFT_WALL, LINE, NODE, TURN, Block, Pin, Sheet
from linework.layout.layered.springs import Springs

ARM: Final = 18
"""The shortest line from the side of a node to its bend."""

_STAIR: Final = 60
"""Sealed groups are lined up, unless a shift this small makes their link straight."""

# How hard each kind of segment pulls its two blocks into line.
_UNBROKEN: Final = 64  # two stretches of one link
_SPINE: Final = 32  # the main path
_FAMILY: Final = 16  # a subclass; its parent stays centred even at some cost in width
_BRANCH: Final = 10  # one of a fan; two together must not outweigh the main path
_LONG: Final = 6  # the only way on, but skipping ranks or running back
_MESH: Final = 3  # from one fan into another
_MINOR: Final = 2  # gives way to all others
_GRID: Final = 40  # between the shelves of a stacked fan
_CENTRED: Final = 10  # a gate, towards the middle of its frame


class Fans:
    def __init__(self, sheet: Sheet, springs: Springs) -> None:
        self._sheet, self._springs = sheet, springs
        self._spring: dict[Pin, int] = {}
        """By the segment's upper pin."""
        self._fans: list[list[Pin]] = []
        leading = _leading(sheet)
        pulls: list[tuple[int, Pin]] = []
        for channel in sheet.channels:
            for segment in channel:
                if segment.upper.block.kind < LEFT_WALL > segment.lower.block.kind:
                    pulls.append((_stiffness(segment.upper, segment.lower, leading), segment.upper))
        pulls.sort(key=lambda pull: -pull[0])
        for stiffness, pin in pulls:
            gap = _fixed(pin) - _fixed(pin.far)
            if pin.block.box.sealed and pin.far.block.box.sealed and abs(gap) > _STAIR:
                gap = 0
            above, below = int(pin.block.place), int(pin.far.block.place)
            self._spring[pin] = springs.add(above, below, gap, stiffness, stiffness)
        if any(box.shelf for box in sheet.nodes):
            self._line_up_shelves()
        self._centred: list[tuple[Block, int, int]] = []
        bridged = {block for block, _ in sheet.bridges}
        for block in sheet.blocks:
            alone = not (block.ups or block.downs or block in bridged)
            if block.kind == GATE or (block.kind == NODE and (alone or block.parent.lane)):
                self._centre(block)
            for pins in block.ups, block.downs:
                if len(pins) > 1 and block.kind != LINE:
                    fan = [pin for pin in pins if _is_branch(pin, leading)]
                    if len(fan) > 1 and len(fan) == leading[pins[0]][1]:
                        self._fans.append(fan)

    def _line_up_shelves(self) -> None:
        """The leaves of a stacked fan form a grid."""
        fans: dict[Hashable, dict[int, list[Block]]] = defaultdict(lambda: defaultdict(list))
        for block in self._sheet.blocks:
            pins = block.ups + block.downs
            if block.kind == NODE and len(pins) == 1 and pins[0].mate:
                fans[pins[0].mate.block, block.parent][block.first].append(block)
        for rows in fans.values():
            for above, below in pairwise(rows[row] for row in sorted(rows)):
                if (above[0].box.shelf or below[0].box.shelf) and len(above) == len(below) > 1:
                    for a, b in zip(above, below, strict=True):
                        self._springs.add(int(a.place), int(b.place), 0, _GRID, _GRID)

    def _centre(self, block: Block) -> None:
        left, right = self._sheet.walls[block.parent]
        stiffness = _CENTRED if block.kind == GATE else _LONG if block.parent.lane else 1
        place = int(block.place)
        from_left = self._springs.add(int(left.place), place, 0, stiffness, stiffness)
        to_right = self._springs.add(place, int(right.place), 0, stiffness, stiffness)
        self._centred.append((block, from_left, to_right))

    def balance(self) -> bool:
        """Ask for each fan to be centred as it is now spread. Return whether that is news."""
        gaps, news = self._springs.gap, False
        for fan in self._fans:
            block = fan[0].block
            xs = [pin.far.block.x + _fixed(pin.far) for pin in fan]
            centre = xs[len(xs) // 2] if len(xs) % 2 else (xs[0] + xs[-1]) // 2
            news = news or centre != block.x
            least = block.left + ARM if _branches_from_tips(fan) else 0
            for pin, x in zip(fan, xs, strict=True):
                offset = x - centre
                if 0 < abs(offset) < least:
                    offset, news = least if offset > 0 else -least, True
                offset -= _fixed(pin.far)
                if pin in self._spring:
                    gaps[self._spring[pin]] = offset
                else:
                    gaps[self._spring[pin.far]] = -offset
        for block, from_left, to_right in self._centred:
            left, right = self._sheet.walls[block.parent]
            start, stop = left.x, right.x
            if block.kind == NODE:
                start, stop = start + left.right, stop - right.left
            centre = (start + stop) // 2
            news = news or (centre != block.x and gaps[from_left] != centre - left.x)
            gaps[from_left], gaps[to_right] = centre - left.x, right.x - centre
        return news


def _fixed(pin: Pin) -> float:
    """The offset of a pin that can't slide."""
    pinned = pin.block.kind == TURN or (pin.end and pin.end.offset is not None)
    return pin.low if pinned else 0


def _branches_from_tips(fan: list[Pin]) -> bool:
    end = fan[0].end
    return bool(end and end.is_source and end.box.outline == "diamond" and len(fan) < 4)


def _leading(sheet: Sheet) -> dict[Pin, tuple[bool, int]]:
    """For each pin, whether it is among those that place its block, and how many those are.

    They are the pins of short links, or just the one that the main path takes.
    """
    onward: dict[Block, int] = {}
    leading: dict[Pin, tuple[bool, int]] = {}
    for downward in True, False:
        onward.clear()
        for block in sorted(sheet.blocks, key=lambda block: block.first, reverse=downward):
            pins = block.downs if downward else block.ups
            if not pins:
                continue
            own = block.kind == NODE
            if len(pins) == 1:
                leading[pins[0]] = True, 1
                onward[block] = onward.get(pins[0].far.block, 0) + own
                continue
            if block.kind == LINE:
                chosen = [max(pins, key=lambda pin: pin.segment.weight)]
                if chosen[0].far.block.kind != LINE or chosen[0].far.block.link:
                    chosen = pins
            else:
                chosen = [pin for pin in pins if not pin.segment.minor] or pins
                chosen = _main_path(chosen, onward) if own else chosen
            onward[block] = max(onward.get(pin.far.block, 0) for pin in chosen) + own
            leading |= dict.fromkeys(pins, (False, len(chosen)))
            leading |= dict.fromkeys(chosen, (True, len(chosen)))
    return leading


def _main_path(pins: list[Pin], onward: dict[Block, int]) -> list[Pin]:
    if not 1 < len(pins) < 4 or pins[0].is_stem():
        return pins
    *others, longest = sorted(pins, key=lambda pin: onward.get(pin.far.block, 0))
    first, second = onward.get(longest.far.block, 0), onward.get(others[-1].far.block, 0)
    if first > 2 * second:
        return [longest]
    # Of a decision's two branches, the one that joins others gives way.
    alone = [pin for pin in pins if pin.mate and len(pin.mate.block.ups) == 1]
    return alone if len(pins) == 2 and len(alone) == 1 and _branches_from_tips(pins) else pins


def _is_branch(pin: Pin, leading: dict[Pin, tuple[bool, int]]) -> bool:
    """Whether the pin is one of a fan, and what it leads to depends on it alone."""
    if pin.far.block.kind >= LEFT_WALL or (pin.end and pin.end.offset is not None):
        return False
    return leading[pin][0] and leading.get(pin.mate or pin.far) == (True, 1)


def _stiffness(upper: Pin, lower: Pin, leading: dict[Pin, tuple[bool, int]]) -> int:
    (above, fan_out), (below, fan_in) = leading[upper], leading[lower]
    lanes = upper.block.parent.lane and upper.block.parent is not lower.block.parent
    if lanes or not (above and below):
        return _MINOR
    if fan_out == fan_in == 1:
        if upper.block.kind == lower.block.kind == LINE:
            return _UNBROKEN
        return _LONG if upper.segment.minor else _SPINE
    if 1 not in (fan_out, fan_in):
        return _MESH
    return _FAMILY if upper.is_stem() or lower.is_stem() else _BRANCH
