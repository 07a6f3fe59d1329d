"""Count the crossings of an order."""

from __future__ import annotations

from bisect import bisect_right
from math import inf

from linework.layout.layered.arrangement import Arrangement
from linework.layout.layered.model import Sheet


def count_crossings(arrangement: Arrangement) -> int:
    """The sum, over pairs that cross, of the product of their weights."""
    total = 0
    for channel in arrangement.lines:
        if len(channel) < 2:
            continue
        lines = [(a.place + i, b.place + j, weight) for a, i, b, j, weight in channel]
        lines.sort()
        seen = [-inf]
        for _, lower, weight in lines:
            if lower >= seen[-1]:
                seen += [lower] * weight
                continue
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
