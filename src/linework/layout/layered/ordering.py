"""Put all blocks in one left-to-right order with few crossings.

Guarantees that the blocks of a frame lie together between its walls, in every row alike, so
frames are rectangles that hold only their members. The author's order stands unless another
has fewer crossings.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from math import inf
from random import Random
from typing import Final

from linework.layout.layered.arrangement import Arrangement
from linework.layout.layered.authored import depth_first, misfolded, unmirrored
from linework.layout.layered.bridges import strings_joined
from linework.layout.layered.crossings import count_crossings, unavoidable
from linework.layout.layered.lines import LINK_WEIGHT
from linework.layout.layered.model import LINE, NODE, Block, Sheet
from linework.layout.layered.sifting import sift
from linework.layout.layered.sweeps import sweep

_FEW: Final = 3
_SWEEPS: Final = 10
_SIFTS: Final = 3
_MOST_STARTS: Final = 4
_SIMPLE: Final = 20
_SMALL: Final = 60
_MEDIUM: Final = 200
"""In links."""
_WORK: Final = 20_000_000


def order_blocks(sheet: Sheet) -> None:
    """Sort `blocks` and fill `rows`. Pins are sorted too, by where they lead."""
    for channel in sheet.channels:
        for segment in channel:
            for pin in segment.upper, segment.lower:
                if pin.end and pin.end.offset is not None:
                    pin.tilt = 1e-7 * pin.end.offset / (pin.block.box.width or 1)
    with strings_joined(sheet):
        _Sorter(sheet).sort()
    if len(sheet.frames) > 1:
        _let_lines_out(sheet)
    sheet.rows = [[] for _ in range(len(sheet.channels) + 1)]
    for block in sheet.blocks:
        for row in range(block.first, block.last + 1):
            sheet.rows[row].append(block)
        for pins in block.ups, block.downs:
            if len(pins) > 1:
                pins.sort(key=lambda pin: (pin.tilt, pin.far.block.place + pin.far.tilt))


def _let_lines_out(sheet: Sheet) -> None:
    """A link that would run far along the inside of a wall, only to leave, runs outside it."""
    blocks = sheet.blocks
    node_rows = sorted({block.first for block in blocks if block.kind == NODE})
    for line in blocks[:]:
        if (
            line.kind != LINE
            or bisect_right(node_rows, line.last) - bisect_left(node_rows, line.first) < 2
        ):
            continue
        for side in -1, 1:
            while not line.parent.lane and line.parent.parent:
                wall = sheet.walls[line.parent][side > 0]
                at, out = int(line.place), int(wall.place)
                between = blocks[at + side : out : side]
                if not _leaves(line, sheet.walls[line.parent]) or any(
                    other.first <= line.last and line.first <= other.last for other in between
                ):
                    break
                blocks.insert(out, blocks.pop(at))
                line.parent = line.box = line.parent.parent
                for place in range(min(at, out), max(at, out) + 1):
                    blocks[place].place = place


def _leaves(line: Block, walls: tuple[Block, Block]) -> bool:
    return any(
        not walls[0].place < pin.far.block.place < walls[1].place for pin in line.ups + line.downs
    )


class _Sorter:
    """Improves on the author's order, and remembers the best order that it meets."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._authored = depth_first(sheet)
        self._arrangement = Arrangement(sheet, self._authored)
        self._floor = unavoidable(sheet)
        self._folded = any(box.fold for box in sheet.nodes)
        self._least = inf
        self._best: list[Block] = []

    def sort(self) -> None:
        sheet = self._sheet
        if self._note():
            self._improve()
            self._best = unmirrored(self._arrangement, self._best, self._authored)
        sheet.blocks, sheet.crossings = self._best, self._least
        for place, block in enumerate(sheet.blocks):
            block.place = place

    def _note(self) -> float:
        """Return the crossings as things stand. A stretch of a fold out of turn counts as one."""
        count = (count_crossings(self._arrangement) - self._floor) / LINK_WEIGHT**2
        if self._folded:
            count += misfolded(self._arrangement.order)
        if count < self._least:
            self._least, self._best = count, self._arrangement.order
        return count

    def _improve(self) -> None:
        arrangement, links = self._arrangement, len(self._sheet.legs)
        channels = list(zip(self._sheet.channels, arrangement.passing, strict=True))
        sweeps = _WORK // sum(8 * (len(segments) + len(passing)) for segments, passing in channels)
        sifts = _WORK // sum(len(s) * (len(s) + 2 * len(passing)) for s, passing in channels)
        # A few crossings can often be mended without disturbing the rest.
        if self._least <= _FEW and sifts:
            sift(arrangement, drift=False)
            self._note()
        patient = links > _SMALL
        for start in range(_MOST_STARTS):
            if not self._least or start >= self._starts():
                return
            if start:
                shuffled = Random(start).sample(self._authored, len(self._authored))
                arrangement.follow(shuffled if start > 1 else self._authored)
            count = self._sweep(start % 2 == 0, min(_SWEEPS, sweeps), patient)
            for turn in range(min(_SIFTS, sifts)):
                if not self._least:
                    return
                # Moving between equally good places lets a node and its lines pass another.
                sift(arrangement, drift=turn % 2 == 1)
                before, count = count, self._note()
                if count >= before and (turn or not patient):
                    break

    def _starts(self) -> int:
        """A small drawing is ordered in several styles, so each gets one start as a rule."""
        links = len(self._sheet.legs)
        if links > _SMALL:
            return 1 + (links <= _MEDIUM)
        # The last crossing of a simple drawing is the one that shows most.
        return _MOST_STARTS if links <= _SIMPLE and self._least <= 1 else 1

    def _sweep(self, downward: bool, most: int, patient: bool) -> float:
        """Sweep to and fro, leave the best order that this reaches, and return its crossings."""
        arrangement = self._arrangement
        least, count, kept, misses = inf, inf, [], 0
        for turn in range(max(1, most)):
            if sweep(arrangement, downward == (turn % 2 == 0)) or not turn:
                count = self._note()
            if count < least:
                least, kept = count, arrangement.order
            else:
                misses += 1
            if misses > patient or not least:
                break
        if kept is not arrangement.order:
            arrangement.follow(kept)
        return least
