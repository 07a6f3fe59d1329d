"""Draws a cell that is a shape, with its picture and its label."""

from __future__ import annotations

from dataclasses import replace
from math import radians
from typing import NamedTuple

from linework.diagnostics import shortened
from linework.icons import INSTALL_EXTRA
from linework.languages.drawio.canvas import PageBuilder, tagged
from linework.languages.drawio.cells import Bounds, Cell
from linework.languages.drawio.labels import draw_label, has_label, is_inside
from linework.languages.drawio.pages import unpack
from linework.languages.drawio.pictures import (
    embedded_image,
    library_icon,
    proportions,
    stencil_name,
)
from linework.languages.drawio.shapes import SHAPES
from linework.languages.drawio.shapes.custom import custom_figure
from linework.languages.drawio.shapes.figures import (
    Orientation,
    Part,
    ShapeOutline,
    box,
    oval,
    solid,
)
from linework.languages.drawio.styles import CellStyle
from linework.layout.graph import Rect
from linework.notation.icons import Icon
from linework.notation.text import aligned
from linework.scene import Element, build
from linework.scene.curves import rotate
from linework.scene.tags import Role, Tag

_SHADOW = "#00000040"
_GROUP_ICON = 25
_TEXT_ROLES: dict[Role, Role] = {"node": "node-text", "group": "group-text", "edge": "edge-text"}
_IS_OUTLINED = {"fillColor": "none", "strokeColor": "#808080", "gradientColor": "none"}


class DrawnCell(NamedTuple):
    elements: list[Element]
    main: Element | None = None
    """What arrows are bound to, or the arrow itself."""


class _Look(NamedTuple):
    figure: ShapeOutline
    style: CellStyle
    picture: tuple[str, Bounds] | None = None
    """Its file's id, and where it stands before rotation."""
    caption: str = ""
    """What a box says that stands in for something else."""


def draw_node(canvas: PageBuilder, cell: Cell, tag: Tag, *, is_connected: bool) -> DrawnCell:
    turn = Orientation.of(cell.bounds, cell.style)
    figure, style, picture, caption = _look(canvas, cell, turn)
    text_tag: Tag = tag
    if tag["role"] in _TEXT_ROLES:
        text_tag = {"role": _TEXT_ROLES[tag["role"]], "id": tag["id"]}
    canvas.note_fill(cell.bounds, canvas.brush(style)["backgroundColor"])
    label = draw_label(canvas, cell, text_tag, cell.bounds, turn.turned(figure.margins))
    if caption and not (label and is_inside(style)):
        label += _caption(canvas, cell, text_tag, caption)
    body = _body(canvas, cell, figure, style, tag)
    parts = [_part(canvas, cell, each, style, turn, tag) for each in figure.parts]
    drawn = [each for each in parts if each] + _grid(canvas, cell, tag)
    if picture:
        drawn.append(_image(canvas, cell, *picture, tag))
    is_seen = _is_seen(body)
    if not (is_seen or drawn or is_connected or body["link"] or (label and cell.children)):
        return DrawnCell(label)
    shadow = _shadow(canvas, cell, figure, style, turn, tag) if style.flag("shadow") else []
    # A bound label is painted straight after its container, so that must come last.
    if len(label) == 1 and is_inside(style) and not (is_seen and drawn) and cell.bounds.width:
        build.bind_text(body, label[0])
    elements = [body, *drawn] if is_seen else [*drawn, body]
    return DrawnCell([*shadow, *elements, *label], body)


