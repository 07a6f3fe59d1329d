"""Reduces an image to the pixels that show: cropped, blank where covered, and without metadata."""

from __future__ import annotations

from functools import lru_cache
from hashlib import sha1
from itertools import starmap
from math import ceil, floor
from typing import Any

from PIL import Image, ImageChops, ImageDraw

from linework.scene import bitmaps
from linework.scene.curves import Point
from linework.scene.element_types import Element
from linework.scene.publishing import svg

Polygons = list[list[list[Point]]]

_SVG = "data:image/svg+xml;base64,"
_MASK_SIZE = 1000, 1000
_RIM = 5
"""How far under its edge a cover may let the image be glimpsed, in the canvas's pixels."""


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
        return bitmaps.without_hidden_data(url), None
    original = bitmaps.opened(url)
    image, crop = _cut(bitmaps.upright(original), element, hidden)
    return bitmaps.data_url(image, original), crop


def _vector(element: Element, url: str, hidden: Polygons) -> tuple[str, dict[str, float] | None]:
    """An SVG cannot be cut, so it is drawn. An icon with a badge on it has nothing to hide."""
    size, crop = (element["width"], element["height"]), element["crop"]
    hides_something = hidden and (max(size) > svg.ICON_SIDE or svg.has_more_than_shapes(url))
    if not (crop or hides_something):
        return svg.public_svg(url, size), None
    drawn = bitmaps.opened(svg.as_pixels(url, size, crop, _unseen(element, hidden)))
    image, _ = _cut(bitmaps.upright(drawn), element | {"crop": None}, hidden)
    return svg.around(bitmaps.data_url(image, drawn), image.size), None


def _cut(
    image: Image.Image, element: Element, hidden: Polygons
) -> tuple[Image.Image, dict[str, float] | None]:
    """The image, and the crop that is left: Excalidraw crops by fractions of a pixel."""
    x, y, width, height = _shown_part(element, image.size)
    if crop := element["crop"]:
        left, top = floor(x + 1e-6), floor(y + 1e-6)
        right, bottom = ceil(x + width - 1e-6), ceil(y + height - 1e-6)
        image = image.crop((left, top, min(right, image.width), min(bottom, image.height)))
        x, y = max(0, x - left), max(0, y - top)
        crop = {"x": x, "y": y, "width": width, "height": height}
        crop |= {"naturalWidth": image.width, "naturalHeight": image.height}
    if hidden:
        mask = _mask(element, hidden, image.size, (x, y, width, height))
        bitmaps.blank(image, mask, ceil(_RIM * width / max(element["width"], 1)))
    is_whole = (x, y, width, height) == (0, 0, *image.size)
    return image, None if is_whole else crop


def _shown_part(element: Element, size: tuple[int, int]) -> tuple[float, float, float, float]:
    """The place and size of what the element's crop leaves of an image that has this size."""
    if not (crop := element["crop"]):
        return 0.0, 0.0, float(size[0]), float(size[1])
    across, down = size[0] / crop["naturalWidth"], size[1] / crop["naturalHeight"]
    return crop["x"] * across, crop["y"] * down, crop["width"] * across, crop["height"] * down


def _unseen(element: Element, hidden: Polygons) -> Image.Image:
    """A mask of the whole image, which is white where it is cropped or covered."""
    x, y, width, height = _shown_part(element, _MASK_SIZE)
    covered = _mask(element, hidden, _MASK_SIZE, (x, y, width, height))
    cropped = Image.new("L", covered.size, 255)
    ImageDraw.Draw(cropped).rectangle((x, y, x + width, y + height), 0)
    return ImageChops.lighter(covered, cropped)


def _mask(
    element: Element, hidden: Polygons, size: tuple[int, int], shown: tuple[float, ...]
) -> Image.Image:
    """White where the image is covered. `shown` is as from `_shown_part`."""
    x, y, width, height = shown
    flip_x, flip_y = (sign < 0 for sign in element["scale"])

    def in_pixels(u: float, v: float) -> Point:
        return x + width * abs(flip_x - u) - 0.5, y + height * abs(flip_y - v) - 0.5

    mask = Image.new("L", size)
    # A polygon may lie in another's hole, so the widest is drawn first.
    for rings in sorted(hidden, key=lambda rings: min(rings[0])):
        for place, ring in enumerate(rings):
            ImageDraw.Draw(mask).polygon([*starmap(in_pixels, ring)], 0 if place else 255)
    return mask
