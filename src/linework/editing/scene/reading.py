"""Describe a scene as a compact graph for a model: labels, boxes, connections and groups."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from linework.editing.scene.model import Canvas, CanvasError
from linework.editing.scene.style import hue_of, is_container
from linework.layout.fixed.geometry import Bounds, around, encloses, grown, rect_of, union
from linework.layout.graph import Point
from linework.scene import Element, label_centre
from linework.scene.bounds import pivot
from linework.scene.colors import parse_color
from linework.scene.curves import rotate

Json = dict[str, Any]

LONGEST_LABEL = 300
HEAD = 14
NEAR_END = 16
"""An arrow that stops this near a shape is taken to mean it, even without a binding."""


def page(canvas: Canvas, keys: Sequence[str], offset: int = 0, limit: int = 100) -> Json:
    found: Json = {"elements": describe(canvas, keys[offset : offset + limit]), "total": len(keys)}
    if offset + limit < len(keys):
        found["next_offset"] = offset + limit
    return found


def extent(canvas: Canvas, keys: Sequence[str]) -> list[int] | None:
    return _rounded(rect_of(union(map(canvas.box, keys)))) if keys else None


def describe(canvas: Canvas, keys: Iterable[str]) -> list[Json]:
    """One entry for each item, without its empty keys."""
    entries = []
    for key in keys:
        element = canvas[key]
        entry: Json = {"id": key, "type": _type_of(canvas, key), "label": _short(canvas.words(key))}
        if element["type"] == "arrow":
            entry |= _describe_ends(canvas, key)
        else:
            label = canvas.label(key)
            others = (canvas[k] for k in canvas.followers(key) if canvas[k] is not label)
            entry["description"] = _short(" ".join(e["text"] for e in others if "text" in e))
            entry["box"] = _rounded(rect_of(canvas.box(key)))
            entry["in"] = container_of(canvas, key)
        entry["color"] = entry["type"] != "group" and hue_of(canvas, key)
        entry["line"] = element["strokeStyle"] != "solid" and element["strokeStyle"]
        entry["group"] = next((g for g in element["groupIds"][::-1] if "whole:" not in g), None)
        entry |= {"link": element["link"], "locked": bool(element.get("locked"))}
        entries.append({name: value for name, value in entry.items() if value})
    return entries


def _type_of(canvas: Canvas, key: str) -> str:
    """A group is stored as a rectangle, but was asked for as a group."""
    tag, stored = canvas.tag(key), str(canvas[key]["type"])
    return "group" if stored == "rectangle" and tag and tag["role"] == "group" else stored


def cramped(canvas: Canvas, keys: Iterable[str]) -> list[str]:
    """Those of these arrows whose labels leave no room for a head."""
    found = []
    for key in keys:
        arrow = canvas[key]
        if arrow["type"] == "arrow" and (label := canvas.label(key)):
            box = grown(around(label_centre(arrow), (label["width"], label["height"])), HEAD)
            line = line_of(arrow)
            tips = (line[0], arrow["startArrowhead"]), (line[-1], arrow["endArrowhead"])
            if any(head and encloses(box, (*tip, *tip)) for tip, head in tips):
                found.append(key)
    return found


def overlapping(canvas: Canvas, keys: Iterable[str]) -> list[list[str]]:
    """Each of these shapes with each that it lies across, rather than in or around."""
    pairs = {}
    for key in (key for key in keys if "points" not in canvas[key]):
        box = canvas.box(key)
        for other in canvas.shapes_at(grown(box, -2)):
            outer, inner = (key, other) if encloses(box, canvas.box(other)) else (other, key)
            is_held = encloses(canvas.box(outer), canvas.box(inner)) and is_container(canvas, outer)
            if other != key and not is_held and "points" not in canvas[other]:
                pairs[frozenset((key, other))] = [key, other]
    return list(pairs.values())


def container_of(canvas: Canvas, key: str) -> str | None:
    """The smallest closed shape or frame around an item."""
    box = canvas.box(key)
    holders = [
        (rect_of(canvas.box(other)).width, other)
        for other in canvas.shapes_at(box)
        if encloses(grown(canvas.box(other), 1), box)
        and not encloses(grown(box, 2), canvas.box(other))
        and canvas[other]["type"] != "text"
        and "points" not in canvas[other]
    ]
    return min(holders)[1] if holders else None


def line_of(element: Element) -> list[Point]:
    """The points of a line, arrow or freehand stroke, in the scene's coordinates."""
    points = element["points"]
    if element["angle"]:
        points = rotate(points, element["angle"], pivot(element))
    return [(element["x"] + x, element["y"] + y) for x, y in points]


def likely_ends(canvas: Canvas, arrow: str) -> list[str | None]:
    """The bound ends, and for a loose one the smallest shape whose edge it reaches."""
    ends = canvas.ends(arrow)
    if all(ends):
        return ends
    line = line_of(canvas[arrow])
    for end, (x, y) in enumerate((line[0], line[-1])):
        near = [
            (rect_of(canvas.box(key)).width, key)
            for key in canvas.shapes_at(grown((x, y, x, y), NEAR_END))
            if not encloses(grown(canvas.box(key), -NEAR_END), (x, y, x, y))
        ]
        ends[end] = ends[end] or (min(near)[1] if near else None)
    return ends


def find(
    canvas: Canvas,
    query: str = "",
    kind: str | None = None,
    color: str | None = None,
    area: Bounds | None = None,
) -> list[str]:
    """The items that meet every condition. Each word of `query` must be in its text or its id."""
    keys = canvas.items()
    if kind:
        keys = [key for key in keys if kind in (canvas[key]["type"], _type_of(canvas, key))]
    if area:
        there = set(canvas.items_at(area))
        keys = [key for key in keys if key in there]
    for word in query.casefold().split():
        keys = [key for key in keys if word in _all_text(canvas, key).casefold()]
    if color:
        exact, name = parse_color(color), color.lower().replace("grey", "gray")
        if exact is None:
            message = f'"{color[:60]}" is not a colour; use a name such as blue, or "#3577f1"'
            raise CanvasError("invalid_arguments", message)
        keys = [key for key in keys if hue_of(canvas, key) == name or exact in _colors(canvas, key)]
    return keys


def _all_text(canvas: Canvas, key: str) -> str:
    texts = (canvas[other].get("text", "") for other in canvas.followers(key))
    return " ".join((canvas.words(key), *texts, key))


def _colors(canvas: Canvas, key: str) -> list[Any]:
    whole = (canvas[each] for each in (key, *canvas.followers(key)))
    return [parse_color(e[name]) for e in whole for name in ("strokeColor", "backgroundColor")]


def _describe_ends(canvas: Canvas, arrow: str) -> Json:
    ends = likely_ends(canvas, arrow)
    entry: Json = {"from": ends[0], "to": ends[1]}
    if not all(canvas.ends(arrow)):
        line = line_of(canvas[arrow])
        entry |= {"loose": True, "points": [_rounded(line[0]), _rounded(line[-1])]}
    heads = bool(canvas[arrow]["startArrowhead"]), bool(canvas[arrow]["endArrowhead"])
    names = {(False, False): "none", (True, False): "from", (True, True): "both"}
    return entry | {"heads": names.get(heads)}


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_LABEL else text[:LONGEST_LABEL] + "…"


def _rounded(numbers: Iterable[float]) -> list[int]:
    return [round(number) for number in numbers]
