"""Give the edges that meet tables' rows simpler routes, once the tables have their places.

In an upright flow, layers choose the side of a table before they know where it will stand, so an
edge may have to wind round it. A search over the finished drawing finds the side that faces the
other end. Its way is taken only if it is clear, and has fewer bends or crossings and no more of
either.
"""

from __future__ import annotations

from itertools import pairwise
from typing import Final

from linework.layout.fixed import route_edges
from linework.layout.fixed.constraints import as_drawn, field_of, is_sound, shapes_of
from linework.layout.fixed.field import Obstacle
from linework.layout.fixed.geometry import rect_of
from linework.layout.fixed.router import label_boxes
from linework.layout.graph import Edge, Graph, Layout, Route

_CLEARANCE: Final = 7
_NEAR: Final = 14
_MOST: Final = 40
"""Searches. The most winding edges come first."""


def simplify_row_routes(graph: Graph, layout: Layout) -> None:
    routes, edges = layout.routes, as_drawn(graph, layout)
    field, shapes = field_of(graph, layout), shapes_of(graph, layout)

    def add_labels(index: int) -> list[Obstacle]:
        return [field.add_box(rect_of(box)) for box in label_boxes(edges[index], routes[index])]

    lines = [field.add_line(route.points) for route in routes]
    labels = [add_labels(index) for index in range(len(routes))]
    winding = [k for k, edge in enumerate(edges) if any(edge.rows) and len(routes[k].points) > 4]
    for index in sorted(winding, key=lambda k: -len(routes[k].points))[:_MOST]:
        edge, old = edges[index], routes[index].points
        # Edges to one row may run together, so they are not in each other's way.
        together = [k for k, other in enumerate(edges) if _met(other) & _met(edge)]
        field.clear(labels[index])
        for k in together:
            field.clear(lines[k])
        [route] = route_edges(field, shapes, [edge])
        _join(route, [routes[k] for k in together if k != index])
        new = route.points
        is_clear = is_sound(field, shapes, edge, route, _CLEARANCE)
        is_clear = is_clear and not field.strokes_followed(new, _CLEARANCE)
        gains = len(old) - len(new), field.crossings(old) - field.crossings(new)
        for k in together:
            lines[k] = field.add_line(routes[k].points) if k != index else []
        is_clear = is_clear and not any(map(field.under, label_boxes(edge, route)))
        if is_clear and min(gains) >= 0 and any(gains):
            routes[index] = route
        lines[index], labels[index] = field.add_line(routes[index].points), add_labels(index)


def _join(route: Route, others: list[Route]) -> None:
    """Move each upright stretch that runs close beside one of the others onto it."""
    uprights = [(p, q) for other in others for p, q in pairwise(other.points) if p[0] == q[0]]
    points = route.points
    for k in range(1, len(points) - 2):
        (x, top), (next_x, bottom) = sorted(points[k : k + 2])
        for (beside, a), (_, b) in uprights if x == next_x else ():
            if abs(beside - x) < _NEAR and min(a, b) <= bottom and top <= max(a, b):
                points[k], points[k + 1] = (beside, points[k][1]), (beside, points[k + 1][1])
                if route.label and route.label[0] == x:
                    route.label = beside, route.label[1]
                break


def _met(edge: Edge) -> set[object]:
    ends = zip((edge.source, edge.target), edge.rows, strict=True)
    return {(table, row) for table, row in ends if row}
