"""Change and delete items, with labels and arrows following."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from linework.editing.scene.adding import connectable
from linework.editing.scene.arrows import follow, loose_links
from linework.editing.scene.links import Connector, link_of, release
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
from linework.scene.kinds import SHAPES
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
    links: dict[str, Connector] = {}
    keys, loose = [], loose_links(canvas)
    for wish in updates:
        key = canvas.find(wish.id) if wish.locked is False else canvas.editable(wish.id)
        keys.append(key)
        _check(canvas, key, wish)
        before = canvas.box(key), canvas[key]["type"]
        carried = [] if wish.width or wish.height else riders(canvas, key)
        holders = containers_of(canvas, key) if wish.label or wish.font_size else []
        _restyle(canvas, key, wish)
        _reword(canvas, key, wish)
        if canvas[key]["type"] == "arrow":
            if link := _relinked(canvas, links.get(key) or link_of(canvas, key), wish):
                links[key] = link
            continue
        if before != (canvas.box(key), canvas[key]["type"]):
            if not (carried or wish.width or wish.height):
                keep_clear(canvas, key, before[0])
            moves |= dict.fromkeys([key, *grow_around(canvas, key, holders)])
        _move(canvas, [key, *carried], wish, moves)
    follow(canvas, moves, loose, list(links.values()))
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
        release(canvas, key, gone)
        if element["frameId"] in gone:
            canvas.set(key, frameId=None)
        for end in ("startBinding", "endBinding") if element["type"] in ("arrow", "line") else ():
            if element[end] and element[end]["elementId"] in gone:
                canvas.set(key, **{end: None})
    return list(dict.fromkeys(keys))


def riders(canvas: Canvas, key: str) -> list[str]:
    """What lies in an item and moves with it. An arrow that leads out of it does not."""
    inside = canvas.inside(key)
    stays = {None, *inside}
    return [k for k in inside if canvas[k]["type"] != "arrow" or stays.issuperset(canvas.ends(k))]


def note_move(moves: Moves, keys: Sequence[str], by: Point) -> None:
    if any(by):
        moves |= {key: None if key in moves else by for key in keys}


def _check(canvas: Canvas, key: str, wish: Update) -> None:
    given = wish.model_dump(exclude_none=True).keys() - {"id"}
    kind, problem = canvas[key]["type"], ""
    if not given:
        problem = "the update names nothing to change"
    elif kind == "arrow" and (wrong := [name for name in _OF_SHAPES if name in given]):
        problem = f"an arrow has no {wrong[0]}; move its shapes, or set from, to or routing"
    elif kind != "arrow" and (
        wrong := [name for key_, name in _OF_ARROWS.items() if key_ in given]
    ):
        problem = f"only an arrow has {wrong[0]}, and this is a {kind}"
    elif wish.type and (kind not in SHAPES or body_of(canvas, key)["id"] != key):
        problem = (
            "only a plain rectangle, ellipse or diamond can change type; delete it and add another"
        )
    elif wish.side and not wish.near:
        problem = "side needs near, the id of the element to go beside"
    elif wish.link and not safe_link(wish.link):
        problem = "a link must be relative, http(s) or mailto"
    if problem:
        raise CanvasError("invalid_arguments", f'"{key}": {problem}')


def _restyle(canvas: Canvas, key: str, wish: Update) -> None:
    if wish.color or wish.fill or wish.stroke:
        builder = builder_for(canvas, style_of(canvas))
        look = Item(color=wish.color, fill=wish.fill, stroke=wish.stroke)
        asked, body = builder.wishes(key, look), body_of(canvas, key)
        check_colors(builder)
        if wish.color or (wish.fill and wish.fill != "transparent"):
            repaint(canvas, key, builder, look, hue_of(canvas, key))
        # An exact fill or stroke is kept to the letter, and changes that alone.
        if not wish.color:
            canvas.set(
                body["id"], **{name: body[name] for name in ("strokeColor", "backgroundColor")}
            )
        exact = {"strokeColor": asked.stroke, "backgroundColor": asked.fill}
        canvas.set(body["id"], **{name: color for name, color in exact.items() if color})
    if wish.line:
        canvas.set(body_of(canvas, key)["id"], strokeStyle=wish.line)
    if wish.link is not None:
        canvas.set(key, link=wish.link or None)
    for each in key, *canvas.followers(key):
        canvas.set(each, **wish.model_dump(include={"opacity", "locked"}, exclude_none=True))
    for name, head in ("startArrowhead", wish.tail), ("endArrowhead", wish.head):
        if head:
            canvas.set(key, **{name: ENDS[head].arrowhead})


def _reword(canvas: Canvas, key: str, wish: Update) -> None:
    if wish.type and wish.type != canvas[key]["type"]:
        canvas.set(key, type=wish.type, roundness=None)
    if wish.label is not None:
        relabel(canvas, key, wish.label)
    if wish.font_size and (label := canvas.label(key)):
        canvas.set(label["id"], fontSize=wish.font_size, lineHeight=label["lineHeight"])
    if wish.label or wish.font_size or wish.type or wish.width or wish.height:
        fit(canvas, key, wish.width, wish.height)


def _relinked(canvas: Canvas, link: Connector, wish: Update) -> Connector | None:
    """The arrow as it is to run, if it needs a new route: for a new label too, to make room."""
    if not (
        wish.source or wish.target or wish.routing or (wish.label and link.source and link.target)
    ):
        return None
    source = connectable(canvas, wish.source) if wish.source else link.source
    target = connectable(canvas, wish.target) if wish.target else link.target
    return replace(link, source=source, target=target, routing=wish.routing or link.routing)


def _move(canvas: Canvas, keys: list[str], wish: Update, moves: Moves) -> None:
    if wish.near:
        anchor = canvas.find(wish.near)
        if anchor in keys:
            raise CanvasError(
                "invalid_arguments", f'"{keys[0]}" cannot go beside "{anchor}", which moves with it'
            )
        by = put_near(canvas, keys, anchor, wish.side, {*keys, *canvas.arrows_at(keys)})
    else:
        left, top, _, _ = canvas.box(keys[0])
        by = 0 if wish.x is None else wish.x - left, 0 if wish.y is None else wish.y - top
        shift(canvas, keys, by)
    note_move(moves, keys, by)
