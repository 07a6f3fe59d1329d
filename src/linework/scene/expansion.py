"""Rewrites the elements that the renderer has no code for as ordinary ones, which any editor opens.

They are Excalidraw's sticky notes, and the short forms of its programming interface, which agents
often write into files: a `label` on a shape, and an arrow's `start` and `end`.
"""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from math import sqrt
from typing import Any

from linework.scene.curves import rotate
from linework.scene.element_types import LINEAR, SHAPES, Element
from linework.scene.labels import fitted
from linework.scene.normalise import normalise, number

_LABEL_FIELDS = ("text", "fontSize", "fontFamily", "textAlign", "verticalAlign", "strokeColor")
_PADDING = 5
_USABLE = {"rectangle": 1, "ellipse": sqrt(0.5), "diamond": 0.5}
"""The share of a shape's width and height that its label may take."""
_NOTE_PADDING, _NOTE_SHADOW, _SMALLEST_DATED_NOTE = 16, 3, 75
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905


def elements_of(stored: Element, kind: str, spare_id: str) -> list[Element]:
    """The complete elements that a stored one stands for, in paint order."""
    if kind in LINEAR:
        stored = _short_line(stored) | stored
    element = normalise(stored, "rectangle" if kind == "stickynote" else kind, spare_id)
    if element is None:
        return []
    if kind == "stickynote":
        return _sticky_note(element)
    if "label" in stored and kind in (*SHAPES, "arrow"):
        return _labelled(element, stored["label"])
    return [element]


def _short_line(stored: Element) -> Element:
    fields: Element = {}
    if "points" not in stored:
        fields["points"] = [[0, 0], [number(stored.get("width"), 100), stored.get("height")]]
    for end in "start", "end":
        if isinstance(target := stored.get(end), dict):
            fields[f"{end}Binding"] = {"elementId": target.get("id"), "focus": 0, "gap": 1}
    return fields


def _labelled(shape: Element, label: Any) -> list[Element]:
    label = {"text": label} if isinstance(label, str) else label
    if not isinstance(label, dict) or any(x["type"] == "text" for x in shape["boundElements"]):
        return [shape]
    fields = {"textAlign": "center", "verticalAlign": "middle"}
    fields |= {"strokeColor": shape["strokeColor"]} if shape["strokeColor"] != "transparent" else {}
    fields |= {key: label[key] for key in _LABEL_FIELDS if key in label}
    if not (text := _text_of(shape, "label", fields | {"containerId": shape["id"]})):
        return [shape]
    shape["boundElements"].append({"id": text["id"], "type": "text"})
    if shape["type"] == "arrow":
        return [shape, fitted(text, text["text"], max(0.7 * shape["width"], 11 * text["fontSize"]))]
    share = _USABLE[shape["type"]]
    width, height = (shape[side] * share - 2 * _PADDING for side in ("width", "height"))
    room = {"x": shape["x"] + (shape["width"] - width) / 2, "width": width}
    room |= {"y": shape["y"] + (shape["height"] - height) / 2, "height": height}
    return [shape, _turned_with(shape, fitted(text | room, text["text"], width))]


def _sticky_note(note: Element) -> list[Element]:
    """A flat card with a shadow and its date. The year is always given: a build knows no today."""
    radius = min(0.04 * note["width"], 0.04 * note["height"], 16)
    card = note | {"roughness": 0, "fillStyle": "solid", "strokeStyle": "solid", "strokeWidth": 1}
    card |= {
        "strokeColor": "#00000014",
        "roundness": note["roundness"] and {"type": 3, "value": radius},
    }
    if card["backgroundColor"] == "transparent":
        card["backgroundColor"] = "#ffec99"
    shadow = card | {"id": f"{note['id']}-shadow", "boundElements": [], "link": None}
    shadow |= {"x": note["x"] + _NOTE_SHADOW, "y": note["y"] + _NOTE_SHADOW}
    shadow |= {"strokeColor": "transparent", "backgroundColor": "#00000029", "customData": {}}
    created = number(note.get("created"), 0, 0, 1e13)
    if not created or min(note["width"], note["height"]) < _SMALLEST_DATED_NOTE:
        return [shadow, card]
    day = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=created)
    width = note["width"] - 2 * _NOTE_PADDING
    words = f"{day.day} {_MONTHS[day.month - 1]}" + (f" {day.year}" if width >= 80 else "")
    place = {"x": note["x"] + _NOTE_PADDING, "y": note["y"] + note["height"] - 25, "width": width}
    look = {"fontSize": 12, "fontFamily": 2, "textAlign": "right", "height": 14}
    date = _text_of(
        note, "date", place | look | {"text": words, "strokeColor": note["strokeColor"]}
    )
    return [shadow, card, *([_turned_with(note, date)] if date else [])]


def _text_of(owner: Element, part: str, fields: Element) -> Element | None:
    shared = {key: owner[key] for key in ("opacity", "frameId", "groupIds")}
    return normalise(shared | fields, "text", f"{owner['id']}-{part}")


def _turned_with(shape: Element, text: Element) -> Element:
    centre = shape["x"] + shape["width"] / 2, shape["y"] + shape["height"] / 2
    half_width, half_height = text["width"] / 2, text["height"] / 2
    [(x, y)] = rotate([(text["x"] + half_width, text["y"] + half_height)], shape["angle"], centre)
    return text | {"x": x - half_width, "y": y - half_height, "angle": shape["angle"]}
