"""Sets the words of a `<foreignObject>` as SVG text, near where a browser would put them.

It knows what diagram editors write: lines, paragraphs, lists and tables, in one box or flex box.
html_limits.py lists exactly what that is.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from math import inf
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from linework.scene.curves import Box, Point
from linework.scene.publishing.svg.html_boxes import Room, indent_of, wrappers
from linework.scene.publishing.svg.html_styles import HEADINGS, Inherited, length, side
from linework.scene.publishing.svg.styles import style_of, value_of
from linework.text import bidi

WORD = re.compile(r"([\u2e80-\u9fff]|[^\s\u2e80-\u9fff?-]*+[?-]++|[^\s\u2e80-\u9fff?-]++)")
"""A browser may also end a line after an ideograph, a hyphen or a question mark."""

_BELOW_MIDDLE = 0.35
"""In em, how far a baseline lies below the middle of its line."""
_MARGINS = {"p": 1, "ul": 1, "ol": 1, "pre": 1, "blockquote": 1, "hr": 0.5}
_MARGINS |= {"h1": 0.67, "h2": 0.83, "h3": 1, "h4": 1.33, "h5": 1.67, "h6": 2.33}
BLOCKS = {"div", "li", "tr", *HEADINGS, *_MARGINS}


class Setting(NamedTuple):
    group: Element
    """With one `<tspan>` for each `WORD` of the HTML, in their order."""
    middles: list[Point]
    """Of those words."""
    box: Box
    """Around the lines, and at least as wide as their room."""
    window: Box
    """What a box with `overflow: hidden` around all of the words lets through."""
    room: float
    """The width at which its lines wrap."""
    rise: float
    """The share of any further height that would go above the box."""
    em: float
    """The size of the smallest word."""


class _Word(NamedTuple):
    text: str
    x: float
    look: Inherited

    @property
    def end(self) -> float:
        return self.x + self.look.width(self.text)


@dataclass(slots=True)
class _Line:
    margin: float = 0
    """Above it."""
    words: list[_Word] = field(default_factory=list)
    width: float = 0
    height: float = 0

    def indent(self, room: float) -> float:
        return self.words[0].look.align * max(0, room - self.width) if self.words else 0


class _Flow:
    """Breaks HTML into lines no wider than `room`. A table may ask for a share of `height`."""

    def __init__(self, room: float, height: float = 0) -> None:
        self.room, self.height, self.lines, self.has_wrapped = room, height, [_Line()], False
        self._space = self._left = self._right = 0.0
        self._lists = 0
        self.shrinks = room == inf
        """Whether its box is only as wide as the words need."""
        self.placed: set[Element] = set()
        """The boxes around all of the words whose indents and padding the caller sees to."""
        self.sized: set[Element] = set()
        """Those whose sizes it sees to."""

    def add(self, element: Element, outer: Inherited) -> None:
        look, style = outer.inside(element), style_of(element)
        if element.tag == "table" and (rows := rows_of(element)):
            self._add_table(element, rows, look)
            return
        is_block = element.tag in BLOCKS and not style.get("display", "").startswith("inline")
        is_list = element.tag in ("ul", "ol")
        usual = 0 if is_list and self._lists else _MARGINS.get(element.tag, 0) * look.size
        self._lists += is_list
        own = style if is_block and element not in self.placed else None
        size = {} if element in self.sized else style
        before = self._left, self._right
        if own is not None:
            self._left += indent_of(element, "left", look.size)
            self._right += indent_of(element, "right", look.size)
            if self.room < inf and (width := length(size.get("width", ""), look.size)):
                self._right = max(self._right, self.room - self._left - width - 0.1)
        if is_block:
            self._end_paragraph(side(style, "margin", "top", look.size, usual))
            self._add_gap(side(own or {}, "padding", "top", look.size))
        elif element.tag == "br":
            self._break(look)
        elif element.tag == "img":
            height = length(value_of(element, "height"), look.size)
            self.lines[-1].height = max(self.lines[-1].height, height)
        first = len(self.lines) - 1
        self._add_text(element.text or "", look)
        for child in element:
            self.add(child, look)
            self._add_text(child.tail or (" " if child.tag in ("td", "th") else ""), look)
        if is_block:
            self._end_paragraph(0)
            asked = size.get("height", "1" if element.tag == "hr" else "")
            if height := length(asked, look.size):
                self._add_gap(max(0, height - _height_of(self.lines[first:-1])))
            self._add_gap(side(style, "padding", "bottom", look.size))
            self._end_paragraph(side(style, "margin", "bottom", look.size, usual))
        self._left, self._right = before
        self._lists -= is_list

    def _add_gap(self, height: float) -> None:
        if height:
            self.lines[-1].height = height
            self.lines.append(_Line())

    def _add_table(self, table: Element, rows: list[list[Element]], look: Inherited) -> None:
        """Columns and rows share its size by what their cells need. Cells are centred in height."""
        rule = 0.5 if value_of(table, "border-collapse") == "collapse" else 1
        inset = length(table.get("cellpadding", "1"), look.size) + rule
        needs = [0.0] * max(map(len, rows))
        for row in rows:
            for column, cell in enumerate(row):
                if "colspan" not in cell.attrib:
                    natural = max(line.width for line in _lines_in(cell, inf, look))
                    needs[column] = max(needs[column], natural + 2 * inset)
        whole = min(self.room, sum(needs)) if self.shrinks else self.room
        width = length(value_of(table, "width"), look.size, whole, min(sum(needs), whole))
        edges = [0, *accumulate(width * need / (sum(needs) or 1) for need in needs)]
        laid = [_cells_in(row, edges, inset, look) for row in rows]
        heights = [max(map(_height_of, cells)) + 2 * inset for cells in laid]
        asked = length(value_of(table, "height"), look.size, self.height)
        stretch = max(1, asked / (sum(heights) or 1))
        self._end_paragraph(0)
        for cells, height in zip(laid, heights, strict=True):
            for lines in cells:  # A negative margin leads back to the top of the row.
                own = _height_of(lines)
                above = (stretch * height - own) / 2
                self.lines += _Line(above), *lines, _Line(-above - own)
            self.lines.append(_Line(height=stretch * height))
        self.lines.append(_Line())

    def _add_text(self, text: str, look: Inherited) -> None:
        for number, piece in enumerate(WORD.split(text)):
            if number % 2:
                self._add_word(piece, look)
            elif look.white_space in ("pre", "pre-wrap", "break-spaces", "pre-line"):
                *ended, rest = piece.split("\n")
                for _ in ended:
                    self._break(look)
                self._add_space(rest, look, collapses=look.white_space == "pre-line")
            else:
                self._add_space(piece, look, collapses=True)

    def _add_space(self, text: str, look: Inherited, *, collapses: bool) -> None:
        """Spaces that do not collapse also take room at the start and the end of a line."""
        line, text = self.lines[-1], re.sub(r"[ \t\r\n]+", " ", text) if collapses else text
        if text == " " and (collapses or line.words):
            self._space = look.width(text)
        elif text:
            text = text.lstrip(" ") if collapses and not line.words else text
            line.width = (line.width or self._left + self._right) + look.width(text)
            line.height = max(line.height, look.height)

    def _add_word(self, text: str, look: Inherited) -> None:
        line, width = self.lines[-1], look.width(text)
        may_wrap = line.words and look.white_space not in ("nowrap", "pre")
        if may_wrap and line.width + self._space + width > self.room:
            self.has_wrapped = True
            self.lines.append(line := _Line())
        x = line.width + self._space - self._right if line.width else self._left
        line.words.append(_Word(text, x, look))
        line.width, line.height = x + width + self._right, max(line.height, look.height)
        self._space = 0

    def _break(self, look: Inherited) -> None:
        self.lines[-1].height = self.lines[-1].height or look.height
        self.lines.append(_Line())

    def _end_paragraph(self, margin: float) -> None:
        if self.lines[-1].words or self.lines[-1].height:
            self.lines.append(_Line())
        self.lines[-1].margin = max(self.lines[-1].margin, margin)


def rows_of(table: Element) -> list[list[Element]]:
    """Its cells. Empty for a table that has other words too, or holds another table."""
    rows = [[x for x in row if x.tag in ("td", "th")] for row in table.iter("tr")]
    in_cells = " ".join(text for row in rows for cell in row for text in cell.itertext())
    is_plain = table.find(".//table") is None
    is_plain = is_plain and in_cells.split() == " ".join(table.itertext()).split()
    return [row for row in rows if row] if is_plain else []


def _lines_in(cell: Element, room: float, outer: Inherited) -> list[_Line]:
    flow = _Flow(room + 0.1)
    flow.add(cell, outer)
    return flow.lines


def _cells_in(
    row: list[Element], edges: list[float], inset: float, outer: Inherited
) -> list[list[_Line]]:
    """The lines of each cell, each as wide as the table and with its words in their column."""
    cells, column = [], 0
    for cell in row:
        left = edges[column] + inset
        column = min(column + max(1, int(length(cell.get("colspan", ""), 0))), len(edges) - 1)
        room = edges[column] - inset - left
        cells.append(lines := _lines_in(cell, room, outer))
        for line in lines:
            start = left + line.indent(room)
            line.words = [word._replace(x=start + word.x) for word in line.words]
            line.width = edges[-1]
    return cells


def _height_of(lines: list[_Line]) -> float:
    return sum(line.margin + line.height for line in lines)


def size_within(html: Element, outer: Inherited, room: float) -> Point:
    """The width and height of its words, in lines that are `room` wide where they can wrap."""
    flow = _Flow(room)
    flow.placed = flow.sized = set(wrappers(html))
    flow.add(html, outer)
    lines = flow.lines
    return max((word.end for line in lines for word in line.words), default=0), _height_of(lines)


def set_words(html: Element, outer: Inherited, page_width: float) -> Setting:
    """Requires that it has a word."""
    x, y = (length(value_of(html, key), outer.size, page_width) for key in "xy")
    whole = length(value_of(html, "width"), outer.size, page_width, inf)
    room = Room(x, y, whole, length(value_of(html, "height"), outer.size), (x, whole))
    for box in wrappers(html):
        room.enter(box, outer.size)
    flow = _Flow(room.width + 0.1, room.height)  # a box that was made to fit its line is rounded
    flow.placed, flow.shrinks = room.placed, flow.shrinks or room.shrinks
    flow.sized = set(wrappers(html))
    flow.add(html, outer)
    window, height = room.window(), _height_of(flow.lines)
    width = min(max(line.width for line in flow.lines), window[2] - window[0])
    if flow.has_wrapped or not flow.shrinks:
        width = room.width
    start, span = room.span if room.span[1] < inf else (room.span[0], width)
    left = room.left + room.justify * (span - width)
    top = room.top - room.rise * (room.height if room.is_tall else min(room.limit, height))
    around = min(start, left), top, max(start + span, left + width), top + height
    em = min(word.look.size for line in flow.lines for word in line.words)
    group, middles = _drawn(flow.lines, left, top, width)
    return Setting(group, middles, around, window, room.width, room.rise, em)


def _drawn(
    lines: list[_Line], left: float, top: float, width: float
) -> tuple[Element, list[Point]]:
    group = Element("g", {"stroke": "none", "fill-opacity": "1", "text-anchor": "start"})
    middles = []
    for line in lines:
        top += line.margin
        if line.words:
            _draw(group, line, start := left + line.indent(width), top)
            middles += [(start + (x.x + x.end) / 2, top + line.height / 2) for x in line.words]
        top += line.height
    return group, middles


def _draw(group: Element, line: _Line, left: float, top: float) -> None:
    baseline = top + line.height / 2 + _BELOW_MIDDLE * max(word.look.size for word in line.words)
    if behind := line.words[0].look.background:
        start, end = line.words[0].x, line.words[-1].end
        box = {"x": left + start, "y": top, "width": end - start, "height": line.height}
        SubElement(group, "rect", {key: f"{value:.1f}" for key, value in box.items()}, fill=behind)
    text, last = group, None
    for words, x, look in _in_visual_order(line.words):
        if look != last:
            style = f"font:{look.size:.1f}px serif;fill:{look.color}"
            text, last = SubElement(group, "text", y=f"{baseline:.1f}", style=style), look
        SubElement(text, "tspan", x=f"{left + x:.1f}").text = words


def _in_visual_order(words: list[_Word]) -> Iterator[_Word]:
    """A stretch of Hebrew or Arabic words starts at its right end."""
    for is_turned, alike in groupby(words, lambda word: bidi.has_right_to_left(word.text)):
        stretch = list(alike)
        ends = stretch[0].x + stretch[-1].end
        for text, x, look in stretch:
            yield _Word(text, ends - x - look.width(text) if is_turned else x, look)
