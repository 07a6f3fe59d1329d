"""A timeline: periods on an axis, each with its events. It goes across if it fits, else down."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil

from pydantic import Field

from linework.ir.graph.models import LAYERED_KEYS, GraphDiagram, Node
from linework.ir.models import Id, empty_dict, empty_list
from linework.kinds import graph
from linework.layout.graph import Point, Rect, Route
from linework.notation.builder import DETAIL, SceneBuilder, part
from linework.notation.contrast import mix
from linework.notation.edges import EdgeFigure
from linework.notation.footer import notes_by_target
from linework.notation.groups import GroupFigure
from linework.notation.nodes import NodeFigure, NoteFigure, even
from linework.notation.palettes import SERIES
from linework.notation.source_order import OrderedItem, in_source_order, report_undrawn_edge
from linework.notation.text import aligned, alignment
from linework.notation.widths import COLUMN, TOO_WIDE, fitted, text_widths
from linework.scene import Element

_PAD = 12
"""Inside a section, and at the sides of an event's text."""
_GAP, _CARD_GAP, _STEM = 16, 8, 20


class Period(Node):
    events: list[str] = Field(default_factory=empty_list, description="What happened in it.")


class Timeline(GraphDiagram):
    """Periods in order. A node that is a list is its events, and a group is a section."""

    list_key = "events"
    can_pin = False
    undrawn = LAYERED_KEYS

    nodes: dict[Id, Period] = Field(default_factory=empty_dict)  # type: ignore[assignment]

    @property
    def is_list(self) -> bool:
        return not self.falls_back_to_layers

    @property
    def falls_back_to_layers(self) -> bool:
        return not any(node.events for node in self.nodes.values()) and bool(self.stray_edges())

    def stray_edges(self) -> list[str]:
        """All but the first edge from each period to the next."""
        periods = (name for what, name in in_source_order(self) if what == "node")
        free, strays = set(pairwise(periods)), []
        for name, edge in self.edges.items():
            if (ends := (edge.source, edge.target)) in free:
                free.remove(ends)
            else:
                strays.append(name)
        return strays


@dataclass(slots=True)
class _PlacedPeriod:
    figure: NodeFigure
    own_events: list[str]
    notes: list[tuple[str, str]]
    """The names and texts of those about it, which follow its events."""
    arriving: EdgeFigure | None = None
    """The author's own edge from the period before."""
    box: Rect = Rect(0, 0, 0, 0)  # noqa: RUF009
    cards: list[Rect] = field(default_factory=list)

    @property
    def events(self) -> list[str]:
        return [*self.own_events, *(text for _, text in self.notes)]

    def gap_before(self, axis: int) -> float:
        if not self.arriving:
            return _GAP
        return (self.arriving.label_size() or (0, 0))[axis] + 24 + 2 * max(self.arriving.heads)


def draw(builder: SceneBuilder, diagram: Timeline) -> None:
    if diagram.falls_back_to_layers:
        graph.draw(builder, diagram)
        return
    timeline = _TimelinePicture(builder, diagram)
    for name in diagram.stray_edges():
        report_undrawn_edge(builder, name, "in a timeline, an edge leads from a period to the next")
    widths = timeline.column_widths()
    limit = {"right": TOO_WIDE, None: COLUMN * 1.12}.get(diagram.direction, 0)
    is_across = timeline.across(widths) <= limit
    if not is_across:
        timeline.down()
    if diagram.direction not in (None, "right" if is_across else "down"):
        message = "the timeline goes down, which is how it fits the page"
        builder.report("(direction)", "layout.unmet_wish", message, severity="info")
    timeline.draw(is_across)


