"""Count the crossings of an order."""

from __future__ import annotations

from bisect import bisect_right
from math import inf

from linework.layout.layered.model import LayeredGraph
from linework.layout.layered.order.arrangement import Arrangement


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


def unavoidable(graph: LayeredGraph) -> int:
    """What the borders cost that arcs must cross in any order, to get in or out."""
    total = 0
    for channel in graph.channels:
        for segment in channel:
            a, b = segment.upper.node.parent, segment.lower.node.parent
            while a is not b:
                if a.depth < b.depth:
                    a, b = b, a
                border = graph.borders[a][0]
                if border.first <= segment.channel < border.last:
                    total += segment.weight
                a = a.parent or a
    return total
