"""Immutable versions of drawings. A number is never reused, and nothing here is ever deleted."""

from __future__ import annotations

import json
import time
import zlib
from dataclasses import dataclass
from sqlite3 import Row
from typing import Any, Literal

from linework.languages import LANGUAGES, Language
from linework.source import Format
from linework.workspace.actors import Actor
from linework.workspace.events import Events
from linework.workspace.refusals import Refusal, damaged_store
from linework.workspace.storage.files import digest
from linework.workspace.storage.identities import Identities
from linework.workspace.storage.store import Store

Origin = Literal["checkpoint", "replaced", "restore", "deleted", "collision", "disk", "rescue"]

_VERSIONS = "versions JOIN identities ON identity = identities.id"
_SUMMARY = f"""SELECT drawing, number, name, origin, author, author_kind, at, versions.revision,
    source IS NOT NULL AS has_source, scene IS NOT NULL AS has_scene FROM {_VERSIONS}"""


@dataclass(frozen=True, slots=True)
class Content:
    """All of a drawing, as its files hold it. A diagram that was edited by hand has both parts."""

    format: Format
    source: bytes | None = None
    scene: bytes | None = None

    @classmethod
    def of(cls, kind: Format, content: bytes) -> Content:
        """One file or fence alone."""
        return cls(kind, scene=content) if LANGUAGES[kind].is_scene else cls(kind, content)

    @property
    def language(self) -> Language:
        return LANGUAGES[self.format]

    @property
    def revision(self) -> str:
        return digest(self.source, self.scene)


class Versions:
    def __init__(self, store: Store, identities: Identities, events: Events) -> None:
        self._store, self._identities, self._events = store, identities, events

    def keep(
        self,
        drawing: str,
        content: Content,
        actor: Actor,
        origin: Origin,
        name: str,
        surroundings: dict[str, str] | None = None,
    ) -> int:
        """Add a version and give its number. An automatic one is not kept twice in a row."""
        newest = self._store.one(
            f"{_SUMMARY} WHERE drawing = ? ORDER BY number DESC LIMIT 1", drawing
        )
        number: int = newest["number"] if newest else 0
        repeats = newest and newest["revision"] == content.revision
        if repeats and origin in ("replaced", "disk", "rescue"):
            return number
        self._store.insert(
            "versions",
            identity=self._identities.ensure(drawing).id,
            number=number + 1,
            name=name,
            origin=origin,
            author=actor.name,
            author_kind=actor.kind,
            at=time.time(),
            revision=content.revision,
            format=content.format,
            surroundings=json.dumps(surroundings) if surroundings else None,
            source=content.source,
            scene=None if content.scene is None else zlib.compress(content.scene, 3),
        )
        self._events.emit("versions", drawing=drawing)
        return number + 1

    def describe(self, drawing: str, number: int) -> dict[str, Any]:
        return _described(self._row(_SUMMARY, drawing, number))

    def page(self, drawing: str, offset: int = 0, limit: int = -1) -> list[dict[str, Any]]:
        query = f"{_SUMMARY} WHERE drawing = ? ORDER BY number DESC LIMIT ? OFFSET ?"
        return [_described(row) for row in self._store.all(query, drawing, limit, offset)]

    def count(self, drawing: str) -> int:
        query = f"SELECT coalesce(max(number), 0) FROM {_VERSIONS} WHERE drawing = ?"
        return int(self._store.all(query, drawing)[0][0])

    def content(self, drawing: str, number: int) -> Content:
        row = self._row(f"SELECT versions.format, source, scene FROM {_VERSIONS}", drawing, number)
        try:
            scene = row["scene"] and zlib.decompress(row["scene"])
        except zlib.error:
            raise damaged_store() from None
        return Content(row["format"], row["source"], scene)

    def surroundings(self, drawing: str) -> dict[str, str] | None:
        """Where a deleted fence stood in its page."""
        query = f"SELECT surroundings FROM {_VERSIONS} WHERE drawing = ? AND surroundings NOT NULL"
        row = self._store.one(f"{query} ORDER BY number DESC LIMIT 1", drawing)
        return json.loads(row[0]) if row else None

    def _row(self, select: str, drawing: str, number: int) -> Row:
        count = self.count(drawing)
        query = f"{select} WHERE drawing = ? AND number = ?"
        if not 0 < number <= count or not (row := self._store.one(query, drawing, number)):
            has = f"versions 1 to {count}" if count else "none"
            raise Refusal("not_found", f'"{drawing}" has no version {number}; it has {has}')
        return row


def _described(row: Row) -> dict[str, Any]:
    return {key: row[key] for key in ("number", "drawing", "name", "origin", "at", "revision")} | {
        "author": {"name": row["author"], "kind": row["author_kind"]},
        "has_source": bool(row["has_source"]),
        "has_scene": bool(row["has_scene"]),
    }
