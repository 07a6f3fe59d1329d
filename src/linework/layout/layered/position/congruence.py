"""The constraints that give twins the same spacing, and line up grids and borders.

A difference constraint cannot say that two distances are equal. So each set of distances is asked
to be as long as its longest now is, and asked again until they agree.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import Final

from linework.layout.layered.model import REAL, LayeredGraph, LayerNode, Vertex
from linework.layout.layered.simplex import Simplex

_STIFFNESS: Final = 4000
_MOST_CLUSTERS: Final = 30
_NEAR: Final = 64
_LINED_UP: Final = 14
"""Enough to widen a cluster, and too little to move its members."""


class Congruence:
    def __init__(self, graph: LayeredGraph, solver: Simplex) -> None:
        self._graph, self._solver = graph, solver
        self._sets: list[list[tuple[LayerNode, LayerNode]]] = []
        """In each, all pairs are to be equally far apart."""
        self._constraints: dict[int, list[int]] = {}
        self._nodes: dict[Vertex, tuple[LayerNode, ...]] = {
            node.vertex: (node,)
            for node in graph.nodes
            if node.kind == REAL and node.vertex.is_arranged()
        }
        self._nodes |= graph.borders
        for twins in graph.twins:
            ends = ((self._nodes[a], self._nodes[b]) for same in twins for a, b in pairwise(same))
            self._sets.append([pair for a, b in ends for pair in zip(a, b, strict=True)])
        for cluster in graph.clusters:
            if cluster.children and cluster.children[0].cell:
                self._add_grid(cluster.children)

    def _add_grid(self, cells: list[Vertex]) -> None:
        columns: dict[int, list[tuple[LayerNode, ...]]] = defaultdict(list)
        for vertex in cells:
            assert vertex.cell
            columns[vertex.cell[1]].append(self._nodes[vertex])
        for column in columns.values():
            for above, below in pairwise(column):
                a, b = above[0], below[0]
                # A node's x is its centre, and a cluster's first x is its left border.
                gap = b.left - a.left if len(above) != len(below) else 0
                self._solver.add(int(a.place), int(b.place), gap, _STIFFNESS, _STIFFNESS)
        frames = [(n[0], n[1]) for column in columns.values() for n in column if len(n) == 2]
        tops = [column[0][0] for column in columns.values()]
        self._sets.append(frames or list(pairwise(tops)))

    def line_up_borders(self) -> bool:
        """Requires x. Ask borders that nearly line up to do so. Return whether any must move."""
        graph, asked = self._graph, False
        for parent in graph.clusters if len(graph.clusters) <= _MOST_CLUSTERS else ():
            stacked = [child for child in parent.children if child.is_cluster and not child.lane]
            for side in (0, 1) if len(stacked) > 1 else ():
                borders = sorted((graph.borders[c][side] for c in stacked), key=lambda b: b.x)
                for a, b in pairwise(borders):
                    if b.x - a.x <= _NEAR and (a.last < b.first or b.last < a.first):
                        self._solver.add(int(a.place), int(b.place), 0, _LINED_UP, _LINED_UP)
                        asked = asked or a.x != b.x
        return asked

    def equalise(self) -> bool:
        """Requires x. Return whether anything has to move."""
        solver, must_move = self._solver, False
        for number, pairs in enumerate(self._sets):
            distances = {b.x - a.x for a, b in pairs}
            if number not in self._constraints:
                self._constraints[number] = [
                    solver.add(int(a.place), int(b.place), 0, _STIFFNESS, _STIFFNESS)
                    for a, b in pairs
                ]
            for constraint in self._constraints[number]:
                solver.gap[constraint] = max(distances)
            must_move = must_move or len(distances) > 1
        return must_move
