"""Count the crossings of an order."""

from __future__ import annotations

from bisect import bisect_right

from linework.layout.layered.arrangement import Arrangement
from linework.layout.layered.model import Sheet


def count_crossings(arrangement: Arrangement) -> int:
    """The sum, over pairs that cross, of the product of their weights."""
    total = 0
    for segments, passing in zip(arrangement.sheet.channels, arrangement.passing, strict=True):
        lines = [
            (s.upper.block.place + s.upper.tilt, s.lower.block.place + s.lower.tilt, s.weight)
            for s in segments
        ]
        lines += [(block.place, block.place, block.weight) for block in passing]
        lines.sort()
        seen: list[float] = []
        for _, lower, weight in lines:
            at = bisect_right(seen, lower)
            total += weight * (len(seen) - at)
            seen[at:at] = [lower] * weight
    return total


def unavoidable(sheet: Sheet) -> int:
    """What the walls cost that links must cross in any order, to get in or out."""
    total = 0
    for channel in sheet.channels:
        for segment in channel:
            a, b = segment.upper.block.parent, segment.lower.block.parent
            while a is not b:
                if a.depth < b.depth:
                    a, b = b, a
                wall = sheet.walls[a][0]
                if wall.first <= segment.channel < wall.last:
                    total += segment.weight
                a = a.parent or a
    return total
