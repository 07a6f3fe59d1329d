"""Find the flat arcs, which join neighbours in one row by a straight line.

Their nodes must be neighbours, so each flat run of them is ordered as a single node.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from math import ceil

from linework.layout.layered.model import Arc, LayeredGraph, LayerNode, Port, Vertex
from linework.layout.layered.rank.branches import can_be_flat


def choose_flat_arcs(graph: LayeredGraph, node_of: dict[Vertex, LayerNode]) -> list[Arc]:
    """Fill `flat_runs` and `flats`, and return the other arcs."""
    run_of: dict[LayerNode, list[LayerNode]] = {}
    others = []
    for arc in graph.arcs:
        if arc.source.vertex.first == arc.target.vertex.first and can_be_flat(arc):
            a, b = node_of[arc.source.vertex], node_of[arc.target.vertex]
            left, right = run_of.get(a, [a]), run_of.get(b, [b])
            if left is not right and a in (left[0], left[-1]) and b in (right[0], right[-1]):
                flat_run = (left if a is left[-1] else left[::-1]) + (
                    right if b is right[0] else right[::-1]
                )
                run_of |= dict.fromkeys(flat_run, flat_run)
                graph.flats[a, b] = graph.flats[b, a] = arc
                continue
        others.append(arc)
    graph.flat_runs = [flat_run for node, flat_run in run_of.items() if node is flat_run[0]]
    for flat_run in graph.flat_runs:
        first, last = flat_run[0].vertex, flat_run[-1].vertex
        listed = (first.parent or first).children
        is_reversed = first.is_arranged() and listed.index(first) > listed.index(last)
        if is_reversed or first.aside > 0 or last.aside < 0:
            flat_run.reverse()
    return others


@contextmanager
def flat_runs_joined(graph: LayeredGraph) -> Iterator[None]:
    """Meanwhile each flat run's first node has the ports of all, biased to keep their order."""
    owned = {node: (node.ups, node.downs) for flat_run in graph.flat_runs for node in flat_run}
    for flat_run in graph.flat_runs:
        first = flat_run[0]
        first.ups = [port for node in flat_run for port in owned[node][0]]
        first.downs = [port for node in flat_run for port in owned[node][1]]
        for i, node in enumerate(flat_run):
            for port in owned[node][0] + owned[node][1]:
                port.node = first
                port.bias += 2e-6 * i / len(flat_run)
    firsts = {flat_run[0]: flat_run for flat_run in graph.flat_runs}
    if firsts:
        graph.nodes = [node for node in graph.nodes if node in firsts or node not in owned]
    yield
    for first, flat_run in firsts.items():
        for node in flat_run:
            node.ups, node.downs, node.place = *owned[node], first.place
            for port in node.ups + node.downs:
                port.node = node
    for flat_run in graph.flat_runs:
        is_free = not flat_run[0].vertex.is_arranged()
        if is_free and _trouble(graph, flat_run[::-1]) < _trouble(graph, flat_run):
            flat_run.reverse()
    if firsts:
        graph.nodes = [each for node in graph.nodes for each in firsts.get(node, (node,))]
        for place, node in enumerate(graph.nodes):
            node.place = place


def _trouble(graph: LayeredGraph, flat_run: list[LayerNode]) -> float:
    """Crossings among the flat run's own arcs, and the sides that it takes from others."""
    trouble = 0.0
    for left, right in pairwise(flat_run):
        for mine, theirs in (left.ups, right.ups), (left.downs, right.downs):
            trouble += 3 * sum(_far(a) > _far(b) for a in mine for b in theirs)
            trouble += _turns_off(mine, 1) + _turns_off(theirs, -1)
        for end in graph.flats[left, right].source, graph.flats[left, right].target:
            trouble += 100 * (end.side == (-1 if end.vertex is left.vertex else 1))
    return trouble


def _far(port: Port) -> float:
    return port.far.node.place


def _turns_off(ports: list[Port], side: int) -> bool:
    return len(ports) > 1 and max(ports, key=lambda port: side * _far(port)).segment.minor


def flat_length(graph: LayeredGraph, arc: Arc) -> int:
    return ceil(max(graph.layer_gap, graph.node_gap, arc.least_length((arc.label or (0,))[0])))
