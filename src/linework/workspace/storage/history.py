"""A room's Yjs updates in SQLite, with the file content that they were last saved to."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterable

from linework.workspace.places import Place
from linework.workspace.storage.store import Store

_MOST_UPDATES = 2000


class History:
    def __init__(self, store: Store, epoch: str) -> None:
        self.left_by_agent: dict[str, object] = {}
        """The parts that were last noted as safe, which need no digest to be recognised."""
        self._store = store
        self.epoch = epoch
        """A random id. A client of another epoch is refused, or it would revive old content."""
        row = store.one("SELECT * FROM rooms WHERE epoch = ?", epoch)
        assert row is not None
        self.edited = bool(row["edited"])
        """Whether the content was made here, so that the repository may never have seen it."""
        self.by_hand = bool(row["by_hand"])
        """False while the content is all an agent's own work."""
        self.writing: str | None = row["writing"]
        """The digest of what was about to be written when the last process ended."""
        self.used: float = row["used"]
        """When the file was last known to hold the base."""
        self.branch: str | None = row["branch"]
        """The git branch on which the file last held the base; None if that is not known."""
        self._last: int = row["saved_through"]
        self._count = 0

    @classmethod
    def find(cls, store: Store, place: Place) -> History | None:
        query = "SELECT epoch FROM rooms WHERE drawing = ? AND format = ?"
        row = store.one(query, place.id, place.format)
        return cls(store, row["epoch"]) if row else None

    @classmethod
    def start(cls, store: Store, place: Place, content: bytes, seed: bytes) -> History:
        epoch = secrets.token_hex(12)
        with store.transaction():
            store.run("DELETE FROM rooms WHERE drawing = ?", place.id)
            row = place.id, place.format, epoch
            store.run("INSERT INTO rooms VALUES (?, ?, ?, 0, 0, 1, NULL, 0, NULL)", *row)
            history = cls(store, epoch)
            history.append(seed)
            history.rebase(content, saved=True)
        return history

    def base(self) -> bytes:
        row = self._store.one("SELECT content FROM bases WHERE epoch = ?", self.epoch)
        assert row is not None
        return bytes(row["content"])

    def updates(self) -> list[bytes]:
        rows = self._store.all("SELECT * FROM updates WHERE epoch = ? ORDER BY id", self.epoch)
        self._last, self._count = rows[-1]["id"], len(rows)
        return [row["content"] for row in rows]

    @property
    def is_unsaved(self) -> bool:
        """Whether it has updates that the base does not hold."""
        query = """SELECT 1 FROM rooms JOIN updates USING (epoch)
            WHERE epoch = ? AND updates.id > saved_through LIMIT 1"""
        return self._store.one(query, self.epoch) is not None

    def append(self, update: bytes) -> None:
        self._last = self._store.insert("updates", epoch=self.epoch, content=update)
        self._count += 1

    def mark(self, *, edited: bool, by_hand: bool) -> None:
        if (edited, by_hand) != (self.edited, self.by_hand):
            self._set("edited = ?, by_hand = ?", edited, by_hand)
            self.edited, self.by_hand = edited, by_hand

    def note_branch(self, branch: str) -> None:
        if branch != self.branch:
            self._set("branch = ?", branch)
            self.branch = branch

    def note_writing(self, digest: str) -> None:
        """Record what is about to be written, so that a crash does not make it look foreign."""
        self._set("writing = ?", digest)
        self.writing = digest

    def rebase(self, content: bytes, *, saved: bool) -> None:
        """Requires a transaction. `saved`: the content holds every update."""
        self._store.insert("bases", replace=True, epoch=self.epoch, content=content)
        through, self.used = self._last if saved else 0, time.time()
        self._set("writing = NULL, saved_through = ?, used = ?", through, self.used)
        self.writing = None

    def is_safe(self, part: str, digest: str) -> bool:
        query = "SELECT 1 FROM safe_parts WHERE epoch = ? AND part = ? AND digest = ?"
        return self._store.one(query, self.epoch, part, digest) is not None

    def note_safe(self, parts: Iterable[tuple[str, str]]) -> None:
        with self._store.transaction():
            rows = ((self.epoch, part, digest) for part, digest in parts)
            self._store.run_many("REPLACE INTO safe_parts VALUES (?, ?, ?)", rows)

    @property
    def is_long(self) -> bool:
        return self._count > _MOST_UPDATES

    def compact(self, whole: bytes) -> None:
        """Requires a transaction."""
        self._store.run("DELETE FROM updates WHERE epoch = ?", self.epoch)
        self._count = 0
        self.append(whole)

    def rename(self, drawing: str) -> None:
        self._store.run("DELETE FROM rooms WHERE drawing = ? AND epoch != ?", drawing, self.epoch)
        self._set("drawing = ?", drawing)

    def end(self) -> None:
        self._store.run("DELETE FROM rooms WHERE epoch = ?", self.epoch)

    def _set(self, columns: str, *values: object) -> None:
        self._store.run(f"UPDATE rooms SET {columns} WHERE epoch = ?", *values, self.epoch)
