"""A comparison: a table with a row for each node, or without columns a grid of cards."""

from __future__ import annotations

from itertools import accumulate
from math import ceil, sqrt

from pydantic import Field

from linework import limits
from linework.ir.graph.classes import with_classes
from linework.ir.graph.models import LAYERED_KEYS, GraphDiagram, Node
from linework.ir.models import Id, empty_dict, empty_list
from linework.kinds import graph
from linework.layout.graph import Rect
from linework.notation import icons
from linework.notation.builder import DETAIL, SMALL, TITLE, SceneBuilder, part
from linework.notation.captions import details_of
from linework.notation.contrast import mix
from linework.notation.groups import GroupFigure
from linework.notation.nodes import NodeFigure, even
from linework.notation.paint import Paint
from linework.notation.source_order import in_source_order, report_undrawn_edge
from linework.notation.text import aligned, alignment
from linework.notation.widths import COLUMN, fitted, text_widths
from linework.scene import Element
from linework.scene.tags import Tag
from linework.text import Block

_PAD_X, _PAD_Y, _CARD_GAP = 12, 9, 30
_FONT = 15
_ICON_ROOM = 26
_SHORT = 120
"""A column whose cells are all this narrow is centred."""
_MARK_COLORS = {"✓": "green", "✔": "green", "✗": "red", "✘": "red", "✕": "red"}


class ComparisonRow(Node):
    cells: list[str] = Field(default_factory=empty_list, description="One for each column.")


class Comparison(GraphDiagram):
    """A table. A node is a row, and one that is a list is its cells."""

    list_key = "cells"
    can_pin = False
    undrawn = LAYERED_KEYS | {"diagram": LAYERED_KEYS["diagram"] | {"direction"}}

    columns: list[str] = Field(default_factory=empty_list, description="The headers.")
    nodes: dict[Id, ComparisonRow] = Field(default_factory=empty_dict)  # type: ignore[assignment]

    @property
    def is_table(self) -> bool:
        return bool(self.columns) or any(row.cells for row in self.nodes.values())

    @property
    def is_list(self) -> bool:
        return not self.falls_back_to_layers

    @property
    def falls_back_to_layers(self) -> bool:
        return not self.is_table and bool(self.edges or self.groups)


def draw(builder: SceneBuilder, diagram: Comparison) -> None:
    if diagram.is_table:
        for name in diagram.edges:
            report_undrawn_edge(builder, name, "a table has none; say it in a cell or a note")
        _Table(builder, diagram).draw()
    elif diagram.falls_back_to_layers:
        graph.draw(builder, diagram)
    else:
        _draw_cards(builder, diagram)


