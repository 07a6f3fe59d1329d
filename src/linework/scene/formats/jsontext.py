"""JSON as Excalidraw writes it, read so that writing it again changes no number."""

from __future__ import annotations

import json
import re
from decimal import Decimal
from json.encoder import encode_basestring
from math import isfinite
from typing import Any

_SURROGATE = re.compile("[\ud800-\udfff]")


class _Spelled(float):
    """A number that its file spells otherwise than JavaScript would, such as 1.0 or 1e-05."""

    __slots__ = ("spelling",)
    spelling: str


def _read_float(spelling: str) -> float:
    value = float(spelling)
    if _write_float(value) == spelling:
        return value
    spelled = _Spelled(value)
    spelled.spelling = spelling
    return spelled


def _write_float(value: float) -> str:
    text = repr(value)
    if "e" not in text:
        return text.removesuffix(".0") if value and isfinite(value) else "null" if value else "0"
    if 1e-6 <= abs(value) < 1e21:
        return f"{Decimal(text):f}"
    return text.replace("e-0", "e-")


def loads(text: str) -> Any:
    return json.loads(text, parse_float=_read_float, parse_constant=_read_float)


_SCALARS: dict[type, Any] = {
    str: encode_basestring,
    int: str,
    float: _write_float,
    _Spelled: lambda value: value.spelling,
    bool: lambda value: "true" if value else "false",
    type(None): lambda _: "null",
}


def dumps(value: Any, indent: str = "  ") -> str:
    """What JSON.stringify gives. Requires nesting of bounded depth, which reading ensures."""
    if isinstance(value, str) and value.isascii():
        return encode_basestring(value)
    colon, scalar = ": " if indent else ":", _SCALARS.get

    def write(value: Any, margin: str) -> str:
        inner = margin + indent
        if isinstance(value, dict):
            brackets = "{}"
            items = [
                f"{encode_basestring(key)}{colon}"
                f"{spell(item) if (spell := scalar(type(item))) else write(item, inner)}"
                for key, item in value.items()
            ]
        elif isinstance(value, (list, tuple)):
            brackets = "[]"
            items = [
                spell(item) if (spell := scalar(type(item))) else write(item, inner)
                for item in value
            ]
        else:
            return json.dumps(value, ensure_ascii=False)
        if not items:
            return brackets
        return f"{brackets[0]}{inner}{f',{inner}'.join(items)}{margin}{brackets[1]}"

    text = write(value, "\n" if indent else "")
    return text if text.isascii() else _SURROGATE.sub(lambda half: f"\\u{ord(half[0]):04x}", text)
