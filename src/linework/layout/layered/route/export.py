"""Read boxes and routes off the finished graph, in the direction of the page."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import Protocol

from linework.layout.fragment import EdgeEnd, Fragment
from linework.layout.graph import Point, Rect, Route
from linework.layout.layered.model import (
    END_LABEL_GAP,
    END_LABEL_RISE,
    PORT_DUMMY,
    REAL,
    TITLE_INSET,
    TITLE_TOP,
    TURN_DUMMY,
    Arc,
    End,
    LayeredGraph,
    Leg,
    Port,
    Vertex,
)
from linework.layout.layered.position.titles import entering, title_start
from linework.layout.layered.route.loops import draw_loops
from linework.layout.layered.route.outline import half_height, half_width


class Contents(Protocol):
    def draw(self, fragment: Fragment, vertex: Rect) -> dict[EdgeEnd, Route]:
        """Draw the inside of a sealed vertex, and return the stubs of the edges that leave it."""


def draw(graph: LayeredGraph, contents: Mapping[Vertex, Contents]) -> Fragment:
    rects = _rects(graph)
    routes = _routes(graph)
    left, right = (border.x for border in graph.borders[graph.root])
    ys = [y for _, top, _, height in rects.values() for y in (top, top + height)]
    for arc, route in routes.items():
        ys += [y for _, y in route.points]
        centres = route.label, route.source_label, route.target_label
        for size, centre in zip(
            (arc.label, arc.source.label, arc.target.label), centres, strict=True
        ):
            if size and centre:
                ys += centre[1] - size[1] / 2, centre[1] + size[1] / 2
    top, sideways = min(ys) // 1, graph.sideways

    def page(point: Point) -> Point:
        return (point[1] - top, point[0] - left) if sideways else (point[0] - left, point[1] - top)

    fragment = Fragment(*page((right, max(ys))), crossings=graph.crossings)
    stubs: dict[EdgeEnd, Route] = {}
    for vertex, (x, y, width, height) in rects.items():
        rect = Rect(*page((x, y)), *((height, width) if sideways else (width, height)))
        fragment.boxes[vertex.id] = rect
        if vertex.sealed:
            stubs |= contents[vertex].draw(fragment, rect)
        elif vertex.title:
            start = rect.x + TITLE_INSET if sideways else _title_start(graph, vertex) - left
            fragment.titles[vertex.id] = Rect(start, rect.y + TITLE_TOP, *vertex.title)
    for arc, route in routes.items():
        route.points = [page(point) for point in route.points]
        route.label = route.label and page(route.label)
        route.source_label = route.source_label and page(route.source_label)
        route.target_label = route.target_label and page(route.target_label)
        _finish(fragment, arc, route, stubs)
    return fragment


def _rects(graph: LayeredGraph) -> dict[Vertex, Rect]:
    rects = {}
    for node in graph.nodes:
        if node.kind == REAL:
            vertex = node.vertex
            vertex.x, vertex.y = node.x, node.y
            rects[vertex] = Rect(
                vertex.x - vertex.width / 2,
                vertex.y - vertex.height / 2,
                vertex.width,
                vertex.height,
            )
    for cluster in graph.clusters[1:]:
        left, right = graph.borders[cluster]
        rects[cluster] = Rect(left.x, left.y, right.x - left.x, right.y - left.y)
    return rects


def _title_start(graph: LayeredGraph, cluster: Vertex) -> float:
    assert cluster.title
    left, right = graph.borders[cluster]
    lines = [port.x for node in entering(graph, cluster) for port in node.ups]
    start = title_start(left.x, right.x, cluster.title[0], lines)
    assert start is not None
    return start


def _routes(graph: LayeredGraph) -> dict[Arc, Route]:
    routes: dict[Arc, Route] = {}
    for leg in graph.legs:
        points = _points(graph, leg)
        arc = leg.arc
        # The source's leg comes first, and the second leg of a turn continues it.
        if leg.lower_end is arc.source or leg.upper_end is arc.target:
            points.reverse()
        route = routes.setdefault(arc, Route([]))
        route.points += points
        for node in leg.upper, *(segment.lower.node for segment in leg.segments):
            if node.arc is arc:
                route.label = node.x, node.y
        for port in leg.segments[0].upper, leg.segments[-1].lower:
            if port.end and port.end.label:
                centre = _end_label(graph, port, port.end)
                if port.end.is_source:
                    route.source_label = centre
                else:
                    route.target_label = centre
    for port, (arc, label_x) in graph.lateral_labels.items():
        routes[arc].label = label_x, port.node.y + port.lateral_y
    for (a, b), arc in graph.flats.items():
        if a.vertex is arc.source.vertex:
            side = 1 if a.x < b.x else -1
            start, stop = a.x + side * a.vertex.width / 2, b.x - side * b.vertex.width / 2
            middle = (start + stop + side * (arc.source.head - arc.target.head)) / 2
            routes[arc] = Route([(start, a.y), (stop, a.y)], arc.label and (middle, a.y))
    for vertex in graph.vertices:
        if vertex.loops:
            routes.update(draw_loops(vertex))
    return routes


def _points(graph: LayeredGraph, leg: Leg) -> list[Point]:
    points = _ending(graph, leg.segments[0].upper, 1)
    for segment in leg.segments:
        x = segment.upper.x
        for next_x, y in segment.turns if x != segment.lower.x else ():
            points += (x, y), (next_x, y)
            x = next_x
    points += reversed(_ending(graph, leg.segments[-1].lower, -1))
    return points


def _ending(graph: LayeredGraph, port: Port, down: int) -> list[Point]:
    """From the node's outline to the start of the vertical line."""
    node, vertex = port.node, port.node.vertex
    if node.kind == REAL:
        if not port.lateral:
            return [(port.x, node.y + down * half_height(vertex, port.x - node.x))]
        y = node.y + port.lateral_y
        return [(node.x + port.lateral * half_width(vertex, port.lateral_y), y), (port.x, y)]
    if node.kind == PORT_DUMMY:
        return [(port.x, graph.borders[vertex][down > 0].y)]
    return [(port.x, node.y)] if node.kind == TURN_DUMMY else []


