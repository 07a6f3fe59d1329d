"""Sets the words of a `<foreignObject>` as SVG text, near where a browser would put them.

It knows what diagram editors write: lines, paragraphs and tables, in one box or flex box.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from math import inf
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from linework.scene.colors import parse_color
from linework.scene.publishing.svg.styles import Style, style_of, value_of
from linework.text import HELVETICA, bidi, font_set

WORD = re.compile(r"([\u2e80-\u9fff]|[^\s\u2e80-\u9fff?-]*+[?-]++|[^\s\u2e80-\u9fff?-]++)")
"""A browser may also end a line after an ideograph, a hyphen or a question mark."""

_BOLD_WIDTH = 1.07
"""How many times as wide a bold word is as a plain one."""
_BELOW_MIDDLE = 0.35
"""In em, how far a baseline lies below the middle of its line."""
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,6})\d*(px|pt|r?em|%|)")
_HEADINGS = {"h1": 2, "h2": 1.5, "h3": 1.17, "h4": 1, "h5": 0.83, "h6": 0.67}
_MARGINS = {"p": 1, "ul": 1, "ol": 1, "pre": 1, "h1": 0.67, "h2": 0.83, "h3": 1, "h4": 1.33}
_BLOCKS = {"div", "li", "tr", "hr", "blockquote", *_HEADINGS, *_MARGINS}
_SHARES = {"center": 0.5, "right": 1.0, "end": 1.0, "flex-end": 1.0}


class Inherited(NamedTuple):
    """The CSS properties that an element passes on to those inside it."""

    size: float = 16
    line_height: str = "1.15"
    color: str = "#000"
    background: str = ""
    is_bold: bool = False
    align: float = 0
    """The share of a line's spare room that lies before it."""
    white_space: str = "normal"

    def inside(self, element: Element) -> Inherited:
        tag, style = element.tag, style_of(element)
        size = self.size * _HEADINGS.get(tag, 1)
        weight = style.get(
            "font-weight", "bold" if tag in ("b", "strong", "th", *_HEADINGS) else ""
        )
        color = value_of(element, "color")
        behind = style.get("background-color", style.get("background", ""))
        align = style.get("text-align", element.get("align", "inherit"))
        return Inherited(
            length(value_of(element, "font-size"), self.size, self.size, size),
            style.get("line-height", self.line_height),
            color if parse_color(color) else self.color,
            behind if (parsed := parse_color(behind)) and parsed[3] else self.background,
            weight in ("bold", "bolder", "600", "700", "800", "900") if weight else self.is_bold,
            self.align if align == "inherit" else _SHARES.get(align, 0),
            style.get("white-space", "pre" if tag == "pre" else self.white_space),
        )

    def width(self, text: str) -> float:
        return font_set().width(text, HELVETICA, self.size) * (_BOLD_WIDTH if self.is_bold else 1)

    @property
    def height(self) -> float:
        if re.fullmatch(r"[\d.]+", self.line_height):
            return length(f"{self.line_height}em", self.size)
        return length(self.line_height, self.size, self.size, 1.15 * self.size)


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
        self._space = 0.0

    def add(self, element: Element, outer: Inherited) -> None:
        look, style = outer.inside(element), style_of(element)
        if element.tag == "table" and (rows := _rows_of(element)):
            self._add_table(element, rows, look)
            return
        is_block = element.tag in _BLOCKS and not style.get("display", "").startswith("inline")
        usual = _MARGINS.get(element.tag, 0) * look.size
        if is_block:
            self._end_paragraph(_side(style, "margin", "top", look.size, usual))
        elif element.tag == "br":
            self._break(look)
        self._add_text(element.text or "", look)
        for child in element:
            self.add(child, look)
            self._add_text(child.tail or (" " if child.tag in ("td", "th") else ""), look)
        if is_block:
            self._end_paragraph(_side(style, "margin", "bottom", look.size, usual))

    def _add_table(self, table: Element, rows: list[list[Element]], look: Inherited) -> None:
        """Columns and rows share its size by what their cells need. Cells are centred in height."""
        inset = length(table.get("cellpadding", "1"), look.size) + 1  # and the spacing or a border
        needs = [0.0] * max(map(len, rows))
        for row in rows:
            for column, cell in enumerate(row):
                if "colspan" not in cell.attrib:
                    natural = max(line.width for line in _lines_in(cell, inf, look))
                    needs[column] = max(needs[column], natural + 2 * inset)
        whole = self.room if self.room < inf else sum(needs)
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
            elif "\n" in piece and look.white_space.startswith(("pre", "break")):
                for _ in range(piece.count("\n")):
                    self._break(look)
            elif piece:
                self._space = look.width(re.sub(r"[ \t\r\n]+", " ", piece))

    def _add_word(self, text: str, look: Inherited) -> None:
        line, width = self.lines[-1], look.width(text)
        may_wrap = line.words and look.white_space not in ("nowrap", "pre")
        if may_wrap and line.width + self._space + width > self.room:
            self.has_wrapped = True
            self.lines.append(line := _Line())
        x = line.width + self._space if line.words else 0
        line.words.append(_Word(text, x, look))
        line.width, line.height, self._space = x + width, max(line.height, look.height), 0

    def _break(self, look: Inherited) -> None:
        self.lines[-1].height = self.lines[-1].height or look.height
        self.lines.append(_Line())

    def _end_paragraph(self, margin: float) -> None:
        if self.lines[-1].words:
            self.lines.append(_Line())
        self.lines[-1].margin = max(self.lines[-1].margin, margin)


