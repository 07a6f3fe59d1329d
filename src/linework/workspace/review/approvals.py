"""Stores the tool calls of agents that wait for a person's approval, each tied to a revision."""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from sqlite3 import Row
from typing import Any, Literal

from linework.workspace.actors import Actor
from linework.workspace.events import Events
from linework.workspace.refusals import Refusal
from linework.workspace.storage.store import Store
from linework.workspace.storage.versions import Content

Action = Literal["replace", "delete", "share"]

_SAME_CALL = "actor = ? AND tool = ? AND arguments = ?"
_KEPT_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Request:
    id: str
    at: float
    actor: Actor
    tool: str
    arguments: dict[str, Any]
    action: Action
    drawing: str
    revision: str
    message: str
    has_outcome: bool
    """Whether what the drawing would then hold is known: see `Approvals.outcome`."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class Approvals:
    def __init__(self, store: Store, events: Events) -> None:
        self._store, self._events = store, events

    def ask(
        self,
        actor: Actor,
        tool: str,
        arguments: dict[str, Any],
        outcome: Content | None,
        **about: str,
    ) -> Refusal:
        """Store a request unless it exists, and return the refusal that the agent gets.

        The first call after a denial only learns of it. The next one is a new request.
        """
        call = _call_columns(actor, tool, arguments)
        query = f"SELECT * FROM requests WHERE {_SAME_CALL} AND revision = ? AND result IS NULL"
        row = self._store.one(query, *call.values(), about["revision"])
        if row and row["state"] == "denied":
            self._store.run("DELETE FROM requests WHERE id = ?", row["id"])
            message = "a person has declined this; ask again only if they want you to"
            return Refusal("approval_denied", message)
        key = row["id"] if row else secrets.token_hex(8)
        if row is None:
            self._store.run("DELETE FROM requests WHERE at < ?", time.time() - _KEPT_SECONDS)
            columns = call | about | {"id": key, "at": time.time(), "state": "waiting"}
            held = asdict(outcome) if outcome else {}
            self._store.insert("requests", replace=False, **columns, **held)
            self._events.emit("approvals")
        message = (
            f"{about['message']} That takes a person's approval: ask them to give it in the "
            "workbench or with `linework approve`. The call is then carried out, and repeating "
            "it gives its result."
        )
        return Refusal("approval_required", message, request=key)

    def waiting(self) -> list[Request]:
        query = """SELECT id, at, actor, tool, arguments, action, drawing, revision, message, format
            FROM requests WHERE state = 'waiting' ORDER BY at"""
        return [_request(row) for row in self._store.all(query)]

    def outcome(self, key: str) -> Content | None:
        """What a request would put in its drawing."""
        query = "SELECT format, source, scene FROM requests WHERE id = ? AND format IS NOT NULL"
        row = self._store.one(query, key)
        return Content(*row) if row else None

    def settle(self, request: Request, result: dict[str, Any] | None, revision: str) -> None:
        """Record the result, or with none a denial, and the drawing's revision after it."""
        state, text = ("denied", None) if result is None else ("approved", json.dumps(result))
        query = """UPDATE requests SET state = ?, result = ?, revision = ?,
            format = NULL, source = NULL, scene = NULL WHERE id = ?"""
        self._store.run(query, state, text, revision, request.id)
        self._events.emit("approvals")

    def collect(
        self, actor: Actor, tool: str, arguments: dict[str, Any], revision: Callable[[str], str]
    ) -> dict[str, Any] | None:
        """Return the result of an approved call, once, if its drawing has not changed since."""
        query = f"SELECT * FROM requests WHERE {_SAME_CALL} AND state = 'approved'"
        if not (row := self._store.one(query, *_call_columns(actor, tool, arguments).values())):
            return None
        self._store.run("DELETE FROM requests WHERE id = ?", row["id"])
        # A share may have been revoked since. If it was not, repeating the call returns it.
        is_current = row["action"] != "share" and revision(row["drawing"]) == row["revision"]
        return json.loads(row["result"]) if is_current else None


def _call_columns(actor: Actor, tool: str, arguments: dict[str, Any]) -> dict[str, str]:
    given = json.dumps(arguments, sort_keys=True)
    return {"actor": json.dumps(actor.to_json()), "tool": tool, "arguments": given}


def _request(row: Row) -> Request:
    plain = {
        key: row[key] for key in ("id", "at", "tool", "action", "drawing", "revision", "message")
    }
    actor = Actor(**json.loads(row["actor"]))
    arguments, has_outcome = json.loads(row["arguments"]), row["format"] is not None
    return Request(actor=actor, arguments=arguments, has_outcome=has_outcome, **plain)
