"""The CSS that bears on text, in a `style` attribute and in Mermaid's `style` statements alike."""

from __future__ import annotations

import re
from typing import Any

from linework.scene.colors import parse_color

ALIGNMENTS = {"left": "left", "start": "left", "center": "center", "right": "right", "end": "right"}

_ZERO = re.compile(r"(?:0++\.?0*+|\.0++) ?(?:px|pt|r?em|%)?")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d++)?|\.\d++) ?(px|pt|r?em|%)")
_PER_UNIT = {"px": 1 / 16, "pt": 1 / 12, "em": 1, "rem": 1, "%": 0.01}
_SIZES = {
    "xx-small": 0.6, "x-small": 0.7, "small": 0.82, "smaller": 0.82, "medium": 1.0,
    "large": 1.13, "larger": 1.2, "x-large": 1.5, "xx-large": 2.0,
}  # fmt: skip


def is_zero(value: str) -> bool:
    return bool(_ZERO.fullmatch(value))


def is_unseen(color: str) -> bool:
    parsed = parse_color(color)
    return color == "none" or bool(parsed and not parsed[3])


def hides_all(key: str, value: str) -> bool:
    if key == "opacity":
        return is_zero(value)
    return (key, value) in (
        ("display", "none"),
        ("visibility", "hidden"),
        ("visibility", "collapse"),
    )


def hides_text(key: str, value: str) -> bool:
    return (key == "color" and is_unseen(value)) or (key == "font-size" and is_zero(value))


def font_style(key: str, value: str) -> dict[str, Any] | None:
    """The fields of a `Style` that a declaration sets, if it is one about the font."""
    if key == "font-weight":
        return {"bold": value in ("bold", "bolder", "600", "700", "800", "900")}
    if key == "font-style":
        return {"italic": value in ("italic", "oblique")}
    if key in ("text-decoration", "text-decoration-line"):
        return {"underlined": "underline" in value, "struck": "line-through" in value}
    if key == "font-family" and re.search("mono|courier|consolas", value):
        return {"code": True}
    return None


def font_size(value: str) -> float | None:
    """As a multiple of the usual size."""
    length = _LENGTH.fullmatch(value)
    return float(length[1]) * _PER_UNIT[length[2]] if length else _SIZES.get(value)
