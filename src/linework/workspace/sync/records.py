"""Converts an Excalidraw element to and from a record, whose fields each merge separately.

Keys that only make sense together form one field. `geometry` holds the position and `size` the
size, so that a move and a label that makes the box grow both survive. A line's position and size
follow from its points, so for a line `geometry` holds them all. `geometry.json` lists the keys, for
the workbench too. Each bound element is a field, so that two people can attach arrows to one box.
Excalidraw's change counters are left out: they mean nothing after a merge, and would only add lines
to a git diff.
"""

from __future__ import annotations

import json
from itertools import compress
from math import isfinite
from operator import is_not
from pathlib import Path
from typing import Any

from linework import limits
from linework.scene import Element
from linework.scene.build import shape

Record = dict[str, Any]

BOUND = "bound:"
GEOMETRY_FIELDS = ("geometry", "size")
_KEYS = json.loads(Path(__file__).with_name("geometry.json").read_bytes())
_SIZE_KEYS = frozenset(_KEYS["size"])
_GEOMETRY_KEYS = frozenset(key for group in _KEYS.values() for key in group)
_NUMBERS = (*_KEYS["position"], "width", "height")
_NOT_SHARED = frozenset(
    ("id", "version", "versionNonce", "updated", "index", "isDeleted", *GEOMETRY_FIELDS)
)
_TYPES: dict[str, type] = {
    **dict.fromkeys(("strokeColor", "backgroundColor", "fillStyle", "strokeStyle", "link"), str),
    **dict.fromkeys(("text", "originalText", "containerId", "frameId", "fileId", "name"), str),
    **dict.fromkeys(("strokeWidth", "roughness", "opacity", "seed", "fontSize"), float),
    **dict.fromkeys(("roundness", "startBinding", "endBinding", "customData"), dict),
    "groupIds": list,
    "locked": bool,
    "isDeleted": bool,
}
_STRINGS = frozenset(name for name, kind in _TYPES.items() if kind is str)
# Yjs keeps no order of keys, so Excalidraw's is listed: an element's, then those within its fields.
_ORDER = (
    *shape("rectangle", "", (0, 0, 0, 0)),
    *("customData", "text", "fontSize", "fontFamily", "textAlign", "verticalAlign", "containerId"),
    *("originalText", "autoResize", "lineHeight", "points", "pressures", "simulatePressure"),
    *("lastCommittedPoint", "startBinding", "endBinding", "startArrowhead", "endArrowhead"),
    *("elbowed", "fixedSegments", "startIsSpecial", "endIsSpecial", "status", "fileId", "scale"),
    *("crop", "name", "elementId", "focus", "gap", "fixedPoint", "start", "end"),
)
_RANK = {key: rank for rank, key in enumerate(_ORDER)}


def portable(value: Any) -> Any:
    """Copy a value as Yjs would return it: all numbers floats, all strings valid Unicode."""
    text = json.dumps(value, ensure_ascii=False).encode(errors="replace")
    return json.loads(text, parse_int=float, parse_constant=lambda _: None)


def record_of(element: Element) -> Record:
    """Requires a `portable` element."""
    record: Record = {"geometry": {}}
    for key, value in element.items():
        if key in _GEOMETRY_KEYS:
            record["geometry"][key] = value
        elif key == "boundElements":
            for entry in value if isinstance(value, list) else ():
                if isinstance(entry, dict) and isinstance(entry.get("id"), str):
                    record[BOUND + entry["id"]] = entry.get("type")
        elif key not in _NOT_SHARED:
            record[key] = value
    return split_size(record)


def changed_strings(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str] | None:
    """What differs between two elements or two records, if that is only strings such as colours.

    Those fields are alike in an element and in its record, so either can be updated with them.
    """
    if [*old] != [*new]:
        return None
    changed = dict(compress(new.items(), map(is_not, old.values(), new.values())))
    for name, value in changed.items():
        if not (name in _STRINGS and isinstance(value, str) and value.isascii()):
            return None
    return changed


