"""Give every vertex its ranks, keeping arcs short and clusters tight.

Only containment is rigid. Every other demand is a constraint, the author's layers the stiffest, so
demands that conflict still give ranks, and the later phases draw whatever ranks they get.
"""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from typing import Final

from linework.layout.layered.model import Arc, LayeredGraph, Vertex, siblings
from linework.layout.layered.rank.branches import can_be_flat
from linework.layout.layered.simplex import RIGID, Simplex

# The constraints, from the softest to the stiffest.
_LENGTH: Final = 32
_SHELF: Final = 1 << 13
_LEVEL: Final = 1 << 14
_FEEDBACK: Final = 1 << 16
_TIER: Final = 1 << 18
_FLOW: Final = 1 << 22
_LAYER: Final = 1 << 34

_BUDGET: Final = 20_000_000


class Ranking:
    """Ranks the graph when made, and again whenever it is told to stack some vertices."""

    def __init__(self, graph: LayeredGraph, tiers: list[tuple[Vertex, Vertex]]) -> None:
        self._graph = graph
        vertices = graph.clusters + graph.vertices
        self._top = top = {vertex: i for i, vertex in enumerate(vertices)}
        self._bottom = bottom = top | {
            vertex: len(top) + i for i, vertex in enumerate(graph.clusters)
        }
        self._solver = solver = Simplex(len(top) + len(graph.clusters))
        self._constraint: dict[Arc, int] = {}
        ends = []
        for arc in graph.arcs:
            a, b = arc.source.vertex, arc.target.vertex
            if arc.source.margin or arc.target.margin or not _separable(a, b):
                continue
            if arc.upward:
                a, b = b, a
            ends.append((a, b))
            stiffness = _FEEDBACK if arc.feedback else _FLOW
            pull = _LENGTH // 2 if arc.against else _LENGTH
            self._constraint[arc] = solver.add(bottom[a], top[b], arc.min_length, pull, stiffness)
        outs = Counter(a for a, _ in ends)
        branching = {b for a, b in ends if outs[a] > 1}
        for cluster in graph.clusters:
            for child in cluster.children:
                tight = RIGID if child.lane else 0
                # The slight pull settles what could lie in several ranks on the first.
                early = bool(child.is_cluster or cluster.parent or child in branching)
                solver.add(top[cluster], top[child], 0, tight or early, RIGID)
                solver.add(bottom[child], bottom[cluster], 0, tight, RIGID)
            solver.add(top[cluster], bottom[cluster], 0, 2 * _LENGTH if cluster.depth else 1, RIGID)
        self._tiers = {(a, b): solver.add(bottom[a], top[b], 1, 0, _TIER) for a, b in tiers}
        layers: dict[int, Vertex] = {}
        for vertex in graph.vertices:
            if vertex.layer is not None and layers.setdefault(vertex.layer, vertex) is not vertex:
                solver.add(top[layers[vertex.layer]], top[vertex], 0, _LAYER, _LAYER)
        for low, high in pairwise(sorted(layers)):
            a, b = layers[low], layers[high]
            if graph.root.backwards:
                a, b = b, a
            solver.add(top[a], top[b], 1, 1, _LAYER)
        self.level([arc for arc in self._constraint if arc.beside and can_be_flat(arc)])

    def held_apart(self) -> list[tuple[Vertex, Vertex]]:
        """The tiers without which some arc would be shorter."""
        return [
            pair for pair, constraint in self._tiers.items() if self._solver.is_pressed(constraint)
        ]

    def level(self, arcs: list[Arc]) -> None:
        """Put the ends of each arc in one rank, unless the flow forbids it."""
        for arc in arcs:
            a, b = arc.source.vertex, arc.target.vertex
            self._solver.gap[self._constraint[arc]] = 0
            self._solver.add(self._top[a], self._top[b], 0, _LEVEL, _LEVEL)
        self.stack([])

    def stack(self, pairs: list[tuple[Vertex, Vertex]]) -> None:
        """Put the first of each pair above the second, unless the flow forbids it."""
        for a, b in pairs:
            self._solver.add(self._bottom[a], self._top[b], 1, 0, _SHELF)
        self._solver.solve(_BUDGET)
        x = self._solver.x
        for vertex in self._graph.vertices:
            vertex.first = vertex.last = int(x[self._top[vertex]])
        span_clusters(self._graph)


def _separable(a: Vertex, b: Vertex) -> bool:
    if a.layer is not None and b.layer is not None:
        return False
    if not (a.is_cluster or b.is_cluster):
        return a is not b
    above_a, above_b = siblings(a, b)
    return above_a is not above_b and not (a.lane or b.lane)


def span_clusters(graph: LayeredGraph) -> None:
    """Make each cluster span its members' ranks, and each lane its parent's."""
    for cluster in reversed(graph.clusters):
        members = [child for child in cluster.children if not child.lane or child.children]
        cluster.first = min((child.first for child in members), default=0)
        cluster.last = max((child.last for child in members), default=0)
    for cluster in graph.clusters:
        if cluster.lane and cluster.parent:
            cluster.first, cluster.last = cluster.parent.first, cluster.parent.last


def choose_faces(graph: LayeredGraph) -> None:
    """Set `below` on every end. Ends that lie level both get the same face."""
    for arc in graph.arcs:
        source, target = arc.source, arc.target
        a, b = source.vertex, target.vertex
        if source.margin or target.margin:
            source.below = not graph.root.backwards
            target.below = graph.root.backwards
        elif a.last < b.first or b.last < a.first:
            source.below = a.last < b.first
            target.below = not source.below
        else:
            source.below = target.below = abs(a.last - b.last) <= abs(a.first - b.first)
