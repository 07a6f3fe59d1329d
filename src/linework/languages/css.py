"""The CSS that bears on text, in an HTML label and in Mermaid's `style` statements alike."""

from __future__ import annotations

import re
from typing import Any

from linework.scene.colors import parse_color

ALIGNMENTS = {"left": "left", "start": "left", "center": "center", "right": "right", "end": "right"}
TAG_STYLES: dict[str, dict[str, Any]] = {
    **dict.fromkeys(["b", "strong", "th", "dt", "mark", "h4", "h5", "h6"], {"bold": True}),  # noqa: RUF024
    "i": {"italic": True}, "em": {"italic": True}, "cite": {"italic": True},
    "u": {"underlined": True}, "ins": {"underlined": True},
    "s": {"struck": True}, "del": {"struck": True}, "strike": {"struck": True},
    "code": {"code": True}, "tt": {"code": True}, "kbd": {"code": True}, "pre": {"code": True},
    "sup": {"script": "sup"}, "sub": {"script": "sub"},
    "small": {"size": 0.82}, "big": {"size": 1.2},
    "h1": {"bold": True, "size": 1.5}, "h2": {"bold": True, "size": 1.3},
    "h3": {"bold": True, "size": 1.15},
}  # fmt: skip
"""The fields of a `Style` that an HTML tag sets."""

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
