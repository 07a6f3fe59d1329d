"""An order of blocks, held as the order of each frame's members."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from operator import attrgetter

from linework.layout.layered.model import LEFT_WALL, Block, Box, Sheet

place_of: Callable[[Block], float] = attrgetter("place")


class Arrangement:
    """Among its siblings, a frame is stood for by its left wall."""

    def __init__(self, sheet: Sheet, order: list[Block]) -> None:
        self.sheet = sheet
        self.members: dict[Box, list[Block]] = {frame: [] for frame in sheet.frames}
        self.passing: list[list[Block]] = [[] for _ in sheet.channels]
        """For each channel, the blocks that run straight through it."""
        for block in sheet.blocks:
            if block.kind < LEFT_WALL:
                self.members[block.parent].append(block)
            elif block.kind == LEFT_WALL and block.box.parent:
                self.members[block.box.parent].append(block)
            if block.weight:
                for channel in range(block.first, block.last):
                    self.passing[channel].append(block)
        self.lines = [
            [(s.upper.block, s.upper.tilt, s.lower.block, s.lower.tilt, s.weight) for s in segments]
            + [(block, 0.0, block, 0.0, block.weight) for block in passing]
            for segments, passing in zip(sheet.channels, self.passing, strict=True)
        ]
        """Those and its segments, each as the block and tilt at both ends, and its weight."""
        self.follow(order)

    def follow(self, order: list[Block]) -> None:
        """Come as near to `order` as frames allow: each goes where its first member is."""
        for place, block in enumerate(order):
            block.place = place
        for frame in reversed(self.sheet.frames):
            members = self.members[frame]
            members.sort(key=place_of)
            self.sheet.walls[frame][0].place = members[0].place if members else len(order)
        self.number()

    def number(self) -> None:
        """Set `order` and each place, after putting lanes back together and in their order."""
        for frame, members in self.members.items():
            if frame.has_lanes:
                lanes = [self.sheet.walls[child][0] for child in frame.children if child.lane]
                at = min(map(members.index, lanes))
                members[at:] = lanes + [block for block in members[at:] if block not in lanes]
        self.order: list[Block] = []
        self._list(self.sheet.root, self.order)
        for block, place in zip(self.order, count(0.0)):  # tilts add quicker to floats
            block.place = place

    def _list(self, frame: Box, order: list[Block]) -> None:
        """Add the frame's blocks from wall to wall. This recurses only as deep as frames nest."""
        left, right = self.sheet.walls[frame]
        order.append(left)
        for block in self.members[frame]:
            if block.kind == LEFT_WALL:
                self._list(block.box, order)
            else:
                order.append(block)
        order.append(right)
