"""A site's own theme: a file that changes some of a built-in one."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from linework.diagnostics import Diagnostic, DiagramError, did_you_mean
from linework.ir import parse_document
from linework.ir import vocabulary as words
from linework.ir.expanded import Expanded
from linework.ir.explain import validated
from linework.ir.models import Model, StyleClass
from linework.notation import palettes
from linework.notation.themes import THEMES, Theme, key_of, theme_of


def _css(color: str) -> str:
    if not Theme.is_css(color):
        raise ValueError(f'"{color[:60]}" is not a colour')
    return color


Color = Annotated[str, AfterValidator(_css)]
_AS_WRITTEN = BeforeValidator(lambda name: key_of(name) if isinstance(name, str) else name)


class ThemeFile(Model):
    extends: Annotated[Literal[THEMES], _AS_WRITTEN] = "classic"  # type: ignore[valid-type]
    canvas: Color | None = None
    text: Color | None = None
    line: Color | None = None
    tint: Annotated[float, Field(ge=0, le=1)] | None = None
    radius: Annotated[float, Field(ge=0, le=32)] | None = None
    colors: dict[str, Color] = Field(default={})
    kinds: dict[words.NodeKind, str] = Field(default={})
    flows: dict[words.Flow, str] = Field(default={})
    classes: dict[str, StyleClass] = Field(default={})


@lru_cache(16)
def read_theme(text: str) -> Theme:
    document = parse_document(text)
    own = validated(ThemeFile, Expanded(document, document.data or {}))
    base = palettes.BUILT_IN[own.extends]
    changed = own.model_dump(exclude_none=True, include=set(base))
    changed["colors"] = base["colors"] | {name.lower(): c for name, c in own.colors.items()}
    theme = theme_of(base | changed)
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
