"""Draws a cell's label: wrapped, aligned and turned as its style says."""

from __future__ import annotations

import re
from math import inf, radians

from linework.languages.drawio.canvas import PageBuilder
from linework.languages.drawio.cells import Bounds, Cell
from linework.languages.drawio.labels.blocks import TextBlock, blocks_of
from linework.languages.drawio.labels.html import HtmlLabel, Paragraph, read_html
from linework.languages.drawio.shapes.figures import Margins
from linework.languages.drawio.styles import CellStyle
from linework.notation.text import aligned, text_element
from linework.scene import Element, build
from linework.scene.curves import Point, rotate
from linework.scene.tags import Tag
from linework.source import with_line_feeds
from linework.text import Block
from linework.text.families import EXCALIFONT, HELVETICA
from linework.text.styled import Style, StyledRun, styled_text

_MONOSPACED = 3
_RULE_HEIGHT = 13
_SHIFTS = {"left": -1, "top": -1, "right": 1, "bottom": 1}
_DOWN = {"top": 0.0, "middle": 0.5, "bottom": 1.0}


def has_label(cell: Cell) -> bool:
    return bool(cell.label.strip()) and not cell.style.flag("noLabel")


def is_inside(style: CellStyle) -> bool:
    return not _SHIFTS.keys() & {style.get("labelPosition"), style.get("verticalLabelPosition")}


def draw_label(
    canvas: PageBuilder, cell: Cell, tag: Tag, box: Bounds, margins: Margins = (0, 0, 0, 0)
) -> list[Element]:
    """Its background if it has one, then its texts and rules. An edge's `box` is a point."""
    style = cell.style
    if not has_label(cell):
        return []
    label = _read(cell, canvas)
    font = _MONOSPACED if _unmark_code(label) else _font(style)
    if label.has_image:
        canvas.warn(cell, "drawio.missing_image", "an image inside a label is left out")
    room, angle, pivot = _room(cell, box, margins)
    _blank_unseen_runs(canvas, cell, label, font, room.centre)
    wraps = style.get("whiteSpace") == "wrap" and (box.width > 0 or "labelWidth" in style)
    limit = style.number("labelWidth", max(room.width, 1) + 2) if wraps else inf
    blocks = list(blocks_of(label.paragraphs, canvas.fonts, font, limit))
    texts = [each for each in blocks if each]
    if not any(each.block.words.strip() for each in texts):
        return []
    is_filling = style.get("overflow") in ("fill", "width") and box.width > 0
    width = room.width if is_filling else max(each.block.width for each in texts)
    height = sum(each.gap + each.block.height if each else _RULE_HEIGHT for each in blocks)
    height += label.margin
    down = _DOWN.get(style.get("verticalAlign", ""), 0.5)
    is_clipped = style.get("overflow") in ("hidden", "fill") and box.height > 0
    if style.get("overflow") == "fill" or (is_clipped and height > room.height):
        down = 0 if height > room.height or "<table" not in cell.label else 0.5
    left, top = (
        aligned(room.x, room.width, width, _align(style)),
        room.y + (room.height - height) * down,
    )
    elements = _background(canvas, cell, label, tag, Bounds(left, top, width, height))
    for each in blocks:
        if each is None:
            y, top = top + _RULE_HEIGHT / 2, top + _RULE_HEIGHT
            rule = build.line(
                canvas.new_id(cell), [(left, y), (left + width, y)], strokeColor="#808080"
            )
            elements.append(canvas.decoration(rule, tag))
            continue
        at, top = (
            (aligned(left, width, each.block.width, each.align), top + each.gap),
            top + each.gap + each.block.height,
        )
        shown = _clipped(each, room.bottom + 2 - at[1]) if is_clipped else each
        if shown.block.words.strip():
            elements.append(_text(canvas, cell, tag, at, shown, font))
            elements[-1]["link"] = canvas.link(cell, label.link)
    return [_turned(each, angle, pivot) for each in elements] if angle else elements


def _size(style: CellStyle) -> float:
    return max(0.1, min(style.number("fontSize", 12), 1000))


def _align(style: CellStyle) -> str:
    return style["align"] if style.get("align") in ("left", "right") else "center"


def _font(style: CellStyle) -> int:
    name = style.get("fontFamily", "").lower()
    if re.search("mono|courier|consol|code|menlo", name):
        return _MONOSPACED
    return EXCALIFONT if re.search("architects daughter|comic|hand|virgil", name) else HELVETICA


def _read(cell: Cell, canvas: PageBuilder) -> HtmlLabel:
    style, text = cell.style, with_line_feeds(cell.label)
    bold, italic, underlined, struck = (
        int(style.number("fontStyle")) >> n & 1 == 1 for n in range(4)
    )
    color = style.color("fontColor", canvas.ink) or canvas.ink
    if style.get("fontColor") == "transparent":
        color = "transparent"
    own = Style(bold, italic, False, struck, underlined, color=color, size=_size(style))
    if cell.is_html and re.search(r"[<&\t]|  |^ | $|\n", text):
        return read_html(text, own, _align(style))
    lines = text.rstrip("\n").split("\n")
    runs = ([StyledRun(line.strip(" \t"), own)] for line in lines)
    return HtmlLabel([Paragraph(_align(style), each, least=own.size) for each in runs])


