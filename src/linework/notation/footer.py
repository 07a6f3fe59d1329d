"""What stands under a diagram: the notes that have no place in it, and the legend."""

from __future__ import annotations

from linework.ir.models import Diagram, Edge
from linework.layout.graph import Rect, Route
from linework.notation.edges import EdgeFigure
from linework.notation.nodes import NoteFigure
from linework.notation.sheet import SMALL, Sheet, part
from linework.scene.tags import Tag

_GAP, _SAMPLE, _LEAST_WIDTH = 24, 36, 360


def note_name(index: int) -> str:
    return f"(note {index + 1})"


class _Sample(EdgeFigure):
    def tags(self) -> tuple[Tag, Tag]:
        return (tag := part("(legend)", "legend")), tag


class _Shelves:
    """Places boxes left to right under everything drawn so far, starting new rows as needed."""

    def __init__(self, sheet: Sheet) -> None:
        corners = [
            (element["x"] + dx, element["y"] + dy)
            for element in sheet.elements
            for dx, dy in element.get("points") or ((0, 0), (element["width"], element["height"]))
        ]
        xs, ys = zip(*corners or [(0, 0)], strict=True)
        self.left = self.x = round(min(xs))
        self.right = max(max(xs), self.left + _LEAST_WIDTH)
        self.y = self.bottom = round(max(ys)) + _GAP

    def place(self, width: float, height: float) -> Rect:
        if self.x > self.left and self.x + width > self.right:
            self.x, self.y = self.left, self.bottom + 10
        box = Rect(self.x, self.y, width, height)
        self.x, self.bottom = self.x + width + _GAP, max(self.bottom, self.y + height)
        return box


def draw_footer(sheet: Sheet, diagram: Diagram) -> None:
    """Every note that the notation has not drawn is drawn here, so that none is ever lost."""
    if not (diagram.notes or diagram.legend):
        return
    drawn = {element["customData"]["linework"]["id"] for element in sheet.elements}
    shelves = _Shelves(sheet)
    for index, note in enumerate(diagram.notes):
        if note_name(index) not in drawn:
            about = _about(diagram, note.target)
            figure = NoteFigure(
                sheet, note_name(index), f"{about}: {note.text}" if about else note.text
            )
            figure.draw(shelves.place(*figure.size))
    if diagram.legend:
        _draw_legend(sheet, diagram, _Shelves(sheet))


def _about(diagram: Diagram, target: str | None) -> str:
    name = target and diagram.find(target)
    if not name:
        return ""
    if edge := diagram.edges.get(name):
        return edge.label or f"{_about(diagram, edge.source)} → {_about(diagram, edge.target)}"
    return (diagram.nodes.get(name) or diagram.groups[name]).label or name


def _draw_legend(sheet: Sheet, diagram: Diagram, shelves: _Shelves) -> None:
    start, color = len(sheet.elements), sheet.edge_paint("", None).text
    for flow, meaning in diagram.legend.items():
        block = sheet.wrap(meaning, SMALL, _LEAST_WIDTH - 2 * _SAMPLE)
        box = shelves.place(_SAMPLE + 8 + block.width, block.height)
        middle = box.y + round(block.height / 2)
        sample = _Sample(sheet, "(legend)", Edge(source=flow, target=flow, flow=flow))
        sample.draw(Route([(box.x, middle), (box.x + _SAMPLE, middle)]), None, None)
        at = box.x + _SAMPLE + 8, box.y
        sheet.text(sample.tags()[1], at, block, SMALL, color, original=meaning, textAlign="left")
    sheet.group_since(start, "(legend)")
