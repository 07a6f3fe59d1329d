"""Takes all the words out of a label that is partly hidden, if their places are not known.

Drawing it as pixels would not do, since a covered word could be drawn where nothing covers it.
"""

from __future__ import annotations

from io import BytesIO
from math import sqrt
from xml.etree.ElementTree import Element, SubElement

from PIL import Image, ImageChops, ImageFilter, ImageStat

from linework.scene.curves import Box, Point
from linework.scene.publishing.svg import labels, probing
from linework.scene.publishing.svg.html_reach import Reach
from linework.scene.publishing.svg.styles import set_style, style_of

_SIDE = 1400
_MOST_LABELS = 100
"""Each takes three drawings. Any further ones count as partly hidden."""
_THINNEST_COVER = 0.4
"""In em. A line or an arrow across a word leaves it readable."""
_UNCUT = {"clip-path": "none", "mask": "none", "filter": "none", "overflow": "visible"}


def blank_partly_hidden(
    root: Element, size: Point, inexact: labels.Inexact, hidden: Image.Image | None = None
) -> None:
    """`hidden` is white where the drawing around the picture crops or covers it."""
    if not inexact:
        return
    scale = _SIDE / max(*size, 0.01)
    pixels = max(16, round(size[0] * scale)), max(16, round(size[1] * scale))
    outside = hidden.resize(pixels, 0) if hidden else Image.new("L", pixels)
    doomed = [
        switch
        for number, (switch, reach) in enumerate(inexact.items())
        if not reach or number >= _MOST_LABELS or _is_partly_hidden(root, switch, reach, outside)
    ]
    for switch in doomed:
        labels.blank_all_words(switch)


def _is_partly_hidden(root: Element, switch: Element, reach: Reach, outside: Image.Image) -> bool:
    """What can hide its words is what keeps its look when their whole reach changes colour."""

    def drawn(tree: Element) -> Image.Image:
        png = probing.draw(probing.for_resvg(tree), outside.size)
        return Image.open(BytesIO(png)).convert("RGBA").convert("RGBa")

    def with_reach_in(color: str) -> Image.Image:
        fallback.append(area := _area(reach.possible, color))
        picture = drawn(root)
        fallback.remove(area)
        return picture

    fallback = switch[-1]
    alone, inside = _alone(root, fallback)
    inside.extend([_area(reach.possible, "#f00"), _area(reach.likely, "#ff0", reach.em / 8)])
    possible, likely, _, _ = drawn(alone).split()
    box = likely.getbbox()
    if not box or 0 in box or box[2] == likely.width or box[3] == likely.height:
        return True
    shown = probing.differences(with_reach_in("#000"), with_reach_in("#fff"))
    covered = ImageChops.darker(
        possible.point([0] * 255 + [255]), ImageChops.lighter(ImageChops.invert(shown), outside)
    )
    if not (around := covered.getbbox()):
        return False
    left, top, right, bottom = reach.likely
    area = (right - left + reach.em / 4) * (bottom - top + reach.em / 4)
    thinnest = _THINNEST_COVER * reach.em * sqrt(ImageStat.Stat(likely).sum[0] / 255 / (area or 1))
    covered = covered.crop((around[0] - 1, around[1] - 1, around[2] + 1, around[3] + 1))
    for _ in range(int(min(thinnest, 20) - 1) // 2):
        covered = covered.filter(ImageFilter.MinFilter(3))
    return covered.getbbox() is not None


def _alone(root: Element, element: Element) -> tuple[Element, Element]:
    """A picture with nothing but the groups around an element, which cut nothing off; the last."""
    parents = {child: parent for parent in root.iter() for child in parent}
    chain = [element]
    while chain[-1] is not root:
        chain.append(parents[chain[-1]])
    top = inner = Element(root.tag, root.attrib)
    for each in reversed(chain[:-1]):
        inner = SubElement(inner, each.tag, each.attrib)
    for each in top.iter():
        each.attrib = {key: x for key, x in each.items() if key not in _UNCUT}
        style = {key: x for key, x in style_of(each).items() if not key.startswith("background")}
        set_style(each, style | _UNCUT | {"opacity": "1"})
    return top, inner


def _area(box: Box, color: str, rim: float = 0) -> Element:
    left, top, right, bottom = box[0] - rim, box[1] - rim, box[2] + rim, box[3] + rim
    style = f"fill:{color};fill-opacity:1;stroke:none"
    return Element("path", d=f"M{left} {top}H{right}V{bottom}H{left}z", style=style)
