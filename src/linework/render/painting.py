"""Paint a scene once, into markup that the page, the SVG file and the PNG all use.

Guarantees: every colour is a `fill` or `stroke` attribute in its light form; every id starts with
PREFIX; nothing refers outside the markup but links, which are safe, and fonts.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from math import inf
from operator import itemgetter
from weakref import WeakKeyDictionary

from linework.render import captions, crisp, sketchy
from linework.render.freehand import freehand
from linework.render.images import image
from linework.render.items import item_attributes
from linework.render.lettering import font_family, text
from linework.render.markup import escape, num, stroke
from linework.render.sheet import Sheet, transform, turn
from linework.scene import Element, Scene, bounds
from linework.scene.curves import Box, union
from linework.scene.kinds import EMBEDS, FRAMES, LINEAR
from linework.scene.safety import safe_link
from linework.text import Face, FontSet

PADDING = 10
_DRIFT = 1.5
# Without geometric precision a browser rounds each glyph's width, and text outgrows its measure.
_USUAL = (
    ' fill="none" stroke-linecap="round" stroke-linejoin="round"'
    ' text-rendering="geometricPrecision"'
)


@dataclass(frozen=True, slots=True)
class Painting:
    markup: str
    x: float
    y: float
    width: float
    height: float
    glyphs: dict[Face, str]
    has_held_back: bool


_painted: WeakKeyDictionary[Scene, tuple[FontSet, Painting]] = WeakKeyDictionary()


def painting_of(scene: Scene, fonts: FontSet) -> Painting:
    known = _painted.get(scene)
    if not known or known[0] is not fonts:
        known = _painted[scene] = fonts, _paint(scene, fonts, _DRIFT)
    return known[1]


def png_painting_of(scene: Scene, fonts: FontSet) -> Painting:
    """The same painting, unless Excalidraw's own PNG would move an arrow: see `_drifted`."""
    painting = painting_of(scene, fonts)
    return _paint(scene, fonts, inf) if painting.has_held_back else painting


def _paint(scene: Scene, fonts: FontSet, most_drift: float) -> Painting:
    elements, sheet = scene.elements, Sheet(fonts, scene.background, scene.pictures, most_drift)
    frames = {each["id"]: each for each in elements if each["type"] in FRAMES}
    only = next((each for each in frames.values() if each["id"] == scene.meta.get("frame")), None)
    labels = {each.get("containerId"): each for each in elements if each["type"] == "text"}
    boxes: list[Box] = []
    marks = []
    for element in elements:
        frame = only or frames.get(element["frameId"])
        if element is only:
            drawn = ""
        elif frame:
            faded = element | {"opacity": element["opacity"] * frame["opacity"] / 100}
            drawn = _clipped(_draw(faded, labels, sheet), element, frame, sheet)
        else:
            drawn = _draw(element, labels, sheet)
            # An export measures an elbow arrow as if it were a plain one, which wobbles otherwise.
            boxes.append(
                bounds(element | {"elbowed": False} if element.get("elbowed") else element)
            )
        if element["type"] in FRAMES and not only:
            title = captions.frame_title(element, fonts)
            drawn = text(title, sheet) + drawn
            boxes.append(bounds(title))
        marks.append(drawn)

    left, top, right, bottom = bounds(only) if only else union(boxes or [(0, 0, 0, 0)])
    padding = 0 if only else PADDING
    return Painting(
        _assemble(elements, marks, sheet),
        left - padding,
        top - padding,
        max(1, right - left + 2 * padding),
        max(1, bottom - top + 2 * padding),
        {face: "".join(sorted(characters)) for face, characters in sheet.glyphs.items()},
        sheet.has_held_back,
    )


