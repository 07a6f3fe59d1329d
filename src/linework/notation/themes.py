"""A theme: the colours of a diagram, and the built-in ones by name."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.ir.models import StyleClass
from linework.notation import palettes
from linework.notation.contrast import luminance, mix
from linework.scene.colors import parse_color

THEMES = tuple(palettes.BUILT_IN)


@dataclass(frozen=True, slots=True, eq=False)
class Theme:
    canvas: str
    text: str
    line: str
    tint: float
    """How much of a node's colour its fill takes."""
    radius: float
    colors: dict[str, str]
    kinds: dict[str, str]
    flows: dict[str, str]
    classes: dict[str, StyleClass]

    @property
    def dark(self) -> bool:
        """A dark theme paints its own canvas, and is never inverted."""
        return luminance(self.canvas) < 0.18

    @staticmethod
    def is_css(color: str) -> bool:
        return parse_color(color) is not None

    def color(self, name: str) -> str | None:
        """One of the theme's colours by its name, or any CSS colour."""
        found = self.colors.get(name.lower().replace("grey", "gray"), name)
        return found if self.is_css(found) else None


def is_theme_file(name: str) -> bool:
    return name.lower().endswith((".yml", ".yaml", ".json"))


def key_of(name: str) -> str:
    """Of a theme's name as people write it: `Nordic Frost` or `nordic-frost`."""
    return "-".join(name.lower().replace("_", " ").split())


@lru_cache(64)
def built_in_theme(name: str) -> Theme:
    key = key_of(name)
    if key not in THEMES:
        hint = did_you_mean(key, THEMES) or f"use a theme file, or {', '.join(THEMES)}"
        raise DiagramError(Diagnostic("theme.unknown", f'no theme "{name}"', hint=hint))
    return theme_of(palettes.BUILT_IN[key])


def theme_of(data: dict[str, Any]) -> Theme:
    """From the form that `palettes` has."""
    hues = data["colors"]
    blends = {name: mix(hues[a], hues[b], share) for name, (a, b, share) in palettes.BLENDS.items()}
    whole: dict[str, Any] = dict(
        data, colors=blends | hues, canvas=mix("#ffffff", data["canvas"], 1)
    )
    return Theme(**whole, kinds=palettes.KINDS, flows=palettes.FLOWS, classes={})
