"""Tells a logo, which keeps its colours on a dark page, from line art, which turns light."""

from __future__ import annotations

import re
from base64 import b64decode
from functools import lru_cache
from typing import Literal

from linework.scene.colors import parse_color

Artwork = Literal["line art", "logo", "logo with dark parts"]

_PAINT = re.compile(r"""(?:fill|stroke|stop-color)\s*(?:=\s*["']|:)\s*([^"';}<>]+)""")
_LABEL_COLOR = re.compile(r'<svg [^>]*?\bcolor="([^"]*)"')
_GREY, _DARK = 40, 70
"""Out of 255: how far a grey's red, green and blue lie apart, and how bright a dark colour is."""


@lru_cache(256)
def artwork_of(url: str) -> Artwork:
    """Of an icon's SVG. Its root has the colour of its label, which is not one of its own."""
    svg = b64decode(url.partition(",")[2]).decode(errors="replace")
    paints = {paint.strip() for paint in _PAINT.findall(svg)} - set(_LABEL_COLOR.findall(svg))
    colors = [color[:3] for paint in paints if (color := parse_color(paint)) and color[3]]
    if "<image" not in svg and all(max(color) - min(color) < _GREY for color in colors):
        return "line art"
    is_dark = "currentColor" in paints or any(max(color) < _DARK for color in colors)
    return "logo with dark parts" if is_dark else "logo"
