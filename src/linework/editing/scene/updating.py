"""Change and delete items, with labels and arrows following."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from linework.editing.scene.adding import connectable
from linework.editing.scene.arrows import follow, unbound_connectors
from linework.editing.scene.connectors import Connector, connector_of, unbind
from linework.editing.scene.model import Canvas, CanvasError
from linework.editing.scene.placing import containers_of, grow_around, keep_clear, put_near
from linework.editing.scene.shapes import fit, relabel, shift
from linework.editing.scene.shorthand import Update
from linework.editing.scene.style import (
    body_of,
    builder_for,
    check_colors,
    hue_of,
    repaint,
    style_of,
)
from linework.ir.models import Item
from linework.layout.graph import Point
from linework.notation.edges import ENDS
from linework.scene.element_types import SHAPES
from linework.scene.safety import safe_link

Moves = dict[str, Point | None]
"""How far each item has moved; None if it changed its shape, or moved more than once."""

_OF_ARROWS = {
    "source": "from",
    "target": "to",
    "routing": "routing",
    "head": "head",
    "tail": "tail",
}
_OF_SHAPES = ("x", "y", "width", "height", "near", "type")


def update(canvas: Canvas, updates: Sequence[Update]) -> list[str]:
    """Returns the ids of the items."""
    moves: Moves = {}
    connectors: dict[str, Connector] = {}
    keys, loose = [], unbound_connectors(canvas)
    for request in updates:
        key = canvas.find(request.id) if request.locked is False else canvas.editable(request.id)
        keys.append(key)
        _check(canvas, key, request)
        before = canvas.box(key), canvas[key]["type"]
        carried = [] if request.width or request.height else contents_of(canvas, key)
        holders = containers_of(canvas, key) if request.label or request.font_size else []
        _restyle(canvas, key, request)
        _update_label(canvas, key, request)
        if canvas[key]["type"] == "arrow":
            if connector := _reconnected(
                canvas, connectors.get(key) or connector_of(canvas, key), request
            ):
                connectors[key] = connector
            continue
        if before != (canvas.box(key), canvas[key]["type"]):
            if not (carried or request.width or request.height):
                keep_clear(canvas, key, before[0])
            moves |= dict.fromkeys([key, *grow_around(canvas, key, holders)])
        _move(canvas, [key, *carried], request, moves)
    follow(canvas, moves, loose, list(connectors.values()))
    return list(dict.fromkeys(keys))


def delete(canvas: Canvas, names: Sequence[str], *, keep_arrows: bool = False) -> list[str]:
    """Delete items, and unless they are to be kept loose their arrows. Returns the ids of both."""
    keys = [canvas.editable(name) for name in names]
    # The id of a label or a part means just that element.
    keys = [name if name in canvas else key for name, key in zip(names, keys, strict=True)]
    if not keep_arrows:
        keys += [arrow for arrow in canvas.arrows_at(keys) if not canvas[arrow].get("locked")]
    gone = {each for key in keys for each in (key, *canvas.followers(key))}
    canvas.remove(gone)
    for element in canvas:
        key = element["id"]
        unbind(canvas, key, gone)
        if element["frameId"] in gone:
            canvas.set(key, frameId=None)
        for end in ("startBinding", "endBinding") if element["type"] in ("arrow", "line") else ():
            if element[end] and element[end]["elementId"] in gone:
                canvas.set(key, **{end: None})
    return list(dict.fromkeys(keys))


def contents_of(canvas: Canvas, key: str) -> list[str]:
    """What lies in an item and moves with it. An arrow that leads out of it does not."""
    inside = canvas.inside(key)
    stays = {None, *inside}
    return [k for k in inside if canvas[k]["type"] != "arrow" or stays.issuperset(canvas.ends(k))]


def record_move(moves: Moves, keys: Sequence[str], by: Point) -> None:
    if any(by):
        moves |= {key: None if key in moves else by for key in keys}


def _check(canvas: Canvas, key: str, request: Update) -> None:
    given = request.model_dump(exclude_none=True).keys() - {"id"}
    kind, problem = canvas[key]["type"], ""
    if not given:
        problem = "the update names nothing to change"
    elif kind == "arrow" and (wrong := [name for name in _OF_SHAPES if name in given]):
        problem = f"an arrow has no {wrong[0]}; move its shapes, or set from, to or routing"
    elif kind != "arrow" and (
        wrong := [name for key_, name in _OF_ARROWS.items() if key_ in given]
    ):
        problem = f"only an arrow has {wrong[0]}, and this is a {kind}"
    elif request.type and (kind not in SHAPES or body_of(canvas, key)["id"] != key):
        problem = (
            "only a plain rectangle, ellipse or diamond can change type; delete it and add another"
        )
    elif request.side and not request.near:
        problem = "side needs near, the id of the element to go beside"
    elif request.link and not safe_link(request.link):
        problem = "a link must be relative, http(s) or mailto"
    if problem:
        raise CanvasError("invalid_arguments", f'"{key}": {problem}')


def _restyle(canvas: Canvas, key: str, request: Update) -> None:
    if request.color or request.fill or request.stroke:
        builder = builder_for(canvas, style_of(canvas))
        look = Item(color=request.color, fill=request.fill, stroke=request.stroke)
        asked, body = builder.requested_style(key, look), body_of(canvas, key)
        check_colors(builder)
        if request.color or (request.fill and request.fill != "transparent"):
            repaint(canvas, key, builder, look, hue_of(canvas, key))
        # An exact fill or stroke is kept to the letter, and changes that alone.
        if not request.color:
            canvas.set(
                body["id"], **{name: body[name] for name in ("strokeColor", "backgroundColor")}
            )
        exact = {"strokeColor": asked.stroke, "backgroundColor": asked.fill}
        canvas.set(body["id"], **{name: color for name, color in exact.items() if color})
    if request.line:
        canvas.set(body_of(canvas, key)["id"], strokeStyle=request.line)
    if request.link is not None:
        canvas.set(key, link=request.link or None)
    for each in key, *canvas.followers(key):
        canvas.set(each, **request.model_dump(include={"opacity", "locked"}, exclude_none=True))
    for name, head in ("startArrowhead", request.tail), ("endArrowhead", request.head):
        if head:
            canvas.set(key, **{name: ENDS[head].arrowhead})


def _update_label(canvas: Canvas, key: str, request: Update) -> None:
    if request.type and request.type != canvas[key]["type"]:
        canvas.set(key, type=request.type, roundness=None)
    if request.label is not None:
        relabel(canvas, key, request.label)
    if request.font_size and (label := canvas.label(key)):
        canvas.set(label["id"], fontSize=request.font_size, lineHeight=label["lineHeight"])
    if request.label or request.font_size or request.type or request.width or request.height:
        fit(canvas, key, request.width, request.height)


def _reconnected(canvas: Canvas, connector: Connector, request: Update) -> Connector | None:
    """The new connector, if the arrow's ends, routing or label call for a new route."""
    if not (
        request.source
        or request.target
        or request.routing
        or (request.label and connector.source and connector.target)
    ):
        return None
    source = connectable(canvas, request.source) if request.source else connector.source
    target = connectable(canvas, request.target) if request.target else connector.target
    return replace(
        connector, source=source, target=target, routing=request.routing or connector.routing
    )


def _move(canvas: Canvas, keys: list[str], request: Update, moves: Moves) -> None:
    if request.near:
        anchor = canvas.find(request.near)
        if anchor in keys:
            raise CanvasError(
                "invalid_arguments", f'"{keys[0]}" cannot go beside "{anchor}", which moves with it'
            )
        by = put_near(canvas, keys, anchor, request.side, {*keys, *canvas.arrows_at(keys)})
    else:
        left, top, _, _ = canvas.box(keys[0])
        by = (
            0 if request.x is None else request.x - left,
            0 if request.y is None else request.y - top,
        )
        shift(canvas, keys, by)
    record_move(moves, keys, by)
