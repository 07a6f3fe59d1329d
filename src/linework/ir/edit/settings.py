"""Edits of a source's top-level keys, which every kind of diagram takes."""

from __future__ import annotations

from typing import Any

from linework.ir.edit.operations import EditError, Op
from linework.ir.edit.tree import Collection, Entry

_SECTIONS = ("classes", "nodes", "groups", "edges", "notes", "legend")


def set_keys(root: Collection, op: Op, values: dict[str, Any]) -> None:
    if op != "set":
        raise EditError('the diagram takes only "set"; a null value removes a key')
    for key, value in values.items():
        if value is not None and not root.get(key):
            add_key(root, key)
        root.set(key, value)


def add_key(root: Collection, key: str) -> Entry:
    """Settings go before the sections, and the sections in their usual order."""
    later = _SECTIONS[_SECTIONS.index(key) + 1 :] if key in _SECTIONS else _SECTIONS
    places = (n for n, x in enumerate(root.entries) if str(x.key).lower() in later)
    return root.add(key, None, next(places, None))
