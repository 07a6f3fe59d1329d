"""Move, resize and relabel one item, with its label and parts. Its arrows are left to `arrows`."""

from __future__ import annotations

import math
from collections.abc import Iterable

from linework.editing.scene.model import Canvas, CanvasError
from linework.editing.scene.style import body_of, builder_for, style_of
from linework.layout.fixed.geometry import centre_of
from linework.layout.graph import Point, Size
from linework.notation.builder import DETAIL
from linework.notation.contrast import TEXT, legible, mix
from linework.notation.nodes import even
from linework.scene import Element, build, label_centre
from linework.scene.build import number
from linework.scene.element_types import FRAMES
from linework.text import Block, family
from linework.text.stored import stored_text

PADDING = (16, 8)
WRAP = 11
"""In ems: a shape widens for its label up to this, and then the label wraps."""
_ROOM = {"rectangle": 1.0, "ellipse": math.sqrt(0.5), "diamond": 0.5}
"""The share of a shape's width and height that Excalidraw gives to its label."""


def shift(canvas: Canvas, keys: Iterable[str], by: Point) -> None:
    """Move items and their followers."""
    for key in keys if any(by) else ():
        for each in key, *canvas.followers(key):
            _move(canvas, each, by)


def _move(canvas: Canvas, key: str, by: Point) -> None:
    if any(by):
        element = canvas[key]
        canvas.set(key, **_stored_geometry(element, element["x"] + by[0], element["y"] + by[1]))


def _stored_geometry(element: Element, x: float, y: float) -> Element:
    """A view's x and y go with its own size and points, which may differ from the stored ones."""
    kept = ("points",) if "points" in element else ("width", "height")
    return {"x": number(x), "y": number(y)} | {name: element[name] for name in kept}


def relabel(canvas: Canvas, key: str, words: str) -> None:
    """Set an item's words, binding a new label or removing the old one as needed. See `fit`."""
    element, label = canvas[key], canvas.label(key)
    if element["type"] in FRAMES:
        canvas.set(key, name=words or None)
    elif label and words.strip():
        canvas.set(label["id"], originalText=words)
    elif label is element:
        raise CanvasError(
            "invalid_arguments", f'the text "{key}" cannot be blank; delete it instead'
        )
    elif label:
        canvas.remove([label["id"]])
        canvas.set(
            key, boundElements=[b for b in element["boundElements"] if b["id"] != label["id"]]
        )
    elif element["type"] not in (*_ROOM, "arrow"):
        message = f'a {element["type"]} takes no label; add a text with near: "{key}"'
        raise CanvasError("invalid_arguments", message)
    elif words.strip():
        _bind_label(canvas, key, words)


def _bind_label(canvas: Canvas, key: str, words: str) -> None:
    element, style = dict(canvas[key]), style_of(canvas)
    builder, is_arrow = builder_for(canvas, style), element["type"] == "arrow"
    size = DETAIL if is_arrow else style.font_size
    fill = "transparent" if is_arrow else body_of(canvas, key)["backgroundColor"]
    color = legible(style.theme.text, mix(style.theme.canvas, fill, 1), TEXT, False)
    block, (x, y) = canvas.fonts.block(words, builder.font, size), centre_of(canvas.box(key))
    at = x - block.width / 2, y - block.height / 2
    label = build.text(canvas.fresh_id(f"{key}:label"), at, block, words, builder.font, size)
    label |= {name: element[name] for name in ("angle", "groupIds", "frameId")}
    if tag := canvas.tag(key):
        role = tag["role"] if tag["role"] == "part" else f"{tag['role']}-text"
        label["customData"] = {"linework": {"role": role, "id": tag["id"]}}
    build.bind_text(element, label)
    canvas.put([label | {"strokeColor": color}])
    canvas.set(key, boundElements=element["boundElements"])


def fit(canvas: Canvas, key: str, width: float | None = None, height: float | None = None) -> None:
    """Wrap an item's label anew and give it this size, or more where the label needs more.

    Without a size, a shape grows about its centre, so that rows and columns stay in line.
    """
    element, label = canvas[key], canvas.label(key)
    if element["type"] == "arrow":
        if label:
            _rewrap(canvas, label, WRAP * label["fontSize"], margin=8)
            centre_label(canvas, key)
    elif label is element:
        wraps = width or (element["width"] if element.get("autoResize") is False else math.inf)
        _rewrap(canvas, element, wraps)
        slack = element["width"] - canvas[key]["width"]
        if wraps < math.inf:
            canvas.set(key, width=number(wraps), autoResize=False)
        else:
            _move(
                canvas, key, (slack * {"center": 0.5, "right": 1}.get(element["textAlign"], 0), 0)
            )
    else:
        size = width or element["width"], height or element["height"]
        if label:
            size = _size_for_label(canvas, key, label, size, widen=not width)
        dx, dy = size[0] - element["width"], size[1] - element["height"]
        hangs = label and label["verticalAlign"] == "top"
        corner = (
            element["x"] - (0 if width else dx / 2),
            element["y"] - (0 if height or hangs else dy / 2),
        )
        _resize(canvas, key, corner, size, label)


