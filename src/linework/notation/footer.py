"""Draw the legend, and the notes that have no place in the diagram, under it."""

from __future__ import annotations

from collections.abc import Iterator

from linework.ir.graph.models import GraphDiagram, note_name
from linework.ir.markup import plain
from linework.layout.graph import Rect, Size
from linework.notation import legend
from linework.notation.builder import SMALL, SceneBuilder
from linework.notation.nodes import NoteFigure

_GAP, _LEAST_WIDTH = 24, 520


def notes_by_target(diagram: GraphDiagram) -> dict[str, list[tuple[str, str]]]:
    """For each item that has any, the names and texts of the notes about it."""
    notes: dict[str, list[tuple[str, str]]] = {}
    for index, note in enumerate(diagram.notes):
        if item := note.target and diagram.find(note.target):
            notes.setdefault(item, []).append((note_name(index), note.text))
    return notes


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
    entries = legend.legend_entries(builder, diagram)
    blocks = [builder.wrap(entry.meaning, SMALL, _LEAST_WIDTH / 2) for entry in entries]
    sizes = [
        (legend.sample_width(builder, entry.sample) + 8 + block.width, block.height)
        for entry, block in zip(entries, blocks, strict=True)
    ]
    for entry, block, box in zip(entries, blocks, _FooterRows(builder).place(sizes), strict=True):
        top = box.y + round((block.height - legend.SAMPLE_HEIGHT) / 2)
        legend.draw_sample(builder, entry.sample, (box.x, top))
        at = box.x + box.width - block.width, box.y
        builder.text(legend.legend_tag(), at, block, SMALL, color, textAlign="left")
    builder.group_since(start, legend.NAME)