def _end_label(graph: LayeredGraph, port: Port, end: End) -> Point:
    assert end.label
    node, down = port.node, 1 if end.below else -1
    width, height = end.label
    if port.lateral:
        x = node.x + port.lateral * (node.left + END_LABEL_RISE + width / 2)
        return x, node.y + port.lateral_y - down * (END_LABEL_GAP + height / 2)
    if node.kind == PORT_DUMMY:
        y = graph.borders[node.vertex][end.below].y
    else:
        y = node.y + down * node.vertex.height / 2
    return port.x + END_LABEL_GAP + width / 2, y + down * (END_LABEL_RISE + height / 2)


def _finish(fragment: Fragment, arc: Arc, route: Route, stubs: dict[EdgeEnd, Route]) -> None:
    """Join the route to its stubs inside sealed vertices, and file it."""
    points = route.points
    if arc.source.inner:
        stub = stubs[arc.index, True]
        points, route.source_label = stub.points + points[1:], stub.source_label
    if arc.target.inner:
        stub = stubs[arc.index, False]
        points, route.target_label = points[:-1] + stub.points[::-1], stub.source_label
    route.points = points = _without_straight_points(points)
    if arc.target.margin:
        fragment.stubs[arc.index, True] = route
    elif arc.source.margin:
        fragment.stubs[arc.index, False] = Route(points[::-1], source_label=route.target_label)
    else:
        fragment.routes[arc.index] = route


def _without_straight_points(points: list[Point]) -> list[Point]:
    kept = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        last_x, last_y = kept[-1]
        if not (abs(last_x - next_x) < 1e-6 or abs(last_y - next_y) < 1e-6):
            kept.append((x, y))
    return [*kept, points[-1]]