def split_size(record: Record) -> Record:
    """Move a shape's size from `geometry` to `size`. Return the same record if there is none."""
    geometry = record["geometry"]
    if "points" in geometry or _SIZE_KEYS.isdisjoint(geometry):
        return record
    return record | {
        "geometry": {key: value for key, value in geometry.items() if key not in _SIZE_KEYS},
        "size": {key: value for key, value in geometry.items() if key in _SIZE_KEYS},
    }


def geometry_of(record: Record) -> dict[str, Any]:
    """Return the position, size and path under Excalidraw's keys."""
    size = record.get("size")
    return {**record.get("geometry", {}), **(size if isinstance(size, dict) else {})}


def unbound(record: Record) -> Record:
    """Return the record without the fields that list its bound elements."""
    return {name: value for name, value in record.items() if not name.startswith(BOUND)}


def element_of(key: str, record: Record, index: str, stored: Element | None) -> Element:
    """Build a record's element. Values equal to those in `stored` keep their order and form."""
    fields = {name: x for name, x in unbound(record).items() if name not in GEOMETRY_FIELDS}
    fields |= geometry_of(record)
    bound = {name[len(BOUND) :]: kind for name, kind in record.items() if name.startswith(BOUND)}
    if stored is None:
        counters = {"version": 1, "versionNonce": 1, "updated": 1, "isDeleted": False}
        fields |= counters | {"id": key, "index": index, "boundElements": None}
        element: Element = _spelled_like(fields, None)
    else:
        fields |= {x: stored[x] for x in (*_NOT_SHARED, "boundElements") if x in stored}
        element = _spelled_like(
            (fields | {"index": index}) if stored.get("index") else fields, stored
        )
    held = element.get("boundElements")
    listed = [x for x in held if isinstance(x, dict)] if isinstance(held, list) else []
    if {str(entry.get("id")): entry.get("type") for entry in listed} != bound:
        kept = [x for x in listed if str(x.get("id")) in bound and bound.pop(x["id"], None)]
        added = [{"id": x, "type": bound[x]} for x in sorted(bound)]
        return element | {"boundElements": kept + added}  # it may be `stored` itself
    return element


def _spelled_like(value: Any, stored: Any) -> Any:
    """Return the value with the key order and the integers that the file would have."""
    if value == stored and isinstance(value, bool) == isinstance(stored, bool):
        return stored
    if isinstance(value, dict):
        model = stored if isinstance(stored, dict) else {}
        added = sorted(value.keys() - model.keys(), key=lambda x: (_RANK.get(x, len(_RANK)), x))
        return {x: _spelled_like(value[x], model.get(x)) for x in (*model, *added) if x in value}
    if isinstance(value, list):
        return [_spelled_like(item, None) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def is_valid(name: str, value: Any) -> bool:
    """Whether a canvas can be given this value for this field."""
    if not is_plain(value):
        return False
    if name in GEOMETRY_FIELDS:
        return (
            isinstance(value, dict)
            and value.keys() <= (_SIZE_KEYS if name == "size" else _GEOMETRY_KEYS)
            and all(isinstance(value.get(key, 0.0), float) for key in _NUMBERS)
            and isinstance(points := value.get("points") or [], list)
            and all(isinstance(x, list) and [*map(type, x[:2])] == [float, float] for x in points)
        )
    if name == "type" or name.startswith(BOUND):
        return isinstance(value, str)
    if name in _GEOMETRY_KEYS or name == "boundElements":
        return False
    return value is None or isinstance(value, _TYPES.get(name, object))


def is_plain(value: Any, depth: int = 4) -> bool:
    """Whether it is JSON that a file may hold."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth < limits.NESTING and all(is_plain(item, depth + 1) for item in items)
    return isfinite(value) if isinstance(value, float) else isinstance(value, str | bool | None)