def _draw(element: Element, labels: dict[str | None, Element], sheet: Sheet) -> str:
    kind = element["type"]
    if kind in EMBEDS:
        box, label = captions.embed(element, sheet.fonts)
        return _draw(box, labels, sheet) + _draw(label, labels, sheet)
    if kind == "text":
        drawn = text(element, sheet)
    elif kind in LINEAR:
        words = labels.get(element["id"]) if kind == "arrow" else None
        hole = bounds(words | {"angle": 0}) if words else None
        placed = _drifted(element, sheet) if hole else element
        if crisp.suits(element):
            drawn = crisp.line(placed, sheet, hole)
        else:
            drawn = _moved(sketchy.line(element, sheet), placed)
            drawn = sheet.around(drawn, element, hole) if hole else drawn
    elif kind in FRAMES:
        drawn = _frame_outline(element, stroke("#bbbbbb", element["opacity"], 2, None))
    elif kind == "image":
        drawn = _moved(image(element, sheet), element)
    elif kind == "freedraw":
        drawn = _moved(freehand(element, sheet), element)
    elif crisp.suits(element):
        drawn = crisp.shape(element)
    else:
        drawn = _moved(sketchy.shape(element, sheet), element)
    return f"<g{transform(turn(element))}>{drawn}</g>" if element["angle"] else drawn


def _moved(drawn: str, element: Element) -> str:
    return f'<g transform="translate({num(element["x"])} {num(element["y"])})">{drawn}</g>'


def _drifted(arrow: Element, sheet: Sheet) -> Element:
    """Excalidraw's PNG moves a labelled arrow by half of what its strokes add to its size.

    Its editor and its SVG do not. So our SVG follows only as far as a stroke wobbles anyway, and
    tips stay on their targets, while our PNG is the one that Excalidraw would have exported.
    """
    left, top, right, bottom = bounds(arrow | {"angle": 0})
    drift = (right - left - arrow["width"]) / 2, (bottom - top - arrow["height"]) / 2
    dx, dy = (max(-sheet.most_drift, min(sheet.most_drift, each)) for each in drift)
    sheet.has_held_back |= (dx, dy) != drift
    return arrow | {"x": arrow["x"] + dx, "y": arrow["y"] + dy}


def _frame_outline(frame: Element, attributes: str) -> str:
    place = "".join(f' {key}="{num(frame[key])}"' for key in ("x", "y", "width", "height"))
    return f'<rect{place} rx="8"{attributes}/>'


def _clipped(drawn: str, element: Element, frame: Element, sheet: Sheet) -> str:
    """A clip is costly, so what lies well inside its frame goes without."""
    inner, outer = bounds(element), bounds(frame)
    room = min(inner[0] - outer[0], inner[1] - outer[1], outer[2] - inner[2], outer[3] - inner[3])
    if room > 20 + element["strokeWidth"] * 3:
        return drawn
    return sheet.clip(drawn, _frame_outline(frame, ""))


def _assemble(elements: list[Element], marks: list[str], sheet: Sheet) -> str:
    """Wrap the marks in their items and links. A label shares its container's link."""
    links = {each["id"]: safe_link(each["link"]) for each in elements if each["link"]}
    targets = [links.get(each["id"]) or links.get(each.get("containerId")) for each in elements]
    body = []
    for item, members in groupby(
        zip(item_attributes(elements), targets, marks, strict=True), itemgetter(0)
    ):
        drawn = ""
        for link, linked in groupby(members, itemgetter(1)):
            inner = "".join([mark for _, _, mark in linked])
            drawn += f'<a xlink:href="{escape(link)}">{inner}</a>' if link else inner
        body.append(f"<g{item}>{drawn}</g>" if item else drawn)
    markup, font = "".join(body), ""
    if sheet.glyphs:
        font = font_family(max(sheet.glyphs, key=lambda face: len(sheet.glyphs[face])))
        markup = markup.replace(font, "")
    shared = "".join(f'<{tag} id="{key}"{rest}' for (tag, rest), key in sheet.definitions.items())
    defs = f"<defs>{shared}</defs>" if shared else ""
    return f"{defs}<g{_USUAL}{font}>{markup}</g>"
