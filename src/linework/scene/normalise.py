"""Turn stored elements, of any age and in any state of repair, into ones that can be drawn.

Guarantees: each field that drawing reads is present, of the right type, and finite and bounded if
it is a number. Sizes are not negative. Lines have two points or more, the first at their origin.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any

from linework.scene.curves import box_around
from linework.scene.element_types import FRAMES, LINEAR, Element
from linework.scene.formats.wiki_links import from_wiki_link
from linework.scene.safety import safe_link
from linework.source import with_line_feeds
from linework.text import FAMILIES, family, font_set

FARTHEST = 1e7
"""Beyond this, a renderer's single precision cannot tell one pixel from the next."""

_WORDS = {
    "strokeColor": "#1e1e1e",
    "backgroundColor": "transparent",
    "fillStyle": "solid",
    "strokeStyle": "solid",
    "frameId": None,
}
_OLD_FONT = re.compile(r"(\d{1,4}(?:\.\d+)?)\w* (.*)")


def number(value: Any, default: float, low: float = -FARTHEST, high: float = FARTHEST) -> float:
    """`value`, held between the limits, if it is a number. NaN is the one unequal to itself."""
    if isinstance(value, (int, float)) and value == value and not isinstance(value, bool):
        return low if value < low else high if value > high else value
    return default


def string(value: Any, default: str | None = None) -> Any:
    return value if value and isinstance(value, str) else default


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def normalise(stored: Element, kind: str, spare_id: str) -> Element | None:
    """A complete copy of `stored`, or nothing when Excalidraw would not show it."""
    get = stored.get
    x, y = number(get("x"), 0), number(get("y"), 0)
    width, height = number(get("width"), 0), number(get("height"), 0)
    element = stored | {key: string(get(key), default) for key, default in _WORDS.items()}
    element |= {
        "type": kind,
        "id": string(get("id"), spare_id),
        "x": x + min(width, 0),
        "y": y + min(height, 0),
        "width": abs(width),
        "height": abs(height),
        "angle": number(get("angle"), 0),
        "strokeWidth": number(get("strokeWidth"), 2, 0, 1000) or 2,
        "roughness": number(get("roughness"), 1, 0, 20),
        "opacity": number(get("opacity"), 100, 0, 100),
        # Excalidraw draws seed 0 differently each time; a build must not.
        "seed": int(number(get("seed"), 1, -(2**53), 2**53)) or 1,
        "roundness": _roundness(stored),
        "link": safe_link(from_wiki_link(get("link"))),
        "groupIds": [group for group in _items(get("groupIds")) if string(group)],
        "boundElements": _bound(stored),
    }
    if not isinstance(get("customData"), dict):
        element.pop("customData", None)
    if kind != "text":
        for key in "text", "originalText", "containerId":
            element.pop(key, None)
    if kind in LINEAR or kind == "freedraw":
        return _line(element, x, y)
    element.pop("points", None)
    if get("width") == 0 == get("height"):
        return None
    if kind == "text":
        return _text(element)
    if kind == "image":
        return _image(element)
    if kind in FRAMES:
        element["name"] = get("name") if isinstance(get("name"), str) else None
    return element


def _roundness(stored: Element) -> dict[str, float] | None:
    roundness = stored.get("roundness")
    if not isinstance(roundness, dict):
        return {"type": 2} if stored.get("strokeSharpness") == "round" else None
    kind, value = number(roundness.get("type"), 0), number(roundness.get("value"), -1)
    if kind not in (1, 2, 3):
        return {"type": 3, "value": 0}
    return {"type": kind} if value < 0 else {"type": kind, "value": value}


def _bound(stored: Element) -> list[dict[str, str]]:
    if arrows := _items(stored.get("boundElementIds")):
        return [{"id": arrow, "type": "arrow"} for arrow in arrows if string(arrow)]
    return [
        entry
        for entry in _items(stored.get("boundElements"))
        if isinstance(entry, dict) and string(entry.get("id")) and string(entry.get("type"))
    ]


