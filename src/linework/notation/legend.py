"""The legend: what it lists, and the sample that stands for each flow, node kind and class."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, get_args

from linework.diagnostics import did_you_mean
from linework.ir import vocabulary as words
from linework.ir.graph.classes import with_classes
from linework.ir.graph.models import Edge, GraphDiagram, Group, Node, legend_name
from linework.layout.graph import Point, Rect, Route
from linework.notation import icons
from linework.notation.builder import SceneBuilder, part
from linework.notation.edges import EdgeFigure
from linework.notation.groups import GroupFigure
from linework.notation.nodes import NodeFigure
from linework.notation.shapes import LID, Polyline, arc, lines_of
from linework.scene.tags import Tag

NAME = "(legend)"
SAMPLE_HEIGHT = 22

_FLOWS, _KINDS = get_args(words.Flow), get_args(words.NodeKind)
_SCALE = 0.5
"""A shape's slants and lids have fixed sizes, so a sample is a whole node made smaller."""
_ACRONYMS = {"api": "API"}


class LegendEntry(NamedTuple):
    meaning: str
    sample: Node | Group | Edge


def legend_tag() -> Tag:
    return part(NAME, "legend")


def legend_entries(builder: SceneBuilder, diagram: GraphDiagram) -> list[LegendEntry]:
    """Those that the author lists, or for `legend: true` those that the picture uses."""
    if diagram.legend is True:
        return list(_used(builder, diagram))
    entries = []
    for name, meaning in diagram.legend.items():
        if entry := _named(builder, diagram, name):
            entries.append(entry._replace(meaning=meaning or entry.meaning))
        else:
            known = [*builder.classes, *_FLOWS, *_KINDS]
            hint = did_you_mean(name, known) or f"the flows are {', '.join(_FLOWS)}"
            message = f'no flow, node kind or class "{name}"'
            builder.report(legend_name(name), "ir.invalid_value", message, hint, "error")
    return entries


def _used(builder: SceneBuilder, diagram: GraphDiagram) -> Iterator[LegendEntry]:
    """A class is listed if it has a label. It then speaks for the kinds of its nodes too."""
    nodes, edges = diagram.nodes.values(), diagram.edges.values()
    items: list[Node | Group | Edge] = [*nodes, *diagram.groups.values(), *edges]
    used = {name for item in items for name in item.classes}
    named = [name for name, look in builder.classes.items() if look.label and name in used]
    others = (with_classes(n, builder.classes) for n in nodes if set(n.classes).isdisjoint(named))
    # A node with a shape or a large icon of its own does not look like its kind.
    kinds = (node.kind for node in others if not node.shape and node.icon_position != "top")
    yield from (_of_kind(kind) for kind in dict.fromkeys(kinds) if kind)
    yield from (_of_class(builder, diagram, name) for name in named)
    yield from (_of_flow(flow) for flow in dict.fromkeys(edge.flow for edge in edges) if flow)


def _named(builder: SceneBuilder, diagram: GraphDiagram, name: str) -> LegendEntry | None:
    word = name.lower()
    if name in builder.classes and not any(edge.flow == word for edge in diagram.edges.values()):
        return _of_class(builder, diagram, name)
    return _of_flow(word) if word in _FLOWS else _of_kind(word) if word in _KINDS else None


def _of_flow(flow: str) -> LegendEntry:
    return LegendEntry(
        flow.capitalize(), Edge.model_validate({"from": NAME, "to": NAME, "flow": flow})
    )


def _of_kind(kind: str) -> LegendEntry:
    meaning = _ACRONYMS.get(kind) or kind.replace("-", " ").capitalize()
    return LegendEntry(meaning, Node.model_validate({"kind": kind}))


def _of_class(builder: SceneBuilder, diagram: GraphDiagram, name: str) -> LegendEntry:
    """Its sample is like the first item that has the class: a node, a group or a line."""
    items: list[Node | Group | Edge] = [
        *diagram.nodes.values(),
        *diagram.groups.values(),
        *diagram.edges.values(),
    ]
    first = next((item for item in items if name in item.classes), Node())
    like = first.model_dump(include={"source", "target", "kind", "flow", "head", "tail"})
    return LegendEntry(builder.classes[name].label or name, type(first)(**like, classes=[name]))


class _SampleLine(EdgeFigure):
    def tags(self) -> tuple[Tag, Tag]:
        return legend_tag(), legend_tag()


def sample_width(builder: SceneBuilder, sample: Node | Group | Edge) -> int:
    node = with_classes(sample, builder.classes) if isinstance(sample, Node) else None
    return SAMPLE_HEIGHT if node and (node.icon or node.kind == "actor") else 36


def draw_sample(builder: SceneBuilder, sample: Node | Group | Edge, at: Point) -> None:
    x, y = at
    box = x, y, sample_width(builder, sample), SAMPLE_HEIGHT
    if isinstance(sample, Edge):
        middle = y + SAMPLE_HEIGHT / 2
        line = Route([(x, middle), (x + box[2], middle)])
        _SampleLine(builder, NAME, sample).draw(line, None, None)
    elif isinstance(sample, Group):
        paint = GroupFigure(builder, NAME, sample).paint
        builder.shape("rectangle", legend_tag(), box, paint, builder.theme.radius * _SCALE)
    elif (figure := NodeFigure(builder, NAME, sample)).icon:
        figure.icon.draw(builder, NAME, Rect(*box))
    else:
        _draw_shape(figure, at, box[2])


def _draw_shape(figure: NodeFigure, at: Point, width: float) -> None:
    builder, geometry, shape = figure.builder, figure.geometry, figure.shape
    paint = figure.paint._replace(width=min(figure.paint.width, 1.25))
    x, y = at
    if geometry.square or geometry.fixed:
        x, width = x + (width - SAMPLE_HEIGHT) / 2, SAMPLE_HEIGHT
    silhouette, details = lines_of(shape, width / _SCALE, SAMPLE_HEIGHT / _SCALE)
    if shape == "stick-figure":
        x, details = x + width / 2 - icons.STICK_FIGURE_SIZE[0] * _SCALE / 2, _stick_figure()
    elif silhouette:
        builder.line(legend_tag(), _scaled(silhouette), paint, at=(x, y), roughness=0)
    else:
        radius = geometry.radius * builder.theme.radius * _SCALE
        box = x, y, width, SAMPLE_HEIGHT
        builder.shape(geometry.native, legend_tag(), box, paint, radius, roughness=0)
    if shape.endswith("cylinder"):
        details = [arc(width, LID, width, LID, 0, 1), *details]
    pen = paint._replace(fill="transparent")
    for detail in details:
        builder.line(legend_tag(), _scaled(detail), pen, at=(x, y), roughness=0)


def _stick_figure() -> list[Polyline]:
    return [
        arc(stroke[0], stroke[1], stroke[2], stroke[2], 0, 2)
        if isinstance(stroke, tuple)
        else stroke
        for stroke in icons.FIGURE
    ]


def _scaled(points: Polyline) -> Polyline:
    return [(x * _SCALE, y * _SCALE) for x, y in points]
