"""Updates a JSON text to a new value. Every part that stays keeps its spelling and layout."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

from linework.scene.formats.jsontext import dumps

_decode = json.JSONDecoder().raw_decode
_SPACE = re.compile(r"\s*")
_COLON = re.compile(r"\s*:\s*")
_COMMA = re.compile(r"\s*,?")


class _Member(NamedTuple):
    lead: str
    """The white space before it."""
    label: str
    """In an object, its key and colon."""
    text: str
    value: Any


def patched(text: str, value: Any, indent: str) -> str:
    """Requires JSON of bounded depth. What is new is written with `indent`, as Excalidraw would."""
    body = text.strip()
    start = text.index(body)
    return text[:start] + _patch(body, value, "\n", indent) + text[start + len(body) :]


def _patch(text: str, value: Any, lead: str, indent: str) -> str:
    opening = "{" if isinstance(value, dict) else "[" if isinstance(value, list) else None
    members, closing = _members(text) if value and text[0] == opening else ({}, "")
    if not members:
        _, newline, margin = lead.rpartition("\n")
        return dumps(value, indent if newline else "").replace("\n", f"\n{margin}")
    last, parts = next(reversed(members.values())), []
    for key, item in value.items() if isinstance(value, dict) else _named(value):
        if (old := members.get(key)) is None:
            label = dumps(key) + (": " if indent else ":") if last.label else ""
            old = _Member(last.lead, label, "null", None)
        same = old.value == item and isinstance(old.value, bool) == isinstance(item, bool)
        spelled = old.text if same else _patch(old.text, item, old.lead, indent)
        parts.append(old.lead + old.label + spelled)
    return text[0] + ",".join(parts) + closing


def _named(items: list[Any]) -> list[tuple[Any, Any]]:
    return [(_name(item, place), item) for place, item in enumerate(items)]


def _name(item: Any, place: int) -> Any:
    """What an item of a list is known by: its id, if it has one."""
    return item["id"] if isinstance(item, dict) and isinstance(item.get("id"), str) else place


def _members(text: str) -> tuple[dict[Any, _Member], str]:
    """Of an object or a list, and what follows the last of them."""
    members, at, place = {}, 1, 0
    while text[start := _past(_SPACE, text, at)] not in "]}":
        key, inner = None, start
        if text[0] == "{":
            key, inner = _decode(text, start)
            inner = _past(_COLON, text, inner)
        value, end = _decode(text, inner)
        member = _Member(text[at:start], text[start:inner], text[inner:end], value)
        members[_name(value, place) if key is None else key] = member
        at, place = _past(_COMMA, text, end), place + 1
    return members, text[end:] if members else ""


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    assert found is not None
    return found.end()
