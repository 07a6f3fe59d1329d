"""An order of nodes, held as the order of each cluster's members."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from itertools import count
from operator import attrgetter

from linework.layout.layered.model import LEFT_BORDER, REAL, LayeredGraph, LayerNode, Vertex

place_of: Callable[[LayerNode], float] = attrgetter("place")


class Arrangement:
    """Among its siblings, a cluster is stood for by its left border."""

    def __init__(self, graph: LayeredGraph, order: list[LayerNode]) -> None:
        self.graph = graph
        self.members: dict[Vertex, list[LayerNode]] = {cluster: [] for cluster in graph.clusters}
        self.passing: list[list[LayerNode]] = [[] for _ in graph.channels]
        """For each channel, the nodes that run straight through it."""
        for node in graph.nodes:
            if node.kind < LEFT_BORDER:
                self.members[node.parent].append(node)
            elif node.kind == LEFT_BORDER and node.vertex.parent:
                self.members[node.vertex.parent].append(node)
            if node.weight:
                for channel in range(node.first, node.last):
                    self.passing[channel].append(node)
        self.lines = [
            [(s.upper.node, s.upper.bias, s.lower.node, s.lower.bias, s.weight) for s in segments]
            + [(node, 0.0, node, 0.0, node.weight) for node in passing]
            for segments, passing in zip(graph.channels, self.passing, strict=True)
        ]
        """Those and its segments, each as the node and bias at both ends, and its weight."""
        self._fixed: list[list[LayerNode]] = []
        """Siblings that keep this order: the cells of a grid, and twin clusters."""
        self._copies: list[dict[LayerNode, LayerNode]] = []
        """Each maps the members of a cluster to those of its twin, which keep the same order."""
        if graph.twins or any(c.children[0].cell for c in graph.clusters if c.children):
            self._constrain()
        self.is_constrained = bool(self._fixed)
        self.follow(order)

    def _constrain(self) -> None:
        node_of = {
            node.vertex: node for node in self.graph.nodes if node.kind in (REAL, LEFT_BORDER)
        }
        for cluster in self.graph.clusters:
            cells = {c.cell[::-1]: node_of[c] for c in cluster.children if c.cell and c in node_of}
            if cells:
                self._fixed.append([cells[key] for key in sorted(cells)])
        for clusters, *members in self.graph.twins:
            if not clusters[0].cell:
                self._fixed.append([node_of[cluster] for cluster in clusters])
            copies: dict[Vertex | None, dict[LayerNode, LayerNode]] = defaultdict(dict)
            for first, *others in members:
                for other in others:
                    if first in node_of and other in node_of:
                        copies[other.parent][node_of[first]] = node_of[other]
            self._copies += copies.values()

    def _siblings_of(self, node: LayerNode) -> list[LayerNode]:
        return self.members[node.vertex.parent or self.graph.root]

    def _impose(self, wanted: list[LayerNode]) -> None:
        """Put siblings in this order, in the places that they have between them."""
        members, chosen, coming = self._siblings_of(wanted[0]), set(wanted), iter(wanted)
        members[:] = [next(coming) if node in chosen else node for node in members]

    def follow(self, order: list[LayerNode]) -> None:
        """Come as near to `order` as clusters allow: each goes where its first member is."""
        for place, node in enumerate(order):
            node.place = place
        for cluster in reversed(self.graph.clusters):
            members = self.members[cluster]
            members.sort(key=place_of)
            self.graph.borders[cluster][0].place = members[0].place if members else len(order)
        self.number()

    def number(self) -> None:
        """Set `order` and each place, after putting lanes, grids and twins back in order."""
        for nodes in self._fixed:
            self._impose(nodes)
        for copy in self._copies:
            self._impose([copy[n] for n in self._siblings_of(next(iter(copy))) if n in copy])
        for cluster, members in self.members.items():
            if cluster.has_lanes:
                lanes = [self.graph.borders[child][0] for child in cluster.children if child.lane]
                at = min(map(members.index, lanes))
                members[at:] = lanes + [node for node in members[at:] if node not in lanes]
        self.order: list[LayerNode] = []
        self._list(self.graph.root, self.order)
        for node, place in zip(self.order, count(0.0)):  # biases add quicker to floats
            node.place = place

    def _list(self, cluster: Vertex, order: list[LayerNode]) -> None:
        """Add the cluster's nodes between its borders. This recurses as deep as clusters nest."""
        left, right = self.graph.borders[cluster]
        order.append(left)
        for node in self.members[cluster]:
            if node.kind == LEFT_BORDER:
                self._list(node.vertex, order)
            else:
                order.append(node)
        order.append(right)