def _draw_cards(builder: SceneBuilder, diagram: Comparison) -> None:
    cards = [NodeFigure(builder, name, node) for name, node in diagram.nodes.items()]
    width, height = (max(card.size[axis] for card in cards) for axis in (0, 1))
    across = max(1, min(ceil(sqrt(len(cards))), int((COLUMN + _CARD_GAP) // (width + _CARD_GAP))))
    for index, card in enumerate(cards):
        row, column = divmod(index, across)
        w, h = card.size if card.rigid else (width, height)
        x, y = column * (width + _CARD_GAP), row * (height + _CARD_GAP)
        card.draw(Rect(x + (width - w) / 2, y + (height - h) / 2, w, h))


class _Table:
    def __init__(self, builder: SceneBuilder, diagram: Comparison) -> None:
        self.builder, self.diagram = builder, diagram
        longest = max((len(node.cells) for node in diagram.nodes.values()), default=0)
        # One header more than there are cells is the header of the rows' own labels.
        headers = (
            diagram.columns if len(diagram.columns) == longest + 1 > 1 else ["", *diagram.columns]
        )
        self.count = max(len(headers), longest + 1)
        limits.require(self.count * len(diagram.nodes), limits.ELEMENTS, "elements")
        self.headers = self._filled(headers)
        self.rows = {
            name: self._filled([name if node.label is None else node.label, *node.cells])
            for name, node in diagram.nodes.items()
        }
        has_icons = any(with_classes(x, builder.classes).icon for x in diagram.nodes.values())
        self.indent = icons.ICON_SIZE + icons.ICON_GAP if has_icons else 0
        self.has_bold_rows = any(details_of(node) for node in diagram.nodes.values())
        self.widths, self.centred = self._measure()
        self.lefts = [0, *accumulate(self.widths)]
        # Opaque, or the rules that two cells share would be darker than the table's own edge.
        wash, canvas = builder.group_paint("", None), builder.theme.canvas
        rule = mix(mix(canvas, wash.stroke, 1), wash.stroke, 0.6)
        self.rule = wash._replace(fill="transparent", stroke=rule)

    def _filled(self, texts: list[str]) -> list[str]:
        return [*texts, *[""] * (self.count - len(texts))]

    def _measure(self) -> tuple[list[int], list[bool]]:
        builder, least, squeezed, ideal, centred = self.builder, [], [], [], []
        for column, header in enumerate(self.headers):
            size = DETAIL if column else _FONT
            cells = [
                text_widths(builder, row[column], size, bold=self.has_bold_rows and not column)
                for row in self.rows.values()
            ]
            centred.append(column > 0 and all(cell.ideal <= _SHORT for cell in cells))
            cells.append(text_widths(builder, header, _FONT, bold=True))
            if column == 0:
                cells += [
                    text_widths(builder, details_of(n), SMALL) for n in self.diagram.nodes.values()
                ]
            beside = 2 * _PAD_X + self.indent * (column == 0)
            least.append(max(24, *(cell.least for cell in cells)) + beside)
            squeezed.append(max(24, *(cell.squeezed(_SHORT) for cell in cells)) + beside)
            ideal.append(max(72, *(cell.ideal for cell in cells)) + beside)
        if all(centred[1:]):  # like things side by side look best in like columns
            ideal[1:] = [max(ideal[1:], default=0)] * (self.count - 1)
        widths = fitted(least if sum(least) <= COLUMN else squeezed, ideal)
        for name, group in self.diagram.groups.items():
            figure = GroupFigure(builder, name, group)
            more = figure.details.width if figure.details else 0
            needed = max(builder.widest_word(figure.title, TITLE), more) + 2 * _PAD_X + _ICON_ROOM
            widths[-1] += max(0, ceil(needed) + 1 - sum(widths))
        return widths, centred

    def draw(self) -> None:
        """A group's band is drawn when it opens, and gets its height when it closes."""
        builder, diagram = self.builder, self.diagram
        y = self._draw_headers() if any(self.headers) else 0
        bands: list[Element] = []
        for what, name in in_source_order(diagram):
            if what == "node":
                y += self._draw_row(name, diagram.nodes[name], y)
            elif what == "open":
                figure = GroupFigure(builder, name, diagram.groups[name])
                figure.title = builder.measure(
                    figure.label, TITLE, self.lefts[-1] - 2 * _PAD_X - _ICON_ROOM, bold=True
                )
                size, box = figure.title_size, Rect(0, y, self.lefts[-1], 0)
                title = Rect(_PAD_X, y + 6, *size) if size else None
                bands.append(figure.draw(box, title, diagram.parents.get(name)))
                bands[-1].update(roundness=None, roughness=0)
                y += size[1] + 12 if size else 6
            else:
                band = bands.pop()
                band["height"] = y - band["y"]

    def _cell_text(self, column: int, text: str, *, is_header: bool = False) -> Block:
        size, room = _FONT if is_header else DETAIL, self.widths[column] - 2 * _PAD_X
        return self.builder.measure(text, size, room, bold=is_header)

    def _draw_headers(self) -> float:
        builder, start, tag = self.builder, len(self.builder.elements), part("(columns)", "header")
        paint = builder.node_paint("(columns)", None, builder.theme.kinds["process"])
        paint = paint._replace(fill=paint.accent, stroke=self.rule.stroke, width=1)
        blocks = [self._cell_text(*each, is_header=True) for each in enumerate(self.headers)]
        height = even(max(block.height for block in blocks) + 2 * _PAD_Y)
        for column, block in enumerate(blocks):
            if block.words or column:
                self._draw_cell((tag, tag), column, (0, height), block, _FONT, paint)
        builder.group_since(start, "(columns)")
        return height

    def _draw_row(self, name: str, node: Node, y: float) -> float:
        builder, texts, start = self.builder, self.rows[name], len(self.builder.elements)
        node = with_classes(node, builder.classes)
        figure = NodeFigure(
            builder, name, node, shape="rectangle", color=None if node.kind else "slate"
        )
        outline_tag, text_tag, part_tag = figure.tags(self.diagram.parents.get(name))
        paint = builder.node_paint(name, node, figure.paint.stroke)
        paint = paint._replace(stroke=self.rule.stroke, width=1, line="solid")
        room = self.widths[0] - 2 * _PAD_X - self.indent
        label = builder.measure(texts[0], _FONT, room, bold=self.has_bold_rows)
        more = builder.measure(figure.details, SMALL, room)
        words = label.height + more.height * bool(figure.details)
        blocks = {column: self._cell_text(column, texts[column]) for column in range(1, self.count)}
        height = even(max([words, *(block.height for block in blocks.values())]) + 2 * _PAD_Y)

        box = (0, y, self.widths[0], height)
        outline = builder.shape("rectangle", outline_tag, box, paint, link=node.link, roughness=0)
        x, top = _PAD_X + self.indent, y + (height - words) / 2
        align = figure.align or "left"
        at = aligned(x, room, label.width, align), top
        builder.text(text_tag, at, label, _FONT, paint.text, container=outline, align=align)
        at = aligned(x, room, more.width, align), top + label.height
        builder.text(text_tag, at, more, SMALL, paint.muted, align=align)
        if figure.icon:
            figure.draw_icon((_PAD_X, y + (height - icons.ICON_SIZE) / 2))
        # A row that has a colour of its own is a highlighted one.
        requested = builder.requested_style(name, node)
        if not (requested.color or requested.fill):
            paint = self.rule._replace(text=builder.theme.text, backdrop=builder.theme.canvas)
        for column, block in blocks.items():
            cell = paint
            if color := _MARK_COLORS.get(block.words.strip()):
                cell = paint._replace(
                    text=builder.edge_paint(name, None, color, paint.backdrop).text
                )
            self._draw_cell(
                (part_tag, text_tag), column, (y, height), block, DETAIL, cell, figure.align
            )
        builder.group_since(start, name)
        return height

    def _draw_cell(
        self,
        tags: tuple[Tag, Tag],
        column: int,
        band: tuple[float, float],
        block: Block,
        size: float,
        paint: Paint,
        align: str | None = None,
    ) -> None:
        builder, (y, height), x, width = self.builder, band, self.lefts[column], self.widths[column]
        cell = builder.shape("rectangle", tags[0], (x, y, width, height), paint, roughness=0)
        align = align or alignment(block, "center" if self.centred[column] else "left")
        at = (
            aligned(x + _PAD_X, width - 2 * _PAD_X, block.width, align),
            y + (height - block.height) / 2,
        )
        builder.text(
            tags[1],
            at,
            block,
            size,
            paint.text,
            container=cell,
            align=align,
        )
