"""Add shapes and arrows from shorthand, in the style of what is already there."""

from __future__ import annotations

import re
from collections.abc import Sequence

from linework.editing.scene.arrows import follow, route
from linework.editing.scene.auto_placement import AutoPlacer
from linework.editing.scene.connectors import Connector
from linework.editing.scene.model import Canvas, CanvasError
from linework.editing.scene.renaming import rename
from linework.editing.scene.shorthand import Connection, NewElement
from linework.editing.scene.style import SceneStyle, builder_for, check_colors, style_of
from linework.ir.graph.models import Edge, Group, Node
from linework.ir.markup import literal
from linework.layout.graph import Direction, Rect, Route
from linework.notation import SceneBuilder
from linework.notation.edges import EdgeFigure
from linework.notation.groups import GroupFigure
from linework.notation.nodes import NodeFigure
from linework.scene import Element, build
from linework.scene.safety import safe_link

_CONTAINERS = ("group", "frame")


def add(
    canvas: Canvas,
    elements: Sequence[NewElement] = (),
    connections: Sequence[Connection] = (),
    direction: Direction | None = None,
) -> list[str]:
    """Returns the new ids. Elements without a position are laid out by their connections."""
    style, old = style_of(canvas), canvas.items()
    specs = _by_id(canvas, elements)
    builder = builder_for(canvas, style)
    in_order = sorted(specs, key=lambda key: not _is_container(specs[key]))
    canvas.put(
        [each for key in in_order for each in _draw(canvas, builder, style, key, specs[key])]
    )
    members = {
        key: [canvas.find(name) for name in spec.contains]
        for key, spec in specs.items()
        if spec.contains
    }
    connectors = _add_arrows(canvas, builder, connections)
    placer = AutoPlacer(canvas, specs, members, connectors, old)
    route(canvas, placer.run(direction), direction or placer.flow)
    if placer.enlarged:
        follow(canvas, dict.fromkeys(placer.enlarged), ())
    return [*specs, *(connector.arrow for connector in connectors)]


def _is_container(spec: NewElement) -> bool:
    return spec.type in _CONTAINERS or bool(spec.contains)


def _by_id(canvas: Canvas, elements: Sequence[NewElement]) -> dict[str, NewElement]:
    specs: dict[str, NewElement] = {}
    requested_ids = {spec.id for spec in elements}
    for spec in elements:
        if spec.id:
            key = _checked_id(canvas, spec.id, spec.id in specs)
        else:
            words = "-".join(re.findall(r"\w+", (spec.label or "").lower()))
            key = canvas.fresh_id(words[:24] or spec.type or "box", specs, requested_ids)
        if (spec.x is None) != (spec.y is None):
            raise CanvasError("invalid_arguments", f'"{key}": give both x and y, or neither')
        if spec.link and not safe_link(spec.link):
            raise CanvasError(
                "invalid_arguments", f'"{key}": a link must be relative, http(s) or mailto'
            )
        specs[key] = spec
    return specs


def _checked_id(canvas: Canvas, key: str, is_repeated: bool = False) -> str:
    if is_repeated or canvas.is_taken(key):
        message = f'the id "{key}" is taken; choose another, or change it with update_elements'
        raise CanvasError("already_exists", message)
    if not key.isprintable():
        raise CanvasError("invalid_arguments", f"the id {key!r} must be printable, on one line")
    return key


def _take_elements(canvas: Canvas, builder: SceneBuilder, key: str, head: Element) -> list[Element]:
    """Take the drawn elements out of the builder, and give the main one the caller's id."""
    check_colors(builder)
    drawn, builder.elements = builder.elements, []
    ids = {each["id"]: key if each is head else canvas.fresh_id(each["id"]) for each in drawn}
    rename(drawn, ids)
    return drawn


