"""A theme: built in, or a site's own file that changes some of one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.ir import parse_document
from linework.ir import vocabulary as words
from linework.ir.expanded import Expanded
from linework.ir.explain import validated
from linework.ir.models import Look, Model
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
    classes: dict[str, Look]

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


def _css(color: str) -> str:
    if not Theme.is_css(color):
        raise ValueError(f'"{color[:60]}" is not a colour')
    return color


Color = Annotated[str, AfterValidator(_css)]


class ThemeFile(Model):
    extends: Literal[THEMES] = "classic"  # type: ignore[valid-type]
    canvas: Color | None = None
    text: Color | None = None
    line: Color | None = None
    tint: Annotated[float, Field(ge=0, le=1)] | None = None
    radius: Annotated[float, Field(ge=0, le=32)] | None = None
    colors: dict[str, Color] = Field(default={})
    kinds: dict[words.NodeKind, str] = Field(default={})
    flows: dict[words.Flow, str] = Field(default={})
    classes: dict[str, Look] = Field(default={})


def is_theme_file(name: str) -> bool:
    return name.lower().endswith((".yml", ".yaml", ".json"))


@lru_cache(64)
def built_in_theme(name: str) -> Theme:
    """By its name as people write it: `Nordic Frost` or `nordic-frost`."""
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in THEMES:
        hint = did_you_mean(key, THEMES) or f"use a theme file, or {', '.join(THEMES)}"
        raise DiagramError(Diagnostic("theme.unknown", f'no theme "{name}"', hint=hint))
    return _theme(palettes.BUILT_IN[key])


@lru_cache(16)
def read_theme(text: str) -> Theme:
    document = parse_document(text)
    own = validated(ThemeFile, Expanded(document, document.data or {}))
    base = palettes.BUILT_IN[own.extends]
    changed = own.model_dump(exclude_none=True, include=set(base))
    changed["colors"] = base["colors"] | {name.lower(): c for name, c in own.colors.items()}
    theme = _theme(base | changed)
    unknown = [
        Diagnostic("theme.unknown_color", f'"{color}" is not a colour', "error",
                   *document.position((key, name), of_value=True),
                   hint=did_you_mean(color, theme.colors))
        for key, table in (("kinds", own.kinds), ("flows", own.flows))
        for name, color in table.items()
        if theme.color(color) is None
    ]  # fmt: skip
    if unknown:
        raise DiagramError(*unknown)
    given = own.model_dump(include={"kinds", "flows"})
    kinds, flows = theme.kinds | given["kinds"], theme.flows | given["flows"]
    return replace(theme, kinds=kinds, flows=flows, classes=own.classes)


def _theme(data: dict[str, Any]) -> Theme:
    hues = data["colors"]
    blends = {name: mix(hues[a], hues[b], share) for name, (a, b, share) in palettes.BLENDS.items()}
    whole: dict[str, Any] = dict(
        data, colors=blends | hues, canvas=mix("#ffffff", data["canvas"], 1)
    )
    return Theme(**whole, kinds=palettes.KINDS, flows=palettes.FLOWS, classes={})
