"""Reads Iconify's JSON format: https://iconify.design/docs/types/iconify-json.html"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from functools import cached_property
from math import isfinite
from typing import Any

from linework.diagnostics import Diagnostic, DiagramError
from linework.files import as_text
from linework.icons.sets import IconSet

_BOX = {"left": 0, "top": 0, "width": 16, "height": 16}
_FILLED_SHAPES = frozenset(["path", "rect", "circle", "ellipse", "polygon", "text", "use"])


class IconifySet(IconSet):
    def __init__(self, content: bytes) -> None:
        """Raises `DiagramError` if it is no icon set. Each icon is checked when it is read."""
        try:
            data = json.loads(as_text(content))
        except json.JSONDecodeError as error:
            raise _invalid(f"not JSON: {error.msg}", error.lineno) from None
        except (RecursionError, ValueError):
            raise _invalid("its JSON is nested too deeply, or has an endless number") from None
        match data:
            case {"prefix": str(prefix), "icons": dict(icons)}:
                aliases = data.get("aliases") if isinstance(data.get("aliases"), dict) else {}
                self.prefix = prefix.lower()
                self._icons: dict[str, Any] = icons
                self._entries: dict[str, Any] = aliases | icons
                self._box = {key: data.get(key, default) for key, default in _BOX.items()}
            case _:
                raise _invalid('not an Iconify icon set: it needs a "prefix" and "icons"')

    @cached_property
    def names(self) -> Collection[str]:
        """An alias that turns or resizes its parent is an icon of its own."""
        return {name: None for name in self._entries if name not in self.aliases}

    @cached_property
    def aliases(self) -> Mapping[str, str]:
        return {
            name: entry["parent"]
            for name, entry in self._entries.items()
            if isinstance(entry, dict)
            and name not in self._icons
            and entry.keys() - {"hidden"} == {"parent"}
            and isinstance(entry["parent"], str)
            and entry["parent"] in self._icons
        }

    def read(self, name: str) -> bytes:
        try:
            return _svg(self._merged(name)).encode()
        except (LookupError, TypeError, ValueError, ArithmeticError, SyntaxError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise _invalid(f'the icon "{self.prefix}/{name}" is damaged: {cause}') from None

    def _merged(self, name: str) -> dict[str, Any]:
        """An alias overrides its parent's box, while their turns and flips add up."""
        chain = [name]
        while chain[-1] not in self._icons:
            if (parent := self._entries[chain[-1]]["parent"]) in chain:
                raise ValueError("its aliases lead round in a circle")
            chain.append(parent)
        entries = [dict(self._entries[each]) for each in reversed(chain)]
        merged = self._box | {key: value for entry in entries for key, value in entry.items()}
        for key, period in (("rotate", 4), ("hFlip", 2), ("vFlip", 2)):
            merged[key] = sum(int(entry.get(key, 0)) for entry in entries) % period
        return merged


def _svg(icon: dict[str, Any]) -> str:
    left, top, width, height = (float(icon[key]) for key in _BOX)
    body, box = icon["body"], (left, top, width, height)
    if not (isinstance(body, str) and all(map(isfinite, box)) and min(width, height) > 0):
        raise ValueError("it needs SVG as its body, and a size above 0")
    if icon["rotate"] or icon["hFlip"] or icon["vFlip"]:
        # Flipped first and then turned, both about its middle.
        across, down = (height, width) if icon["rotate"] % 2 else (width, height)
        steps = (
            f"translate({across / 2:g} {down / 2:g}) rotate({90 * icon['rotate']}) "
            f"scale({1 - 2 * icon['hFlip']} {1 - 2 * icon['vFlip']}) "
            f"translate({-left - width / 2:g} {-top - height / 2:g})"
        )
        body, box = f'<g transform="{steps}">{body}</g>', (0, 0, across, down)
    attributes = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    attributes += ' viewBox="{:g} {:g} {:g} {:g}"'.format(*box)
    # Iconify marks what takes the text's colour. What else has no fill is black, as in any SVG.
    if "currentColor" not in body and _has_unfilled_shape(f"<svg {attributes}>{body}</svg>"):
        attributes += ' fill="#000"'
    return f"<svg {attributes}>{body}</svg>"


def _has_unfilled_shape(svg: str) -> bool:
    from xml.etree import ElementTree

    waiting = [ElementTree.fromstring(svg)]
    for element in waiting:
        tag = element.tag.rpartition("}")[2]
        if "fill" not in element.attrib and tag not in ("defs", "clipPath", "mask"):
            if tag in _FILLED_SHAPES:
                return True
            waiting += element
    return False


def _invalid(message: str, line: int = 1) -> DiagramError:
    return DiagramError(Diagnostic("icon.invalid", message, line=line))