def centre_label(canvas: Canvas, arrow: str) -> None:
    if label := canvas.label(arrow):
        x, y = label_centre(canvas[arrow])
        canvas.set(label["id"], x=number(x - label["width"] / 2), y=number(y - label["height"] / 2))


def _rewrap(canvas: Canvas, label: Element, wrap: float, margin: float = 0) -> Block:
    words, size = canvas.words(label["id"]), label["fontSize"]
    (styled, bold), font = stored_text(label), label["fontFamily"]
    if styled:
        block = canvas.fonts.styled_block(styled, font, size, wrap, bold=bold)
    else:
        block = canvas.fonts.block(words, font, size, wrap, bold=bold)
    width = block.width + margin
    height = block.height * label["lineHeight"] / family(font).line_height
    canvas.set(
        label["id"],
        text="\n".join(block.lines),
        width=number(width),
        height=number(height),
        lineHeight=label["lineHeight"],
    )
    return Block(block.lines, width, height)


def _size_for_label(canvas: Canvas, key: str, label: Element, size: Size, *, widen: bool) -> Size:
    element, parts = canvas[key], [canvas[k] for k in canvas.followers(key) if k != label["id"]]
    room = _ROOM.get(element["type"], 1)
    pad = PADDING if room == 1 else (5, 5)
    if parts:
        # Whatever room the parts take beside and under the label, they still need.
        widest = max(e["width"] for e in (label, *parts) if e["type"] == "text")
        spare = element["width"] * room - widest, element["height"] * room - label["height"]
        pad = max(min(spare[0] / 2, 32), 5), max(spare[1] / 2, 5)
    wrap = max(size[0] * room - 2 * pad[0], WRAP * label["fontSize"] * room if widen else 16)
    is_header = parts and label["verticalAlign"] == "top"
    block = _rewrap(canvas, label, math.inf if is_header else wrap)
    needed = (block.width + 2 * pad[0]) / room, (block.height + 2 * pad[1]) / room
    width, height = (
        has if has >= needs - 0.5 else even(needs) for has, needs in zip(size, needed, strict=True)
    )
    return width, height


def _resize(canvas: Canvas, key: str, corner: Point, size: Size, before: Element | None) -> None:
    """`before` is the label as it was, by which the parts around it were placed."""
    old = canvas[key]
    grew = size[0] - old["width"], size[1] - old["height"]
    moved = corner[0] - old["x"], corner[1] - old["y"]
    label = canvas.label(key)
    spread = [(label[s] - before[s]) / 2 if label and before else 0 for s in ("width", "height")]
    hangs = bool(label and label["verticalAlign"] == "top")
    for each in key, *canvas.followers(key):
        part = canvas[each]
        if part["type"] == "text":
            across = {"left": 0, "right": 1}.get(part["textAlign"], 0.5)
            down = {"top": 0, "bottom": 1}.get(part["verticalAlign"], 0.5)
            if part is label:
                own = -2 * spread[0] * across, -2 * spread[1] * down
            else:
                own = 0, spread[1] * (1 + hangs)
            _move(
                canvas,
                each,
                (moved[0] + grew[0] * across + own[0], moved[1] + grew[1] * down + own[1]),
            )
        elif (
            each == key
            or part["width"] > old["width"] * 0.6
            or part["height"] > old["height"] * 0.6
        ):
            _stretch(canvas, part, old, moved, grew)
        elif hangs:
            _move(canvas, each, moved)
        else:
            _move(canvas, each, (moved[0] + grew[0] / 2 - spread[0], moved[1] + grew[1] / 2))


def _stretch(canvas: Canvas, part: Element, whole: Element, moved: Point, grew: Size) -> None:
    if not any(grew):
        return _move(canvas, part["id"], moved)
    scale_x, scale_y = 1 + grew[0] / (whole["width"] or 1), 1 + grew[1] / (whole["height"] or 1)
    x = whole["x"] + moved[0] + (part["x"] - whole["x"]) * scale_x
    y = whole["y"] + moved[1] + (part["y"] - whole["y"]) * scale_y
    fields: Element = {"x": number(x), "y": number(y)}
    fields |= {"width": number(part["width"] * scale_x), "height": number(part["height"] * scale_y)}
    if "points" in part:
        fields["points"] = [[number(u * scale_x), number(v * scale_y)] for u, v in part["points"]]
    return canvas.set(part["id"], **fields)
