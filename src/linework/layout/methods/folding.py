"""Fold a ranked graph that flows sideways into several lines, like text.

Guarantees that a fold lies between groups, never inside one, and that only one line crosses it:
a single arc, or the trunk of arcs with a common end. Each line is laid out on its own.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from math import inf
from typing import Final

from linework.layout.flow import FlowLayout
from linework.layout.graph import Route
from linework.layout.layered import lay_out_ordered, order_ranked
from linework.layout.layered.model import PADDING, Arc, End, LayeredGraph, Vertex, may_share
from linework.layout.layered.rank.ranking import span_clusters
from linework.layout.methods.stacks import gap_for

FOLD: Final = 2
"""What a fold costs."""
GUTTER: Final = 20
"""Between a line of the flow and the arc that leads back to the start of the next."""
_TRUNK: Final = 24
"""What it costs more to fold through a trunk, which parts siblings from their parent."""
_TOO_LONG: Final = 12
"""What a line costs that does not fit."""


def lengths(graph: LayeredGraph) -> list[float]:
    """About how much room each rank takes along the flow, with the gap after it, in flow order."""
    count = graph.root.last - graph.root.first + 1
    sizes, gaps = [0.0] * count, [graph.layer_gap] * count
    for vertex in graph.vertices:
        rank = _rank(graph, vertex)
        sizes[rank] = max(sizes[rank], vertex.height)
    for arc in graph.arcs:
        a, b = _rank(graph, arc.source.vertex), _rank(graph, arc.target.vertex)
        if arc.label and abs(a - b) == 1:
            gaps[min(a, b)] = max(gaps[min(a, b)], gap_for(graph, arc))
    for rank in {_rank(graph, cluster) for cluster in graph.clusters[1:]}:
        gaps[rank] += PADDING + 4
    gaps[-1] -= graph.layer_gap
    return [size + gap for size, gap in zip(sizes, gaps, strict=True)]


def _rank(graph: LayeredGraph, vertex: Vertex) -> int:
    """The first that it is in, counted from the start of the flow."""
    root = graph.root
    return root.last - vertex.last if root.backwards else vertex.first - root.first


def choose_folds(graph: LayeredGraph, limit: float) -> list[int]:
    """The ranks that start a further line. Lines that fit and are even cost least."""
    ends = list(accumulate(lengths(graph), initial=0))
    reach = _cuts(graph, len(ends) - 1)
    cuts = [0, *reach, len(ends) - 1]
    best: dict[int, tuple[float, int]] = {0: (0, 0)}
    for i, stop in enumerate(cuts[1:], 1):
        options = []
        for start in reversed(cuts[:i]):
            over = (ends[stop] - ends[start] + 2 * GUTTER * bool(start)) / limit - 1
            last, arcs = reach.get(start, (0, 0))
            if last < stop:
                misfit = _TOO_LONG * (1 + 4 * over) if over > 0 else 3 * over**2
                price = FOLD + misfit + _TRUNK * (arcs > 1) + FOLD * (stop - start == 1)
                options.append((best[start][0] + price, start))
                if over > 1 and start:
                    break
        best[stop] = min(options, default=(inf, 0))
    starts = [best[cuts[-1]][1]]
    while starts[-1]:
        starts.append(best[starts[-1]][1])
    longest = max(ends[b] - ends[a] for b, a in pairwise([cuts[-1], *starts]))
    # With hardly more than one rank to a line, the flow would seem to run down the page.
    keeps_direction = 2 * len(starts) <= cuts[-1] + 1
    is_worth_it = longest <= max(1.1 * limit, 0.7 * ends[-1])
    return starts[-2::-1] if keeps_direction and is_worth_it else []


def _cuts(graph: LayeredGraph, count: int) -> dict[int, tuple[int, int]]:
    """The ranks that may start a line. For each, how far its arcs lead and how many they are."""
    if any(vertex.cell or vertex.lane for vertex in graph.root.children):
        return {}
    starting: list[list[tuple[int, Arc]]] = [[] for _ in range(count)]
    barred = [0] * (count + 1)
    for cluster in graph.clusters[1:]:
        barred[_rank(graph, cluster) + 1] += 1
        barred[_rank(graph, cluster) + cluster.last - cluster.first + 1] -= 1
    for arc in graph.arcs:
        if arc.source.margin or arc.target.margin:
            return {}
        a, b = _rank(graph, arc.source.vertex), _rank(graph, arc.target.vertex)
        if a > b or arc.source.side is not None or arc.target.side is not None:
            barred[min(a, b) + 1] += 1
            barred[max(a, b) + 1] -= 1
        elif a < b:
            starting[a].append((b, arc))
    cuts = {}
    crossing: list[tuple[int, Arc]] = []
    for rank, is_barred in enumerate(accumulate(barred[1:count]), 1):
        crossing = [pair for pair in crossing if pair[0] >= rank] + starting[rank - 1]
        if crossing and not is_barred and _are_one_line([arc for _, arc in crossing]):
            cuts[rank] = max(last for last, _ in crossing), len(crossing)
    return cuts


def _are_one_line(arcs: list[Arc]) -> bool:
    if len(arcs) == 1:
        return arcs[0].source.below != arcs[0].target.below
    sources, targets = {arc.source.vertex for arc in arcs}, {arc.target.vertex for arc in arcs}
    is_fan = sorted((len(sources), len(targets))) == [1, len(arcs)]
    is_forward = all(arc.source.below != arc.target.below for arc in arcs)
    return is_fan and is_forward and may_share(arcs) and all(arc.is_plain() for arc in arcs)


def lay_out_folded(graph: LayeredGraph, folds: Sequence[int]) -> FlowLayout:
    """An arc across a fold is split in two, at a point that ends one line and starts the next."""
    backwards = graph.root.backwards
    roots = [replace(graph.root, children=[]) for _ in range(len(folds) + 1)]
    number = {v: bisect_right(folds, _rank(graph, v)) for v in graph.vertices + graph.clusters[1:]}
    for child in graph.root.children:
        child.parent = roots[number[child]]
        child.parent.children.append(child)
    arcs: list[list[Arc]] = [[] for _ in roots]
    crossing: list[list[Arc]] = [[] for _ in folds]
    for arc in graph.arcs:
        a, b = number[arc.source.vertex], number[arc.target.vertex]
        (arcs if a == b else crossing)[a].append(arc)
    halves: dict[Arc, tuple[Arc, Arc]] = {}
    points: list[Vertex] = []
    for n, across in enumerate(crossing):
        last, first = _point(roots[n], backwards), _point(roots[n + 1], not backwards)
        points += last, first
        leaving: dict[Vertex, Arc] = {}
        entering: dict[Vertex, Arc] = {}
        is_fan_in = len({arc.source.vertex for arc in across}) > 1
        is_fan_out = len({arc.target.vertex for arc in across}) > 1
        for arc in across:
            out, into = End(last, False, inner=True), End(first, True, inner=True)
            out.below, into.below = backwards, not backwards
            before = replace(arc, target=out, label=arc.label if is_fan_in else None)
            after = replace(arc, source=into, label=arc.label if is_fan_out else None)
            halves[arc] = (
                leaving.setdefault(arc.source.vertex, before),
                entering.setdefault(arc.target.vertex, after),
            )
        arcs[n] += leaving.values()
        arcs[n + 1] += entering.values()
    lines = []
    for root, own in zip(roots, arcs, strict=True):
        twins = [twins for twins in graph.twins if root in twins[0][0].ancestors()]
        line = LayeredGraph(root, own, True, graph.node_gap, graph.layer_gap, twins)
        line.families = [family for family in graph.families if root in family[0].ancestors()]
        span_clusters(line)
        order_ranked(line)
        flow = lay_out_ordered(line, inf)
        lines.append(flow.flipped() if backwards else flow)
    whole = _joined(lines, crossing, halves, points)
    return whole.flipped() if backwards else whole


def _point(root: Vertex, is_above: bool) -> Vertex:
    """A vertex of no size, in a rank of its own above or below all others."""
    point = Vertex("", root.children[-1].index, root, 1, corner=(0, 0), rigid=True)
    if is_above:
        point.first = point.last = min(child.first for child in root.children) - 1
    else:
        point.first = point.last = max(child.last for child in root.children) + 1
    root.children.append(point)
    return point


def _joined(
    lines: list[FlowLayout],
    crossing: list[list[Arc]],
    halves: dict[Arc, tuple[Arc, Arc]],
    points: list[Vertex],
) -> FlowLayout:
    """Set the lines side by side across the flow, and lead each cut arc from one to the next."""
    whole, x = FlowLayout(disorder=FOLD * len(crossing)), 0.0
    turns: list[tuple[float, float]] = []
    """For each fold, the y past the end of the line before it, and the x of its gutter."""
    for n, line in enumerate(lines):
        left, _, right, _ = line.bounds()
        for point in points[max(0, 2 * n - 1) : 2 * n + 1]:
            del line.rects[point]
        top, bottom = _trim(line)
        whole.add(line, x - left, -top)
        x += right - left
        if n < len(crossing):
            arc = crossing[n][0]
            label = arc.label[0] if arc.label and len(crossing[n]) == 1 else 0
            turns.append((bottom - top + GUTTER + arc.source.head, x + GUTTER + label // 2))
            x += 2 * GUTTER + label
    routes = whole.routes
    for (end, gutter), across in zip(turns, crossing, strict=True):
        start = -GUTTER - across[0].target.head
        for arc in across:
            before, after = (routes[half] for half in halves[arc])
            a, b = before.points[-1][0], after.points[0][0]
            way = [(a, end), (gutter, end), (gutter, start), (b, start)]
            label_at = before.label or after.label or (gutter, (start + end) // 2)
            routes[arc] = Route(
                before.points + way + after.points,
                label_at if arc.label else None,
                before.source_label,
                after.target_label,
            )
    for half in {half: None for pair in halves.values() for half in pair}:
        del routes[half]
    return whole


def _trim(line: FlowLayout) -> tuple[float, float]:
    """Cut the arcs to the points back to the extent of all else, and return that extent."""
    loose = [arc for arc in line.routes if not (arc.source.vertex.id and arc.target.vertex.id)]
    rest = {arc: replace(line.routes[arc], points=[]) for arc in loose}
    _, top, _, bottom = FlowLayout(line.rects, line.routes | rest).bounds()
    for arc in loose:
        route, is_leaving = line.routes[arc], bool(arc.source.vertex.id)
        points = route.points if is_leaving else route.points[::-1]
        at = next(i for i, (_, y) in enumerate([*points[:-1], (0, inf)]) if not top <= y <= bottom)
        points = [*points[:at], (points[at][0], bottom if is_leaving else top)]
        route.points = points if is_leaving else points[::-1]
    return top, bottom
