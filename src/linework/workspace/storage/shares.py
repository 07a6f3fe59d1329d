"""Published viewer pages. A share holds its own copy, so it gives access to nothing else."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass
from typing import Literal

from linework.workspace.actors import Actor
from linework.workspace.events import Events
from linework.workspace.storage.store import Store

Access = Literal["workspace", "organization", "public"]

_SELECT = "SELECT drawing, token, access, revision, at, author FROM shares"


@dataclass(frozen=True, slots=True)
class Share:
    drawing: str
    token: str
    access: Access
    revision: str
    at: float
    author: str

    def admits(self, actor: Actor | None) -> bool:
        """Anyone with an actor is a member, or was signed in by the trusted proxy."""
        if self.access == "public":
            return True
        return actor is not None and (self.access == "organization" or actor.has("viewer"))


class Shares:
    def __init__(self, store: Store, events: Events) -> None:
        self._store, self._events = store, events

    def all(self) -> list[Share]:
        return [Share(*row) for row in self._store.all(f"{_SELECT} ORDER BY drawing")]

    def of(self, drawing: str) -> Share | None:
        row = self._store.one(f"{_SELECT} WHERE drawing = ?", drawing)
        return Share(*row) if row else None

    def at(self, token: str) -> tuple[Share, str] | None:
        """The share at a link, and its page."""
        row = self._store.one("SELECT drawing, page FROM shares WHERE token = ?", token)
        return (share, row["page"]) if row and (share := self.of(row["drawing"])) else None

    def publish(
        self, drawing: str, actor: Actor, access: Access, revision: str, page: str
    ) -> Share:
        """A drawing that is already shared keeps its link."""
        token = old.token if (old := self.of(drawing)) else secrets.token_urlsafe(24)
        row = (drawing, token, access, revision, time.time(), actor.name)
        self._store.run("REPLACE INTO shares VALUES (?, ?, ?, ?, ?, ?, ?)", *row, page)
        self._events.emit("shares", drawing=drawing)
        return Share(*row)

    def revoke(self, drawing: str) -> bool:
        revoked = self._store.run("DELETE FROM shares WHERE drawing = ?", drawing).rowcount > 0
        if revoked:
            self._events.emit("shares", drawing=drawing)
        return revoked
