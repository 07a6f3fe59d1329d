"""Draw the legend, and the notes that have no place in the diagram, under it."""

from __future__ import annotations

from collections.abc import Iterator

from linework.ir.graph.models import Edge, GraphDiagram, note_name
from linework.ir.markup import plain
from linework.layout.graph import Rect, Route, Size
from linework.notation.builder import SMALL, SceneBuilder, part
from linework.notation.edges import EdgeFigure
from linework.notation.nodes import NoteFigure
from linework.scene.tags import Tag

_GAP, _SAMPLE, _LEAST_WIDTH = 24, 36, 520


def notes_by_target(diagram: GraphDiagram) -> dict[str, list[tuple[str, str]]]:
    """For each item that has any, the names and texts of the notes about it."""
    notes: dict[str, list[tuple[str, str]]] = {}
    for index, note in enumerate(diagram.notes):
        if item := note.target and diagram.find(note.target):
            notes.setdefault(item, []).append((note_name(index), note.text))
    return notes


class _LegendSample(EdgeFigure):
    def tags(self) -> tuple[Tag, Tag]:
        return (tag := part("(legend)", "legend")), tag


class _FooterRows:
    """Places boxes in centred rows under everything drawn so far."""

    def __init__(self, builder: SceneBuilder) -> None:
        corners = [
            (element["x"] + dx, element["y"] + dy)
            for element in builder.elements
            for dx, dy in element.get("points") or ((0, 0), (element["width"], element["height"]))
        ]
        xs, ys = zip(*corners or [(0, 0)], strict=True)
        self.middle = (min(xs) + max(xs)) / 2
        self.width = max(max(xs) - min(xs), _LEAST_WIDTH)
        self.top = round(max(ys)) + _GAP

    def place(self, sizes: list[Size]) -> Iterator[Rect]:
        rows: list[list[Size]] = []
        for size in sizes:
            if not rows or _length([*rows[-1], size]) > self.width:
                rows.append([])
            rows[-1].append(size)
        y: float = self.top
        for row in rows:
            x: float = round(self.middle - _length(row) / 2)
            for width, height in row:
                yield Rect(x, y, width, height)
                x += width + _GAP
            y += max(height for _, height in row) + 10


def _length(row: list[Size]) -> float:
    return sum(width + _GAP for width, _ in row) - _GAP


def draw_footer(builder: SceneBuilder, diagram: GraphDiagram) -> None:
    """Every note that the notation has not drawn is drawn here, so that none is ever lost."""
    if diagram.notes:
        _draw_notes(builder, diagram)
    if diagram.legend:
        _draw_legend(builder, diagram)


def _draw_notes(builder: SceneBuilder, diagram: GraphDiagram) -> None:
    drawn = {element["customData"]["linework"]["id"] for element in builder.elements}
    figures = []
    for index, note in enumerate(diagram.notes):
        if note_name(index) not in drawn:
            about = _about(diagram, note.target)
            text = (":\n" if "\n" in plain(note.text) else ": ").join(
                filter(None, (about, note.text))
            )
            figures.append(NoteFigure(builder, note_name(index), text))
    boxes = _FooterRows(builder).place([figure.size for figure in figures])
    for figure, box in zip(figures, boxes, strict=True):
        figure.draw(box)


def _about(diagram: GraphDiagram, target: str | None) -> str:
    name = target and diagram.find(target)
    if not name:
        return ""
    if edge := diagram.edges.get(name):
        return edge.label or f"{_about(diagram, edge.source)} → {_about(diagram, edge.target)}"
    return (diagram.nodes.get(name) or diagram.groups[name]).label or name


def _draw_legend(builder: SceneBuilder, diagram: GraphDiagram) -> None:
    start, color = len(builder.elements), builder.edge_paint("", None).text
    blocks = [builder.wrap(meaning, SMALL, _LEAST_WIDTH / 2) for meaning in diagram.legend.values()]
    boxes = _FooterRows(builder).place(
        [(_SAMPLE + 8 + block.width, block.height) for block in blocks]
    )
    for flow, block, box in zip(diagram.legend, blocks, boxes, strict=True):
        middle = box.y + round(block.height / 2)
        sample = _LegendSample(builder, "(legend)", Edge(source=flow, target=flow, flow=flow))
        sample.draw(Route([(box.x, middle), (box.x + _SAMPLE, middle)]), None, None)
        at = box.x + _SAMPLE + 8, box.y
        builder.text(sample.tags()[1], at, block, SMALL, color, textAlign="left")
    builder.group_since(start, "(legend)")
