"""Detect a scene's style, so that new elements match it, and recolour its items."""

from __future__ import annotations

from collections import Counter
from colorsys import rgb_to_hsv
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from linework.editing.scene.model import Canvas, CanvasError
from linework.ir.models import Item
from linework.notation import THEMES, SceneBuilder, Theme, built_in_theme
from linework.notation.builder import LABEL
from linework.notation.contrast import luminance, mix
from linework.notation.paint import Paint
from linework.scene import Element
from linework.scene.colors import parse_color
from linework.scene.element_types import FRAMES, SHAPES

SAMPLE = 60
"""How many of the topmost elements are sampled to detect the drawing's style."""
_HUES = (
    (14, "red"), (38, "orange"), (68, "yellow"), (160, "green"), (190, "teal"), (245, "blue"),
    (295, "violet"), (345, "pink"), (361, "red"),
)  # fmt: skip
"""Each name holds up to that many degrees round the colour wheel."""


class SceneStyle(NamedTuple):
    theme: Theme
    roughness: float
    font: int | None
    font_size: float


def style_of(canvas: Canvas) -> SceneStyle:
    sample = list(canvas)[-SAMPLE:]
    shapes = [e for e in sample if e["type"] in SHAPES]
    texts = [e for e in sample if e["type"] == "text"]
    labels = [
        e for e in texts if e["containerId"] in canvas and "points" not in canvas[e["containerId"]]
    ]
    freehand = any(e["type"] == "freedraw" for e in sample)
    return SceneStyle(
        _theme_on(canvas.background, _commonest(labels or texts, "strokeColor", "")),
        _commonest([e for e in shapes if e["width"] > 24], "roughness", int(freehand)),
        _commonest(labels or texts, "fontFamily", None),
        min(max(_commonest(labels, "fontSize", LABEL), LABEL), 36),
    )


def builder_for(canvas: Canvas, style: SceneStyle) -> SceneBuilder:
    """An empty builder that draws in this canvas's style."""
    builder = SceneBuilder(style.theme, canvas.fonts, sketch=bool(style.roughness))
    builder.font = style.font or builder.font
    return builder


def check_colors(builder: SceneBuilder) -> None:
    for found in builder.diagnostics:
        if found.code == "style.unknown_color":
            raise CanvasError("invalid_arguments", found.text)


def _commonest(elements: list[Element], key: str, default: Any) -> Any:
    counts = Counter(element[key] for element in elements)
    return max(counts, key=counts.__getitem__, default=default)


@lru_cache(64)
def _theme_on(background: str, text_color: str) -> Theme:
    canvas = mix("#ffffff", background, 1)
    fitting = [theme for theme in map(built_in_theme, THEMES) if theme.canvas == canvas]
    if fitting:
        return next((theme for theme in fitting if theme.text == text_color), fitting[0])
    like = built_in_theme("minimal-dark" if luminance(canvas) < 0.18 else "classic")
    return replace(like, canvas=canvas)


def hue_of(canvas: Canvas, key: str) -> str | None:
    """The plain name of an item's colour; nothing for black, white and grey."""
    body = body_of(canvas, key)
    stroke, fill = body["strokeColor"], body["backgroundColor"]
    if stroke in _theme_hues():
        return _theme_hues()[stroke]
    shows_fill = body["type"] not in ("arrow", "text") and not canvas.tag(key)
    return _hue(stroke, 0.3) or (_hue(fill, 0.13) if shows_fill else None)


@cache
def _theme_hues() -> dict[str, str | None]:
    """The dark themes' colours are too pale to tell by their saturation."""
    dark = [theme for theme in map(built_in_theme, THEMES) if theme.dark]
    named = ((name, color) for theme in dark for name, color in theme.colors.items())
    return {color: None if name in ("gray", "slate") else _hue(color, 0) for name, color in named}


@lru_cache(1024)
def _hue(color: str, least_saturation: float) -> str | None:
    red, green, blue, alpha = parse_color(color) or (0, 0, 0, 0)
    hue, saturation, value = rgb_to_hsv(red / 255, green / 255, blue / 255)
    if alpha < 0.05 or saturation < least_saturation or value < 0.3:
        return None
    return next(name for limit, name in _HUES if hue * 360 < limit)


def body_of(canvas: Canvas, key: str) -> Element:
    """What shows an item's shape: itself, or the drawn part under an invisible outline."""
    element = canvas[key]
    if element["strokeColor"] != "transparent":
        return element
    parts = (canvas[other] for other in canvas.followers(key))
    return next((part for part in parts if part["type"] == "line"), element)


def repaint(
    canvas: Canvas, key: str, builder: SceneBuilder, look: Item, default: str | None
) -> None:
    """Colour an item and its parts. `default` is its colour if `look` names none."""
    element, behind = canvas[key], canvas.background
    if element["type"] in (*FRAMES, "image"):
        return
    behind = mix("#ffffff", behind, 1)
    hollow = element["backgroundColor"] == "transparent" or element["type"] == "arrow"
    if element["type"] == "text" or ("points" in element and hollow):
        plain = builder.theme.text if element["type"] != "arrow" else ""
        paint = builder.edge_paint(key, look, default or plain, behind)
    elif has_contents(canvas, key):
        # A wash, which cannot hide what is drawn in it whatever the order of painting.
        tinted = look.model_copy(update={"color": look.color or default})
        paint = builder.group_paint(key, tinted, behind)
    else:
        paint = builder.node_paint(key, look, default or "blue", behind)
    check_colors(builder)
    body = body_of(canvas, key)
    for each in key, *canvas.followers(key):
        canvas.set(each, **_colors(canvas, canvas[each], key, body, paint))


def is_container(canvas: Canvas, key: str) -> bool:
    """Whether a shape can hold others. One with its label in the middle cannot."""
    label = canvas.label(key)
    return not label or label["verticalAlign"] != "middle"


def has_contents(canvas: Canvas, key: str) -> bool:
    """Whether it is a container with something in it."""
    return is_container(canvas, key) and bool(canvas.inside(key))


def _colors(canvas: Canvas, part: Element, key: str, body: Element, paint: Paint) -> dict[str, str]:
    if part["type"] == "text":
        return {"strokeColor": paint.text if part is canvas.label(key) else paint.muted}
    colors = {}
    if part["strokeColor"] != "transparent":
        colors["strokeColor"] = paint.stroke
    is_plain = part["id"] == key and "points" not in part and len(canvas.followers(key)) <= 1
    fill = part["backgroundColor"]
    if part["type"] != "arrow" and (fill != "transparent" or (is_plain and colors)):
        is_accent = fill != body["backgroundColor"] != "transparent"
        is_ink = fill == part["strokeColor"] and canvas.tag(key)
        colors["backgroundColor"] = (
            paint.stroke if is_ink else paint.accent if is_accent else paint.fill
        )
        colors["fillStyle"] = "solid"
    return colors
