"""The colours of a chart's series, which readers with any colour vision can tell apart.

They are the theme's hues, each at a fixed lightness. Two hues that look alike to some readers get
lightnesses that are far apart. Charts also name each series beside it, or vary its marker.
"""

from __future__ import annotations

from functools import lru_cache

from linework.notation.contrast import luminance, mix
from linework.notation.themes import Theme

_SERIES = (
    ("blue", 0.19), ("orange", 0.40), ("teal", 0.31), ("pink", 0.13),
    ("yellow", 0.69), ("violet", 0.05), ("gray", 0.54), ("green", 0.07),
)  # fmt: skip
"""A hue, and its relative luminance on a light canvas."""
COLORS = len(_SERIES)
DARK_COLORS = [index for index, (_, wanted) in enumerate(_SERIES) if wanted < 0.15]


@lru_cache(256)
def series_color(theme: Theme, index: int) -> str:
    """After the eighth, the colours come again, every other round paler."""
    hue, wanted = _SERIES[index % COLORS]
    color = _at_luminance(theme.colors[hue], 0.17 + wanted if theme.dark else wanted)
    return mix(color, theme.canvas, 0.45) if index // COLORS % 2 else color


def _at_luminance(color: str, wanted: float) -> str:
    is_lighter = wanted > luminance(color)
    pole, low, high = "#ffffff" if is_lighter else "#000000", 0.0, 1.0
    for _ in range(7):
        share = (low + high) / 2
        falls_short = (luminance(mix(color, pole, share)) < wanted) == is_lighter
        low, high = (share, high) if falls_short else (low, share)
    return mix(color, pole, (low + high) / 2)
