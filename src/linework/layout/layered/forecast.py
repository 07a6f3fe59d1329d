"""Tell roughly how an ordered graph will turn out, without placing anything."""

from __future__ import annotations

from itertools import accumulate
from math import sqrt
from typing import Final

from linework.layout.fragment import Measures
from linework.layout.layered.model import EDGE_DUMMY, REAL, LayeredGraph
from linework.layout.layered.rank.wrapping import breadth, extent

_FOLDED: Final = 7


def forecast(graph: LayeredGraph) -> Measures:
    """Requires order and sizes."""
    return _measures(graph, graph.least_width, graph.crossings)


def at_best(graph: LayeredGraph) -> Measures:
    """Requires rows. No order can do better than this."""
    return _measures(graph, breadth(graph), 0)


def _measures(graph: LayeredGraph, across: float, crossings: float) -> Measures:
    heights = [30.0] * (len(graph.channels) + 1)
    bends = 0
    for node in graph.nodes:
        if node.kind == REAL:
            heights[node.first] = max(heights[node.first], node.vertex.height + graph.layer_gap)
        elif node.kind == EDGE_DUMMY and len(node.ups) + len(node.downs) > 2:
            bends += len(node.ups) + len(node.downs) - 2
    ys = list(accumulate(heights))
    length = 0.0
    for leg in graph.legs:
        length += sqrt(ys[leg.segments[-1].channel + 1] - ys[leg.segments[0].channel])
        bends += 1 + 2 * leg.segments[0].minor
    length += sqrt(graph.layer_gap) * len(graph.flats) / 2
    width, height = (extent(graph), across) if graph.sideways else (across, ys[-1] - 60)
    displaced = sum(vertex.shelf > 0 for vertex in graph.vertices)
    if any(vertex.fold for vertex in graph.vertices):
        # A fold is hard enough to follow without crossings.
        displaced += int(_FOLDED * crossings)
    items = len(graph.vertices) + len(graph.clusters)
    return Measures(width, height, items, crossings, bends, length, displaced)