def _line(element: Element, x: float, y: float) -> Element | None:
    points = [
        [number(point[0], 0), number(point[1], 0)]
        for point in _items(element.get("points"))
        if isinstance(point, list) and len(point) > 1
    ]
    if len(points) < 2:
        return None
    if element["type"] == "freedraw":
        pressures = [number(each, 0.5, 0, 1) for each in _items(element.get("pressures"))]
        if isinstance(pen := element.pop("strokeOptions", None), dict):
            element["strokeOptions"] = {
                "variability": "constant" if pen.get("variability") == "constant" else "variable",
                "streamline": number(pen.get("streamline"), 0.5, 0, 1),
            }
        return element | {"points": points, "pressures": pressures, "elbowed": False}
    dx, dy = points[0]
    if dx or dy:
        points = [[px - dx, py - dy] for px, py in points]
    is_arrow = element["type"] == "arrow"
    for end, default in ("start", None), ("end", "arrow"):
        head, binding = element.get(f"{end}Arrowhead", default), element.get(f"{end}Binding")
        element[f"{end}Arrowhead"] = string(head) if is_arrow else None
        bound = isinstance(binding, dict) and string(binding.get("elementId"))
        element[f"{end}Binding"] = binding if bound else None
    elbowed = is_arrow and bool(element.get("elbowed"))
    if elbowed and not element["startBinding"] and not element["endBinding"]:
        points = _squared(points)
    left, top, right, bottom = box_around(points)
    size = {"width": right - left, "height": bottom - top}
    return element | size | {"x": x + dx, "y": y + dy, "points": points, "elbowed": elbowed}


def _squared(points: list[list[float]]) -> list[list[float]]:
    """A loose elbow arrow with a slanted segment is routed afresh between its ends."""
    if all(abs(a[0] - b[0]) < 1 or abs(a[1] - b[1]) < 1 for a, b in pairwise(points)):
        return points
    x, y = points[-1]
    turns = [[x / 2, 0], [x / 2, y]] if abs(x) >= abs(y) else [[0, y / 2], [x, y / 2]]
    return [points[0], *(turns if x and y else ()), points[-1]]


def _text(element: Element) -> Element | None:
    text = string(element.get("text"))
    if not text:
        return None
    size, font = element.get("fontSize"), element.get("fontFamily")
    if old := _OLD_FONT.match(string(element.get("font"), "")):
        named = (key for key, known in FAMILIES.items() if known.name.startswith(old[2][:6]))
        size, font = float(old[1]), next(named, 5)
    size, font = number(size, 20, 0, 10_000) or 20, int(number(font, 5))
    text = with_line_feeds(text)
    spacing = (
        number(element.get("lineHeight"), 0, 0, 100)
        or element["height"] / (text.count("\n") + 1) / max(size, 0.01)
        or family(font).line_height
    )
    if number(position := element.pop("labelPosition", None), -1) >= 0:
        element["labelPosition"] = min(position, 1)
    if not element["width"] and not element["height"]:  # written by a program, with no size
        block = font_set().block(text, font, size)
        element |= {"width": block.width, "height": len(block.lines) * size * spacing}
    return element | {
        "text": text,
        "fontSize": size,
        "fontFamily": font,
        "lineHeight": spacing,
        "textAlign": string(element.get("textAlign"), "left"),
        "verticalAlign": string(element.get("verticalAlign"), "top"),
        "containerId": string(element.get("containerId")),
    }


def _image(element: Element) -> Element:
    scale = [-1 if number(each, 1) < 0 else 1 for each in (*_items(element.get("scale")), 1, 1)]
    crop = element.get("crop")
    if isinstance(crop, dict):
        sizes = ("width", "height", "naturalWidth", "naturalHeight")
        crop = {key: number(crop.get(key), 0, 0) for key in ("x", "y", *sizes)}
        crop = crop if all(crop[key] > 0.01 for key in sizes) else None
    else:
        crop = None
    return element | {"fileId": string(element.get("fileId")), "scale": scale[:2], "crop": crop}
