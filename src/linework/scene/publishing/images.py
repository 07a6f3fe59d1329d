"""Reduces an image to the pixels that show: cropped, blank where covered, and without metadata."""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from functools import lru_cache
from hashlib import sha1
from math import ceil, floor, sqrt
from typing import Any

from PIL import Image, ImageDraw, ImageStat

from linework.scene import bitmaps
from linework.scene.curves import Point
from linework.scene.element_types import Element
from linework.scene.raster import rasterise
from linework.text import font_set

Polygons = list[list[list[Point]]]

_SVG = "data:image/svg+xml;base64,"
_SVG_NOTES = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(metadata|title|desc)\b(?:[^<>]*/>|.*?(?:</\1\s*>|\Z))"
    rb'|\s(?:content|sodipodi:docname|inkscape:(?:label|export-filename))="[^"]*"',
    re.DOTALL,
)
"""Editors keep a file's path, its author and even its whole source there."""
_ICON_SIDE = 128
_SHARPNESS, _MOST_PIXELS = 3, 8_000_000
"""Of an SVG that is turned into pixels."""


def public_image(element: Element, url: str, hidden: Polygons) -> tuple[Element, dict[str, Any]]:
    """The element, and its entry for `files`. What cannot be decoded cannot be cut, and goes."""
    try:
        public, crop = (_vector if url.startswith(_SVG) else _bitmap)(element, url, hidden)
    except bitmaps.UNREADABLE:
        return element | {"fileId": None, "crop": None}, {}
    key = element["fileId"] if public == url else sha1(public.encode()).hexdigest()
    file = {"mimeType": public[5 : public.index(";")], "id": key, "dataURL": public, "created": 1}
    return element | {"fileId": key, "crop": crop}, {key: file}


@lru_cache(8)
def has_no_holes(url: str) -> bool:
    """Whether it hides all that lies behind it. In dark mode too, an SVG is taken not to."""
    try:
        image = bitmaps.opened(url)
        return (
            not image.has_transparency_data or min(image.convert("RGBA").tobytes("raw", "A")) > 250
        )
    except bitmaps.UNREADABLE:
        return False


def _bitmap(element: Element, url: str, hidden: Polygons) -> tuple[str, dict[str, float] | None]:
    if not (element["crop"] or hidden):
        return bitmaps.without_metadata(url), None
    original = bitmaps.opened(url)
    image, crop = _cut(bitmaps.upright(original), element, hidden)
    return bitmaps.data_url(image, original), crop


def _vector(element: Element, url: str, hidden: Polygons) -> tuple[str, dict[str, float] | None]:
    """An SVG cannot be cut, so it is drawn. An icon with a badge on it has nothing to hide."""
    content, crop = b64decode(url[len(_SVG) :]), element["crop"]
    width, height = element["width"], element["height"]
    is_icon = max(width, height) <= _ICON_SIDE and not re.search(rb"<(text|image|foreign)", content)
    if not crop and (is_icon or not hidden):
        return _SVG + b64encode(_SVG_NOTES.sub(b"", content)).decode(), None
    scale = min(_SHARPNESS, sqrt(_MOST_PIXELS / (width * height + 1)))
    width, height = (max(1, min(round(side * scale), 30_000)) for side in (width, height))
    view, whole = (0, 0, width, height), (width, height)
    if crop:
        view = crop["x"], crop["y"], crop["width"], crop["height"]
        whole = crop["naturalWidth"], crop["naturalHeight"]
    face = font_set().face(2)  # Helvetica, as for such text in the PNG
    png = rasterise(_wrapped(url, (width, height), view, whole), (), face, width * height)
    drawn = bitmaps.opened(f"data:image/png;base64,{b64encode(png).decode()}")
    image, _ = _cut(bitmaps.upright(drawn), element | {"crop": None}, hidden)
    # Inside an SVG it still darkens with the page, as line art does.
    svg = _wrapped(bitmaps.data_url(image, drawn), image.size, (0, 0, *image.size), image.size)
    return _SVG + b64encode(svg.encode()).decode(), None


def _wrapped(url: str, size: Point, view: tuple[float, ...], whole: Point) -> str:
    stretched = 'width="{}" height="{}" preserveAspectRatio="none"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, view))}" '
        f'{stretched.format(*size)}><image {stretched.format(*whole)} href="{url}"/></svg>'
    )


def _cut(
    image: Image.Image, element: Element, hidden: Polygons
) -> tuple[Image.Image, dict[str, float] | None]:
    """The image, and the crop that is left: Excalidraw crops by fractions of a pixel."""
    x, y, width, height = 0.0, 0.0, float(image.width), float(image.height)
    if crop := element["crop"]:
        across, down = width / crop["naturalWidth"], height / crop["naturalHeight"]
        x, y = crop["x"] * across, crop["y"] * down
        width, height = crop["width"] * across, crop["height"] * down
        left, top = floor(x + 1e-6), floor(y + 1e-6)
        right, bottom = ceil(x + width - 1e-6), ceil(y + height - 1e-6)
        image = image.crop((left, top, min(right, image.width), min(bottom, image.height)))
        x, y = max(0, x - left), max(0, y - top)
        crop = {"x": x, "y": y, "width": width, "height": height}
        crop |= {"naturalWidth": image.width, "naturalHeight": image.height}
    if hidden:
        mask = Image.new("1", image.size)
        flip_x, flip_y = (sign < 0 for sign in element["scale"])
        # A polygon may lie in another's hole, so the widest is drawn first.
        for rings in sorted(hidden, key=lambda rings: min(rings[0])):
            for place, ring in enumerate(rings):
                points = [
                    (x + width * abs(flip_x - u), y + height * abs(flip_y - v)) for u, v in ring
                ]
                ImageDraw.Draw(mask).polygon(
                    [(u - 0.5, v - 0.5) for u, v in points], int(not place)
                )
        rest = ImageStat.Stat(image, mask.point(lambda value: 0 if value else 255))
        image.paste(tuple(map(round, rest.mean)), mask=mask)
    is_whole = (x, y, width, height) == (0, 0, *image.size)
    return image, None if is_whole else crop
