"""Reads the styles of an HTML label: lengths, and the type that its words are set in."""

from __future__ import annotations

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from linework.scene.colors import parse_color
from linework.scene.publishing.svg.styles import Style, style_of, value_of
from linework.text import HELVETICA, font_set

HEADINGS = {"h1": 2, "h2": 1.5, "h3": 1.17, "h4": 1, "h5": 0.83, "h6": 0.67}
SHARES = {"center": 0.5, "right": 1.0, "end": 1.0, "flex-end": 1.0}
LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,6})\d*(px|pt|r?em|%|)")

_SCALES = HEADINGS | {"small": 0.83, "sub": 0.83, "sup": 0.83, "big": 1.2}
_FONT_SIZES = {"1": 10, "2": 13, "3": 16, "4": 18, "5": 24, "6": 32, "7": 48}
_SIZE_IN_FONT = re.compile(r"[\d.]{1,9}(px|pt|r?em|%)")
_MONOSPACED = re.compile(r"mono|courier|consol|menlo", re.IGNORECASE)
_BOLD_WIDTH = 1.07
"""How many times as wide a bold word is as a plain one."""
_MONOSPACED_WIDTH = 0.6
"""In em."""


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
    is_monospaced: bool = False

    def inside(self, element: Element) -> Inherited:
        tag, style = element.tag, style_of(element)
        numbered = _FONT_SIZES.get(element.get("size", "")) if tag == "font" else None
        size = numbered or self.size * _SCALES.get(tag, 1)
        weight = style.get("font-weight", "bold" if tag in ("b", "strong", "th", *HEADINGS) else "")
        color = value_of(element, "color")
        behind = style.get("background-color", style.get("background", element.get("bgcolor", "")))
        align = style.get(
            "text-align", element.get("align", "center" if tag == "th" else "inherit")
        )
        family = value_of(element, "font-family") or element.get("face", "")
        family = family or ("monospace" if tag in ("code", "kbd", "pre", "tt") else "")
        short = _SIZE_IN_FONT.search(style.get("font", ""))
        given = value_of(element, "font-size") or (short[0] if short else "")
        return Inherited(
            length(given, self.size, self.size, size),
            style.get("line-height", self.line_height),
            color if parse_color(color) else self.color,
            behind if (parsed := parse_color(behind)) and parsed[3] else self.background,
            weight in ("bold", "bolder", "600", "700", "800", "900") if weight else self.is_bold,
            self.align if align == "inherit" else SHARES.get(align, 0),
            style.get("white-space", "pre" if tag == "pre" else self.white_space),
            bool(_MONOSPACED.search(family)) if family else self.is_monospaced,
        )

    def width(self, text: str) -> float:
        if self.is_monospaced and text.isascii():
            return _MONOSPACED_WIDTH * self.size * len(text)
        return font_set().width(text, HELVETICA, self.size) * (_BOLD_WIDTH if self.is_bold else 1)

    @property
    def height(self) -> float:
        if re.fullmatch(r"[\d.]+", self.line_height):
            return length(f"{self.line_height}em", self.size)
        return length(self.line_height, self.size, self.size, 1.15 * self.size)


def length(value: str, em: float, whole: float = 0, otherwise: float = 0) -> float:
    """In pixels. A percentage is of `whole`."""
    if not (found := LENGTH.fullmatch(value)):
        return otherwise
    units = {"pt": 4 / 3, "em": em, "rem": 16, "%": whole / 100}
    return float(found[1]) * units.get(found[2], 1)


def side(style: Style, key: str, which: str, em: float, otherwise: float = 0) -> float:
    """Of a margin or a padding, whose short form lists up to four sides."""
    top, *rest = style.get(key, "").split() or [""]
    sides = {"top": top, "right": (rest or [top])[0], "bottom": (rest[1:] or [top])[0]}
    short = sides.get(which, (rest[::2] or [top])[-1])
    return length(style.get(f"{key}-{which}", short), em, 0, otherwise)
