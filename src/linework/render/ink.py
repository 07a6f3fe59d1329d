"""Turns an element's stroke and fill into SVG attributes."""

from __future__ import annotations

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from linework.render.markup import num, paint
from linework.scene import Element
from linework.scene.colors import parse_color
from linework.scene.normalise import number
from linework.scene.tags import tag_of

Dashes = tuple[float, float] | None

_LONGEST_DASHED = 100_000
"""Dashing a line of millions of pixels would stall any renderer, and could not be seen."""
_style_of = itemgetter("strokeColor", "backgroundColor", "opacity", "strokeWidth", "strokeStyle")


class Ink(NamedTuple):
    """Attributes are empty where they would not show."""

    fill: str
    stroke: str
    unbroken: str
    """The stroke without its dashes."""
    barbs: str
    """Open heads of a dotted arrow are dotted, more tightly; those of a dashed one are whole."""
    width: float
    dashes: Dashes
    passes: int
    """Excalidraw goes over a solid line twice. That shows only in a hairline, which gets darker."""
    restarts: bool
    """Excalidraw starts its dashes afresh at each step, so a line of short steps looks solid.

    They run on along a generated line, such as a cloud's outline, and in a pattern from a tag.
    """


def ink_of(element: Element) -> Ink:
    is_broken = element["strokeStyle"] != "solid"
    own = _own_dashes(element) if is_broken else None
    runs_on = is_broken and bool(own or (element["type"] == "line" and tag_of(element)))
    may_dash = element["width"] + element["height"] <= _LONGEST_DASHED
    return _ink(_style_of(element), may_dash, own, runs_on)


def _own_dashes(element: Element) -> Dashes:
    lengths = (tag := tag_of(element)) and tag.get("dashes")
    if not isinstance(lengths, list) or len(lengths) != 2:
        return None
    dash, gap = (number(each, 1, 1, 1000) for each in lengths)
    # Round caps add the line's width to each dash, and take it from each gap.
    caps = min(element["strokeWidth"], dash - 0.1)
    return dash - caps, gap + caps


@lru_cache(1024)
def _ink(
    style: tuple[str, str, float, float, str], may_dash: bool, own: Dashes, runs_on: bool
) -> Ink:
    color, background, opacity, stored, line = style
    # A broken line is drawn once, and a little thicker to make up for it.
    width = stored if line == "solid" or own else stored + 0.5
    patterns = {"dashed": (8, 8 + stored), "dotted": (1.5, 6 + stored)}
    dashes = (own or patterns.get(line)) if may_dash else None
    return Ink(
        paint("fill", background, opacity) if parse_color(background) else "",
        stroke(color, opacity, width, dashes),
        stroke(color, opacity, width),
        stroke(color, opacity, width, (1.5, 4 + stored) if line == "dotted" and not own else None),
        width,
        dashes,
        2 if stored <= 1 and line == "solid" else 1,
        bool(dashes) and not runs_on,
    )


def stroke(color: str, opacity: float, width: float, dashes: Dashes = None) -> str:
    if not (attributes := paint("stroke", color, opacity)):
        return ""
    if width != 1:
        attributes += f' stroke-width="{num(width)}"'
    if dashes:
        attributes += f' stroke-dasharray="{num(dashes[0])} {num(dashes[1])}"'
    return attributes
