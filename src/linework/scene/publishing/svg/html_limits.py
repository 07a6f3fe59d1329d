"""Tells how far the places that html_layout.py gives to a label's words can be trusted.

These are lists of what is known, so that a tag or a property that is new is not trusted.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from xml.etree.ElementTree import Element

from linework.scene.publishing.svg.html_boxes import wrappers
from linework.scene.publishing.svg.html_layout import BLOCKS, rows_of
from linework.scene.publishing.svg.styles import Style, style_of, value_of


class Fit(IntEnum):
    """Where a browser puts the words."""

    EXACT = 0
    NEARBY = 1
    """In the same flow of text, but perhaps on other lines or in other columns."""
    ANYWHERE = 2


def _listed(pattern: str) -> re.Pattern[str]:
    """It matches `key:value`. SIZE stands for a length that is not negative, and ANY for any."""
    size = r"(?:[\d.]++(?:px|pt|r?em)?)"
    pattern = pattern.replace("SIZE", size).replace("ANY", f"(?:-?{size}|auto)")
    return re.compile(pattern, re.VERBOSE | re.IGNORECASE)


_INLINE = {"a", "b", "big", "br", "del", "em", "font", "i", "ins", "mark", "s", "small"}
_INLINE |= {"span", "strike", "strong", "sub", "sup", "u"}
_TABLE = {"table", "tbody", "thead", "tr", "td", "th"}
_IN_FLOW = {"caption", "center", "col", "colgroup", "dd", "dl", "dt", "nobr", "tfoot"}
_IN_FLOW |= {"code", "kbd", "pre", "tt"}  # A browser may make their type smaller.

_ON_ANY = _listed(
    r"""
    # What changes nothing.
    (?!all:|display:|font(-size)?:|margin(-left)?:auto)[\w-]+:(normal|none|initial|unset|auto)
    |(margin|padding|text-indent|top|right|bottom|left|.*-spacing|.*stroke-width)[\w-]*:0[a-z%]*
    |(dir|direction):ltr|position:(static|relative)|vertical-align:baseline|overflow:visible
    |(overflow|word)-wrap:break-word|text-wrap(-mode)?:wrap|writing-mode:(horizontal-tb|lr-tb)
    # What changes only the look.
    |([\w-]+-|bg)?color:.*|(background|fill|stroke|outline|text-decoration|xml)[\w:-]*:.*
    |(opacity|visibility|orphans|widows|box-sizing|user-select|text-rendering|text-shadow):.*
    |-webkit-font-smoothing:.*|border[\w-]*-(radius|style):.*|list-style-type:.*|start:.*
    |border(-(top|right|bottom|left))?(-width)?:(\w+\ )?[012](\.\d+)?(px)?(\ [a-z\#].*)?
    # The type.
    |face:.*|font-(family|style|weight|kerning|optical-sizing|variant-(ligatures|numeric)):.*
    |(font-size|line-height):(SIZE|[\d.]+%|inherit)|size:[1-7]
    |(text-)?align:(left|center|right|start|end|inherit)
    |white-space:(nowrap|pre|pre-wrap|pre-line|break-spaces)"""
)
_ON_INLINE = _listed(r"display:inline|(margin|padding)[\w-]*:([0-4](px)?(\ |$))+|height:.*")
_ON_BLOCK = _listed(r"display:block|(margin|padding)(-(top|right|bottom|left))?:(SIZE\ ?)+")
_ON_WRAPPER = _listed(
    r"""display:(inline-block|table|table-cell)|(max-)?(width|height):(SIZE|[\d.]+%)|overflow:hidden
    |margin-left:-SIZE|vertical-align:top"""
)
_ON_FLEX = _listed(
    r"display:flex|(align-items|justify-content):(unsafe\ )?(center|(flex-)?(start|end))"
)
_ON_TABLE = _listed(
    r"(width|height):(SIZE|[\d.]+%)|cellpadding:\d+|cellspacing:[0-2]|border-coll.*"
)
_ON_EMPTY = _listed("(width|height):SIZE")
_ON_CELL = _listed(r"colspan:\d+|rowspan:1|(vertical-align|valign):middle")
_ON_BOX = _listed(r"(x|y|width|height|overflow|transform|clip-path|mask|filter|display):.*")
_NEARBY = _listed(
    r"""(float|clear|rowspan|colspan|valign|align|text-align|dir|direction|unicode-bidi):.*
    |(list-style|border|table-layout|word-break|overflow|word-wrap|text-overflow)[\w-]*:.*
    |(margin|padding)[\w-]*:(ANY\ ?)+|(top|right|bottom|left|text-indent|cell\w+):ANY
    |((min|max)-)?(width|height):(SIZE|(100|\d\d?(\.\d+)?)%)|vertical-align:([a-z-]+|ANY)
    |display:(inline|block|inline-block|list-item|table[\w-]*)|(text-transform|font-variant.*):.*
    |font-size:((x+-)?small(er)?|medium|large|initial)|(letter|word)-spacing:ANY|writing-mode:.*
    |display:(inline-)?(flex|grid)|(flex|justify|align|place)[\w-]*:.*|(columns|order):\d+
    |grid-template-(columns|rows):(?!.*repeat.*px).*|((row|column)-)?gap:(SIZE\ ?)+
    |font:[a-z\d\ ]*?\b[\d.]+p[xt](/[12](\.\d+)?)?\ .*|transform:translate[xy]?\((ANY,?\ ?)+\)"""
)
_NO_STYLE = re.compile(r"id|style|src|href|xmlns|required\w+|systemLanguage")
_INHERITED = re.compile(
    r"font|direction|writing-mode|(letter|word)-spacing|text-(indent|transform)|word-break|zoom"
)


def fit_of(html: Element, inherited: Style) -> Fit:
    """`inherited` is from `passed_on`."""
    lists = {html: [_ON_BOX]} | dict(_wrapper_lists(html))
    fits = [
        Fit.EXACT if _ON_ANY.fullmatch(f"{key}:{x}") else Fit.ANYWHERE
        for key, x in inherited.items()
    ]
    for element in html.iter():
        known = lists.get(element) or _lists_for(element)
        fits += (_fit(f"{key}:{value}", known) for key, value in declared(element))
        fits.append(Fit.EXACT if element is html else _fit_of_tag(element))
    return max(fits)


def passed_on(element: Element) -> Style:
    """What an SVG element hands down to the HTML inside it, and `Inherited` does not follow."""
    return {key: value for key, value in declared(element) if _INHERITED.fullmatch(key)}


def declared(element: Element) -> Iterator[tuple[str, str]]:
    """Its attributes and properties."""
    yield from ((key, x.strip()) for key, x in element.items() if not _NO_STYLE.fullmatch(key))
    yield from style_of(element).items()


def _fit(declaration: str, lists: list[re.Pattern[str]]) -> Fit:
    if any(x.fullmatch(declaration) for x in (_ON_ANY, *lists)):
        return Fit.EXACT
    return Fit.NEARBY if _NEARBY.fullmatch(declaration) else Fit.ANYWHERE


def _wrapper_lists(html: Element) -> Iterator[tuple[Element, list[re.Pattern[str]]]]:
    """One of them may be a flex box, if it has only one item."""
    is_in_flex = False
    for box in wrappers(html):
        if box.tag not in BLOCKS:
            continue
        texts = [x for x in (box.text, *(child.tail for child in box)) if x and x.strip()]
        more = [_ON_FLEX] if len(box) + len(texts) == 1 and not is_in_flex else []
        yield box, [_ON_BLOCK, _ON_WRAPPER, *more]
        is_in_flex |= value_of(box, "display") == "flex"


def _lists_for(element: Element) -> list[re.Pattern[str]]:
    if element.tag in _TABLE:
        return [_ON_TABLE if element.tag == "table" else _ON_CELL]
    if element.tag not in BLOCKS:
        return [_ON_INLINE]
    is_empty = not (len(element) or (element.text or "").strip())
    return [_ON_BLOCK, _ON_EMPTY] if is_empty else [_ON_BLOCK]


def _fit_of_tag(element: Element) -> Fit:
    if element.tag == "table":
        return Fit.EXACT if rows_of(element) and "align" not in element.attrib else Fit.NEARBY
    if element.tag in (_INLINE | BLOCKS | _TABLE) - _IN_FLOW:
        return Fit.EXACT
    has_size = element.tag in ("img", "svg") and value_of(element, "height")
    return Fit.NEARBY if has_size or element.tag in _IN_FLOW else Fit.ANYWHERE
