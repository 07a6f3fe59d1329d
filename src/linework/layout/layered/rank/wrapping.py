"""Make a drawing narrower on the page by changing only its ranks.

A flow that runs down is narrowed by stacking what lay side by side. One that runs across is
folded like a line of text. Both work from estimates, since nothing is placed yet.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate, pairwise
from math import ceil, inf, sqrt
from typing import Final

from linework.layout.layered.model import PADDING, TITLE_INSET, LayeredGraph, Vertex, siblings
from linework.layout.layered.rank.ranking import Ranking, span_clusters

_ROUNDS: Final = 12
_LEAST_SHARE: Final = 0.5
"""Clusters side by side are narrowed to no less than this share of their width."""
_TOO_LONG: Final = 12
"""What a stretch costs that does not fit, as against a cut through one arc."""
_CLUSTER: Final = 3.0
"""A cut through a cluster is as bad as one through this many arcs."""
_LARGE: Final = 150
"""A drawing with more nodes needs zoom anyway, so only a single fan or chain is wrapped."""


def extent(graph: LayeredGraph) -> float:
    """About how wide the drawing will be on the page, and rather less than more."""
    if graph.sideways:
        return sum(_lengths(graph)) - graph.layer_gap
    return breadth(graph)


def breadth(graph: LayeredGraph) -> float:
    """The same across the flow, whichever way that runs."""
    return _widths(graph)[graph.root]


def wrap(graph: LayeredGraph, ranking: Ranking, limit: float, whole: bool) -> None:
    """With `whole`, clusters are stacked rather than narrowed."""
    if any(vertex.layer is not None for vertex in graph.vertices):
        return
    if len(graph.vertices) > _LARGE:
        if len(graph.arcs) >= len(graph.vertices):
            return
        area = sum((vertex.width + 30) * (vertex.height + 40) for vertex in graph.vertices)
        limit = max(limit, 1.2 * sqrt(area))
    if graph.sideways:
        _fold(graph, limit)
        return
    stacker = _Stacker(graph, 1 if whole else _LEAST_SHARE)
    for _ in range(_ROUNDS):
        pairs = stacker.pairs(limit)
        if not pairs:
            break
        ranking.stack(pairs)


def _widths(graph: LayeredGraph) -> dict[Vertex, float]:
    widths = {vertex: vertex.width for vertex in graph.vertices}
    for arc in graph.arcs:
        if arc.label and arc.target.vertex.aside and arc.source.below == arc.target.below:
            widths[arc.target.vertex] += arc.label[0]
    for cluster in reversed(graph.clusters):
        inside = max(_profile(graph, cluster, widths).values(), default=0)
        title = cluster.title[0] + 2 * TITLE_INSET if cluster.title else 0
        widths[cluster] = max(title, inside + (2 * PADDING if cluster.parent else 0))
    return widths


def _profile(graph: LayeredGraph, cluster: Vertex, widths: dict[Vertex, float]) -> dict[int, float]:
    """The width of the cluster's members in each rank."""
    gap = graph.node_gap
    profile: dict[int, float] = defaultdict(lambda: -gap)
    for child in cluster.children:
        for rank in range(child.first, child.last + 1):
            profile[rank] += widths[child] + gap
    return profile


class _Stacker:
    def __init__(self, graph: LayeredGraph, least_share: float) -> None:
        self._graph, self._least_share = graph, least_share
        self._widths: dict[Vertex, float] = {}
        self._visited: set[Vertex] = set()
        self._asked: set[tuple[Vertex, Vertex]] = set()
        self._above: dict[Vertex, list[Vertex]] = defaultdict(list)
        self._below: dict[Vertex, list[Vertex]] = defaultdict(list)
        for arc in graph.arcs:
            a, b = arc.source.vertex, arc.target.vertex
            if arc.source.below == arc.target.below or not (a.parent and b.parent):
                continue
            if arc.target.below:
                a, b = b, a
            top, bottom = siblings(a, b)
            for vertex in {b: None, bottom: None}:
                self._above[vertex].append(a if vertex is b else top)
            for vertex in {a: None, top: None}:
                self._below[vertex].append(b if vertex is a else bottom)

    def pairs(self, limit: float) -> list[tuple[Vertex, Vertex]]:
        """What to stack next."""
        self._widths = _widths(self._graph)
        self._visited.clear()
        pairs = [pair for pair in self._narrow(self._graph.root, limit) if pair not in self._asked]
        self._asked.update(pairs)
        return pairs

    def _narrow(self, cluster: Vertex, limit: float) -> list[tuple[Vertex, Vertex]]:
        if cluster in self._visited:
            return []
        self._visited.add(cluster)
        widths = self._widths
        room = limit - (2 * PADDING if cluster.parent else 0)
        profile = _profile(self._graph, cluster, widths)
        for rank in sorted(rank for rank in profile if profile[rank] > room):
            level = [child for child in cluster.children if child.first <= rank <= child.last]
            clusters = [vertex for vertex in level if vertex.is_cluster]
            pairs = [
                p
                for vertex in clusters
                if widths[vertex] > room
                for p in self._narrow(vertex, room)
            ]
            share = 1 - (profile[rank] - room) / (sum(widths[vertex] for vertex in clusters) or 1)
            if not pairs and (share > self._least_share or any(vertex.lane for vertex in clusters)):
                pairs = [
                    p for vertex in clusters for p in self._narrow(vertex, widths[vertex] * share)
                ]
            if not pairs:
                movable = [vertex for vertex in level if not (vertex.lane or vertex.aside)]
                pairs = self._shelve(movable, ceil(profile[rank] / max(room, 1)))
            if pairs := [pair for pair in pairs if pair not in self._asked]:
                return pairs
        return []

    def _shelve(self, level: list[Vertex], count: int) -> list[tuple[Vertex, Vertex]]:
        """Spread vertices over `count` shelves, each large family of siblings on its own."""
        families: dict[Vertex | None, list[Vertex]] = defaultdict(list)
        for vertex in level:
            relatives = self._above[vertex] or self._below[vertex]
            families[relatives[0] if relatives and not vertex.is_cluster else None].append(vertex)
        if min(map(len, families.values()), default=0) < count:
            families = {None: level}
        pairs = []
        for family in families.values():
            family.sort(key=lambda b: (b.first, bool(self._below[b]) - bool(self._above[b])))
            total = sum(self._widths[vertex] for vertex in family) or 1
            shelves: dict[int, list[Vertex]] = defaultdict(list)
            passed = 0.0
            for vertex in family:
                shelves[int((passed + self._widths[vertex] / 2) * count / total)].append(vertex)
                passed += self._widths[vertex]
            for number, (upper, lower) in enumerate(pairwise(shelves.values()), 1):
                tails = [self._tail(vertex) for vertex in upper]
                lowest = max(tails, key=lambda vertex: vertex.last)
                pairs += [(vertex, lower[0]) for vertex in tails]
                pairs += [(lowest, vertex) for vertex in lower[1:]]
                for vertex in lower:
                    vertex.shelf += number
        return pairs

    def _tail(self, vertex: Vertex) -> Vertex:
        """The end of the chain that hangs from this vertex alone."""
        while len(self._below[vertex]) == 1:
            after = self._below[vertex][0]
            if len(self._above[after]) > 1 or after.parent is not vertex.parent:
                break
            if (
                after.first <= vertex.last
            ):  # clusters side by side can each lead down into the other
                break
            vertex = after
        return vertex


