"""HTML labels in an SVG. resvg draws no HTML, so each gets a fallback that tells what of it shows.

The text that draw.io writes as a fallback will not do: it is one line, and may be cut short.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import repeat
from xml.etree.ElementTree import Element

from linework.scene.curves import Box
from linework.scene.publishing.svg.html_boxes import EVERYWHERE
from linework.scene.publishing.svg.html_layout import WORD, set_words
from linework.scene.publishing.svg.html_limits import Fit, fit_of, passed_on
from linework.scene.publishing.svg.html_reach import Reach, reach_of
from linework.scene.publishing.svg.html_styles import Inherited, length
from linework.scene.publishing.svg.styles import Style, value_of

Inexact = dict[Element, Reach | None]
"""The labels whose words may lie elsewhere than their fallback has them, each as its `<switch>`."""

_PLACING = ("style", "transform", "opacity", "display", "visibility", "clip-path", "mask", "filter")
_SPACE = "\u2007"
"""It neither collapses nor breaks, so lines wrap as they did."""


def add_fallbacks(root: Element) -> Inexact:
    """Puts each label in a `<switch>` with its words as SVG text, unless it has a bitmap there."""
    view = re.split(r"[\s,]+", root.get("viewBox", "").strip())
    page_width = length(view[2] if len(view) == 4 else root.get("width", ""), 16, 300, 300)
    has_html = root.find(".//foreignObject") is not None
    pending: list[tuple[Element, Inherited, Style]] = [(root, Inherited(), {})] if has_html else []
    inexact: Inexact = {}
    for parent, outer, inherited in pending:
        look, style = outer.inside(parent)._replace(background=""), inherited | passed_on(parent)
        for number, child in enumerate(parent):
            if child.tag != "foreignObject":
                pending.append((child, look, style))
            elif WORD.search("".join(child.itertext())):
                if parent.tag != "switch":
                    parent[number] = switch = Element("switch")
                    inexact |= _add_fallback(switch, child, look, style, page_width)
                elif not has_bitmap(parent):
                    inexact |= _add_fallback(parent, child, look, style, page_width)
                    break
    return inexact


def is_label(element: Element) -> bool:
    return element.tag == "switch" and element.find("foreignObject") is not None


def has_bitmap(switch: Element) -> bool:
    return switch.find(".//image") is not None


def _add_fallback(
    switch: Element, html: Element, look: Inherited, inherited: Style, page_width: float
) -> Inexact:
    box = {key: value_of(html, key) or "0" for key in ("x", "y", "width", "height")}
    # What hides or moves the HTML does the same to its fallback.
    fallback = Element("g", {key: x for key, x in html.items() if key in _PLACING})
    setting, window = set_words(html, look, page_width), EVERYWHERE
    words = setting.group if setting.window == window else _cut_off(setting.group, setting.window)
    if value_of(html, "overflow") not in ("visible", "auto"):
        x, y = (length(box[key], look.size, page_width) for key in "xy")
        width, height = (
            length(box[key], look.size, page_width, page_width) for key in ("width", "height")
        )
        window = x, y, x + width, y + height
        # It is cut only far beyond its box, since our lines may be longer or more than a browser's.
        words = _cut_off(words, (x - width, y - height, x + 2 * width, y + 2 * height))
    fallback.append(words)
    if html.find(".//{*}img") is not None:
        # Its pictures are judged by its box, so that they outlast its words.
        fallback.append(Element("foreignObject", box))
    switch[:] = html, fallback
    fit = fit_of(html, inherited)
    return {} if fit is Fit.EXACT else {switch: reach_of(html, look, setting, fit, window)}


def _cut_off(words: Element, box: Box) -> Element:
    left, top, right, bottom = box
    room = [f"{value:.1f}" for value in (left, top, right - left, bottom - top)]
    window = Element("svg", dict(zip(("x", "y", "width", "height"), room, strict=True)))
    window.set("viewBox", " ".join(room))
    window.append(words)
    return window


def blank_all_words(switch: Element) -> None:
    """Its borders, backgrounds and pictures stay."""
    html, fallback = switch
    blank_words(html, repeat(True))
    for group in [*fallback.iter("g")]:
        group[:] = [child for child in group if child.tag != "text"]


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
