"""The terse forms that every kind can use, as functions from what was typed to the long form.

Whatever has the wrong type is left as it is, for the models to report.
"""

from __future__ import annotations

from typing import Any

from linework.ir.document import Path
from linework.ir.expanded import Expanded

DIRECTIONS = {"tb": "down", "td": "down", "lr": "right", "bt": "up", "rl": "left"}

_WORD_KEYS = frozenset(
    """kind direction style flow shape line head tail from_port to_port routing frame side
    align icon_position""".split()  # noqa: SIM905
)
_TEXT_KEYS = frozenset(
    ["label", "description", "title", "subtitle", "text", "note", "divider", "ref"]
)
_LIST_KEYS = frozenset(["class", "over", "toward"])


def normalised(written: dict[str, Any]) -> dict[str, Any]:
    """Keys and closed words in any letter case; one name in place of a list."""
    options = {}
    for typed, value in written.items():
        if value is None:
            continue
        key = typed.lower()
        if key in written and key != typed:
            key = typed  # given twice: let the models refuse this one
        if type(value) is str:
            if key in _TEXT_KEYS:
                value = value.rstrip("\n")  # `label: |` ends in a line break
            elif key in _WORD_KEYS:
                value = value.lower()
                value = DIRECTIONS.get(value, value) if key == "direction" else value
            elif key in _LIST_KEYS:
                value = [value]
        elif key == "position":
            value = _point(value)
        elif key == "via" and type(value) is list:
            value = [_point(point) for point in value]
        elif key == "size" and type(value) is list and len(value) == 2:
            value = {"width": value[0], "height": value[1]}
        options[key] = value
    return options


def _point(value: Any) -> Any:
    is_mapping = type(value) is dict and value.keys() == {"x", "y"}
    return [value["x"], value["y"]] if is_mapping else value


def as_mapping(value: Any, list_key: str = "", text_key: str = "label") -> Any:
    """An item's keys. A list or a text that stands for the item becomes one of them."""
    if value is None:
        return {}
    if type(value) is dict:
        return normalised(value)
    return normalised({list_key if type(value) is list and list_key else text_key: value})


def items_by_id(out: Expanded, written: Any, key: str) -> list[tuple[str, Any]]:
    """The ids and values under a top-level key, noting their origins and reporting repeats."""
    entries: dict[str, Any] = {}
    for name, value, source in named_items(out, written, (key,)):
        if name in entries:
            out.report(source, "reference.duplicate_id", f'"{name}" is declared twice')
        entries[name] = value
        out.origins[key, name] = source
    return list(entries.items())


def named_items(out: Expanded, written: Any, source: Path) -> list[tuple[str, Any, Path]]:
    """The id, value and source of each entry of a mapping, or of a list of ids or of mappings."""
    if type(written) is dict:
        return [(name, value, (*source, name)) for name, value in written.items()]
    if type(written) is not list:
        out.report(source, "ir.invalid_value", f'"{source[-1]}" must be a mapping or a list')
        return []
    named: list[tuple[str, Any, Path]] = []
    for index, entry in enumerate(written):
        if type(entry) is str:
            named.append((entry, None, (*source, index)))
        elif type(entry) is dict and type(entry.get("id")) is str:
            rest = {key: value for key, value in entry.items() if key != "id"}
            named.append((entry["id"], rest, (*source, index)))
        elif type(entry) is dict and len(entry) == 1:
            named += named_items(out, entry, (*source, index))
        else:
            out.report((*source, index), "ir.invalid_value", "this entry has no id", "add id:")
    return named
