"""Keep the top left corner of each cluster clear of lines, for its title."""

from __future__ import annotations

from math import ceil

from linework.layout.fragment import TITLE_INSET
from linework.layout.layered.model import (
    PORT_DUMMY,
    PORT_SPREAD,
    TITLE_CLEARANCE,
    LayeredGraph,
    LayerNode,
    Vertex,
)


def reserve_titles(graph: LayeredGraph) -> None:
    """Requires sizes and `apart`, to which it adds. Lines then enter right of each title."""
    for cluster in graph.clusters:
        if graph.sideways or not cluster.title:
            continue
        left = graph.borders[cluster][0]
        need = ceil(cluster.title[0]) + TITLE_INSET + TITLE_CLEARANCE
        graph.title_gaps.setdefault(left.first, []).append((left, 0, need))
        for node in _entering(graph, cluster)[:1]:
            # Its ports keep to the middle of its top, and may slide only away from the title.
            first = -node.ups[-1].base * PORT_SPREAD // 2
            for port in node.ups:
                port.low = min(port.high, max(port.low, first + port.base))
            pair = int(left.place), int(node.place)
            graph.apart[pair] = max(graph.apart.get(pair, 0), need - node.ups[0].low)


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
