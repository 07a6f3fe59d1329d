"""Lay out each scope of a graph, from the inside out, and put the pieces together."""

from __future__ import annotations

from functools import partial
from typing import Final

from linework.layout.fragment import EdgeEnd, Fragment
from linework.layout.graph import Direction, Graph, Group, Node, Rect, Size
from linework.layout.layered.build import Exits, build_layered, flowing, node_size
from linework.layout.layered.model import PADDING, End, LayeredGraph, Vertex
from linework.layout.layered.position.sizes import alike, fix_ports
from linework.layout.packing import pack
from linework.layout.scopes import Member, Scopes, is_sideways
from linework.layout.sealed import SealedGroup
from linework.layout.search import Page, Search

_ALIKE_NODES: Final = 1.8
_ALIKE_GROUPS: Final = 1.5


class Composer:
    def __init__(self, graph: Graph, direction: Direction, narrow: bool, page: Page) -> None:
        self._graph, self._narrow, self._page = graph, narrow, page
        self._scopes = Scopes(graph, direction)
        self._framed: dict[tuple[str, tuple[tuple[EdgeEnd, int], ...]], SealedGroup] = {}

    def fragment(self) -> Fragment:
        fragment = self._scope(None, {}, 0)
        for heap in self._scopes.heaps:
            del fragment.boxes[heap]
        return fragment

    def _scope(self, scope: str | None, exits: Exits, depth: int) -> Fragment:
        """This recurses only as deep as groups nest."""
        page = Page(*(max(width - 2 * PADDING * depth, width / 2) for width in self._page))
        parts = self._scopes.parts(scope)
        lone = [part.items[0] for part in parts if len(part.items) == 1 and not part.scoped_edges]
        sizes = self._lone_sizes(lone, depth)
        fragments = []
        for part in parts:
            if part.items[0].id in sizes:
                fragments.append(self._lone(part.items[0], sizes[part.items[0].id], depth))
            else:
                graph = partial(build_layered, self._scopes, scope, part, exits, self._narrow)
                fragments.append(Search(graph, partial(self._seal, depth), page).best())
        sideways = is_sideways(self._scopes.direction[scope])
        # A heap shares its group's width with the members that are connected.
        column = page.column * (0.75 if scope in self._scopes.heaps else 1)
        return pack(fragments, self._graph.node_gap, column, page.limit, sideways)

    def _lone_sizes(self, items: list[Member], depth: int) -> dict[str, Size]:
        """Unconnected peers get one size, so that they form a grid."""
        sizes: dict[str, Size] = {}
        peers: dict[object, list[str]] = {}
        for item in items:
            if isinstance(item, Node):
                sizes[item.id] = node_size(item, self._narrow)
                peers.setdefault(item.id if item.rigid else (item.outline,), []).append(item.id)
            elif item.id in self._scopes.sealed:
                sizes[item.id] = self._frame(item, {}, depth).size
                peers.setdefault(None, []).append(item.id)
        corners = {item.id: item.corner for item in items if isinstance(item, Node)}
        for kind, names in peers.items():
            widths, heights = zip(*(sizes[name] for name in names), strict=True)
            wider = alike(widths, _ALIKE_NODES if kind else _ALIKE_GROUPS)
            # Shapes of several sorts each have a height of their own, which is part of their look.
            mixed = len({corners.get(name) for name in names}) > 1
            higher = heights if mixed else alike(heights, _ALIKE_GROUPS)
            sizes.update(zip(names, zip(wider, higher, strict=True), strict=True))
        return sizes

    def _lone(self, item: Member, size: Size, depth: int) -> Fragment:
        fragment = Fragment(*size, boxes={item.id: Rect(0, 0, *size)})
        if isinstance(item, Group):
            self._frame(item, {}, depth).draw(fragment, fragment.boxes[item.id])
        return fragment

    def _seal(self, depth: int, graph: LayeredGraph) -> dict[Vertex, SealedGroup]:
        """Size the sealed boxes, whose insides depend on the faces that their edges use."""
        ends: dict[Vertex, dict[EdgeEnd, End]] = {
            vertex: {} for vertex in graph.vertices if vertex.sealed
        }
        for arc in graph.arcs if ends else ():
            for end in arc.source, arc.target:
                if end.vertex.sealed:
                    ends[end.vertex][arc.index, end.is_source] = end
        framed = {}
        for vertex, own in ends.items():
            group = self._scopes.items[vertex.id]
            assert isinstance(group, Group)
            exits = {key: 1 if end.below else -1 for key, end in own.items() if end.inner}
            framed[vertex] = self._frame(group, exits, depth + vertex.depth - 1)
            vertex.width, vertex.height = flowing(framed[vertex].size, graph.sideways)
            offsets = framed[vertex].offsets()
            for key, end in own.items():
                end.offset = offsets[key][graph.sideways] if end.inner else None
            for below in (True, False) if exits else ():
                fix_ports(vertex, [end for end in own.values() if end.below == below])
        return framed

    def _frame(self, group: Group, exits: Exits, depth: int) -> SealedGroup:
        key = group.id, tuple(exits.items())
        if key not in self._framed:
            padding = 0 if group.id in self._scopes.heaps else PADDING
            content = self._scope(group.id, exits, depth + 1)
            self._framed[key] = SealedGroup(group.id, content, group.title, padding)
        return self._framed[key]
