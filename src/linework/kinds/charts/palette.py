"""The colours of a chart's series, which readers with any colour vision can tell apart.

They are the theme's hues, each at a fixed lightness. Two hues that look alike to some readers get
lightnesses that are far apart. Charts also name each series beside it, or vary its marker.
"""

from __future__ import annotations

from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache

from linework.notation.contrast import luminance, mix
from linework.notation.themes import Theme

_SERIES = (
    ("blue", 0.23), ("orange", 0.35), ("teal", 0.31), ("pink", 0.13),
    ("yellow", 0.6), ("violet", 0.1), ("gray", 0.5), ("green", 0.08),
)  # fmt: skip
"""A hue, and its relative luminance on a light canvas."""
COLORS = len(_SERIES)
_MOST_SATURATION = 0.8


@lru_cache(256)
def series_color(theme: Theme, index: int) -> str:
    """After the eighth, the colours come again, every other round paler."""
    hue, wanted = _SERIES[index % COLORS]
    color = _at_luminance(theme.colors[hue], 0.17 + wanted if theme.dark else wanted)
    return mix(color, theme.canvas, 0.45) if index // COLORS % 2 else color


def boldest_first(theme: Theme) -> list[int]:
    """The indexes of the colours, by how far they stand out from the canvas."""
    return sorted(range(COLORS), key=lambda index: _SERIES[index][1], reverse=theme.dark)


def _at_luminance(color: str, wanted: float) -> str:
    """With the same hue and saturation. Mixed with black, a pastel would turn grey."""
    hue, _, saturation = rgb_to_hls(*(x / 255 for x in bytes.fromhex(mix("#fff", color, 1)[1:])))
    low, high = 0.0, 1.0
    for _ in range(8):
        lightness = (low + high) / 2
        channels = hls_to_rgb(hue, lightness, min(saturation, _MOST_SATURATION))
        color = "#" + bytes(round(255 * x) for x in channels).hex()
        low, high = (lightness, high) if luminance(color) < wanted else (low, lightness)
    return color