class _TimelinePicture:
    def __init__(self, builder: SceneBuilder, diagram: Timeline) -> None:
        self.builder, self.diagram, self.items = builder, diagram, in_source_order(diagram)
        self.sections: dict[str, GroupFigure] = {}
        self.periods: dict[str, _PlacedPeriod] = {}
        self.frames: dict[str, Rect] = {}
        self.titles: dict[str, Point] = {}
        self.depths: dict[str | None, int] = {None: 0}
        colors: dict[str | None, str] = {}
        count, notes = 0, notes_by_target(diagram)
        for what, name in self.items:
            if what == "close":
                continue
            parent = diagram.parents.get(name)
            item = diagram.nodes.get(name) or diagram.groups[name]
            requested = builder.requested_style(name, item)
            colors[name] = requested.color or colors.get(parent) or SERIES[count % len(SERIES)]
            self.depths[name] = self.depths[parent] + 1
            count += parent is None
            if what == "node":
                figure = NodeFigure(builder, name, diagram.nodes[name], color=colors[name])
                self.periods[name] = _PlacedPeriod(
                    figure, diagram.nodes[name].events, notes.get(name, [])
                )
            else:
                tinted = diagram.groups[name].model_copy(update={"color": colors[name]})
                self.sections[name] = GroupFigure(builder, name, tinted)
        self.levels = max((self.depths[name] for name in self.sections), default=0)
        strays = set(diagram.stray_edges())
        for name, edge in diagram.edges.items():
            if name not in strays:
                self.periods[edge.target].arriving = EdgeFigure(
                    builder, name, edge, number=diagram.numbers.get(name, "")
                )

    def column_widths(self) -> list[int]:
        least, ideal = [], []
        for period in self.periods.values():
            texts = [text_widths(self.builder, event, DETAIL) for event in period.events]
            head = period.figure.size[0]
            least.append(max([head, *(text.least + 2 * _PAD for text in texts)]))
            ideal.append(max([head, 130, *(min(text.ideal, 200) + 2 * _PAD for text in texts)]))
        between = sum(period.gap_before(0) for period in self.periods.values()) - _GAP
        room = COLUMN - between - 2 * _PAD * len(self.sections)
        return fitted(least, [max(ideal, default=0)] * len(ideal), room)

    def _card(self, text: str, width: float) -> tuple[int, int]:
        block = self.builder.measure(text, DETAIL, width - 2 * _PAD)
        return ceil(block.width) + 1 + 2 * _PAD, even(block.height + 14)

    def _title(self, item: OrderedItem) -> tuple[float, float]:
        return self.sections[item.name].title_size or (0, 0)

    def across(self, widths: list[int]) -> float:
        """Place everything from left to right, and give the width that this takes."""
        band = max((self._title(e)[1] for e in self.items if e.what == "open"), default=0) + 16
        tall = max((period.figure.size[1] for period in self.periods.values()), default=0)
        top, columns = band * self.levels, iter(widths)
        x, bottom, owed = 0.0, top + tall, 0.0
        spans: dict[str, tuple[float, float]] = {}
        for item in self.items:
            if item.what == "open":
                spans[item.name], x, owed = (x + owed, 0), x + owed + _PAD, 0
            elif item.what == "close":
                start = spans[item.name][0]
                x, owed = max(x, start + _PAD + self._title(item)[0]) + _PAD, _GAP
                spans[item.name] = start, x
            else:
                period, width = self.periods[item.name], next(columns)
                x += owed + period.gap_before(0) - _GAP
                w, h = period.figure.size if period.figure.rigid else (period.figure.size[0], tall)
                period.box = Rect(x + (width - w) // 2, top + (tall - h) / 2, w, h)
                y, period.cards = top + tall + _STEM, []
                for event in period.events:
                    period.cards.append(Rect(x, y, width, self._card(event, width)[1]))
                    bottom = max(bottom, y := y + period.cards[-1].height)
                    y += _CARD_GAP
                x, owed = x + width, _GAP
        for name, (left, right) in spans.items():
            y, under = band * (self.depths[name] - 1), _PAD * (self.levels - self.depths[name] + 1)
            self.frames[name] = Rect(left, y, right - left, bottom + under - y)
            self.titles[name] = left + _PAD, y + 8
        return x

    def down(self) -> None:
        """Periods one under another, with their events flowing to the right of each."""
        left = _PAD * self.levels
        wide = max((period.figure.size[0] for period in self.periods.values()), default=0)
        start = left + wide + _STEM
        events = (event for period in self.periods.values() for event in period.events)
        least = max((text_widths(self.builder, event, DETAIL).least for event in events), default=0)
        room = max(240, COLUMN - start - left, least + 2 * _PAD)
        y, right, owed = 0.0, start - _STEM, 0.0
        spans: dict[str, tuple[float, float]] = {}
        for item in self.items:
            if item.what == "open":
                width, height = self._title(item)
                spans[item.name], right = (y + owed, 0), max(right, start + width)
                y, owed = y + owed + (height + 14 if height else _PAD), 0
            elif item.what == "close":
                y, owed = y + _PAD, _GAP
                spans[item.name] = spans[item.name][0], y
            else:
                period = self.periods[item.name]
                y += owed + period.gap_before(1) - _GAP
                w, h = period.figure.size if period.figure.rigid else (wide, period.figure.size[1])
                sizes = [self._card(event, room) for event in period.events]
                first = max([h, *(height for _, height in sizes[:1])])
                period.box = Rect(left + (wide - w) / 2, y + (first - h) / 2, w, h)
                period.cards = _flowed(sizes, start, y + first / 2, room)
                right = max([right, *(card.x + card.width for card in period.cards)])
                y, owed = max([y + first, *(card.y + card.height for card in period.cards)]), _GAP
        for name, (top, bottom) in spans.items():
            inset = _PAD * (self.depths[name] - 1)
            self.frames[name] = Rect(inset, top, right + left - 2 * inset, bottom - top)
            self.titles[name] = start, top + 8  # beside the axis, not on it

    def draw(self, is_across: bool) -> None:
        parents = self.diagram.parents
        for name, section in self.sections.items():
            size = section.title_size
            title = Rect(*self.titles[name], *size) if size else None
            section.draw(self.frames[name], title, parents.get(name))
        outlines = {name: self._draw_period(name, is_across) for name in self.periods}
        pen = self.builder.edge_paint("", None)._replace(width=2)
        for before, name in pairwise(self.periods):
            a, b = self.periods[before].box, self.periods[name].box
            x, y = a.x + a.width / 2, a.y + a.height / 2
            ends = [(a.x + a.width, y), (b.x, y)] if is_across else [(x, a.y + a.height), (x, b.y)]
            if edge := self.periods[name].arriving:
                back = (self.periods[name].gap_before(not is_across)) / 2
                at = (b.x - back, y) if is_across else (x, b.y - back)
                edge.draw(Route(ends, at), outlines[before], outlines[name])
            else:
                self.builder.line(part("(axis)", "axis"), ends, pen)

    def _draw_period(self, name: str, is_across: bool) -> Element:
        builder, period, start = self.builder, self.periods[name], len(self.builder.elements)
        figure, (x, y, width, height) = period.figure, period.box
        outline = figure.draw(period.box, self.diagram.parents.get(name))
        plain = builder.node_paint(name, None, figure.paint.stroke)
        stroke = mix(builder.theme.canvas, plain.stroke, 0.45)
        paint = plain._replace(
            fill=mix(builder.theme.canvas, plain.fill, 0.3), stroke=stroke, width=1
        )
        for card in period.cards[:1]:
            x, y = x + width / 2, y + height / 2
            stem = (
                [(x, y + height / 2), (x, card.y)]
                if is_across
                else [(x + width / 2, y), (card.x, y)]
            )
            builder.line(part(name), stem, plain._replace(width=1.5))
        looks = [(part(name), figure.tags(None)[1], paint)] * len(period.own_events)
        for note in (NoteFigure(builder, *each) for each in period.notes):
            looks.append((*note.tags(None)[:2], note.paint))
        for text, card, (tag, text_tag, look) in zip(
            period.events, period.cards, looks, strict=True
        ):
            frame = builder.shape("rectangle", tag, card, look, builder.theme.radius * 0.6)
            block = builder.measure(text, DETAIL, card.width - 2 * _PAD)
            align = figure.align or alignment(block, "center" if is_across else "left")
            left = aligned(card.x + _PAD, card.width - 2 * _PAD, block.width, align)
            at = left, card.y + (card.height - block.height) / 2
            builder.text(
                text_tag,
                at,
                block,
                DETAIL,
                look.text,
                container=frame,
                align=align,
            )
        builder.group_since(start, name)
        return outline


def _flowed(sizes: list[tuple[int, int]], left: float, middle: float, room: float) -> list[Rect]:
    """Cards in rows, the first of them centred on `middle`. Only equally tall cards share a row."""
    cards: list[Rect] = []
    for width, height in sizes:
        if not cards:
            cards.append(Rect(left, middle - height / 2, width, height))
            continue
        last = cards[-1]
        x = last.x + last.width + _CARD_GAP
        fits = height == last.height and x + width <= left + room
        below = last.y + last.height + _CARD_GAP
        cards.append(Rect(x, last.y, width, height) if fits else Rect(left, below, width, height))
    return cards
