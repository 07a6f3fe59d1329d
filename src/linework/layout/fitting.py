"""Choose the direction and the sizes that suit the page, then meet the author's wishes."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from linework.layout.compose import Composer, TooWide
from linework.layout.graph import Direction, Graph, Layout, Unmet
from linework.layout.picture import Picture
from linework.layout.scopes import is_sideways


class _Try(NamedTuple):
    picture: Picture
    direction: Direction
    narrow: bool


def lay_out(graph: Graph) -> Layout:
    pins = [node.position for node in graph.nodes]
    filled = {node.parent for node in graph.nodes} | {group.parent for group in graph.groups}
    if pins and all(pins) and all(group.id in filled for group in graph.groups):
        from linework.layout.fixed import lay_out_pinned

        return lay_out_pinned(graph)
    picture, direction, narrow = _best(graph)
    routes = [picture.routes[index] for index in range(len(graph.edges))]
    layout = Layout(picture.boxes, picture.titles, routes, direction, narrow)
    layout.unmet = _unmet(graph, layout)
    if any(pins) or any(e.via or e.source_port or e.target_port for e in graph.edges):
        from linework.layout.fixed import apply_wishes

        return apply_wishes(graph, layout)
    return layout


def _best(graph: Graph) -> _Try:
    if graph.direction:
        return _fitted(graph, graph.direction)
    tries = [_fitted(graph, "down")]
    if graph.edges:
        with suppress(TooWide):
            tries.append(_Try(Composer(graph, "right", False, False).picture(), "right", False))
    return min(tries, key=lambda tried: tried.picture.cost(graph.column, graph.max_width))


def _fitted(graph: Graph, direction: Direction) -> _Try:
    """Text is wrapped tighter before the drawing itself is wrapped."""
    narrow = any(node.narrow for node in graph.nodes) or any(edge.narrow for edge in graph.edges)
    with suppress(TooWide):
        return _Try(Composer(graph, direction, False, not narrow).picture(), direction, False)
    return _Try(Composer(graph, direction, True, True).picture(), direction, True)


def _unmet(graph: Graph, layout: Layout) -> list[Unmet]:
    unmet = []
    for node in graph.nodes:
        size = node.narrow if layout.narrow and node.narrow else node.size
        if node.rigid and layout.boxes[node.id][2:] != size:
            unmet.append(Unmet(node.id, "its size leaves no room for its edges"))
    for group in graph.groups:
        turned = group.direction and is_sideways(group.direction) != is_sideways(layout.direction)
        if group.lane and turned and group.parent is None:
            unmet.append(Unmet(group.id, "a lane runs in the direction of the diagram"))
    return unmet