def _draw(
    canvas: Canvas, builder: SceneBuilder, style: SceneStyle, key: str, spec: NewElement
) -> list[Element]:
    look = spec.model_dump(include={"color", "fill", "stroke", "line", "link"})
    x, y, label = spec.x or 0, spec.y or 0, spec.label or ""
    if spec.type == "frame":
        box = x, y, spec.width or 400, spec.height or 300
        return [build.shape("frame", key, box, strokeColor="#bbb", name=label or None)]
    if _is_container(spec):
        group = GroupFigure(builder, key, Group(label=literal(label), **look))
        title = Rect(x + 12, y + 8, *group.title_size) if group.title_size else None
        head = group.draw(Rect(x, y, spec.width or 400, spec.height or 300), title)
    elif spec.type == "text":
        if not label.strip():
            raise CanvasError("invalid_arguments", f'the text "{key}" needs a label')
        size = spec.font_size or style.font_size
        block = builder.fonts.block(label, builder.font, size, spec.width or 40 * size)
        color = builder.edge_paint(key, Node(**look), style.theme.text).text
        check_colors(builder)
        fields = {"strokeColor": color, "textAlign": "left", "verticalAlign": "top"}
        wraps = "\n".join(block.lines) != label
        return [
            build.text(
                key,
                (x, y),
                block,
                label,
                builder.font,
                size,
                autoResize=not wraps,
                link=spec.link,
                **fields,
            )
        ]
    else:
        shape = "rounded" if spec.type == "rectangle" else spec.type
        requested_size = (
            {"width": spec.width, "height": spec.height} if spec.width or spec.height else None
        )
        description = literal(spec.description or "")
        words = {"label": literal(label), "description": description, "kind": spec.kind}
        # A kind has a shape and an icon of its own, which the plainest type should not take away.
        shape = None if spec.kind and spec.type == "rectangle" else shape
        figure = NodeFigure(
            builder,
            key,
            Node.model_validate(look | words | {"shape": shape, "size": requested_size}),
        )
        figure.font_size = spec.font_size or style.font_size
        figure.geometry = figure.geometry._replace(
            wrap=figure.geometry.wrap * figure.font_size / NodeFigure.font_size
        )
        head = figure.draw(Rect(x, y, *figure.size))
    return _take_elements(canvas, builder, key, head)


def _add_arrows(
    canvas: Canvas, builder: SceneBuilder, connections: Sequence[Connection]
) -> list[Connector]:
    """Put each arrow on the canvas with its label, as yet without a route."""
    connectors: dict[str, Connector] = {}
    drawn: list[Element] = []
    for each in connections:
        source, target = connectable(canvas, each.source), connectable(canvas, each.target)
        if not each.id and _has_arrow(canvas, source, target, each.label or ""):
            continue
        key = each.id or canvas.fresh_id(
            f"{canvas.name(source)}->{canvas.name(target)}", connectors
        )
        look = each.model_dump(include={"color", "line", "head", "tail"})
        edge = Edge(source=source, target=target, label=literal(each.label or ""), **look)
        figure = EdgeFigure(builder, _checked_id(canvas, key, key in connectors), edge)
        drawn += _take_elements(
            canvas, builder, key, figure.draw(Route([(0, 0), (0, 0)], (0, 0)), None, None)
        )
        connectors[key] = Connector(
            key, source, target, each.routing, (each.from_port, each.to_port)
        )
    canvas.put(drawn)
    return list(connectors.values())


def _has_arrow(canvas: Canvas, source: str, target: str, label: str) -> bool:
    """So that a call that is sent twice does not draw an arrow twice."""
    arrows = (bound["id"] for bound in canvas[source]["boundElements"] if bound["id"] in canvas)
    return any(
        canvas[key]["type"] == "arrow"
        and (canvas.ends(key), canvas.words(key)) == ([source, target], label)
        for key in arrows
    )


def connectable(canvas: Canvas, name: str) -> str:
    key = canvas.find(name)
    if canvas[key]["type"] == "arrow":
        raise CanvasError(
            "invalid_arguments", f'"{key}" is an arrow; connect one of its ends instead'
        )
    return key
