"""HTML labels in an SVG. resvg draws no HTML, so each gets a fallback that tells what of it shows.

The text that draw.io writes as a fallback will not do: it is one line, and may be cut short.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from linework.scene.publishing.svg.html_layout import WORD, Inherited, as_svg, length
from linework.scene.publishing.svg.styles import value_of

_PLACING = ("style", "transform", "opacity", "display", "visibility", "clip-path", "mask", "filter")
_SPACE = "\u2007"
"""It neither collapses nor breaks, so lines wrap as they did."""


def add_fallbacks(root: Element) -> None:
    """Puts each label in a `<switch>` with its words as SVG text, unless it has a bitmap there."""
    view = re.split(r"[\s,]+", root.get("viewBox", "").strip())
    page_width = length(view[2] if len(view) == 4 else root.get("width", ""), 16, 300, 300)
    has_html = root.find(".//foreignObject") is not None
    pending = [(root, Inherited())] if has_html else []
    for parent, outer in pending:
        look = outer.inside(parent)._replace(background="")
        for number, child in enumerate(parent):
            if child.tag != "foreignObject":
                pending.append((child, look))
            elif WORD.search("".join(child.itertext())):
                if parent.tag != "switch":
                    parent[number] = _with_fallback(Element("switch"), child, look, page_width)
                elif not has_bitmap(parent):
                    _with_fallback(parent, child, look, page_width)
                    break


def is_label(element: Element) -> bool:
    return element.tag == "switch" and element.find("foreignObject") is not None


def has_bitmap(switch: Element) -> bool:
    return switch.find(".//image") is not None


def _with_fallback(switch: Element, html: Element, look: Inherited, page_width: float) -> Element:
    box = {key: value_of(html, key) or "0" for key in ("x", "y", "width", "height")}
    # What hides or moves the HTML does the same to its fallback.
    fallback = Element("g", {key: x for key, x in html.items() if key in _PLACING})
    words = as_svg(html, look, page_width)
    if value_of(html, "overflow") not in ("visible", "auto"):
        x, y = (length(box[key], look.size, page_width) for key in "xy")
        size = (length(box[key], look.size, page_width, page_width) for key in ("width", "height"))
        words = _cut_off(words, x, y, *size)
    fallback.append(words)
    if html.find(".//{*}img") is not None:
        # Its pictures are judged by its box, so that they outlast its words.
        fallback.append(Element("foreignObject", box))
    switch[:] = html, fallback
    return switch


def _cut_off(words: Element, x: float, y: float, width: float, height: float) -> Element:
    """Only far beyond their box, since our lines may be longer or more than a browser's."""
    room = [f"{value:.1f}" for value in (x - width, y - height, 3 * width, 3 * height)]
    window = Element("svg", dict(zip(("x", "y", "width", "height"), room, strict=True)))
    window.set("viewBox", " ".join(room))
    window.append(words)
    return window


def blank_words(html: Element, are_covered: Iterator[bool]) -> None:
    """Puts as wide a space in the place of each word that is covered."""

    def shown(word: re.Match[str]) -> str:
        if not next(are_covered, False):
            return word[0]
        return _SPACE * max(1, round(Inherited().width(word[0]) / Inherited().width("0")))

    html.text = html.text and WORD.sub(shown, html.text)
    for child in html:
        blank_words(child, are_covered)
        child.tail = child.tail and WORD.sub(shown, child.tail)
