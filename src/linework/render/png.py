"""The PNG of a scene, drawn by resvg from the same markup as the SVG."""

from __future__ import annotations

import base64
import html
import re
from math import sqrt

from linework import limits
from linework.diagnostics import Diagnostic
from linework.render.markup import num
from linework.render.painting import Painting, painting_of, png_painting_of
from linework.render.svg import document, on_background
from linework.scene import Scene
from linework.scene.raster import rasterise
from linework.text import HELVETICA, FontSet

_LONGEST_SIDE = 65_535
"""Past this, browsers and most viewers refuse a picture."""
# resvg needs 8 bytes for a pixel, 10 for a character of markup and 1,000 for a letter that it sets.
_CROWDED_MARKUP, _CROWDED_LETTERS, _CROWDED_ELEMENTS = 10_000_000, 100_000, 10_000
_CROWDED_PIXELS = 16_000_000
_MOST_LETTERS = 300_000
"""More could not be read in so few pixels, and are left out."""

_SVG_IMAGE = re.compile(r'href="data:image/svg\+xml;base64,([^"]*)')
_BITMAP = re.compile(r'(?<=href=")data:image/(?!svg)[^"]*')
_TEXT = re.compile(r"<text .*?</text>")
_BASELINE = re.compile(r' y="([-\d.]+)"(?= font-size)')
"""Browsers put each baseline on a whole pixel, which keeps small text sharp; resvg does not."""


def render_png(scene: Scene, fonts: FontSet, *, scale: float = 1, dark: bool = False) -> bytes:
    """A picture that would be too large is scaled down: `png_notice` says when."""
    painting = png_painting_of(scene, fonts)
    scale = _allowed(painting, scale, _most_pixels(scene, painting))
    # Like Excalidraw, drop the last part of a pixel; stretching to fit would blur every edge.
    width, height = (max(1, int(side * scale + 1e-6)) for side in (painting.width, painting.height))
    view = f"{num(painting.x)} {num(painting.y)} {width / scale:.4f} {height / scale:.4f}"
    attributes = f' viewBox="{view}" width="{width}" height="{height}"'
    content = on_background(scene, painting, dark=dark)
    if _letters(scene) > _MOST_LETTERS:
        content = _TEXT.sub("", content)
    content = _BASELINE.sub(
        lambda y: f' y="{painting.y + round((float(y[1]) - painting.y) * scale) / scale:.3f}"',
        content,
    )
    content = _BITMAP.sub(_readable, content)
    # Text inside an SVG image names fonts that are not here.
    images = map(base64.b64decode, _SVG_IMAGE.findall(content))
    lettered = html.unescape(b"".join(x for x in images if b"<text" in x).decode(errors="ignore"))
    default = fonts.face(HELVETICA) if lettered else None
    faces = dict.fromkeys([*painting.glyphs, *fonts.fallbacks_for(lettered, HELVETICA)])
    if not lettered.isascii():
        content = _SVG_IMAGE.sub(_with_runs_apart, content)
    return rasterise(document(attributes, content, "lw"), faces, default, width * height)


def _with_runs_apart(image: re.Match[str]) -> str:
    from xml.etree import ElementTree  # most drawings hold no such text

    from linework.scene.svg_scripts import with_runs_apart

    try:
        root = ElementTree.fromstring(base64.b64decode(image[1]).lstrip())
        if (changed := with_runs_apart(root)) is root:
            return image[0]
        content = ElementTree.tostring(changed)
    except (SyntaxError, ValueError, LookupError, RecursionError):
        return image[0]
    return image[0].removesuffix(image[1]) + base64.b64encode(content).decode()


def _readable(url: re.Match[str]) -> str:
    from linework.scene.bitmaps import for_resvg  # most drawings hold no bitmap

    return for_resvg(url[0])


def png_notice(scene: Scene, fonts: FontSet, *, scale: float = 1) -> Diagnostic | None:
    """Information for the author, if the PNG comes out smaller than asked, or without its text."""
    painting, losses = painting_of(scene, fonts), []
    pixels = _most_pixels(scene, painting)
    if (allowed := _allowed(painting, scale, pixels)) != scale:
        losses.append(
            f"is drawn at scale {allowed:.2g}, not {scale:g}, to stay within "
            f"{pixels // 10**6} megapixels and {_LONGEST_SIDE:,} pixels a side"
        )
    if _letters(scene) > _MOST_LETTERS:
        losses.append(f"has no text, as there are more than {_MOST_LETTERS:,} characters")
    if not losses:
        return None
    message = f"the PNG {', and '.join(losses)}"
    return Diagnostic("png.scaled_down", message, "info", hint="the SVG keeps every detail")


def _letters(scene: Scene) -> int:
    return sum(len(element["text"]) for element in scene.elements if element["type"] == "text")


def _most_pixels(scene: Scene, painting: Painting) -> int:
    is_crowded = (
        len(scene.elements) > _CROWDED_ELEMENTS
        or len(painting.markup) > _CROWDED_MARKUP
        or _letters(scene) > _CROWDED_LETTERS
    )
    return _CROWDED_PIXELS if is_crowded else limits.PNG_PIXELS


def _allowed(painting: Painting, scale: float, pixels: int) -> float:
    width, height = painting.width, painting.height
    return min(scale, sqrt(pixels / (width * height)), _LONGEST_SIDE / max(width, height))
