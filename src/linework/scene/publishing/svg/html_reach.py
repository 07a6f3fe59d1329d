"""Bounds the words of a label whose HTML is more than html_layout.py can set exactly."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from linework.scene.curves import Box, Point, box_around, intersection, union
from linework.scene.publishing.svg.html_boxes import EVERYWHERE, wrappers
from linework.scene.publishing.svg.html_layout import WORD, Setting, size_within
from linework.scene.publishing.svg.html_limits import Fit, declared
from linework.scene.publishing.svg.html_styles import LENGTH, Inherited, length, side
from linework.scene.publishing.svg.styles import style_of, value_of

_WIDER = 1.3
"""How many times as wide a word can be in capitals, or in another font."""
_SPACING = re.compile(r"margin.*|padding.*|cell.*|border(?!.*(color|radius)).*|.*gap")
_TRACKS = re.compile(r"grid-template.*|flex(-basis)?|(.*-)?(?<!line-)(width|height)")
_COLOR = re.compile(r"#\w+|(rgb|hsl)a?\([^)]*\)")
_TRANSLATION = re.compile(r"translate(x|y|3d|)[(:]\s*([^\s,)]+)[\s,]*([^\s,)]*)")
_HIDES = re.compile(
    r"(-webkit-)?(clip|mask|(backdrop-)?filter|line-clamp|text-security|backface|contain:|zoom)"
    r"|(transform:.*scale\w*\(|scale:)(.*[\s,])?0(\.[0-2]\d*)?(?![\d.])|transform:.*(matrix|rotate[xy3])"
)
_CLIPS = re.compile(r"overflow(-[xy])?:(?!visible)")
_OVERLAPS = re.compile(
    r"position:(absolute|fixed|sticky)|(transform|translate|rotate|scale|inset|top|right|bottom|left):"
    r"|grid-(area|row|column)|margin[\w-]*:.*-[\d.]|box-shadow:"
)
_NARROWS = re.compile(r"float|display|column|[\w-]*(width|spacing)|margin|padding|text-indent")
_NARROWS_ALL = re.compile(r"display:.*grid|column|[\w-]*spacing|text-indent|word-break")
_SIDE_BY_SIDE = re.compile(r"display:.*(flex|grid)|column")
_UPRIGHT = re.compile(r"writing-mode:(?!horizontal)")
_PAINTS = re.compile(r"(background(-color|-image)?|bgcolor|box-shadow):|border.*:.*([5-9]|\d\d)px")
_NOTHING = ("none", "auto", "initial", "normal", "transparent", "0", "0px", "1")


class Reach(NamedTuple):
    possible: Box
    """No word that shows lies outside it."""
    likely: Box
    """The part of that which must lie within the picture."""
    em: float


def reach_of(html: Element, outer: Inherited, setting: Setting, fit: Fit, box: Box) -> Reach | None:
    """None if the label may hide some of its own words. `box` is what its element lets through."""
    window = intersection(box, setting.window)
    likely = box_around([*_moved(html, iter(setting.middles), setting, (0, 0))])
    if intersection(likely, window) != likely or _may_hide_words(html):
        return None
    possible = box if fit is Fit.ANYWHERE else intersection(_at_most(html, outer, setting), window)
    left, top, right, bottom = (
        intersection(setting.box, possible) if box == EVERYWHERE else possible
    )
    rim = min(setting.em, right - left, bottom - top) / 2
    filled = left + rim, top + rim, right - rim, bottom - rim
    return Reach(possible, union([likely, filled]), setting.em)


def _at_most(html: Element, outer: Inherited, setting: Setting) -> Box:
    """In a column, each word may take a line of its own. Each length may add to the size."""
    left, top, right, bottom = setting.box
    placed = {html, *wrappers(html)}
    is_split = any(x.tag == "tr" or _has(x, _NARROWS) for x in html.iter() if x not in placed)
    is_split = is_split or any(_has(x, _NARROWS_ALL) for x in placed)
    width, height = size_within(html, outer, 0 if is_split else setting.room / _WIDER**2)
    rows = (x for x in html.iter() if x.tag == "tr" or _has(x, _SIDE_BY_SIDE))
    width *= _WIDER * max([1, *map(len, rows)])
    if any(_has(x, _UPRIGHT) for x in html.iter()):
        width, height = max(width, height), height + width * len(setting.middles)
    shift_x = shift_y = 0.0
    for element in [*html.iter()][1:]:
        x, y = _offset(element, setting.em)
        shift_x += abs(x) - min(0, side(style_of(element), "margin", "left", setting.em))
        shift_y += abs(y)
        x, y = _growth(element, setting.em, is_placed=element in placed)
        width, height = width + x, height + y
    across, down = max(0, width - (right - left)) + shift_x, max(0, height - (bottom - top))
    above, below = setting.rise * down + shift_y, (1 - setting.rise) * down + shift_y
    return left - across, top - above, right + across, bottom + below


def _growth(element: Element, em: float, *, is_placed: bool) -> Point:
    """The most that its lengths add to a label's width and height."""
    width = height = 0.0
    for key, value in declared(element):
        size = sum(abs(length(x[0], em)) for x in LENGTH.finditer(_COLOR.sub("", value)))
        if key in ("letter-spacing", "word-spacing"):
            width += size * len("".join(element.itertext()))
        elif key.startswith("grid") or (_TRACKS.fullmatch(key) and not is_placed):
            width += 0 if key.endswith(("height", "rows")) else size
            height += 0 if key.endswith(("width", "columns")) else size
        elif key == "vertical-align":
            height += size
        elif _SPACING.fullmatch(key) and (key.endswith("gap") or not is_placed):
            is_between = key.startswith("cell") or key.endswith(("gap", "spacing"))
            size *= 2 * (max(len(element), len([*element.iter("tr")])) if is_between else 1)
            width, height = width + size, height + size
    return width, height


