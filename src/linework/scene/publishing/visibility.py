"""Works out which elements of a drawing, and which of their words and pixels, can be seen.

Boxes settle nearly every element. Only those that they leave in doubt are compared as polygons,
so most drawings never import shapely.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from linework import limits
from linework.scene import curves
from linework.scene.bounds import bounds
from linework.scene.colors import Color
from linework.scene.curves import Box, Point
from linework.scene.element_types import EMBEDS, FRAMES, SHAPES, Element
from linework.scene.frame_title import frame_title
from linework.scene.frames import Frames
from linework.scene.labels import text_bounds
from linework.scene.outlines import corner_radius
from linework.scene.publishing.paints import (
    blends_with,
    canvas_color,
    is_noticed,
    is_opaque,
    paints_of,
)
from linework.scene.publishing.words import without_words, words_in
from linework.spatial import Index
from linework.text import font_set

if TYPE_CHECKING:
    from linework.scene.publishing.regions import Region

_BROAD_LINE = 8
"""A thinner line hides no word."""
_PEN_RADIUS = 3.5
_SPECK = 1
"""Text or an image of this size, in pixels, shows nothing of what it holds."""
_ARROWHEAD = 15
"""How far a head can reach to the side of its shaft."""
_TOUCHING = 0.25
"""What overlaps an image by less than this only stands beside it."""
_POLYGON_EFFORT = 100
"""Working with one polygon takes as long as reading this many boxes."""


class Visibility:
    """Elements are named by their place in paint order, since a file's ids need not be unique."""

    def __init__(
        self, elements: list[Element], background: str, pictures: dict[str, str], frames: Frames
    ) -> None:
        self._elements, self._pictures, self._frames = elements, pictures, frames
        self._canvas = canvas_color(background)
        self._paints = [paints_of(each, frames.opacity_of(each)) for each in elements]
        self._boxes = list(map(_reach, elements))
        self._fills = {paints["fill"] for paints in self._paints if "fill" in paints}
        broad = (x for x, each in zip(self._paints, elements, strict=True) if _is_broad(each))
        self._broad_strokes = {paints["stroke"] for paints in broad if "stroke" in paints}
        self._filled: Index[int] = Index()
        self._stroked: Index[int] = Index()
        self._covers: dict[int, Region] = {}
        self._areas: dict[tuple[int, str], Region] = {}
        shown = {}
        for place in reversed(range(len(elements))):
            if element := self._visible_part(place):
                shown[place] = element
                self._add_cover(place)
            limits.require(self._filled.effort + self._stroked.effort, limits.OVERLAPS, "overlaps")
        self.shown = dict(reversed(shown.items()))
        """What can be seen of each element of which anything can."""

    def hidden_part(self, place: int) -> list[list[list[Point]]]:
        """Of an image, as `polygons_on` gives it."""
        element, covers = self._elements[place], self._covers_over(place)
        if not (covers or self._is_cut(place)) or min(element["width"], element["height"]) < 0.01:
            return []
        from linework.scene.publishing import regions

        hidden = self._hidden_region(place, covers).buffer(-_TOUCHING)
        is_vector = self._pictures.get(element["fileId"], "").startswith("data:image/svg")
        if is_vector and not hidden.buffer(-_PEN_RADIUS).intersects(regions.inside(element)):
            return []  # A pen's line across it is no reason to turn it into pixels.
        return regions.polygons_on(hidden.intersection(regions.inside(element)), element)

    def frame_name(self, place: int) -> str:
        """A frame's name, without the words that are covered in the title over it."""
        frame = self._elements[place]
        title = frame_title(frame, font_set())
        box = _reach(title)
        covers = [x for x in self._filled.touching(box) + self._stroked.touching(box) if x > place]
        words = list(words_in(title)) if covers else []
        hidden = [self._is_covered(word.box, covers) for word in words]
        name: str = without_words(title, words, hidden)["text"]
        return frame["name"] if name == title["text"] else name or " "

    def _visible_part(self, place: int) -> Element | None:
        element, box = self._elements[place], self._boxes[place]
        kind, frame = element["type"], self._frames.clip_of(element)
        if kind in FRAMES:
            return element
        if frame and not curves.overlap(box, bounds(frame)):
            return None
        if kind in EMBEDS:  # Its address is written on it, whatever its colours, and over the rest.
            return element
        is_painted = self._paints[place] if kind != "image" else is_noticed(self._alpha(place))
        if not is_painted or _is_speck(element):
            return None
        covers = self._covers_over(place)
        if kind == "text":
            return self._visible_words(place, covers)
        may_be_covered = covers and _holds(curves.union(self._boxes[i] for i in covers), box)
        if not (may_be_covered or self._is_cut(place) or self._may_blend(place)):
            return element
        if self._is_under_one(box, covers):
            return None
        from linework.scene.publishing import regions

        is_an_area = kind in SHAPES or kind == "image"
        region = regions.inside(element) if is_an_area else regions.box(box)
        if kind in SHAPES and "stroke" in self._paints[place]:
            region = region.buffer(element["strokeWidth"] / 2 + element["roughness"])
        if not self._ink(place):
            return element if regions.shows_past(region, self._hiding(place, covers)) else None
        return element if self._shows(place, region - self._hidden_region(place, covers)) else None

    def _visible_words(self, place: int, covers: list[int]) -> Element | None:
        text = self._elements[place]
        needs_regions = self._is_cut(place) or self._may_blend(place)
        if not (covers or needs_regions):
            return text
        if self._is_under_one(self._boxes[place], covers):
            return None
        words = list(words_in(text))
        if needs_regions or text["angle"]:
            from linework.scene.publishing import regions

            hidden, hidden_region = [], self._hidden_region(place, covers)
            for word in words:
                region = regions.box(word.box, text) - hidden_region
                is_emoji = not word.text.isascii() and not word.text[0].isalnum()  # in own colours
                hidden.append(region.is_empty if is_emoji else not self._shows(place, region))
        else:
            hidden = [self._is_covered(word.box, covers) for word in words]
        return None if all(hidden) else without_words(text, words, hidden)

    def _is_covered(self, box: Box, covers: list[int]) -> bool:
        self._filled.effort += len(covers)
        near = [each for each in covers if curves.overlap(self._boxes[each], box)]
        if not near or not _holds(curves.union(self._boxes[each] for each in near), box):
            return False
        if self._is_under_one(box, near):
            return True
        from linework.scene.publishing import regions

        self._filled.effort += _POLYGON_EFFORT * len(near)
        return not regions.shows_past(regions.box(box), [*map(self._cover, near)])

    def _is_under_one(self, box: Box, covers: list[int]) -> bool:
        """Whether one upright rectangle covers the box, clear of its round corners."""
        for each in covers:
            shape = self._elements[each]
            is_a_box = shape["type"] == "rectangle" and not shape["angle"] and each in self._filled
            if is_a_box and _holds(self._boxes[each], box) and not self._is_cut(each):
                left, top, right, bottom = bounds(shape)
                radius = corner_radius(shape, min(right - left, bottom - top))
                upright = left + radius, top, right - radius, bottom
                level = left, top + radius, right, bottom - radius
                if _holds(upright, box) or _holds(level, box):
                    return True
        return False

    def _alpha(self, place: int) -> float:
        return self._frames.opacity_of(self._elements[place]) / 100

    def _is_cut(self, place: int) -> bool:
        frame = self._frames.clip_of(self._elements[place])
        return frame is not None and not _holds(bounds(frame), self._boxes[place])

    def _opaque_parts(self, place: int) -> list[str]:
        element = self._elements[place]
        if element["type"] == "image":
            return ["fill"] if is_opaque(self._alpha(place)) else []
        if element["type"] not in (*SHAPES, "line", "arrow", "freedraw"):
            return []
        return [
            part
            for part, color in self._paints[place].items()
            if is_opaque(color[3]) and element[f"{part}Style"] == "solid"
        ]

    def _add_cover(self, place: int) -> None:
        element, parts = self._elements[place], self._opaque_parts(place)
        if "fill" in parts:
            self._filled.add(place, self._boxes[place])
        elif parts and _is_broad(element):
            self._stroked.add(place, self._boxes[place])

    def _covers_over(self, place: int) -> list[int]:
        """People scribble over words and pictures. Handwriting only crosses itself."""
        near = self._filled.touching(self._boxes[place])
        if self._elements[place]["type"] in ("text", "image"):
            near += self._stroked.touching(self._boxes[place])
        return [each for each in near if each > place]

    def _hidden_region(self, place: int, covers: list[int]) -> Region:
        from linework.scene.publishing import regions

        return regions.merged(self._hiding(place, covers))

    def _hiding(self, place: int, covers: list[int]) -> list[Region]:
        """What covers the element, and what its frame cuts off."""
        from linework.scene.publishing import regions

        self._filled.effort += _POLYGON_EFFORT * len(covers)
        hidden = [self._cover(each) for each in covers]
        if frame := self._frames.clip_of(self._elements[place]):
            hidden.append(regions.box(_grown(self._boxes[place], 50)) - regions.box(bounds(frame)))
        return hidden

    def _cover(self, place: int) -> Region:
        """Where nothing shows through the element."""
        from linework.scene.publishing import regions

        if place not in self._covers:
            element, parts = self._elements[place], self._opaque_parts(place)
            if element["type"] == "image" and (url := self._pictures.get(element["fileId"])):
                from linework.scene.publishing.images import has_no_holes

                parts = parts if has_no_holes(url) else []
            self._covers[place] = regions.merged([self._area(place, part) for part in parts])
        return self._covers[place]

    def _area(self, place: int, part: str) -> Region:
        from linework.scene.publishing import regions

        if (place, part) in self._areas:  # each word above the element asks for it
            return self._areas[place, part]
        element = self._elements[place]
        if element["type"] == "text":
            area = regions.box(self._boxes[place])
        else:
            area = regions.inside(element) if part == "fill" else regions.stroke(element)
        frame = self._frames.clip_of(element)
        self._areas[place, part] = area & regions.box(bounds(frame)) if frame else area
        return self._areas[place, part]

    @cached_property
    def _everything(self) -> Index[int]:
        index: Index[int] = Index()
        for place, box in enumerate(self._boxes):
            index.add(place, box)
        return index

    def _beneath(self, place: int) -> list[int]:
        """From the top down."""
        near = self._everything.touching(self._boxes[place])
        self._filled.effort += len(near)
        return sorted((each for each in near if each < place), reverse=True)

    def _ink(self, place: int) -> Color | None:
        """The one colour of a text or of handwriting."""
        paints = self._paints[place]
        is_writing = self._elements[place]["type"] in ("text", "freedraw") and "fill" not in paints
        return paints.get("stroke") if is_writing else None

    def _may_blend(self, place: int) -> bool:
        ink, text = self._ink(place), self._elements[place]
        strokes = self._broad_strokes if text["type"] == "text" else ()  # Writing crosses itself.
        if not ink or not any(blends_with(ink, x) for x in (self._canvas, *self._fills, *strokes)):
            return False
        for below in self._beneath(place):
            shape, stroke = self._elements[below], self._paints[below].get("stroke")
            if stroke and strokes and _is_broad(shape) and blends_with(ink, stroke):
                return True
            if fill := self._paints[below].get("fill"):
                if blends_with(ink, fill):
                    return True
                is_a_box = shape["type"] == "rectangle" and not shape["angle"]
                if shape["id"] == text.get("containerId") or (
                    is_a_box and _holds(self._boxes[below], self._boxes[place])
                ):
                    return False
        return blends_with(ink, self._canvas)

    def _shows(self, place: int, uncovered: Region) -> bool:
        """Whether any of this part of the element has another colour than what lies behind it."""
        if not (ink := self._ink(place)):
            return not uncovered.is_empty
        for below in self._beneath(place):
            if uncovered.is_empty:
                break
            self._filled.effort += _POLYGON_EFFORT
            if self._elements[below]["type"] in ("image", *EMBEDS):
                if is_noticed(self._alpha(below)) and uncovered.intersects(
                    self._area(below, "fill")
                ):
                    return True
                continue
            for part, color in self._paints[below].items():
                area = self._area(below, part)
                if not blends_with(ink, color) and uncovered.intersects(area):
                    return True
                if part in self._opaque_parts(below):
                    uncovered -= area
        return not (uncovered.is_empty or blends_with(ink, self._canvas))


def _reach(element: Element) -> Box:
    """A box around all that the element paints."""
    if element["type"] == "image":
        return bounds(element)
    if element["type"] != "text":
        pen = element["strokeWidth"] * (4 if element["type"] == "freedraw" else 0.5)
        return _grown(bounds(element), pen + (_ARROWHEAD if element["type"] == "arrow" else 0))
    return text_bounds(element, font_set())


def _is_speck(element: Element) -> bool:
    if element["type"] == "text":
        return bool(element["fontSize"] <= _SPECK)
    return bool(element["type"] == "image" and max(element["width"], element["height"]) <= _SPECK)


def _is_broad(element: Element) -> bool:
    is_thick = element["type"] != "text" and element["strokeWidth"] >= _BROAD_LINE
    return bool(is_thick or element["type"] == "freedraw")


def _grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _holds(outer: Box, inner: Box) -> bool:
    left, top, right, bottom = inner
    return outer[0] <= left and outer[1] <= top and right <= outer[2] and bottom <= outer[3]
