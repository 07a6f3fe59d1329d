"""Route arrows around what is on the canvas, and make them follow their shapes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

from linework.editing.scene.connectors import Connector, connector_of, draw, end_marks
from linework.editing.scene.model import Canvas
from linework.editing.scene.reading import likely_ends, line_of
from linework.editing.scene.shapes import shift
from linework.editing.scene.style import body_of
from linework.layout.fixed import Field, Shape, curve_routes, flattened, route_edges
from linework.layout.fixed.geometry import (
    Bounds,
    around,
    centre_of,
    encloses,
    grown,
    overlaps,
    rect_of,
    union,
)
from linework.layout.graph import Direction, Edge, Outline, Point, Rect, Route
from linework.scene import label_centre
from linework.scene.curves import box_around, simplify
from linework.scene.element_types import FRAMES

NEIGHBOURHOOD = 200
"""How far around its ends an arrow first looks for obstacles."""
SCRIBBLE = 160
"""A freehand stroke smaller than this is handwriting or a doodle, and is not crossed."""


def unbound_connectors(canvas: Canvas) -> list[Connector]:
    """The arrows that reach a shape without being bound to it. Call it before any move."""
    loose = [e["id"] for e in canvas if e["type"] == "arrow" and not all(canvas.ends(e["id"]))]
    connectors = []
    for arrow in loose:
        source, target = likely_ends(canvas, arrow)
        if source != target and [source, target] != canvas.ends(arrow):
            connectors.append(replace(connector_of(canvas, arrow), source=source, target=target))
    return connectors


def follow(
    canvas: Canvas,
    moves: Mapping[str, Point | None],
    loose: Sequence[Connector],
    again: Sequence[Connector] = (),
) -> None:
    """Update the arrows of moved items. `moves` has offsets, or None for a change of shape.

    `loose` is from `unbound_connectors`. Those in `again` are routed whatever has moved.
    """
    connectors = {arrow: connector_of(canvas, arrow) for arrow in canvas.arrows_at(moves)}
    connectors |= {k.arrow: k for k in loose if k.source in moves or k.target in moves}
    routed = {connector.arrow: connector for connector in again}
    for arrow, connector in connectors.items():
        if arrow in routed or arrow in moves or canvas[arrow].get("locked"):
            continue
        shifts = [moves.get(end, (0, 0)) for end in (connector.source, connector.target) if end]
        if shifts[0] and shifts[0] == shifts[-1]:
            shift(canvas, [arrow], shifts[0])
            if not _is_blocked(canvas, connector):
                continue
        routed[arrow] = connector
    route(canvas, list(routed.values()))


def _is_blocked(canvas: Canvas, connector: Connector) -> bool:
    field = _field(canvas, [connector], grown(canvas.box(connector.arrow), 1))
    own = [canvas.box(end) for end in (connector.source, connector.target) if end]
    return bool(field.boxes_entered(line_of(canvas[connector.arrow]), own))


def route(
    canvas: Canvas, connectors: Sequence[Connector], direction: Direction | None = None
) -> None:
    if not connectors:
        return
    shapes = {name: shape for connector in connectors for name, shape in _ends(canvas, connector)}
    edges = [edge_of(canvas, connector) for connector in connectors]
    area = grown(union(shape.bounds for shape in shapes.values()), NEIGHBOURHOOD)
    for window in area, None:
        field = _field(canvas, connectors, window)
        routes = _routes(field, shapes, connectors, edges, direction)
        if all(encloses(grown(area, -40), box_around(each.points)) for each in routes):
            break
    for connector, each in zip(connectors, routes, strict=True):
        draw(canvas, connector, each)


def edge_of(canvas: Canvas, connector: Connector) -> Edge:
    element, label = canvas[connector.arrow], canvas.label(connector.arrow)
    (source, _), (target, _) = _ends(canvas, connector)
    # Excalidraw's own heads are larger than those that Linework draws.
    room = 12 if canvas.tag(connector.arrow) else 22
    heads = room * bool(element["startArrowhead"]), room * bool(element["endArrowhead"])
    size = (label["width"], label["height"]) if label else None
    edge = Edge(
        source, target, size, source_port=connector.ports[0], target_port=connector.ports[1]
    )
    marks = {tip: key for key, tip in end_marks(canvas, connector.arrow) if "text" in canvas[key]}
    sizes = {tip: rect_of(canvas.box(key))[2:] for tip, key in marks.items()}
    return replace(edge, heads=heads, source_label=sizes.get(0), target_label=sizes.get(-1))


def _ends(canvas: Canvas, connector: Connector) -> list[tuple[str, Shape]]:
    ends = []
    for key, place in (connector.source, 0), (connector.target, -1):
        if key:
            ends.append((key, shape_of(canvas, key)))
        else:
            tip = line_of(canvas[connector.arrow])[place]
            ends.append((f"\n{place} {connector.arrow}", Shape(Rect(*tip, 0, 0))))
    return ends


def shape_of(canvas: Canvas, key: str) -> Shape:
    element = canvas[key]
    if element["type"] == "text" or "points" in element:
        box = rect_of(grown(canvas.box(key), 4 * (element["type"] == "text")))
        return Shape(box, corner=(box.width * 0.3, box.height * 0.3))
    rect = Rect(element["x"], element["y"], element["width"], element["height"])
    outline: Outline = element["type"] if element["type"] in get_args(Outline) else "rectangle"
    radius = min(min(rect[2:]) / 4, 24) if element["roundness"] else 0
    corner = (20, 14) if body_of(canvas, key) is not element else (max(radius, 10),) * 2
    return Shape(rect, outline, corner, element["angle"])


def _field(canvas: Canvas, connectors: Sequence[Connector], window: Bounds | None) -> Field:
    field, moving = Field(), {connector.arrow for connector in connectors}
    ends = {
        end: canvas.box(end)
        for connector in connectors
        for end in (connector.source, connector.target)
        if end
    }
    for key in canvas.items():
        box = canvas.box(key)
        if key in moving or (window and not overlaps(grown(box, 1), window)):
            continue
        element, texts = canvas[key], [k for k in canvas.followers(key) if "text" in canvas[k]]
        is_around = any(end != key and encloses(box, inner) for end, inner in ends.items())
        is_small = max(rect_of(box)[2:]) < SCRIBBLE and element["type"] == "freedraw"
        if "points" in element and not is_small and key not in ends:
            line = line_of(element)
            line = flattened(line, 2) if element["roundness"] and len(line) > 2 else line
            field.add_line(simplify(line, 1) if len(line) > 2 else line)
        elif is_around or element["type"] in FRAMES:
            field.add_frame(rect_of(box))
            if element["type"] in FRAMES:
                field.add_box(Rect(box[0], box[1] - 20, 8 * len(element["name"] or "Frame"), 18))
        else:
            field.add_box(rect_of(box))
            continue
        for text in texts:
            field.add_box(rect_of(_text_box(canvas, key, text)))
    return field


def _text_box(canvas: Canvas, owner: str, key: str) -> Bounds:
    text = canvas[key]
    if canvas[owner]["type"] == "arrow" and text is canvas.label(owner):
        return around(label_centre(canvas[owner]), (text["width"], text["height"]))
    return canvas.box(key)


def _routes(
    field: Field,
    shapes: dict[str, Shape],
    connectors: Sequence[Connector],
    edges: list[Edge],
    direction: Direction | None,
) -> list[Route]:
    """A straight arrow stays straight if nothing is in its way. Otherwise it curves."""
    routes: dict[int, Route] = {}
    for k, edge in enumerate(edges):
        if connectors[k].routing == "straight" and (direct := _direct(field, shapes, edge)):
            routes[k] = direct
            _add_to_field(field, edge, direct)
    rest = [k for k in range(len(edges)) if k not in routes]
    routes.update(
        zip(rest, route_edges(field, shapes, [edges[k] for k in rest], direction), strict=True)
    )
    if bent := [k for k in rest if connectors[k].routing != "orthogonal"]:
        for k in rest:
            if k not in bent:
                _add_to_field(field, edges[k], routes[k])
        curves = curve_routes(field, [edges[k] for k in bent], [routes[k] for k in bent])
        routes.update(zip(bent, curves, strict=True))
    return [routes[k] for k in range(len(edges))]


def _add_to_field(field: Field, edge: Edge, found: Route) -> None:
    field.add_line(found.points)
    if edge.label and found.label:
        field.add_box(rect_of(around(found.label, edge.label)))


def _direct(field: Field, shapes: dict[str, Shape], edge: Edge) -> Route | None:
    source, target = shapes[edge.source], shapes[edge.target]
    if edge.source_port or edge.target_port or overlaps(grown(source.bounds, 1), target.bounds):
        return None
    p, q = source.towards(centre_of(target.bounds)), target.towards(centre_of(source.bounds))
    middle = (p[0] + q[0]) / 2, (p[1] + q[1]) / 2
    under = field.under(around(middle, edge.label or (4, 4)))
    # A line that shares its middle with another and crosses none there runs on top of it.
    is_taken = (
        any(o.kind != "border" for o in under)
        if edge.label
        else any(o.ends and math.dist(middle, centre_of(o.bounds)) < 4 for o in under)
    )
    if is_taken or field.boxes_entered([p, q], [source.bounds, target.bounds], 3):
        return None
    return Route([p, q], middle if edge.label else None)
