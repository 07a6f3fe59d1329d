"""Reads an HTML label into lines of styled runs, as a browser would, without what it hides."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any, NamedTuple

from linework import limits
from linework.languages import css
from linework.languages.drawio.styles import css_color, number
from linework.text.styled import Style, StyledRun

LINE_HEIGHT = 1.2

_SPACES = re.compile(r"[ \t\r\n\f]+")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HEADINGS = {"h1": 2, "h2": 1.5, "h3": 1.17, "h4": 1, "h5": 0.83, "h6": 0.67}
_MARGINS = {
    "p": 1,
    "ul": 1,
    "ol": 1,
    "pre": 1,
    "blockquote": 1,
    "h1": 0.67,
    "h2": 0.83,
    "h3": 1,
    "h4": 1.33,
}
"""Above and below, in ems."""
_BLOCKS = {*_HEADINGS, *_MARGINS, "div", "li", "tr", "table", "center", "dt", "dd", "section"}
_EMPTY = {"br", "hr", "img", "wbr", "meta", "link", "input", "col"}
_UNSEEN = {"style", "script", "title", "template", "head"}
_FONT_SIZES = (10, 13, 16, 18, 24, 32, 48)
_DEEPEST = 200


@dataclass(slots=True)
class Paragraph:
    """A line before wrapping. In its runs' styles, `size` is in pixels."""

    align: str
    runs: list[StyledRun] = field(default_factory=list)
    gap: float = 0
    """The margin above it."""
    is_rule: bool = False
    spacing: float = LINE_HEIGHT
    least: float = 0
    """The font size of its block, for which it has room even if its own letters are smaller."""


class HtmlLabel(NamedTuple):
    paragraphs: list[Paragraph]
    link: str | None = None
    background: str | None = None
    """Behind all of its words."""
    has_image: bool = False
    margin: float = 0
    """Under its last line."""


@dataclass(slots=True)
class _Open:
    tag: str
    style: Style
    align: str
    is_hidden: bool = False
    keeps_spaces: bool = False
    background: str | None = None
    margins: tuple[float, float] = (0, 0)
    items: int = 0
    spacing: float = LINE_HEIGHT
    least: float = 0


def read_html(markup: str, style: Style, align: str) -> HtmlLabel:
    reader = _Reader(style, align)
    # draw.io shows a line end in a label as a line break, except between the parts of a table.
    markup = re.sub(r"(?<!\s)\s++(?=</?(?:t[rdh]|tbody|thead|table|li|[uo]l)\b)", "", markup)
    # The parser raises on "<![", and is slow on many tags that never end.
    markup = re.sub(r"<(?:(?=!\[)|(?![^<>]*+>))", "&lt;", _COMMENT.sub("", markup))
    reader.feed(markup.replace("\n", "<br>"))
    reader.close()
    [background] = reader.backgrounds if len(reader.backgrounds) == 1 else [None]
    return HtmlLabel(reader.paragraphs, reader.link, background, reader.has_image, reader.gap)


class _Reader(HTMLParser):
    def __init__(self, style: Style, align: str) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = []
        self.link: str | None = None
        self.backgrounds: set[str | None] = set()
        self.has_image = False
        self._open = [_Open("", style, align, least=style.size)]
        self._line: Paragraph | None = None
        self.gap, self._marker = 0.0, ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {key: value or "" for key, value in attrs}
        if tag in ("p", "li") and self._open[-1].tag == tag:
            self.handle_endtag(tag)
        element = _element(tag, attributes, self._open[-1])
        if tag not in _EMPTY:
            limits.require(len(self._open), _DEEPEST, "levels of tags in a label")
            self._open.append(element)
        if element.is_hidden:
            return
        if tag == "br":
            self._current()
        if tag in _BLOCKS or tag in ("br", "hr"):
            self._line, self.gap = None, max(self.gap, element.margins[0])
        if tag == "hr":
            self.paragraphs.append(Paragraph(element.align, is_rule=True))
            self.gap = 0
        elif tag == "li":
            self._marker = self._next_marker()
        elif tag in ("td", "th") and self._line:
            self._line.runs.append(StyledRun("\xa0\xa0", element.style))
        elif tag == "a":
            self.link = self.link or attributes.get("href")
        self.has_image |= tag == "img"

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        depth = max((n for n, each in enumerate(self._open) if each.tag == tag), default=0)
        if depth:
            if tag in _BLOCKS and not self._open[depth].is_hidden:
                self._line, self.gap = None, max(self.gap, self._open[depth].margins[1])
            del self._open[depth:]

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.is_hidden:
            return
        if not element.keeps_spaces:
            data = _SPACES.sub(" ", data)
            if not (self._line and self._line.runs) or self._line.runs[-1].text.endswith(" "):
                data = data.lstrip(" ")
        if data:
            self._current().runs.append(StyledRun(self._marker + data.expandtabs(), element.style))
            self._marker = ""
        if data.strip():
            self.backgrounds.add(element.background)

    def _current(self) -> Paragraph:
        if self._line is None:
            element = self._open[-1]
            self._line = Paragraph(
                element.align, [], self.gap, False, element.spacing, element.least
            )
            self.gap = 0
            self.paragraphs.append(self._line)
        return self._line

    def _next_marker(self) -> str:
        lists = [each for each in self._open if each.tag in ("ul", "ol")]
        indent = "  " * max(0, len(lists) - 1)
        if not lists or lists[-1].tag == "ul":
            return f"{indent}• "
        lists[-1].items += 1
        return f"{indent}{lists[-1].items}. "


