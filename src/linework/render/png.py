"""The PNG of a scene, drawn by resvg from the same markup as the SVG."""

from __future__ import annotations

import base64
import re
from math import sqrt

from linework import limits
from linework.diagnostics import Diagnostic
from linework.render.captions import HELVETICA
from linework.render.markup import num
from linework.render.painting import Painting, painting_of, png_painting_of
from linework.render.raster import rasterise
from linework.render.svg import document, on_background
from linework.scene import Scene
from linework.text import FontSet

_LONGEST_SIDE = 65_535
"""Past this, browsers and most viewers refuse a picture."""

_SVG_IMAGE = re.compile(r'href="data:image/svg\+xml;base64,([^"]*)')
_BASELINE = re.compile(r' y="([-\d.]+)"(?= font-size)')
"""Browsers put each baseline on a whole pixel, which keeps small text sharp; resvg does not."""


def render_png(scene: Scene, fonts: FontSet, *, scale: float = 1, dark: bool = False) -> bytes:
    """A picture that would be too large is scaled down: `png_notice` says when."""
    painting = png_painting_of(scene, fonts)
    scale = _allowed(painting, scale)
    # Like Excalidraw, drop the last part of a pixel; stretching to fit would blur every edge.
    width, height = (max(1, int(side * scale + 1e-6)) for side in (painting.width, painting.height))
    view = f"{num(painting.x)} {num(painting.y)} {width / scale:.4f} {height / scale:.4f}"
    attributes = f' viewBox="{view}" width="{width}" height="{height}"'
    content = _BASELINE.sub(
        lambda y: f' y="{painting.y + round((float(y[1]) - painting.y) * scale) / scale:.3f}"',
        on_background(scene, painting, dark=dark),
    )
    # Text inside an SVG image names fonts that are not here.
    lettered = any(b"<text" in base64.b64decode(data) for data in _SVG_IMAGE.findall(content))
    default = fonts.runs("a", HELVETICA)[0].face if lettered else None
    svg = document(attributes, content, "lw")
    return rasterise(svg, tuple(painting.glyphs), default, width * height)


def png_notice(scene: Scene, fonts: FontSet, *, scale: float = 1) -> Diagnostic | None:
    """Information for the author, if the PNG comes out smaller than asked."""
    allowed = _allowed(painting_of(scene, fonts), scale)
    if allowed == scale:
        return None
    message = (
        f"the PNG is drawn at scale {allowed:.2g}, not {scale:g}, to stay within "
        f"{limits.PNG_PIXELS // 10**6} megapixels and {_LONGEST_SIDE:,} pixels a side"
    )
    return Diagnostic("png.scaled_down", message, "info", hint="the SVG keeps every detail")


def _allowed(painting: Painting, scale: float) -> float:
    width, height = painting.width, painting.height
    return min(
        scale, sqrt(limits.PNG_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height)
    )