def _lengths(graph: LayeredGraph) -> list[float]:
    """The room that each rank takes along the flow, with the gap after it."""
    first, count = graph.root.first, graph.root.last - graph.root.first + 1
    vertices, gaps = [0.0] * count, [graph.layer_gap] * count
    for vertex in graph.vertices:
        vertices[vertex.first - first] = max(vertices[vertex.first - first], vertex.height)
    for arc in graph.arcs:
        a, b = arc.source.vertex, arc.target.vertex
        if arc.label and abs(a.first - b.first) == 1:
            rank = min(a.first, b.first) - first
            gaps[rank] = max(gaps[rank], arc.label[1] + 30)
    for rank in {cluster.first for cluster in graph.clusters[1:]}:
        gaps[rank - first] += PADDING + 4
    return [vertex + gap for vertex, gap in zip(vertices, gaps, strict=True)]


def _fold(graph: LayeredGraph, limit: float) -> None:
    """Cut the flow where few arcs and clusters cross, and start each stretch at the first rank."""
    root = graph.root
    lengths = _lengths(graph)
    crossing = [0.0] * (len(lengths) + 1)
    spans = [
        (cluster.first, cluster.last, inf if cluster.lane else _CLUSTER)
        for cluster in graph.clusters[1:]
    ]
    for arc in graph.arcs:
        a, b = arc.source.vertex, arc.target.vertex
        if a.parent and b.parent:
            spans.append((min(a.last, b.last), max(a.first, b.first), 1))
    for first, last, weight in spans:
        if weight == inf:
            return
        if first < last:
            crossing[first - root.first + 1] += weight
            crossing[last - root.first + 1] -= weight
    crossing = list(accumulate(crossing))
    if root.backwards:
        lengths.reverse()
        crossing.reverse()
    starts = _cuts(lengths, crossing, limit + graph.layer_gap)
    stretch = [
        (n, start) for n, (start, stop) in enumerate(pairwise(starts)) for _ in range(start, stop)
    ]
    if len(starts) > 2 and starts[-2] == len(lengths) - 1:
        # A last rank on its own goes under the one before it, not all the way back.
        stretch[-1] = stretch[-1][0], starts[-3] + 1
    for vertex in graph.vertices:
        rank = root.last - vertex.first if root.backwards else vertex.first - root.first
        vertex.fold, start = stretch[rank]
        vertex.first = vertex.last = start - rank if root.backwards else rank - start
    for arc in graph.arcs:
        # An arc to the next stretch comes in from the side of the last, where reading starts.
        a, b = arc.source.vertex, arc.target.vertex
        if (
            b.fold > a.fold
            and arc.target.side is None
            and not (b.first or a.is_cluster or b.is_cluster)
        ):
            arc.target.side = -1
            if arc.source.side is None and a.last:
                arc.source.side = 1
    span_clusters(graph)
    for cluster in reversed(graph.clusters[1:]):
        cluster.fold = min((child.fold for child in cluster.children), default=0)


def _cuts(lengths: list[float], crossing: list[float], limit: float) -> list[int]:
    """The ranks at which stretches start, and the end. Even stretches and clean cuts cost least."""
    best: list[tuple[float, int]] = [(0, 0)]
    for stop in range(1, len(lengths) + 1):
        length = 0.0
        options: list[tuple[float, int]] = []
        for start in reversed(range(stop)):
            length += lengths[start]
            over = length / limit - 1
            if over > 1 and options:
                break
            misfit = _TOO_LONG * (1 + 4 * over) if over > 0 else 3 * over**2
            cost = best[start][0] + 2 + crossing[start] ** 2 + misfit
            options.append((cost, -start))
        cost, start = min(options)
        best.append((cost, -start))
    starts = [len(lengths)]
    while starts[-1]:
        starts.append(best[starts[-1]][1])
    return starts[::-1]
