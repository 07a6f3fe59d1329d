"""Find each title a gap between the lines that enter through the top of its cluster."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from math import ceil
from typing import Final

from linework.layout.layered.model import (
    PORT_DUMMY,
    TITLE_CLEARANCE,
    TITLE_INSET,
    LayeredGraph,
    LayerNode,
    Vertex,
)
from linework.layout.layered.position.placement import Placement

_CORNER: Final = 16
"""The corner is where a title is looked for, which is worth this much width."""


def reserve_titles(graph: LayeredGraph, placement: Placement) -> bool:
    """Keep ports out of each title's gap and widen it as needed. Return whether anything moved.

    Requires ports, to see where the lines would like to be.
    """
    moved = False
    for cluster in graph.clusters:
        if graph.sideways or not cluster.title:
            continue
        left, right = graph.borders[cluster]
        need = ceil(cluster.title[0]) + 2 * TITLE_CLEARANCE
        inset = TITLE_INSET - TITLE_CLEARANCE
        # What bounds the gaps: a node, and the offsets from it of its first and its last line.
        posts: list[tuple[LayerNode, float, float]] = [(left, inset, inset)]
        posts += [(b, b.ups[0].x - b.x, b.ups[-1].x - b.x) for b in entering(graph, cluster)]
        posts.append((right, -inset, -inset))
        gaps = list(pairwise(posts))
        lacks = [max(0, need - (b.x + first - a.x - last)) for (a, _, last), (b, first, _) in gaps]
        best = min(range(len(gaps)), key=lambda i: lacks[i] + (_CORNER if i else 0))
        (a, _, last), (b, first, _) = gaps[best]
        for port in a.ups:
            port.high = max(port.low, min(port.high, last - (a.ups[-1].base - port.base)))
        for port in b.ups:
            port.low = min(port.high, max(port.low, first + port.base))
        last = max(last, a.ups[-1].high) if a.ups else last
        first = min(first, b.ups[0].low) if b.ups else first
        placement.hold(a, b, need + last - first)
        graph.title_gaps.setdefault(left.first, []).append((a, last, last + need))
        moved = moved or b.x - a.x < need + last - first
    return moved


def entering(graph: LayeredGraph, cluster: Vertex) -> list[LayerNode]:
    """The nodes whose lines pass the cluster's title."""
    left, right = graph.borders[cluster]
    return [
        node
        for node in graph.nodes[int(left.place) : int(right.place)]
        if node.first == left.first
        and node.ups
        and not (node.kind == PORT_DUMMY and node.vertex is cluster)
    ]


def title_start(left: float, right: float, width: float, lines: Iterable[float]) -> float | None:
    """The leftmost x at which a title clears the lines, if there is one."""
    start = left + TITLE_INSET
    for x in sorted(lines):
        if x >= start + width + TITLE_CLEARANCE:
            break
        start = max(start, x + TITLE_CLEARANCE)
    return start if start + width <= right - TITLE_INSET else None