def _element(tag: str, attributes: dict[str, str], parent: _Open) -> _Open:
    changes: dict[str, Any] = dict(css.TAG_STYLES.get(tag, {}))
    size = parent.style.size * _HEADINGS.get(tag, changes.get("size", 1))
    if tag == "font" and (written := attributes.get("size", "").strip()):
        step = int(number(written, 3)) + (3 if written[0] in "+-" else 0)
        size = _FONT_SIZES[max(1, min(step, 7)) - 1]
    element = _Open(tag, parent.style, "center" if tag == "center" else parent.align)
    element.is_hidden = parent.is_hidden or tag in _UNSEEN or "hidden" in attributes
    element.keeps_spaces, element.background = (
        parent.keeps_spaces or tag == "pre",
        parent.background,
    )
    declared = {"color": "color", "text-align": "align", "font-family": "face"}
    declared = {key: attributes.get(name, "") for key, name in declared.items()}
    for declaration in attributes.get("style", "").replace("!important", "").split(";"):
        key, _, value = declaration.partition(":")
        declared[key.strip().lower()] = value
    declared = {key: value.strip().lower() for key, value in declared.items() if value.strip()}
    for key, value in declared.items():
        if css.hides_all(key, value) or (css.hides_text(key, value) and tag not in _BLOCKS):
            element.is_hidden = True
        elif key == "color":
            unseen = "transparent" if css.is_unseen(value) else None
            changes["color"] = css_color(value) or unseen or parent.style.color
        elif key == "background-color":
            element.background = css_color(value) or parent.background
        elif key == "font-size" and (share := css.font_size(value)) is not None:
            is_relative = value.endswith(("%", "em", "er")) and not value.endswith("rem")
            size = share * (parent.style.size if is_relative else 16)
        elif key == "text-align" and tag in {*_BLOCKS, "td", "th"}:
            element.align = css.ALIGNMENTS.get(value, element.align)
        elif key == "white-space":
            element.keeps_spaces = value in ("pre", "pre-wrap", "break-spaces")
        else:
            changes |= css.font_style(key, value) or {}
    element.style = parent.style._replace(**changes)._replace(size=min(size, 1000))
    element.spacing = (
        _spacing(declared.get("line-height", ""), element.style.size) or parent.spacing
    )
    element.least = element.style.size if tag in _BLOCKS else parent.least
    is_inner_list = tag in ("ul", "ol") and parent.tag in ("ul", "ol", "li")
    element.margins = _margins(declared, 0 if is_inner_list else size * _MARGINS.get(tag, 0))
    return element


def _spacing(line_height: str, size: float) -> float:
    """As a multiple of the font's size, or 0 if it is not given."""
    if line_height.endswith("px"):
        return max(0, number(line_height) / (size or 1))
    return max(0, number(line_height.rstrip("%em")) / (100 if line_height.endswith("%") else 1))


def _margins(declared: dict[str, str], usual: float) -> tuple[float, float]:
    sides = declared.get("margin", "").split() or [""]
    top = declared.get("margin-top", sides[0])
    bottom = declared.get("margin-bottom", sides[2 if len(sides) > 2 else 0])
    return number(top, usual), number(bottom, usual)
