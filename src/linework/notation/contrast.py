"""Colour arithmetic that keeps text and lines legible, on a light page and on a dark one."""

from __future__ import annotations

from functools import lru_cache
from math import pow

from linework.scene.colors import Color, darken, parse_color

TEXT, LINE = 4.5, 3.0
"""WCAG's least contrast for each."""

DARK_PAGE = "#1e2129"
"""Material's. A white canvas is left out on a page, so this is what shows through in the dark."""


def _rgba(color: str) -> Color:
    return parse_color(color) or (0, 0, 0, 0)


def _hex(*channels: float) -> str:
    return f"#{bytes(map(round, channels)).hex()}"


@lru_cache(4096)
def mix(start: str, end: str, share: float) -> str:
    """The opaque colour `share` of the way to `end`, whose own transparency shortens the way."""
    (r, g, b, _), (red, green, blue, alpha) = _rgba(start), _rgba(end)
    return _hex(*[x + (y - x) * share * alpha for x, y in ((r, red), (g, green), (b, blue))])


def is_clear(color: str) -> bool:
    return not _rgba(color)[3]


def translucent(color: str, alpha: float) -> str:
    return _hex(*_rgba(color)[:3], 255 * alpha)


@lru_cache(4096)
def in_the_dark(color: str) -> str:
    return _hex(*darken(_rgba(color))[:3])


@lru_cache(4096)
def luminance(color: str) -> float:
    r, g, b = [_linear(channel / 255) for channel in _rgba(color)[:3]]
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def _linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else pow((channel + 0.055) / 1.055, 2.4)


def ratio(a: str, b: str) -> float:
    low, high = sorted((luminance(a), luminance(b)))
    return (high + 0.05) / (low + 0.05)


@lru_cache(4096)
def contrast(color: str, backdrop: str, inverts: bool) -> float:
    """The lower of the light and the dark page's contrast."""
    light = ratio(color, backdrop)
    if not inverts:
        return light
    behind = DARK_PAGE if backdrop == "#ffffff" else in_the_dark(backdrop)
    return min(light, ratio(in_the_dark(color), behind))


@lru_cache(4096)
def legible(color: str, backdrop: str, least: float, inverts: bool) -> str:
    """`color`, moved towards black or white only as far as it must to stand out."""
    pole = max("#000000", "#ffffff", key=lambda each: contrast(each, backdrop, inverts))
    shades = (mix(mix(backdrop, color, 1), pole, step / 25) for step in range(25))
    return next((each for each in shades if contrast(each, backdrop, inverts) >= least), pole)