def _rows_of(table: Element) -> list[list[Element]]:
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


def as_svg(html: Element, outer: Inherited, page_width: float) -> Element:
    """A group with one `<tspan>` for each `WORD` of the HTML, in their order."""
    left, top = (length(value_of(html, key), outer.size, page_width) for key in "xy")
    room = length(value_of(html, "width"), outer.size, page_width, inf)
    height = length(value_of(html, "height"), outer.size)
    flex: Style = {}
    for style in map(style_of, _wrappers(html)):
        left += sum(_side(style, key, "left", outer.size) for key in ("margin", "padding"))
        top += _side(style, "padding", "top", outer.size)
        if style.get("display") != "table":  # a table grows, and the box was made to fit it
            room = length(style.get("width", ""), outer.size, room, room)
        height = length(style.get("height", ""), outer.size, height, height)
        flex = style if "flex" in style.get("display", "") else flex
    flow = _Flow(room + 0.1, height)  # a box that was made to fit its line is rounded
    flow.add(html, outer)
    width = max(line.width for line in flow.lines)
    if flow.has_wrapped or not (flex or room == inf):
        width = room
    if flex:
        spare = length(flex.get("height", ""), outer.size) - _height_of(flow.lines)
        top += _share(flex, "align-items") * spare
        left += _share(flex, "justify-content") * (room - width) if room < inf else 0
    group = Element("g", {"stroke": "none", "fill-opacity": "1", "text-anchor": "start"})
    for line in flow.lines:
        top += line.margin
        if line.words:
            _draw(group, line, left + line.indent(width), top)
        top += line.height
    return group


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


def _wrappers(element: Element) -> Iterator[Element]:
    """The elements inside it that each hold all of its content, from the outside in to a table."""
    while len(element) == 1 and not f"{element.text or ''}{element[0].tail or ''}".strip():
        if (element := element[0]).tag == "table":
            return
        yield element


def length(value: str, em: float, whole: float = 0, otherwise: float = 0) -> float:
    """In pixels. A percentage is of `whole`."""
    if not (found := _LENGTH.fullmatch(value)):
        return otherwise
    units = {"pt": 4 / 3, "em": em, "rem": 16, "%": whole / 100}
    return float(found[1]) * units.get(found[2], 1)


def _side(style: Style, key: str, side: str, em: float, otherwise: float = 0) -> float:
    """Of a margin or a padding, whose short form lists up to four sides."""
    top, *rest = style.get(key, "").split() or [""]
    sides = {"top": top, "bottom": (rest[1:] or [top])[0], "left": (rest[::2] or [top])[-1]}
    return length(style.get(f"{key}-{side}", sides[side]), em, 0, otherwise)


def _share(style: Style, key: str) -> float:
    return _SHARES.get(style.get(key, "").removeprefix("unsafe "), 0)
