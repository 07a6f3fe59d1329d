"""Draw the figures in their places, and route and bind the connectors between them."""

from __future__ import annotations

import math
from itertools import pairwise

from linework.editing.scene.renaming import rename
from linework.editing.tracing.diagram import edge_of
from linework.editing.tracing.fans import branch_ports, share_trunks
from linework.editing.tracing.figures import Caption, SketchFigures
from linework.editing.tracing.sketch import TIP, Piece
from linework.editing.tracing.spacing import Places
from linework.kinds.graph import touching
from linework.languages.csv import CsvRow
from linework.layout.fixed import Field, Shape, route_edges
from linework.layout.fixed.lattice import BEND
from linework.layout.graph import Edge, Point, Rect, Route
from linework.notation import SceneBuilder
from linework.notation.builder import DETAIL, part
from linework.notation.edges import EdgeFigure
from linework.scene import Element

_LEVEL = 0.12
"""A loose line of a gentler slope than this was meant to be level or upright."""


def draw_sketch(figures: SketchFigures, places: Places) -> None:
    builder, field = figures.builder, Field()
    field.shared_side_price = BEND + 10  # People turn a corner to reach a free side.
    shapes: dict[str, Shape] = {}
    outlines: dict[str, Element] = {}
    for key, piece in figures.sketch.pieces.items():
        box, start = places.box(piece), len(builder.elements)
        form = figures.nodes[piece].geometry if piece in figures.nodes else None
        shapes[key] = Shape(box, form.native, form.corner) if form else Shape(box)
        if piece.row.type != TIP:
            draw = _draw_container if piece.is_container else _draw_shape
            outlines[key] = draw(figures, field, piece, box)
            _finish(builder.elements[start:], piece.row)
    heads = dict(outlines)
    for row in figures.sketch.strokes:
        start = len(builder.elements)
        heads[row.id] = _draw_stroke(builder, field, row, [*map(places.point, row.points)])
        _finish(builder.elements[start:], row)
    connectors = figures.sketch.connectors
    for connector, figure, route in zip(
        connectors, figures.edges, _routes(figures, field, shapes), strict=True
    ):
        start, ends = (
            len(builder.elements),
            (outlines.get(connector.source), outlines.get(connector.target)),
        )
        heads[connector.id] = figure.draw(_touching(figures, connector, route), *ends)
        _finish(builder.elements[start:], connector)
    # The element that stands for a row gets the row's id, by which its author knows it.
    taken = {element["id"] for element in builder.elements}
    rename(builder.elements, {head["id"]: key for key, head in heads.items() if key not in taken})


def _routes(figures: SketchFigures, field: Field, shapes: dict[str, Shape]) -> list[Route]:
    connectors, ports, edges = figures.sketch.connectors, branch_ports(figures.sketch), []
    for connector, figure in zip(connectors, figures.edges, strict=True):
        edge = Edge(connector.source, connector.target, figure.label_size(), heads=figure.heads)
        edge.source_port, edge.target_port = (ports.get((connector.id, end)) for end in (0, 1))
        edges.append(edge)
    routes = route_edges(field, shapes, edges)
    share_trunks(field, shapes, connectors, edges, routes)
    return routes


def _parent(piece: Piece) -> str | None:
    return piece.parent.row.id if piece.parent else None


def _draw_container(figures: SketchFigures, field: Field, piece: Piece, box: Rect) -> Element:
    figure = figures.groups[piece]
    title = Rect(box.x + 12, box.y + 8, *figure.title_size) if figure.title_size else None
    field.add_frame(box)
    if title:
        field.add_box(title)
    return figure.draw(box, title, _parent(piece))


def _draw_shape(figures: SketchFigures, field: Field, piece: Piece, box: Rect) -> Element:
    builder, start = figures.builder, len(figures.builder.elements)
    outline = figures.nodes[piece].draw(box, _parent(piece))
    field.add_box(box)
    if caption := figures.captions.get(piece):
        field.add_box(_draw_caption(builder, piece.row, caption, box))
        for element in builder.elements[start:]:
            element["groupIds"].clear()
        builder.group_since(start, piece.row.id)
    return outline


def _draw_caption(builder: SceneBuilder, row: CsvRow, caption: Caption, box: Rect) -> Rect:
    at = box.x + box.width / 2 + caption.box[0], box.y + box.height / 2 + caption.box[1]
    color = builder.edge_paint(row.id, None, builder.theme.text).text
    builder.text(part(row.id, "note"), at, caption.block, DETAIL, color)
    return Rect(*at, caption.block.width, caption.block.height)


def _draw_stroke(builder: SceneBuilder, field: Field, row: CsvRow, points: list[Point]) -> Element:
    figure = EdgeFigure(builder, row.id, edge_of(row))
    if len(points) == 2:
        tail, tip = _levelled(*points)
        points = [_clear_of_boxes(field, tail, tip), _clear_of_boxes(field, tip, tail)]
    if row.heads == ("none", "none") and not row.text:
        field.add_line(points, "border")
        return builder.line(part(row.id, "stroke"), points, figure.paint)
    field.add_line(points)
    (x0, y0), (x1, y1) = max(pairwise(points), key=lambda step: math.dist(*step))
    route = Route(points, ((x0 + x1) / 2, (y0 + y1) / 2) if row.text else None)
    start, arrow = len(builder.elements), figure.draw(route, None, None)
    for element in builder.elements[start:]:
        del element["customData"]  # it joins nothing, so it is no edge
    arrow["elbowed"] = False
    return arrow


def _levelled(start: Point, end: Point) -> list[Point]:
    (x0, y0), (x1, y1) = start, end
    if abs(y1 - y0) <= _LEVEL * abs(x1 - x0):
        y0 = y1 = (y0 + y1) // 2
    elif abs(x1 - x0) <= _LEVEL * abs(y1 - y0):
        x0 = x1 = (x0 + x1) // 2
    return [(x0, y0), (x1, y1)]


def _clear_of_boxes(field: Field, end: Point, other: Point) -> Point:
    """Shapes have grown around their words, so a loose line may have to stop short."""
    for step in range(40):
        x, y = (round(a + (b - a) * step / 100) for a, b in zip(end, other, strict=True))
        if not any(each.kind == "box" for each in field.under((x - 4, y - 4, x + 4, y + 4))):
            return x, y
    return end


def _touching(figures: SketchFigures, connector: CsvRow, route: Route) -> Route:
    ends = (
        figures.nodes.get(figures.sketch.pieces[name])
        for name in (connector.source, connector.target)
    )
    return touching(route, *ends)


def _finish(elements: list[Element], row: CsvRow) -> None:
    for element in elements:
        element["opacity"] = round(row.opacity)
        element["groupIds"] += row.groups
