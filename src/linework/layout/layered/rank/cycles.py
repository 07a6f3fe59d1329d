"""Break cycles by choosing the arcs to reverse.

Guarantees that the arcs between nodes, so turned, have no cycle. A depth-first search in the
author's order reverses just the arcs that a reader takes for loops back.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import Final

from linework.layout.layered.model import Arc, LayeredGraph, Vertex, siblings

STAR: Final = 5


def orient(graph: LayeredGraph, strict: bool) -> list[tuple[Vertex, Vertex]]:
    """Set `upward` and `against`; return the pairs of siblings that can lie one above the other.

    Clusters that a flow leaves and enters again lie side by side, unless `strict`.
    """
    arcs = [arc for arc in graph.arcs if not (arc.source.margin or arc.target.margin)]
    pairs = {
        arc: (arc.source.vertex, arc.target.vertex)
        for arc in arcs
        if not (arc.source.vertex.is_cluster or arc.target.vertex.is_cluster)
    }
    if returns := [arc for arc in pairs if arc.feedback] + _dashed_returns(graph, pairs):
        cycle = _cycles(graph.vertices, pairs.values())
        for arc in dict.fromkeys(returns):
            if cycle[arc.source.vertex] is cycle[arc.target.vertex]:
                arc.against = True
                del pairs[arc]
    targets = {b for _, b in pairs.values()}
    opening = takewhile(lambda v: v.is_person or v not in targets, graph.vertices)
    starts = [*opening, *(a for a, _ in pairs.values()), *graph.vertices]
    place = _places(starts, _obeying(pairs.values(), [pairs[a] for a in pairs if a.invisible]))
    for arc, (a, b) in pairs.items():
        arc.against = place[a] > place[b]
    tiers = _orient_clusters(graph, arcs, strict) if len(graph.clusters) > 1 else []
    for arc in arcs:
        common = siblings(arc.source.vertex, arc.target.vertex)[0].parent or graph.root
        arc.upward = arc.against != common.backwards
    if graph.is_free:
        _spread_stars(arcs)
    return [(b, a) if a.parent and a.parent.backwards else (a, b) for a, b in tiers]


def _dashed_returns(graph: LayeredGraph, pairs: dict[Arc, tuple[Vertex, Vertex]]) -> list[Arc]:
    """The dashed arcs that lead back, both in the written order and in that of the solid arcs."""
    back = {arc: (a, b) for arc, (a, b) in pairs.items() if arc.dashed and a.index > b.index}
    if not back:
        return []
    solid = [pair for arc, pair in pairs.items() if not arc.dashed]
    place, reached = _places(graph.vertices, solid), {b for _, b in solid}
    return [arc for arc, (a, b) in back.items() if a in reached and place[a] > place[b]]


def _orient_clusters(
    graph: LayeredGraph, arcs: list[Arc], strict: bool
) -> list[tuple[Vertex, Vertex]]:
    between: list[tuple[Arc, Vertex, Vertex]] = []
    for arc in arcs:
        a, b = siblings(arc.source.vertex, arc.target.vertex)
        if a is not b and not (a.lane or b.lane or arc.beside or are_placed(a, b)):
            between.append((arc, a, b))
    count = Counter((b, a) if arc.against else (a, b) for arc, a, b in between)
    vertices = sorted(graph.vertices + graph.clusters, key=lambda vertex: vertex.index)
    cycle = _cycles(vertices, count)
    graph.interlocked = any(
        cycle[a] is cycle[b] and (a.is_cluster or b.is_cluster) for _, a, b in between
    )
    # An arc can end on a cluster only from above or below it, so such a cycle has to be broken.
    broken = {
        cycle[a]
        for arc, a, b in between
        if cycle[a] is cycle[b]
        and (
            strict or arc.invisible or arc.source.vertex.is_cluster or arc.target.vertex.is_cluster
        )
    }
    if broken:
        pairs = [(a, b) for (a, b), n in count.items() if n >= count[b, a]]
        ordered = [(a, b) for arc, a, b in between if arc.invisible]
        place = _places([a for a, _ in pairs] + vertices, _obeying(pairs + ordered, ordered))
        for arc, a, b in between:
            if cycle[a] is cycle[b] and cycle[a] in broken:
                arc.against = place[a] > place[b]
    tiers = {
        (b, a) if arc.against else (a, b): None
        for arc, a, b in between
        if (a.is_cluster or b.is_cluster) and (cycle[a] is not cycle[b] or cycle[a] in broken)
    }
    return list(tiers)


def _spread_stars(arcs: list[Arc]) -> None:
    """Relations have no flow, so half of the many tables that hang on one go to its other side."""
    degrees = Counter(end.vertex for arc in arcs for end in (arc.source, arc.target))
    stars: dict[tuple[Vertex, bool], list[Arc]] = defaultdict(list)
    for arc in arcs:
        for hub, leaf in (arc.source, arc.target), (arc.target, arc.source):
            is_leaf = degrees[leaf.vertex] == 1 and leaf.vertex.parent is hub.vertex.parent
            if is_leaf and hub.vertex.header and leaf.vertex.header:
                stars[hub.vertex, hub.is_source].append(arc)
    sides = Counter((end.vertex, end.is_source) for a in arcs for end in (a.source, a.target))
    for (table, is_source), leaves in stars.items():
        surplus = (sides[table, is_source] - sides[table, not is_source]) // 2
        for arc in leaves[-surplus:] if len(leaves) >= STAR and surplus > 0 else ():
            arc.upward = not arc.upward


def are_placed(a: Vertex, b: Vertex) -> bool:
    """Whether two siblings have their places already, as twins, cells of a grid or layers."""
    are_twins = a.twin is not None and a.twin is b.twin
    return are_twins or a.cell is not None or not (a.layer is None or b.layer is None)


def _obeying(
    pairs: Iterable[tuple[Vertex, Vertex]], ordered: list[tuple[Vertex, Vertex]]
) -> Iterable[tuple[Vertex, Vertex]]:
    """The pairs without those that would close a cycle through one of `ordered`."""
    if not ordered:
        return pairs
    pairs = list(pairs)
    cycle = _cycles(list({vertex: None for pair in pairs for vertex in pair}), pairs)
    doubtful = {cycle[a] for a, b in ordered if cycle[a] is cycle[b]}
    if not doubtful:
        return pairs
    # Within such a component, everything follows one order that the ordered pairs settle.
    within = [(a, b) for a, b in pairs if cycle[a] is cycle[b] and cycle[a] in doubtful]
    place = _places([vertex for pair in within for vertex in pair], within)
    before: dict[Vertex, list[Vertex]] = {vertex: [] for vertex in place}
    for a, b in ordered:
        if a in place and b in place:
            before[b].append(a)
    backwards = [(b, a) for b, earlier in before.items() for a in earlier]
    late = _places(sorted(place, key=place.__getitem__), backwards)
    contrary = {(a, b) for a, b in within if late[a] < late[b]}
    return [pair for pair in pairs if pair not in contrary]


def _places(vertices: list[Vertex], pairs: Iterable[tuple[Vertex, Vertex]]) -> dict[Vertex, int]:
    """Number the vertices so that only the pairs that close a cycle lead to a lower number."""
    after: dict[Vertex, list[Vertex]] = {vertex: [] for vertex in vertices}
    for a, b in pairs:
        after[a].append(b)
    place: dict[Vertex, int] = {}
    left = len(vertices)
    for start in vertices:
        if start in place:
            continue
        place[start] = 0
        path = [(start, iter(after[start]))]
        while path:
            for vertex in path[-1][1]:
                if vertex not in place:
                    place[vertex] = 0
                    path.append((vertex, iter(after[vertex])))
                    break
            else:
                left -= 1
                place[path.pop()[0]] = left
    return place


def _cycles(vertices: list[Vertex], pairs: Iterable[tuple[Vertex, Vertex]]) -> dict[Vertex, Vertex]:
    """Name each vertex's strongly connected component by one of its vertices (Kosaraju)."""
    before: dict[Vertex, list[Vertex]] = {vertex: [] for vertex in vertices}
    for a, b in pairs:
        before[b].append(a)
    cycle: dict[Vertex, Vertex] = {}
    for start in sorted(vertices, key=_places(vertices, pairs).__getitem__):
        found = [start]
        for vertex in found:
            if vertex not in cycle:
                cycle[vertex] = start
                found += before[vertex]
    return cycle