def _blank_unseen_runs(
    canvas: PageBuilder, cell: Cell, label: HtmlLabel, font: int, at: Point
) -> None:
    """Words in the colour behind them become spaces, since publishing sees one colour a text."""
    colors = {run.style.color for each in label.paragraphs for run in each.runs}
    if len(colors) < 2:
        return
    plate = label.background or cell.style.color("labelBackgroundColor", canvas.paper)
    behind, space = plate or canvas.color_at(at), canvas.fonts.width(" ", font, 1)
    for each in label.paragraphs:
        each.runs = [
            StyledRun("\xa0" * round(canvas.fonts.width(text, font, 1) / space), style)
            if style.color == behind
            else StyledRun(text, style)
            for text, style in each.runs
        ]


def _unmark_code(label: HtmlLabel) -> bool:
    """Whether all of it is monospaced. Then the element's font says so, in place of its runs."""
    runs = [run for each in label.paragraphs for run in each.runs if run.text.strip()]
    if not runs or not all(run.style.code for run in runs):
        return False
    for each in label.paragraphs:
        each.runs = [StyledRun(text, style._replace(code=False)) for text, style in each.runs]
    return True


def _room(cell: Cell, box: Bounds, margins: Margins) -> tuple[Bounds, float, Point]:
    """The box that the label is aligned in, and by how much it is then turned about which point."""
    style, pivot = cell.style, box.centre
    dx, dy = (
        _SHIFTS.get(style.get(key, ""), 0) for key in ("labelPosition", "verticalLabelPosition")
    )
    room = box._replace(x=box.x + dx * box.width, y=box.y + dy * box.height)
    if cell.is_shape and not cell.is_relative:
        x, y = cell.points.get("offset", (0, 0))
        room = room._replace(x=room.x + x, y=room.y + y)
    room = room.inset(*margins) if is_inside(style) else room
    angle = style.number("rotation") + style.number("textRotation")
    if not style.flag("horizontal", True):
        # The same room, as it lies before a quarter turn to the left.
        [(x, y)] = rotate([room.centre], radians(90), pivot)
        room = Bounds(x - room.height / 2, y - room.width / 2, room.height, room.width)
        angle -= 90
    if style.get("overflow") not in ("fill", "width"):
        sides = "Left", "Top", "Right", "Bottom"
        left, top, right, bottom = (
            style.number("spacing", 2) + style.number(f"spacing{x}") for x in sides
        )
        # draw.io keeps a little more room at the edge that a label is aligned to.
        top += 5 * (style.get("verticalAlign") == "top")
        bottom += style.get("verticalAlign") == "bottom"
        room = room.inset(left, top, right, bottom)
    return room, radians(angle % 360), pivot


def _background(
    canvas: PageBuilder, cell: Cell, label: HtmlLabel, tag: Tag, box: Bounds
) -> list[Element]:
    opacity = cell.style.number("textOpacity", 100) / 100
    fill = label.background or cell.style.color("labelBackgroundColor", canvas.paper, opacity)
    border = cell.style.color("labelBorderColor", canvas.ink, opacity)
    if not fill and not border:
        return []
    colors = {"strokeColor": border or "transparent", "backgroundColor": fill or "transparent"}
    plate = build.shape("rectangle", canvas.new_id(cell), box.inset(-1, 0, -1, 0), **colors)
    return [canvas.decoration(plate, tag)]


def _clipped(text: TextBlock, height: float) -> TextBlock:
    """Without the lines that are mostly cut off, which must not be published either."""
    block = text.block
    step = block.height / len(block.lines)
    lines = block.lines[: max(0, int(height / step + 0.6))]
    if len(lines) == len(block.lines):
        return text
    end = 0
    for line in lines:
        end = block.words.index(line, end) + len(line)
    styled = block.styled and styled_text(block.styled.between(0, end))
    return text._replace(
        block=Block(lines, block.width, step * len(lines), block.words[:end], styled)
    )


def _text(
    canvas: PageBuilder, cell: Cell, tag: Tag, at: Point, text: TextBlock, font: int
) -> Element:
    down = cell.style.get("verticalAlign", "")
    return text_element(
        tag,
        canvas.new_id(cell, "label"),
        at,
        text.block,
        font,
        text.size,
        strokeColor=text.color,
        lineHeight=text.line_height,
        textAlign=text.align,
        verticalAlign=down if down in _DOWN else "middle",
        opacity=max(0, min(cell.style.number("textOpacity", 100), 100)),
    )


def _turned(element: Element, angle: float, pivot: Point) -> Element:
    centre = element["x"] + element["width"] / 2, element["y"] + element["height"] / 2
    [(x, y)] = rotate([centre], angle, pivot)
    x, y = build.number(x - element["width"] / 2), build.number(y - element["height"] / 2)
    return element | {"x": x, "y": y, "angle": angle}
