"""Lay out a graph whose edges say which way their targets should lie. That is only a wish.

If every edge says so, the nodes are set on a grid. Otherwise, or if that grid is too wide for the
page, the wishes only steer a layout in layers.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from linework.layout.compass.cells import STEPS, place_in_cells
from linework.layout.compass.sizes import size_cells
from linework.layout.fitting import lay_out
from linework.layout.graph import Direction, Edge, Graph, Layout, Side

_MOST_ITEMS = 150
_LEAVES_BY: dict[Direction, Side] = {
    "up": "top",
    "down": "bottom",
    "left": "left",
    "right": "right",
}
_ENTERS_BY: dict[Direction, Side] = {
    "up": "bottom",
    "down": "top",
    "left": "right",
    "right": "left",
}


def lay_out_by_compass(graph: Graph) -> Layout:
    if _can_be_grid(graph) and (layout := _on_grid(graph)):
        return layout
    # With few wishes the flow runs down, as their author supposes. With many, it follows them.
    ways = Counter(edge.toward[0] for edge in graph.edges if edge.toward)
    usual = ways.most_common(1)[0][0] if all(edge.toward for edge in graph.edges) else "down"
    graph = replace(graph, direction=graph.direction or usual)
    layout = _in_layers(graph, side_by_side=True)
    if graph.fit and _width(layout) > graph.max_width:
        return min(layout, _in_layers(graph, side_by_side=False), key=_width)
    return layout


def _can_be_grid(graph: Graph) -> bool:
    """Whatever else the author has said about places needs layers."""
    return (
        len(graph.nodes) + len(graph.groups) + len(graph.edges) // 3 <= _MOST_ITEMS
        and all(
            (edge.toward or edge.beside) and not (edge.via or any(edge.rows))
            for edge in graph.edges
        )
        and not any(node.position or node.layer is not None for node in graph.nodes)
        and not any(x.lane or x.columns or x.direction or x.layer is not None for x in graph.groups)
    )


def _on_grid(graph: Graph) -> Layout | None:
    from linework.layout.fixed.direct import route_directly

    cells = place_in_cells(graph)
    layout = size_cells(graph, cells, narrow=False)
    if graph.fit and _width(layout) > graph.max_width:
        layout = size_cells(graph, cells, narrow=True)
        if _width(layout) > graph.max_width:
            return None
    route_directly(
        replace(graph, edges=[_with_ports(edge, layout) for edge in graph.edges]), layout
    )
    return layout


def _width(layout: Layout) -> float:
    boxes = layout.boxes.values()
    return max(box.x + box.width for box in boxes) - min(box.x for box in boxes)


def _with_ports(edge: Edge, layout: Layout) -> Edge:
    """The edge leaves and arrives as wished, if its ends have come to lie that way."""
    a, b = layout.boxes[edge.source], layout.boxes[edge.target]
    lies: dict[Direction, bool] = {
        "right": b.x > a.x + a.width,
        "left": a.x > b.x + b.width,
        "down": b.y > a.y + a.height,
        "up": a.y > b.y + b.height,
    }
    if not edge.toward or not all(lies[way] for way in edge.toward):
        return edge
    return replace(
        edge,
        source_port=edge.source_port or _LEAVES_BY[edge.toward[0]],
        target_port=edge.target_port or _ENTERS_BY[edge.toward[-1]],
    )


def _in_layers(graph: Graph, *, side_by_side: bool) -> Layout:
    """An edge against the flow is laid out backwards, and one across it within a layer."""
    (flow_x, flow_y), across = STEPS[graph.direction or "down"], []
    edges, turned = graph.edges.copy(), []
    for index, edge in enumerate(graph.edges):
        dx, dy = (sum(STEPS[way][axis] for way in edge.toward) for axis in (0, 1))
        along = dx * flow_x + dy * flow_y
        if (along or dx + dy) < 0:
            edges[index] = _turned(edge)
            turned.append(index)
        if not along and dx + dy:
            across.append(index)
    # A layer has room for one neighbour on each side of a node. Others go in the next layer.
    taken: set[tuple[str, bool]] = set()
    for index in across:
        edge = edges[index]
        sides = {(edge.source, True), (edge.target, False)}
        if side_by_side and taken.isdisjoint(sides):
            edges[index] = replace(edge, beside=True)
            taken |= sides
        elif index in turned:
            edges[index] = graph.edges[index]
            turned.remove(index)
    layout = lay_out(replace(graph, edges=edges))
    for index in turned:
        route = layout.routes[index]
        route.points = route.points[::-1]
        route.source_label, route.target_label = route.target_label, route.source_label
    return layout


def _turned(edge: Edge) -> Edge:
    return replace(
        edge,
        source=edge.target,
        target=edge.source,
        source_label=edge.target_label,
        target_label=edge.source_label,
        source_port=edge.target_port,
        target_port=edge.source_port,
        rows=edge.rows[::-1],
        via=edge.via[::-1],
        heads=edge.heads[::-1],
    )
