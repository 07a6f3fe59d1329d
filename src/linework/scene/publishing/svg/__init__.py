"""Reduces an SVG image to what it shows.

    styles.py     applies its style sheets, so that no selector, class or unused rule is left
    markup.py     keeps only the elements and attributes that draw something
    parts.py      numbers what can be left out one by one
    probing.py    draws it, to find the shapes, words and pixels that cannot be seen
    labels.py     gives HTML labels the text that html_layout.py sets, and blanks covered words
    covering.py   blanks a partly hidden label whole, if html_limits.py does not trust that text

It stays an SVG wherever leaving those out keeps its look. Otherwise it is turned into pixels.
"""

from __future__ import annotations

import re
from functools import lru_cache
from math import sqrt
from xml.etree.ElementTree import Element

from PIL import Image

from linework.scene import bitmaps
from linework.scene.curves import Point
from linework.scene.publishing.svg import covering, labels, markup, probing
from linework.scene.publishing.svg.parts import Parts
from linework.scene.publishing.svg.styles import is_filtered

ICON_SIDE = 128
"""A picture up to this size is taken to hide nothing under a badge."""

_SHARPNESS, _MOST_PIXELS = 3, 8_000_000
_NUMBER = re.compile(r"\d+\.?\d*")


@lru_cache(256)
def public_svg(url: str, size: Point | None = None) -> str:
    """`size` is that of the box in which it is shown, by default one of its own proportions.

    Raises one of `bitmaps.UNREADABLE` for a damaged file.
    """
    root = markup.parse(url)
    size = size or _proportions(root)
    covering.blank_partly_hidden(root, size, labels.add_fallbacks(root))
    if not _remove_unseen(root, size):
        drawn = bitmaps.opened(pixels := as_pixels(url, size))
        return around(bitmaps.without_hidden_data(pixels), drawn.size)
    for element in root.iter():
        for key in ("href", "src"):
            if (inner := element.get(key, "")).startswith("data:"):
                element.set(key, _public_picture(inner))
    return markup.data_url(root)


def as_pixels(
    url: str, size: Point, crop: dict[str, float] | None = None, hidden: Image.Image | None = None
) -> str:
    """A PNG of it, or of a crop in Excalidraw's terms, as a data URL.

    `hidden` is a mask of the whole picture, which is white where that is cropped or covered.
    """
    root = markup.parse(url)
    whole = (crop["naturalWidth"], crop["naturalHeight"]) if crop else size
    covering.blank_partly_hidden(root, whole, labels.add_fallbacks(root), hidden)
    scale = min(_SHARPNESS, sqrt(_MOST_PIXELS / (size[0] * size[1] + 1)))
    width, height = (max(1, min(round(side * scale), 30_000)) for side in size)
    return bitmaps.as_url(probing.draw(root, (width, height), crop), "png")


def around(url: str, size: Point) -> str:
    """An SVG that shows a bitmap. Unlike the bitmap, it darkens with the page, as line art does."""
    return bitmaps.as_url(markup.showing(url, size).encode(), "svg+xml")


def has_more_than_shapes(url: str) -> bool:
    return any(x.tag in ("text", "image", "foreignObject") for x in markup.parse(url).iter())


def _remove_unseen(root: Element, size: Point) -> bool:
    """False if hidden things cannot be taken out without changing the picture, or in good time."""
    parts = Parts(root)
    numbers = set(range(len(parts.elements)))
    probe = probing.Probe(root, size, len(numbers))
    # What a `<use>` draws takes its colour, unless it has its own, so each kind needs a drawing.
    kinds = filter(None, (numbers - parts.defined, parts.defined))
    doubtful = numbers.difference(*map(probe.proven, kinds))
    # Doubtful shapes are mostly unseen and doubtful words mostly thin, so they are tried apart.
    ordered = sorted(doubtful, key=lambda number: (parts.elements[number] in parts.words, number))
    if (unseen := probe.unseen(ordered)) is None:
        return False
    # Words under a blur change the picture, and still cannot be read.
    filtered = {x for each in root.iter() if is_filtered(each) for x in each.iter()}
    if not (filtered & parts.words).isdisjoint(parts.elements[n] for n in doubtful - unseen):
        return False
    images = {n: x for n, x in enumerate(parts.elements) if x.tag == "image" and n not in unseen}
    sizes = {n: own for n, x in images.items() if (own := _large(x))}
    masks = probe.hidden_pixels(sizes) if sizes else {}
    for number, mask in masks.items():
        if (url := images[number].attrib["href"]).startswith(markup.URL_START):
            return False
        image = bitmaps.upright(original := bitmaps.opened(url))
        bitmaps.blank(image, mask.resize(image.size, 0), rim=max(image.size) // 50)
        images[number].set("href", bitmaps.data_url(image, original))
    parts.remove(unseen, partly_hidden=masks)
    markup.prune(root)
    return not (unseen or masks) or probe.looks_like(root)


def _public_picture(url: str) -> str:
    try:
        return (public_svg if url.startswith(markup.URL_START) else bitmaps.without_hidden_data)(
            url
        )
    except bitmaps.UNREADABLE:
        return ""


def _proportions(root: Element) -> Point:
    box = _NUMBER.findall(root.get("viewBox", ""))[2:]
    sides = box or _NUMBER.findall(f"{root.get('width')} {root.get('height')}")
    width, height = map(float, sides) if len(sides) == 2 else (1, 1)
    scale = 2 * ICON_SIDE / max(width, height, 0.01)
    return width * scale, height * scale


def _large(image: Element) -> Point | None:
    """The size of the picture in an `<image>`, if it is more than an icon."""
    url = image.get("href", "")
    try:
        if url.startswith(markup.URL_START):
            return _proportions(markup.parse(url)) if has_more_than_shapes(url) else None
        size = bitmaps.opened(url).size
    except bitmaps.UNREADABLE:
        return None
    return size if max(size) > ICON_SIDE else None
