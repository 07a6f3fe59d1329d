"""The log of who, person or agent, did what."""

from __future__ import annotations

import sys
import time
from sqlite3 import Row
from typing import Any

from linework.workspace.actors import Actor
from linework.workspace.events import Events
from linework.workspace.storage.store import Store

_EDIT_INTERVAL = 600.0
"""Seconds for which one entry stands for all of someone's edits to a drawing."""


class Activity:
    def __init__(self, store: Store, events: Events) -> None:
        self._store, self._events = store, events
        self._last_logged: dict[tuple[str, str], float] = {}

    def record(
        self, actor: Actor, action: str, drawing: str | None = None, detail: str = ""
    ) -> None:
        who = {"actor": actor.name, "kind": actor.kind, "via": actor.via}
        row = {"at": time.time(), **who, "action": action, "drawing": drawing, "detail": detail}
        row["id"] = self._store.insert("activity", replace=False, **row)
        self._events.emit("activity", entry=_described(row))

    def record_edit(self, actor: Actor, drawing: str) -> None:
        now = time.monotonic()
        if now - self._last_logged.get((actor.id, drawing), -_EDIT_INTERVAL) >= _EDIT_INTERVAL:
            self.record(actor, "edit", drawing)
            self._last_logged[actor.id, drawing] = now

    def page(self, drawing: str | None = None, before: int | None = None) -> list[dict[str, Any]]:
        about, values = ("", ()) if drawing is None else ("drawing = ? AND", (drawing,))
        query = f"SELECT * FROM activity WHERE {about} id < ? ORDER BY id DESC LIMIT 100"
        rows = self._store.all(query, *values, sys.maxsize if before is None else before)
        return [_described(row) for row in rows]


def _described(row: Row | dict[str, Any]) -> dict[str, Any]:
    actor = {"name": row["actor"], "kind": row["kind"], "via": row["via"]}
    return {key: row[key] for key in ("id", "at", "action", "drawing", "detail")} | {"actor": actor}
