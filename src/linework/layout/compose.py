"""Lay out each scope of a graph, from the inside out, and put the pieces together."""

from __future__ import annotations

from math import inf
from typing import Final

from linework.layout.frames import Framed
from linework.layout.graph import Direction, Graph, Group, Node, Rect, Side, Size
from linework.layout.layered import Style, arrange, rank
from linework.layout.layered.drawing import draw
from linework.layout.layered.loops import fits_beside
from linework.layout.layered.model import PADDING, Box, End, Link, Sheet
from linework.layout.layered.ranks import choose_faces
from linework.layout.layered.sizes import alike
from linework.layout.layered.wrapping import extent, wrap
from linework.layout.packing import pack
from linework.layout.picture import EdgeEnd, Picture
from linework.layout.scopes import Item, Part, Passage, Scopes, Stop, is_sideways

Exits = dict[EdgeEnd, int]
"""For each edge that leaves a scope, the side of the flow on which it does: -1 or 1."""

_RETRIES: Final = 3
_RETRY_SIZE: Final = 70
"""Larger drawings are laid out once: they need zoom however they are wrapped."""


class TooWide(Exception):
    """The drawing would need wrapping, which was not allowed."""


class Composer:
    def __init__(self, graph: Graph, direction: Direction, narrow: bool, may_wrap: bool) -> None:
        self._graph, self._narrow, self._may_wrap = graph, narrow, may_wrap
        self._scopes = Scopes(graph, direction)
        self._framed: dict[tuple[str, tuple[tuple[EdgeEnd, int], ...]], Framed] = {}

    def picture(
        self, scope: str | None = None, exits: Exits | None = None, depth: int = 0
    ) -> Picture:
        graph = self._graph
        limit = max(graph.max_width - 2 * PADDING * depth, graph.max_width / 2)
        parts = self._scopes.parts(scope)
        lone = [part.items[0] for part in parts if len(part.items) == 1 and not part.passages]
        sizes = self._lone_sizes(lone, depth)
        pictures = []
        for part in parts:
            if part.items and part.items[0].id in sizes:
                pictures.append(self._lone(part.items[0], sizes[part.items[0].id], depth))
            elif part.items:
                pictures.append(self._fitted(scope, part, exits or {}, depth, limit))
        sideways = is_sideways(self._scopes.direction[scope])
        return pack(pictures, graph.node_gap, graph.column - 2 * PADDING * depth, limit, sideways)

    def _lone_sizes(self, items: list[Item], depth: int) -> dict[str, Size]:
        """Unconnected peers get one size, so that they form a grid."""
        sizes: dict[str, Size] = {}
        peers: dict[object, list[str]] = {}
        for item in items:
            if isinstance(item, Node):
                sizes[item.id] = self._size(item)
                peers.setdefault(item.id if item.rigid else (item.outline,), []).append(item.id)
            elif item.id in self._scopes.sealed:
                sizes[item.id] = self._frame(item, {}, depth).size
                peers.setdefault(None, []).append(item.id)
        for names in peers.values():
            widths, heights = (alike([sizes[name][i] for name in names], 1.6) for i in (0, 1))
            sizes.update(zip(names, zip(widths, heights, strict=True), strict=True))
        return sizes

    def _lone(self, item: Item, size: Size, depth: int) -> Picture:
        picture = Picture(*size, boxes={item.id: Rect(0, 0, *size)})
        if isinstance(item, Group):
            self._frame(item, {}, depth).draw(picture, picture.boxes[item.id])
        return picture

    def _fitted(
        self, scope: str | None, part: Part, exits: Exits, depth: int, limit: float
    ) -> Picture:
        """Try other styles, and tighter wrapping, for as long as the drawing has a fault."""
        column = self._graph.column
        size = len(part.passages)
        style, target = Style(), limit
        best, sheet = self._try(scope, part, exits, depth, limit, style, target)
        if size > _RETRY_SIZE:
            return best
        cost = best.cost(column, limit)

        def attempt(other: Style, narrower: float) -> Sheet:
            nonlocal best, cost, style, target
            picture, tried = self._try(scope, part, exits, depth, limit, other, narrower)
            if (price := picture.cost(column, limit)) < cost - 1:
                best, cost, style, target = picture, price, other, narrower
            return tried

        wrapped = any(box.shelf or box.fold for box in sheet.nodes + sheet.frames)
        troubled = wrapped or best.crossings or best.width > limit - 1
        if troubled and any(box.aside for box in sheet.nodes):
            attempt(style._replace(branches=False), target)
        if len(sheet.frames) > 1:
            if best.crossings or best.bends > size:
                attempt(style._replace(tiers=False), target)
            if troubled:
                attempt(style._replace(strict=True), target)
        if best.crossings or best.bends > size:
            attempt(style._replace(trunks=False), target)
        if not self._may_wrap:
            if best.width > limit:
                raise TooWide
            return best
        narrower = min(target, extent(sheet))
        for _ in range(_RETRIES):
            if best.width < limit and not wrapped:
                break
            narrower *= 0.87
            attempt(style, narrower)
        if wrapped:
            attempt(style, inf)
        return best

    def _try(
        self,
        scope: str | None,
        part: Part,
        exits: Exits,
        depth: int,
        limit: float,
        style: Style,
        target: float,
    ) -> tuple[Picture, Sheet]:
        sheet = self._sheet(scope, part, exits)
        ranking = rank(sheet, style)
        framed = self._seal(sheet, depth)
        if (width := extent(sheet)) > target:
            if self._may_wrap:
                wrap(sheet, ranking, target)
                choose_faces(sheet)
                framed = self._seal(sheet, depth)
            elif style == Style() and width > 1.1 * target:
                raise TooWide
        arrange(sheet, style, limit)
        return draw(sheet, framed), sheet

    def _seal(self, sheet: Sheet, depth: int) -> dict[Box, Framed]:
        """Size the sealed boxes, whose insides depend on the faces that their edges use."""
        inner: dict[Box, dict[EdgeEnd, End]] = {box: {} for box in sheet.nodes if box.sealed}
        for link in sheet.links if inner else ():
            for end in link.source, link.target:
                if end.inner:
                    inner[end.box][link.index, end.is_source] = end
        framed = {}
        for box, ends in inner.items():
            group = self._scopes.items[box.id]
            assert isinstance(group, Group)
            exits = {key: 1 if end.below else -1 for key, end in ends.items()}
            framed[box] = self._frame(group, exits, depth + box.depth - 1)
            box.width, box.height = _flowing(framed[box].size, sheet.sideways)
            for key, offset in framed[box].offsets().items():
                ends[key].offset = offset[sheet.sideways]
        return framed

    def _frame(self, group: Group, exits: Exits, depth: int) -> Framed:
        key = group.id, tuple(exits.items())
        if key not in self._framed:
            content = self.picture(group.id, exits, depth + 1)
            self._framed[key] = Framed(group.id, content, group.title)
        return self._framed[key]

    def _size(self, node: Node) -> Size:
        return node.narrow if self._narrow and node.narrow else node.size

    def _sheet(self, scope: str | None, part: Part, exits: Exits) -> Sheet:
        scopes = self._scopes
        sideways = is_sideways(scopes.direction[scope])
        root = Box("", -1, None, frame=True, backwards=scopes.direction[scope] in ("up", "left"))
        boxes: dict[str, Box] = {}
        pending = [(item, root) for item in part.items]
        for item, parent in pending:
            boxes[item.id] = box = Box(item.id, scopes.order[item.id], parent, parent.depth + 1)
            parent.children.append(box)
            if isinstance(item, Node):
                box.width, box.height = _flowing(self._size(item), sideways)
                box.corner = _flowing(item.corner, sideways)
                box.outline, box.rigid, box.layer = item.outline, item.rigid, item.layer
            elif item.id in scopes.sealed:
                box.sealed, box.corner = True, (PADDING, PADDING)
            else:
                box.frame, box.lane, box.title = True, item.lane, item.title
                box.backwards = scopes.direction[item.id] in ("up", "left")
                pending += [(child, box) for child in scopes.children[item.id]]
        links = []
        for passage in part.passages:
            link = self._link(passage, boxes, root, exits, sideways)
            box = link.source.box
            if box is link.target.box and not box.sealed and fits_beside(box, link):
                box.loops.append(link)
            else:
                links.append(link)
        return Sheet(root, links, sideways, self._graph.node_gap, self._graph.layer_gap)

    def _link(
        self, passage: Passage, boxes: dict[str, Box], root: Box, exits: Exits, sideways: bool
    ) -> Link:
        index, source, target = passage
        edge = self._graph.edges[index]

        def end(stop: Stop | None, is_source: bool, label: Size | None, port: Side | None) -> End:
            if not stop:
                return End(root, is_source, margin=exits[index, not is_source])
            if stop.inner:
                return End(boxes[stop.id], is_source, inner=True)
            head = edge.heads[not is_source]
            side = port and _SIDES[sideways].get(port, 0)
            return End(
                boxes[stop.id], is_source, head, label and _flowing(label, sideways), side=side
            )

        label = edge.narrow if self._narrow and edge.narrow else edge.label
        return Link(
            index,
            end(source, True, edge.source_label, edge.source_port),
            end(target, False, edge.target_label, edge.target_port),
            _flowing(label, sideways) if label and source and target else None,
            edge.look,
            max(1, edge.min_length),
            edge.feedback,
            edge.beside,
        )


_SIDES: Final[dict[bool, dict[Side, int]]] = {
    False: {"left": -1, "right": 1},
    True: {"top": -1, "bottom": 1},
}


def _flowing(size: Size, sideways: bool) -> Size:
    """Across the flow, and along it."""
    return (size[1], size[0]) if sideways else size
