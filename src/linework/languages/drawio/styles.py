"""A cell's style: the keys of its `style` attribute, over those of the styles that it names."""

from __future__ import annotations

import re
from math import isfinite

from linework.scene.colors import parse_color, to_hex

FARTHEST = 1e6

_SHAPE = "shape=rectangle;fillColor=default;strokeColor=default;fontSize=12"
_EDGE = (
    "shape=connector;strokeColor=default;endArrow=classic;rounded=1;fontSize=11;"
    "labelBackgroundColor=default"
)
_TEXT = "fillColor=none;strokeColor=none;gradientColor=none;align=left;verticalAlign=top"
_LABEL = "shape=label;fontStyle=1;align=left;spacingLeft=52;imageWidth=42;imageHeight=42;rounded=1"
_BELOW = "verticalAlign=top;verticalLabelPosition=bottom;labelBackgroundColor=default"
_NAMED = {
    "text": _TEXT,
    "edgeLabel": f"{_TEXT};labelBackgroundColor=default;fontSize=11",
    "label": _LABEL,
    "icon": f"{_LABEL};{_BELOW};align=center;imageAlign=center;fontStyle=0;spacing=0;"
    "spacingLeft=0;spacingTop=6;imageWidth=48;imageHeight=48",
    "group": "fillColor=none;strokeColor=none;gradientColor=none;verticalAlign=top",
    "swimlane": "shape=swimlane;fontStyle=1;startSize=23",
    "ellipse": "shape=ellipse;perimeter=ellipsePerimeter",
    "rhombus": "shape=rhombus;perimeter=rhombusPerimeter",
    "triangle": "shape=triangle;perimeter=trianglePerimeter",
    "line": "shape=line;strokeWidth=4;verticalAlign=top;spacingTop=8;labelBackgroundColor=default",
    "image": f"shape=image;{_BELOW}",
    "arrow": "shape=arrow;edgeStyle=none;fillColor=default",
}
_LIGHT_DARK = re.compile(r"light-dark\(\s*+((?>[^,()]++|\([^()]*+\))++)")


def number(text: str | None, default: float = 0) -> float:
    """Finite and bounded, whatever was written."""
    try:
        value = float(text.removesuffix("px") if text else default)
    except ValueError:
        return float(default)
    return max(-FARTHEST, min(value, FARTHEST)) if isfinite(value) else float(default)


def css_color(text: str, opacity: float = 1) -> str | None:
    """In hexadecimal, and the light one of a pair. None for what is no colour, or is unseen."""
    pair = _LIGHT_DARK.match(text)
    text = (pair[1] if pair else text).strip()
    color = parse_color(text) or parse_color(f"#{text}")
    alpha = round(255 * color[3] * max(0, min(opacity, 1))) if color else 0
    return to_hex(color) + (f"{alpha:02x}" if alpha < 255 else "") if color and alpha else None


class CellStyle(dict[str, str]):
    def number(self, key: str, default: float = 0) -> float:
        return number(self.get(key), default)

    def flag(self, key: str, default: bool = False) -> bool:
        return self[key] not in ("0", "false", "none", "") if key in self else default

    def color(self, key: str, usual: str, opacity: float = 1) -> str | None:
        """`usual` is what the value "default" stands for."""
        value = self.get(key, "none")
        if value in ("strokeColor", "fillColor", "fontColor"):
            value = self.get(value, "none")
        return (
            None if value == "none" else css_color(usual if value == "default" else value, opacity)
        )


def parse_style(text: str, *, is_edge: bool) -> CellStyle:
    style = CellStyle()
    for entry in f"{_EDGE if is_edge else _SHAPE};{text}".replace(";base64,", ",").split(";"):
        key, equals, value = entry.strip().partition("=")
        if equals:
            style[key.strip()] = value.strip()
        elif key in _NAMED:
            style.update(each.partition("=")[::2] for each in _NAMED[key].split(";"))
    return style
