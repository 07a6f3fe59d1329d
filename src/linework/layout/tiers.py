"""Give tiers one width, as the layers of a system or the subnets of a zone have when drawn.

Tiers are sibling groups that follow each other along the flow with no node beside them.
A tier grows only over empty space and its own edges, so nothing comes to look like its member.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise, product
from typing import Final

from linework.layout.fixed.constraints import as_drawn
from linework.layout.fixed.field import Field
from linework.layout.fixed.geometry import Bounds, bounds_of, encloses, enters, grown, rect_of
from linework.layout.fixed.router import label_boxes
from linework.layout.graph import Graph, Layout, Rect
from linework.layout.layered.model import PADDING
from linework.layout.scopes import is_sideways

_CLEARANCE: Final = 7
_MOST_GROWTH: Final = 2
_MOST_AT_TOP: Final = 1.5
"""With no frame round them, tiers that differ more look emptier than they look unlike."""


def even_tiers(graph: Graph, layout: Layout) -> None:
    across, boxes = int(is_sideways(layout.direction)), layout.boxes
    members: dict[str | None, list[str]] = defaultdict(list)
    for group in graph.groups:
        members[group.parent].append(group.id)
    loose: dict[str | None, list[Bounds]] = defaultdict(list)
    for node in graph.nodes:
        loose[node.parent].append(bounds_of(boxes[node.id]))
    field: Field | None = None
    for parent, names in members.items():
        if len(names) < 2:
            continue
        tiers = sorted((bounds_of(boxes[name]) for name in names), key=lambda b: b[1 - across])
        if any(a[3 - across] > b[1 - across] for a, b in pairwise(tiers)):
            continue
        beside = product(tiers, loose[parent])
        if any(a[1 - across] < b[3 - across] and b[1 - across] < a[3 - across] for a, b in beside):
            continue
        low, high = min(b[across] for b in tiers), max(b[across + 2] for b in tiers)
        if parent is None and high - low > _MOST_AT_TOP * min(boxes[n][across + 2] for n in names):
            continue
        for name in names:
            x0, y0, x1, y1 = old = bounds_of(boxes[name])
            new = (x0, low, x1, high) if across else (low, y0, high, y1)
            held = loose[name] + [bounds_of(boxes[inner]) for inner in members.get(name, ())] or [
                old
            ]
            span = max(b[across + 2] for b in held) - min(b[across] for b in held)
            if not across and name in layout.titles:
                span = max(span, layout.titles[name].width)
            if new != old and high - low <= _MOST_GROWTH * (span + 2 * PADDING):
                field = field or _lines_and_labels(graph, layout)
                _grow(graph, layout, field, name, new)


def _lines_and_labels(graph: Graph, layout: Layout) -> Field:
    field = Field()
    for index, (edge, route) in enumerate(zip(as_drawn(graph, layout), layout.routes, strict=True)):
        if edge.shows:
            field.add_line(route.points, "line", index)
            for box in label_boxes(edge, route):
                field.add_box(rect_of(box), index)
    return field


def _grow(graph: Graph, layout: Layout, field: Field, name: str, new: Bounds) -> None:
    old, title = bounds_of(layout.boxes[name]), layout.titles.get(name)
    x0, y0, x1, y1 = new
    if field.strokes_followed([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], _CLEARANCE):
        return
    for found in field.touching(grown(new, 2)):
        edge = graph.edges[found.owner or 0]
        ends = (bounds_of(layout.boxes[end]) for end in (edge.source, edge.target))
        if name in (edge.source, edge.target):  # it would no longer end on the border
            return
        if found.ends is None and not encloses(grown(new, -2), found.bounds):
            return
        is_new = not (found.ends and enters(*found.ends, old))
        if is_new and not any(encloses(old, end) for end in ends):
            return
    if title:
        title = Rect(title.x + x0 - old[0], title.y + y0 - old[1], *title[2:])
        if field.under(grown(bounds_of(title), _CLEARANCE)):
            return
        layout.titles[name] = title
    layout.boxes[name] = rect_of(new)
