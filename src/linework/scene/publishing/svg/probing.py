"""Finds what cannot be seen in an SVG by drawing it, so that no way of hiding needs its own case.

One drawing, with each part in a colour of its own, proves most of the parts visible. The others
are left out on trial, many at a time.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from copy import deepcopy
from functools import cache, reduce
from io import BytesIO
from itertools import pairwise
from math import sqrt
from statistics import median_high
from typing import Any
from xml.etree.ElementTree import Element

from PIL import Image, ImageChops

from linework.scene import bitmaps
from linework.scene.colors import parse_color
from linework.scene.curves import Point
from linework.scene.publishing.paints import UNNOTICED, is_noticed
from linework.scene.publishing.svg import markup
from linework.scene.publishing.svg.parts import PART, STENCILS
from linework.scene.publishing.svg.styles import is_filtered, set_style, style_of, value_of
from linework.scene.raster import rasterise
from linework.scene.svg_scripts import with_runs_apart
from linework.text import HELVETICA, font_set

_NOT_LATIN = re.compile(r"[^\s!-~]")
_LEAST_SIDE, _SIDE_FOR_A_PART, _MOST_SIDE = 128, 48, 1400
_MAX_EFFORT = 100_000_000
"""In pixels drawn, over all trials: a few seconds."""
_EFFORT_FOR_A_PART, _EFFORT_FOR_A_BYTE = 5_000, 3
_CELLS = 256


def draw(root: Element, size: tuple[int, int], crop: dict[str, float] | None = None) -> bytes:
    has_text = root.find(".//text") is not None or root.find(".//image") is not None
    face = font_set().face(HELVETICA) if has_text else None  # as for such text in the PNG
    others = font_set().fallbacks_for("".join(root.itertext()), HELVETICA)
    svg = markup.showing(markup.data_url(with_runs_apart(root)), size, crop)
    return rasterise(svg, others, face, size[0] * size[1])


class Probe:
    """Draws copies of a picture, all at one size, which grows with its detail."""

    def __init__(self, root: Element, size: Point, parts: int) -> None:
        self._root = for_resvg(root)
        detail = _LEAST_SIDE + _SIDE_FOR_A_PART * sqrt(parts)
        scale = min(max(detail, *size), _MOST_SIDE) / max(*size, 0.01)
        self._size = max(16, round(size[0] * scale)), max(16, round(size[1] * scale))
        self._picture = self._draw(self._root)
        stored = sum(len(value) for each in root.iter() for value in each.attrib.values())
        effort = _EFFORT_FOR_A_PART * parts + _EFFORT_FOR_A_BYTE * stored
        layers = 1 + sum(map(is_filtered, root.iter()))
        self._trials = _MAX_EFFORT // (min(layers, 20) * self._size[0] * self._size[1] + effort)

    def looks_like(self, root: Element) -> bool:
        """Smoothing may differ along an edge, by one pixel's breadth."""
        changes = differences(self._picture, self._draw(for_resvg(root)))
        return not ImageChops.darker(changes, ImageChops.offset(changes, 1, 1)).getbbox()

    def proven(self, numbers: Collection[int]) -> set[int]:
        """Those that lie on top somewhere, at a place where the picture changes its colour."""
        colors = {number: _own_color(number) for number in numbers}
        root, parts = self._copy()
        _flatten_paints(root, translucent="1")
        for number, color in colors.items():
            if (part := parts.get(number)) is not None:
                if part.tag == "image":
                    part.tag = "rect"
                    _restyle(part, {"fill": "currentColor", "stroke": "none"})
                _restyle(part, {"color": f"#{bytes(color).hex()}"})
        shifts = (ImageChops.offset(self._picture, *x) for x in ((1, 0), (0, 1), (-1, 0), (0, -1)))
        edges = reduce(ImageChops.lighter, (differences(self._picture, x) for x in shifts))
        at_edges = Image.new("RGBa", self._size)
        at_edges.paste(self._draw(root), mask=edges)
        found = _colors(at_edges)
        return {number for number, color in colors.items() if (*color, 255) in found}

    def unseen(self, doubtful: list[int]) -> set[int] | None:
        """Those without which it looks the same. None if finding them takes too long."""
        found: set[int] = set()
        pending = [doubtful] if doubtful else []
        for _ in range(max(self._trials, 1)):
            if not pending:
                break
            root, parts = self._copy()
            for number in parts.keys() & {*found, *(batch := pending.pop())}:
                _restyle(parts[number], _invisible(parts[number]))
            if not differences(self._picture, self._draw(root)).getbbox():
                found.update(batch)
            elif len(batch) > 1:
                pending += (batch[len(batch) // 2 :], batch[: len(batch) // 2])
        return None if pending else found

    def hidden_pixels(self, sizes: dict[int, Point]) -> dict[int, Image.Image]:
        """For these images, masks of what is covered or cut off. One that shows whole has none.

        Each is replaced by a grid in which a cell's colour tells its column, row and image.
        """
        root, parts = self._copy()
        _flatten_paints(root, translucent="0")
        for number, part in parts.items():
            if part.tag in ("image", "tspan") and number not in sizes:  # They hide next to nothing.
                _restyle(part, _invisible(part))
        blues = dict(zip(sizes, range(255, 0, -1), strict=False))  # Smoothing only lowers them.
        for number, blue in blues.items():
            parts[number].set("href", _grid(blue, sizes[number]))
        cells = defaultdict(set)
        for column, row, blue, alpha in _colors(self._draw(root)):
            cells[blue if alpha == 255 else 0].add((column, row))
        masks = {number: _missing(cells[blues.get(number, -1)]) for number in sizes}
        return {number: mask for number, mask in masks.items() if mask.getbbox()}

    def _copy(self) -> tuple[Element, dict[int, Element]]:
        root = deepcopy(self._root)
        return root, {int(x.attrib[PART]): x for x in root.iter() if PART in x.attrib}

    def _draw(self, root: Element) -> Image.Image:
        """With colours multiplied by alpha, so that only what can be seen differs."""
        return Image.open(BytesIO(draw(root, self._size))).convert("RGBA").convert("RGBa")


def for_resvg(root: Element) -> Element:
    """A copy with stand-ins for what a browser would draw and resvg would not."""
    root = deepcopy(root)
    for parent in [*root.iter()]:
        if parent.tag == "switch":
            markup.remove(parent, {x for x in parent[:-1] if x.tag == "foreignObject"})
        elif parent.tag == "foreignObject":
            parent.tag, parent[:] = "rect", []
            _restyle(parent, {"fill": "none", "stroke": "#f0f", "stroke-width": "2"})
        elif parent.tag == "image" and not parent.get("href", "").startswith(markup.URL_START):
            parent.set("href", bitmaps.for_resvg(parent.get("href", "")))
        elif parent.tag != "style":
            parent.text, parent.tail = (
                x and _NOT_LATIN.sub(lambda c: "M" if c[0] >= "\u2e80" else "n", x)
                for x in (parent.text, parent.tail)
            )
    return root


def _flatten_paints(element: Element, translucent: str) -> None:
    """Makes every paint sharp, and gives it the colour of `color`.

    `translucent` is the opacity that all gets which can be seen through.
    """
    if element.tag in STENCILS:
        return
    style = {"shape-rendering": "crispEdges", "text-rendering": "optimizeSpeed"}
    if element.tag == "svg" and not value_of(element, "fill") and element.get("xmlns"):
        style["fill"] = "currentColor"
    for key in "fill", "stroke":
        if (paint := value_of(element, key)) and paint not in ("none", "inherit"):
            color = parse_color(paint)
            alpha = color[3] if color else 1
            is_kept = alpha == 1 or (translucent == "1" and is_noticed(alpha))
            style[key] = "currentColor" if is_kept else "none"
    for key in "opacity", "fill-opacity", "stroke-opacity":
        if re.fullmatch(r"0?\.[1-9]\d*", value_of(element, key)):
            style[key] = translucent
    _restyle(element, style | {"color": "inherit"})
    element.attrib.pop("color", None)
    for child in element:
        _flatten_paints(child, translucent)


def _invisible(part: Element) -> dict[str, str]:
    """A word keeps its room. What a `<use>` draws may set its own `visibility`."""
    return {"visibility": "hidden"} if part.tag == "tspan" else {"opacity": "0"}


def _restyle(element: Element, style: dict[str, str]) -> None:
    set_style(element, style_of(element) | style)


def _own_color(number: int) -> tuple[int, ...]:
    """Far from the next number's, so that a blend of two is unlikely to be a third's."""
    return tuple(((number + 1) * 0x9E3779 % 2**24).to_bytes(3))


def _colors(image: Image.Image) -> set[Any]:
    return {color for _, color in image.getcolors(image.width * image.height) or ()}


def differences(one: Image.Image, other: Image.Image) -> Image.Image:
    """White where the eye can tell them apart."""
    largest = reduce(ImageChops.lighter, ImageChops.difference(one, other).split())
    return largest.point([0] * (UNNOTICED + 1) + [255] * (255 - UNNOTICED))


def _grid(blue: int, size: Point) -> str:
    """An SVG, so as to have the proportions of the image that it stands for."""
    svg = markup.showing(_grid_png(blue), size)
    sharp = svg.replace("<image", '<image image-rendering="optimizeSpeed"')
    return bitmaps.as_url(sharp.encode(), "svg+xml")


@cache
def _grid_png(blue: int) -> str:
    rows = Image.linear_gradient("L")
    bands = rows.transpose(Image.Transpose.TRANSPOSE), rows, Image.new("L", rows.size, blue)
    Image.merge("RGB", bands).save(out := BytesIO(), "png")
    return bitmaps.as_url(out.getvalue(), "png")


def _missing(cells: set[tuple[int, int]]) -> Image.Image:
    columns, rows = (_nearest_drawn(Counter(cell[axis] for cell in cells)) for axis in (0, 1))
    hidden = bytes(0 if (column, row) in cells else 255 for row in rows for column in columns)
    return Image.frombytes("L", (_CELLS, _CELLS), hidden)


def _nearest_drawn(counts: Counter[int]) -> list[int]:
    """A picture that is drawn small skips lines of the grid. Each counts as the next one drawn."""
    most = max(counts.values(), default=0)
    lines = {line for line, count in counts.items() if 10 * count >= most}  # not a stray blend
    step = median_high([b - a for a, b in pairwise(sorted(lines))] or [0])
    reach = step + step // 2
    near = sorted(range(-reach, reach + 1), key=abs)
    return [next((x + d for d in near if x + d in lines), x) for x in range(_CELLS)]
