"""Reorder row after row by where each node's arcs come from (Sugiyama's barycentres)."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import pairwise

from linework.layout.layered.model import LEFT_BORDER, LayeredGraph, LayerNode, Vertex
from linework.layout.layered.order.arrangement import Arrangement, place_of


def sweep(arrangement: Arrangement, downward: bool) -> bool:
    """Return whether anything moved."""
    graph = arrangement.graph
    # For each row, the members of each cluster that begin there.
    arriving: list[dict[Vertex, list[LayerNode]]] = [{} for _ in range(len(graph.channels) + 1)]
    for cluster, members in arrangement.members.items():
        for node in members:
            arriving[node.first if downward else node.last].setdefault(cluster, []).append(node)
    present: dict[Vertex, list[LayerNode]] = {cluster: [] for cluster in graph.clusters}
    at: dict[LayerNode, float] = {}
    neighbours: list[tuple[LayerNode, LayerNode]] = []
    rows = range(len(arriving))
    for row in rows if downward else reversed(rows):
        wanted: dict[LayerNode, float] = {}
        for cluster in reversed(arriving[row]):
            nodes = arriving[row][cluster][:]
            for node in nodes:
                if node.kind == LEFT_BORDER:
                    inside = arriving[row].get(node.vertex, ())
                    if pulls := [wanted[member] for member in inside if member in wanted]:
                        wanted[node] = sum(pulls) / len(pulls)
                elif ports := node.ups if downward else node.downs:
                    pull = 0.0
                    for port in ports:
                        pull += at[port.far.node] + port.far.bias
                    wanted[node] = pull / len(ports)
            for node in present[cluster]:
                if node.first <= row <= node.last:
                    nodes.append(node)
                    far = graph.borders[node.vertex][1] if node.kind == LEFT_BORDER else node
                    wanted[node] = (at[node] + at[far]) / 2
            if len(nodes) > 1:
                nodes.sort(key=place_of)
                nodes = _merge(nodes, wanted)
                neighbours += pairwise(nodes)
            present[cluster] = nodes
        at = {}
        _index(graph, graph.root, row, present, at)
    if moved := any(left.place > right.place for left, right in neighbours):
        _reorder(arrangement, neighbours)
    return moved


def _index(
    graph: LayeredGraph,
    cluster: Vertex,
    row: int,
    present: dict[Vertex, list[LayerNode]],
    at: dict[LayerNode, float],
) -> None:
    """Number what the cluster has in this row. This recurses only as deep as clusters nest."""
    left, right = graph.borders[cluster]
    at[left] = len(at)
    for node in present[cluster]:
        if node.first <= row <= node.last:
            if node.kind == LEFT_BORDER:
                _index(graph, node.vertex, row, present, at)
            else:
                at[node] = len(at)
    at[right] = len(at)


def _merge(nodes: list[LayerNode], wanted: dict[LayerNode, float]) -> list[LayerNode]:
    """Sort by `wanted`. A node that wants nothing keeps its index."""
    pulled = sorted([node for node in nodes if node in wanted], key=wanted.__getitem__)
    if len(pulled) == len(nodes):
        return pulled
    moving = iter(pulled)
    return [next(moving) if node in wanted else node for node in nodes]


def _reorder(arrangement: Arrangement, neighbours: list[tuple[LayerNode, LayerNode]]) -> None:
    """Take an order that agrees with every row's, and otherwise with the old one."""
    rights: dict[LayerNode, list[LayerNode]] = {}
    waiting: dict[LayerNode, int] = {}
    for left, right in neighbours:
        rights.setdefault(left, []).append(right)
        waiting[right] = waiting.get(right, 0) + 1
    for members in arrangement.members.values():
        ready = [(node.place, node) for node in members if node not in waiting]
        members.clear()
        while ready:
            node = heappop(ready)[1]
            members.append(node)
            for right in rights.get(node, ()):
                waiting[right] -= 1
                if not waiting[right]:
                    heappush(ready, (right.place, right))
    arrangement.number()