def _moved(
    element: Element, middles: Iterator[Point], setting: Setting, by: Point
) -> Iterator[Point]:
    """The middles of its words, after the offsets that html_layout.py passes over."""

    def within(text: str | None) -> Iterator[Point]:
        for _, (x, y) in zip(WORD.finditer(text or ""), middles, strict=False):
            yield x + by[0], y + by[1]

    yield from within(element.text)
    for child in element:
        x, y = _offset(child, setting.em)
        inside = [*_moved(child, middles, setting, (by[0] + x, by[1] + y))]
        if inside and style_of(child).get("position") in ("absolute", "fixed"):
            # It leaves the flow, so the lines before it do not push it down.
            up = inside[0][1] - (setting.box[1] + by[1] + y + setting.em / 2)
            inside = [(a, b - up) for a, b in inside]
        yield from inside
        yield from within(child.tail)


def _offset(element: Element, em: float) -> Point:
    style = style_of(element)
    x, y = (length(style.get(key, ""), em) for key in ("left", "top"))
    # From the far edge of the box, the same distances lie outside it as from the near one.
    sign = 1 if style.get("position") in ("absolute", "fixed") else -1
    x += sign * length(style.get("right", ""), em) + length(style.get("text-indent", ""), em)
    y += sign * length(style.get("bottom", ""), em) + min(0, side(style, "margin", "top", em))
    moves = f"{style.get('transform', '')} translate:{style.get('translate', '')}".lower()
    for axis, first, second in _TRANSLATION.findall(moves):
        across, down = ("", first) if axis == "y" else (first, second)
        x, y = x + length(across, em), y + length(down, em)
    return x, y


def _may_hide_words(html: Element) -> bool:
    """Whether it cuts off a part of itself, or has a painted box that may lie over other words."""
    placed, words = set(wrappers(html)), "".join(html.itertext()).split()
    for element in [*html.iter()][1:]:
        has_size = any(value_of(element, x) for x in ("width", "height", "max-width", "max-height"))
        is_cut = has_size and element not in placed and _has(element, _CLIPS)
        if (is_cut or _has(element, _HIDES)) and "".join(element.itertext()).strip():
            return True
    moved = (x for each in html for x in each.iter() if _has(x, _OVERLAPS))
    return any(
        (x.tag in ("img", "svg") or _has(x, _PAINTS)) and "".join(x.itertext()).split() != words
        for each in moved
        for x in each.iter()
    )


def _has(element: Element, pattern: re.Pattern[str]) -> bool:
    found = (f"{key}:{value}".lower() for key, value in declared(element) if value not in _NOTHING)
    return any(map(pattern.match, found))
