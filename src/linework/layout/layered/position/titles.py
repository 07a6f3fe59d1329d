"""Keep the top left corner of each cluster clear of lines, for its title."""

from __future__ import annotations

from math import ceil

from linework.layout.fragment import TITLE_INSET
from linework.layout.layered.model import (
    PORT_DUMMY,
    TITLE_CLEARANCE,
    LayeredGraph,
    LayerNode,
    Vertex,
)
from linework.layout.layered.position.placement import Placement


def reserve_titles(graph: LayeredGraph, placement: Placement) -> bool:
    """Keep ports out of each title's gap and widen it as needed. Return whether anything moved.

    Requires ports, to see where the lines would like to be.
    """
    moved = False
    for cluster in graph.clusters:
        if graph.sideways or not cluster.title:
            continue
        left = graph.borders[cluster][0]
        need = ceil(cluster.title[0]) + TITLE_INSET + TITLE_CLEARANCE
        graph.title_gaps.setdefault(left.first, []).append((left, 0, need))
        for node in _entering(graph, cluster)[:1]:
            first = node.ups[0].x - node.x
            for port in node.ups:
                port.low = min(port.high, max(port.low, first + port.base))
            gap = need - min(first, node.ups[0].low)
            placement.hold(left, node, gap)
            moved = moved or node.x - left.x < gap
    return moved


def _entering(graph: LayeredGraph, cluster: Vertex) -> list[LayerNode]:
    """The nodes whose lines pass the cluster's title."""
    left, right = graph.borders[cluster]
    return [
        node
        for node in graph.nodes[int(left.place) : int(right.place)]
        if node.first == left.first
        and node.ups
        and not (node.kind == PORT_DUMMY and node.vertex is cluster)
    ]