def _look(canvas: PageBuilder, cell: Cell, turn: Orientation) -> _Look:
    style, name = cell.style, cell.style["shape"]
    if name.startswith("stencil("):
        shape = unpack(name[8:].rstrip(")"), cell.line)
        canvas.count_points(cell, [*shape.iter()])
        return _Look(custom_figure(shape, turn.width, turn.height, style), style)
    if name not in SHAPES:
        return _stencil(canvas, cell)
    figure = SHAPES[name](turn.width, turn.height, style)
    if name == "image":
        colors = {"fillColor": "imageBackground", "strokeColor": "imageBorder"}
        style = CellStyle(style | {key: style.get(own, "none") for key, own in colors.items()})
    if name not in ("image", "label") or not (address := style.get("image")):
        return _Look(figure, style)
    room = cell.bounds if name == "image" else _room_beside_label(cell)
    if key := embedded_image(canvas, address):
        return _Look(figure, style, (key, _fitted(canvas, key, room, style)))
    if icon := library_icon(canvas, address, canvas.ink):
        return _Look(figure, style, _placed(icon, room))
    is_data = address.startswith("data:")
    file = "" if is_data else address.partition("?")[0].rpartition("/")[2]
    message = (
        f'the image "{shortened(file)}" is not in the file' if file else "an image is unreadable"
    )
    hint = "embed it in draw.io, since Linework fetches nothing"
    canvas.warn(cell, "drawio.missing_image", f"{message}, so a box stands in for it", hint)
    if name == "label":
        return _Look(figure, style)
    return _Look(figure, CellStyle(style | _IS_OUTLINED), caption="image")


def _stencil(canvas: PageBuilder, cell: Cell) -> _Look:
    style, bounds, plain = cell.style, cell.bounds, ShapeOutline(native="rectangle")
    name, shape = stencil_name(style), style["shape"]
    if shape.startswith("mxgraph.aws4.group"):  # a frame, with an icon at its top
        icon = library_icon(canvas, name, style.color("strokeColor", canvas.ink) or canvas.ink)
        x = bounds.centre[0] - _GROUP_ICON / 2 if shape.endswith("Center") else bounds.x
        if not style.flag("grStroke", True):
            style = CellStyle(style, strokeColor="none")
        if icon or "grIcon" not in style:
            return _Look(
                plain, style, icon and _placed(icon, Bounds(x, bounds.y, *(_GROUP_ICON,) * 2))
            )
    elif icon := library_icon(canvas, name, style.color("strokeColor", canvas.ink) or canvas.ink):
        if shape.endswith("productIcon"):  # a card, with its label under the icon
            card = CellStyle(style, fillColor="strokeColor", gradientColor="none")
            return _Look(plain, card, _placed(icon, bounds._replace(height=bounds.width).grown(-1)))
        return _Look(ShapeOutline(), style, _placed(icon, bounds))
    message = f'Linework lacks the shape "{shortened(name)}", so a box stands in for it'
    hint = "use another shape, or embed it as an image"
    if any(library in name for library in (".azure", ".mscae", ".gcp", ".kubernetes", ".ibm")):
        hint = INSTALL_EXTRA if canvas.icons.missing_sets() else hint
    canvas.warn(cell, "drawio.unknown_shape", message, hint)
    if not (has_label(cell) and is_inside(style)):
        style = CellStyle(style | _IS_OUTLINED)
    elif not style.color("strokeColor", canvas.ink):
        style = CellStyle(style, strokeColor=_IS_OUTLINED["strokeColor"])
    return _Look(plain, style, caption=name.rpartition(".")[2].replace("_", " ")[:60])


def _placed(icon: Icon, room: Bounds) -> tuple[str, Bounds]:
    return icon.file["id"], Bounds(*icon.fitted(Rect(*room)))


def _fitted(canvas: PageBuilder, key: str, room: Bounds, style: CellStyle) -> Bounds:
    """An image keeps its proportions unless the style lets it stretch."""
    if not style.flag("imageAspect", True):
        return room
    aspect = proportions(canvas.pictures[key]["dataURL"])
    return _placed(Icon(canvas.pictures[key], aspect), room)[1] if aspect else room


def _room_beside_label(cell: Cell) -> Bounds:
    style = cell.style
    room = cell.bounds.grown(-5 - style.number("spacing", 2))
    width, height = style.number("imageWidth", 24), style.number("imageHeight", 24)
    align = style["imageAlign"] if style.get("imageAlign") in ("center", "right") else "left"
    down = {"top": 0, "bottom": 1}.get(style.get("imageVerticalAlign", ""), 0.5)
    x = aligned(room.x, room.width, width, align)
    return Bounds(x, room.y + (room.height - height) * down, width, height)


