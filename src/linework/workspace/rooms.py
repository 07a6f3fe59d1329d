"""The rooms that are in memory, and when each is saved or let go."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any

from linework.diagnostics import DiagramError
from linework.workspace.blobs import Blobs
from linework.workspace.places import Place
from linework.workspace.refusals import Refusal
from linework.workspace.room import Host, Room
from linework.workspace.scenes import SharedScene
from linework.workspace.shared import Shared
from linework.workspace.texts import SharedText

# In seconds. The file follows a pause in editing, and within a second if there is no pause.
_PAUSE = 0.2
_PATIENCE = 0.75
_IDLE = 60.0


class Rooms:
    def __init__(self, host: Host, blobs: Blobs) -> None:
        self._host, self._blobs = host, blobs
        self._used: dict[Room[Any], float] = {}

    def __iter__(self) -> Iterator[Room[Any]]:
        return iter([room for room in self._used if not room.ended])

    def loaded(self, drawing: str) -> Room[Any] | None:
        return next((room for room in self if room.place.id == drawing), None)

    def open(self, place: Place) -> Room[Any]:
        """The room of a place, with any change on disk taken in."""
        if room := self.loaded(place.id):
            if room.place.format != place.format:  # a fence's language was changed
                room.refresh()
                room.end()
            room.refresh()
        if room is None or room.ended:
            is_scene = place.format == "excalidraw"
            shared: Shared[Any] = SharedScene(self._blobs) if is_scene else SharedText()
            room = Room(self._host, place, shared)
            room.refresh()
        self._used[room] = time.monotonic()
        return room

    def resume(self, epoch: str) -> Room[Any] | None:
        """The room with this history, if that has not ended."""
        row = self._host.store.one("SELECT drawing, format FROM rooms WHERE epoch = ?", epoch)
        if row is None:
            return None
        try:
            room = self.open(Place.of(self._host.docs, row["drawing"], row["format"]))
        except (Refusal, DiagramError):
            return None
        return room if room.history.epoch == epoch and not room.ended else None

    def recover(self, present: set[str]) -> None:
        """Save what a crash left unsaved, and keep edited work whose file has gone."""
        query = """SELECT drawing, epoch, edited,
            saved_through < (SELECT max(id) FROM updates WHERE epoch = rooms.epoch) AS unsaved
            FROM rooms"""
        for row in self._host.store.all(query):
            wanted = row["unsaved"] or (row["edited"] and row["drawing"] not in present)
            if wanted and not self.loaded(row["drawing"]) and (room := self.resume(row["epoch"])):
                room.save()

    def forget(self, drawing: str) -> None:
        """Make way for a new drawing. Work left in the room of a vanished one becomes a version."""
        row = self._host.store.one("SELECT epoch FROM rooms WHERE drawing = ?", drawing)
        if row:
            self.resume(row["epoch"])
        self.discard(drawing)

    def discard(self, drawing: str) -> None:
        """End a drawing's history."""
        if room := self.loaded(drawing):
            room.close()
        self._host.store.run("DELETE FROM rooms WHERE drawing = ?", drawing)

    def tend(self) -> None:
        """Call several times a second."""
        now = time.monotonic()
        for room, used in list(self._used.items()):
            if room.ended:
                del self._used[room]
            elif room.unsaved_since is not None:
                paused = room.state == "saving" and now - room.edited_at >= _PAUSE
                if paused or now - room.unsaved_since >= _PATIENCE:
                    room.save()
            elif room.audience:
                self._used[room] = now
            elif now - used > _IDLE:
                room.close()

    def close(self) -> None:
        for room in self:
            room.save()
            room.close()
