"""Turn one part of a graph into a sheet, on which the flow runs down."""

from __future__ import annotations

from typing import Final

from linework.layout.graph import Node, Side, Size
from linework.layout.layered.loops import fits_beside
from linework.layout.layered.model import PADDING, Box, End, Link, Sheet
from linework.layout.picture import EdgeEnd
from linework.layout.scopes import Part, Passage, Scopes, Stop, is_sideways

Exits = dict[EdgeEnd, int]
"""For each edge that leaves a scope, the side of the flow on which it does: -1 or 1."""

_SIDES: Final[dict[bool, dict[Side, int]]] = {
    False: {"left": -1, "right": 1},
    True: {"top": -1, "bottom": 1},
}


def node_size(node: Node, narrow: bool) -> Size:
    return node.narrow if narrow and node.narrow else node.size


def flowing(size: Size, sideways: bool) -> Size:
    """Across the flow, and along it."""
    return (size[1], size[0]) if sideways else size


def make_sheet(scopes: Scopes, scope: str | None, part: Part, exits: Exits, narrow: bool) -> Sheet:
    """Sealed boxes have no size yet."""
    graph, sideways = scopes.graph, is_sideways(scopes.direction[scope])
    root = Box("", -1, None, frame=True, backwards=scopes.direction[scope] in ("up", "left"))
    boxes: dict[str, Box] = {}
    pending = [(item, root) for item in part.items]
    for item, parent in pending:
        boxes[item.id] = box = Box(item.id, scopes.order[item.id], parent, parent.depth + 1)
        parent.children.append(box)
        if isinstance(item, Node):
            box.width, box.height = flowing(node_size(item, narrow), sideways)
            box.corner = flowing(item.corner, sideways)
            box.outline, box.rigid, box.layer = item.outline, item.rigid, item.layer
        elif item.id in scopes.sealed:
            box.sealed, box.corner = True, (PADDING, PADDING)
            box.rigid = item.id in scopes.heaps
        else:
            box.frame, box.lane, box.title = True, item.lane, item.title
            parent.has_lanes |= item.lane
            box.backwards = scopes.direction[item.id] in ("up", "left")
            pending += [(child, box) for child in scopes.children[item.id]]

    def end(passage: Passage, stop: Stop | None, is_source: bool) -> End:
        if not stop:
            return End(root, is_source, margin=exits[passage.edge, not is_source])
        if stop.inner:
            return End(boxes[stop.id], is_source, inner=True)
        edge = graph.edges[passage.edge]
        label = edge.source_label if is_source else edge.target_label
        port = edge.source_port if is_source else edge.target_port
        return End(
            boxes[stop.id],
            is_source,
            edge.heads[not is_source],
            label and flowing(label, sideways),
            side=None if port is None else _SIDES[sideways].get(port, 0),
        )

    links = []
    for passage in part.passages:
        index, source, target = passage
        edge = graph.edges[index]
        label = edge.narrow if narrow and edge.narrow else edge.label
        link = Link(
            index,
            end(passage, source, True),
            end(passage, target, False),
            flowing(label, sideways) if label and source and target else None,
            edge.look,
            max(1, edge.min_length),
            edge.feedback,
            edge.beside,
        )
        box = link.source.box
        if box is link.target.box and not box.sealed and fits_beside(box, link):
            box.loops.append(link)
        else:
            links.append(link)
    return Sheet(root, links, sideways, graph.node_gap, graph.layer_gap)