def _image(canvas: PageBuilder, cell: Cell, key: str, room: Bounds, tag: Tag) -> Element:
    style, angle = cell.style, radians(cell.style.number("rotation") % 360)
    [(x, y)] = rotate([room.centre], angle, cell.bounds.centre)
    room = room._replace(x=x - room.width / 2, y=y - room.height / 2)
    scale = [-1 if style.flag(f"flip{x}") or style.flag(f"imageFlip{x}") else 1 for x in "HV"]
    opacity = canvas.pen(style)["opacity"]
    image = build.image(canvas.new_id(cell), room, key, angle=angle, scale=scale, opacity=opacity)
    return canvas.decoration(image, tag)


def _caption(canvas: PageBuilder, cell: Cell, tag: Tag, words: str) -> list[Element]:
    """Small enough for its longest word to fit in the box."""
    longest = max(map(len, words.split()), default=1)
    size = max(4, min(10, cell.bounds.width / longest * 1.6))
    keys = {"fontSize": f"{size:.1f}", "whiteSpace": "wrap", "fontColor": "#666666", "spacing": "0"}
    stand_in = replace(
        cell, label=words, style=CellStyle(keys, rotation=cell.style.get("rotation", ""))
    )
    return draw_label(canvas, stand_in, tag, cell.bounds)


def _body(
    canvas: PageBuilder, cell: Cell, figure: ShapeOutline, style: CellStyle, tag: Tag
) -> Element:
    """The figure's native shape, or else an unseen box around its parts."""
    fields: Element = (
        canvas.pen(style) | canvas.brush(style) if figure.native else {"strokeColor": "transparent"}
    )
    if figure.radius:
        fields["roundness"] = {"type": 3, "value": build.number(figure.radius)}
        if figure.native == "diamond":
            fields["roundness"]["value"] = 6
    body = build.shape(
        figure.native or "rectangle", canvas.new_id(cell, "shape"), cell.bounds, **fields
    )
    body["angle"] = radians(style.number("rotation") % 360)
    body["link"] = canvas.link(cell, cell.attributes.get("link"))
    return tagged(body, tag)


def _is_seen(element: Element) -> bool:
    return not element["strokeColor"] == element["backgroundColor"] == "transparent"


def _part(
    canvas: PageBuilder, cell: Cell, part: Part, style: CellStyle, turn: Orientation, tag: Tag
) -> Element | None:
    fields = canvas.pen(style, is_dashed=part.is_dashed) | canvas.brush(style, part.fill)
    if not part.is_stroked:
        fields["strokeColor"] = "transparent"
    if len(part.points) < 2 or not _is_seen(fields):
        return None
    return canvas.line(cell, turn.placed(part.points), tag, **fields)


def _shadow(
    canvas: PageBuilder,
    cell: Cell,
    figure: ShapeOutline,
    style: CellStyle,
    turn: Orientation,
    tag: Tag,
) -> list[Element]:
    w, h = turn.width, turn.height
    natives = {
        "rectangle": box(0, 0, w, h, figure.radius),
        "ellipse": oval(0, 0, w, h),
        "diamond": solid((w / 2, 0), (w, h / 2), (w / 2, h), (0, h / 2)),
    }
    outline = natives.get(figure.native or "") or next(iter(figure.parts), None)
    if not outline or canvas.brush(style, outline.fill)["backgroundColor"] == "transparent":
        return []
    points = [(x + 2, y + 3) for x, y in turn.placed(outline.points)]
    colors = {"strokeColor": "transparent", "backgroundColor": _SHADOW}
    return [canvas.line(cell, points, tag, **colors, opacity=canvas.pen(style)["opacity"])]


def _grid(canvas: PageBuilder, table: Cell, tag: Tag) -> list[Element]:
    """A table draws the lines between its cells, so a merged cell has none inside it."""
    style, lines = table.style, []
    if style["shape"] != "table":
        return []
    for row in table.children:
        for cell in row.children:
            x, y, right, bottom = *cell.bounds[:2], cell.bounds.right, cell.bounds.bottom
            if style.flag("columnLines", True) and right < table.bounds.right - 1:
                lines.append([(right, y), (right, bottom)])
            if style.flag("rowLines", True) and bottom < table.bounds.bottom - 1:
                lines.append([(x, bottom), (right, bottom)])
    return [canvas.line(table, line, tag, **canvas.pen(style)) for line in lines]
