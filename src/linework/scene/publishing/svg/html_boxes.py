"""The boxes around all the words of an HTML label, which place them and may cut them off."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from xml.etree.ElementTree import Element

from linework.scene.curves import Box, Point
from linework.scene.publishing.svg.html_styles import SHARES, length, side
from linework.scene.publishing.svg.styles import Style, style_of

EVERYWHERE = (-1e5, -1e5, 1e5, 1e5)

_INDENTS = {
    ("ul", "padding", "left"): 40,
    ("ol", "padding", "left"): 40,
    ("blockquote", "margin", "left"): 40,
    ("blockquote", "margin", "right"): 40,
}


@dataclass(slots=True)
class Room:
    """What the boxes around all of a label's words leave for them."""

    left: float
    top: float
    width: float
    height: float
    span: Point
    """The left edge and the width of the flex box, or else of the `<foreignObject>`."""
    rise: float = 0
    """A flex box's share of the words' height that lies above `top`."""
    flex: Style = field(default_factory=dict)
    justify: float = 0
    """The share of the span's spare room that lies before the words' box."""
    align: float = 0
    shrinks: bool = False
    is_tall: bool = False
    """Whether a box within the flex box has a height of its own."""
    limit: float = inf
    """The height past which the words are cut off."""
    clips: bool = False
    placed: set[Element] = field(default_factory=set)

    def enter(self, box: Element, em: float) -> None:
        style, inset = style_of(box), 0.0
        display = style.get("display", "")
        if display == "inline-block" and not self.flex:
            self.justify = self.align
        self.align = SHARES.get(style["text-align"], 0) if "text-align" in style else self.align
        if not self.flex:
            self.placed.add(box)
            inset = indent_of(box, "left", em) + indent_of(box, "right", em)
            self.left += indent_of(box, "left", em)
            self.top += side(style, "padding", "top", em)
        if display != "table":  # a table grows, and the box was made to fit it
            self.width = length(style.get("width", ""), em, self.width, self.width - inset)
        if not display.startswith("table"):
            most = length(style.get("max-width", ""), em, self.width, inf)
            self.width = min(self.width, most)
        self.height = length(style.get("height", ""), em, self.height, self.height)
        self.is_tall |= bool(self.flex) and "height" in style
        self.shrinks = "width" not in style and (self.shrinks or display == "inline-block")
        if style.get("overflow") == "hidden":
            most = length(style.get("max-height", ""), em, self.height, inf)
            self.clips, self.limit = True, self.height if "height" in style else most
        if "flex" in display and not self.flex:
            self.flex, self.shrinks, self.span = style, True, (self.left, self.width)
            self.rise = _share(style, "align-items") if "height" in style else 0
            self.justify = _share(style, "justify-content")
            self.top += self.rise * self.height

    def window(self) -> Box:
        left, top, right, bottom = EVERYWHERE
        start, width = self.span if self.flex else (self.left, self.width)
        if self.clips and 1 < width < inf:  # draw.io gives one pixel to lines that do not wrap
            left, right = start, start + width
        if self.limit < inf:
            top = self.top - self.rise * self.limit
            bottom = top + self.limit
        return left, top, right, bottom


def indent_of(element: Element, which: str, em: float) -> float:
    style, keys = style_of(element), ("margin", "padding")
    return sum(side(style, x, which, em, _INDENTS.get((element.tag, x, which), 0)) for x in keys)


def wrappers(element: Element) -> Iterator[Element]:
    """The elements inside it that each hold all of its content, from the outside in to a table."""
    while len(element) == 1 and not f"{element.text or ''}{element[0].tail or ''}".strip():
        if (element := element[0]).tag == "table":
            return
        yield element


def _share(style: Style, key: str) -> float:
    return SHARES.get(style.get(key, "").removeprefix("unsafe "), 0)
